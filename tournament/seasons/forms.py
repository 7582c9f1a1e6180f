from collections.abc import Collection, Sequence
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Min

from scoring import Refusal
from tournament.domain import words
from tournament.domain.stages.formats import FORMATS
from tournament.models import Event
from tournament.queries.people import directed_by
from tournament.seasons.models import Season
from tournament.seasons.rules.settings import check_points, read_points
from tournament.seasons.rules.values import (
    LEAST_WEIGHT,
    MOST_NIGHTS,
    MOST_POINTS,
    MOST_WEIGHT,
    Measure,
    Ranks,
    Scheme,
    SeasonStanding,
)
from tournament.web.desk.forms.downloads import LoadForm
from tournament.web.event_forms import EventForm, SingleLineField
from tournament.web.setup.forms.events import CopyForm

USUAL_POINTS = (10, 7, 5, 3)
SEEDED_FORMATS = ("seeded", "double", "round-robin")


class SchemeForm(forms.Form):
    name = SingleLineField(label="Name of the season", max_length=80)
    ranks = forms.TypedChoiceField(
        label="Who is ranked?",
        choices=[(Ranks.PLAYERS.value, "Players, who may change partners"), (Ranks.TEAMS.value, "Teams")],
        coerce=Ranks,
        widget=forms.RadioSelect,
    )
    by = forms.TypedChoiceField(
        label="By what?",
        choices=[(Measure.WINS.value, "Wins"), (Measure.PLACES.value, "Points for each night’s places")],
        coerce=Measure,
        widget=forms.RadioSelect,
    )
    points = forms.CharField(
        label="Points for the top places", help_text="From first place down.", max_length=600, required=False
    )
    other_points = forms.IntegerField(
        label="Points for any other place", min_value=0, max_value=MOST_POINTS, required=False
    )
    best_nights = forms.IntegerField(
        label="Count only each one’s best nights",
        help_text="How many. Leave it empty to count them all.",
        min_value=1,
        max_value=MOST_NIGHTS,
        required=False,
    )

    def __init__(self, data: Any = None, *, season: Season) -> None:
        points = ", ".join(map(str, season.points or USUAL_POINTS))
        super().__init__(data, initial={**vars(season), "points": points})

    def clean(self) -> None:
        """Check the points only when scoring by places, since the fields are otherwise hidden."""
        typed, other = self.cleaned_data.get("points", ""), self.cleaned_data.get("other_points") or 0
        try:
            points = read_points(typed)
            check_points(points, other)
        except Refusal as refusal:
            points, other = (), 0
            if self.cleaned_data.get("by") is Measure.PLACES and "points" not in self.errors:
                self.add_error("points", refusal.message)
        self.cleaned_data.update(points=points, other_points=other)

    def scheme(self) -> Scheme:
        return Scheme(**{name: self.cleaned_data[name] for name in SchemeForm.base_fields if name != "name"})


class EventsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, event: Event) -> str:
        return f"{event.name} ({words.day(event.day)})"


class NightsForm(forms.Form):
    """The events on offer are those that the user directs, and that are in no season. It lists the latest."""

    def __init__(
        self, data: Any = None, *, user: User, ticked: Sequence[str] = (), most: int = MOST_NIGHTS
    ) -> None:
        super().__init__(data, initial={"events": ticked})
        free = directed_by(user).filter(season_night=None).order_by("-created_at")
        latest = list(free.values_list("slug", flat=True)[: most + 1])
        self.has_any = bool(latest)
        chosen = self.data.getlist("events") if data else ticked  # type: ignore[attr-defined]
        self.fields["events"] = EventsField(
            free.filter(slug__in=[*latest[:most], *chosen]).annotate(began=Min("stages__started_at")),
            to_field_name="slug",
            label="Events to count",
            help_text="These are the latest. Add an older one from its own Season tab."
            * (len(latest) > most),
            required=False,
            error_messages={"invalid_choice": "One of those events is gone, or is in a season by now."},
        )


class WeightForm(forms.Form):
    event = forms.TypedChoiceField(label="Night", coerce=int)
    weight = forms.DecimalField(
        label="Multiply it by",
        help_text="2 counts it double. 1 puts it back.",
        initial=2,
        min_value=LEAST_WEIGHT,
        max_value=MOST_WEIGHT,
        decimal_places=2,
    )

    def __init__(self, data: Any = None, *, season: Season, among: Collection[int] | None = None) -> None:
        super().__init__(data)
        nights = season.nights.filter(championship=False).order_by("-event__created_at")
        nights = nights if among is None else nights.filter(event__in=among)
        self.fields["event"].choices = nights.values_list("event", "event__name")  # type: ignore[attr-defined]


class NextNightForm(CopyForm):
    class Meta(EventForm.Meta):
        fields = ["name", "date"]


class FieldSizeForm(forms.Form):
    size = forms.IntegerField(label="Teams", min_value=2, max_value=512)
    of = forms.TypedChoiceField(
        label="Made of",
        choices=[
            (Ranks.PLAYERS.value, "The top players, paired first with last"),
            (Ranks.TEAMS.value, "The top teams, as they played"),
        ],
        coerce=Ranks,
    )


class ChampionshipForm(EventForm):
    format = forms.ChoiceField(
        label="How does it run?",
        choices=[*((name, FORMATS[name].title) for name in SEEDED_FORMATS), ("", "Like the last night")],
        required=False,
    )
    lines = forms.MultipleChoiceField(
        error_messages={
            "required": "Check those who will play.",
            "invalid_choice": "Someone who was checked is no longer in the table. Check the list again.",
        }
    )

    class Meta(EventForm.Meta):
        fields = ["name", "date"]

    def __init__(self, data: Any, lines: Sequence[SeasonStanding], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["lines"].choices = [(line.id, line.name) for line in lines]  # type: ignore[attr-defined]


class LoadSeasonForm(LoadForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        export = self.fields["export"]
        export.label = "The season's file"
        export.help_text = "It ends in .json, and comes from the season's page on the other computer."
