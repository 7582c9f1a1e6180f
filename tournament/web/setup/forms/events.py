from datetime import time
from functools import cache
from typing import Any, cast
from zoneinfo import available_timezones

from django import forms

from scoring import summarize
from tournament.domain.forecast.advice import Evening
from tournament.domain.forecast.event_forecast import minutes_until
from tournament.domain.house_rules import fitting
from tournament.domain.stages.formats import FORMATS, StagePlan
from tournament.queries.house_rules import PRESET_TITLES, named_rules
from tournament.web.event_forms import EventForm
from tournament.web.setup.forms.stages import time_field

USUAL_NAME = "Spades Night"
USUAL_FIELD = 16
USUAL_START, USUAL_CLOSE = time(18), time(23)
US_ZONES = {
    "America/New_York": "Eastern Time (New York)",
    "America/Chicago": "Central Time (Chicago)",
    "America/Denver": "Mountain Time (Denver)",
    "America/Phoenix": "Arizona Time (Phoenix)",
    "America/Los_Angeles": "Pacific Time (Los Angeles)",
    "America/Anchorage": "Alaska Time (Anchorage)",
    "Pacific/Honolulu": "Hawaii Time (Honolulu)",
}


@cache
def _zones() -> list[tuple[str, str]]:
    others = sorted(available_timezones() - {"localtime", "Factory", *US_ZONES})
    return [*US_ZONES.items(), *((zone, zone.replace("_", " ")) for zone in others)]


class ZoneForm(EventForm):
    time_zone = forms.ChoiceField(
        label="Time zone",
        choices=_zones,
        initial="UTC",
        help_text="Where you play. Every time of day goes by it.",
    )


class EveningForm(forms.Form):
    """What decides which formats fit."""

    teams = forms.IntegerField(
        label="About how many teams?", min_value=2, max_value=1024, initial=USUAL_FIELD
    )
    starts = time_field("Play starts", usual=USUAL_START)
    hall_closes = time_field("The hall closes", usual=USUAL_CLOSE)
    rules = forms.ChoiceField(label="House rules", initial="ace-high")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.named = named_rules()
        self.fields["rules"].choices = [(key, each.title) for key, each in self.named.items()]  # type: ignore[attr-defined]
        self.fields["rules"].widget.attrs |= {"aria-label": "House rules", "hx-preserve": True}
        for name in EveningForm.base_fields:
            self.fields[name].widget.attrs["data-fits"] = True

    def clean_hall_closes(self) -> time:
        starts, closes = self.cleaned_data.get("starts"), self.cleaned_data["hall_closes"]
        if starts and minutes_until(starts, closes) <= 0:
            raise forms.ValidationError("This must be after play starts.")
        return cast(time, closes)

    def offers(self) -> dict[str, object]:
        """The formats for what was typed, or for a usual night if nothing was. Empty while it has a fault."""
        if self.errors.keys() & EveningForm.base_fields.keys():
            return {}
        asked = self.cleaned_data if self.is_bound else {name: self[name].initial for name in self.fields}
        teams, evening = asked["teams"], Evening(asked["starts"], asked["hall_closes"])
        named = self.named[asked["rules"]]
        return {
            "teams": teams,
            "sheets": [(PRESET_TITLES[fit.format], fit) for fit in fitting.sheets(teams, evening)],
            "fits": fitting.best_first(named.rules, teams, evening),
            "house_rules": " · ".join(filter(None, [named.deck, summarize(named.rules)])),
        }


class NewEventForm(ZoneForm, EveningForm):
    """The button that is pressed gives a format, or a published rule sheet with its own rules and clock."""

    runs = forms.ChoiceField(choices=[(name, name) for name in FORMATS], required=False)
    format = forms.ChoiceField(choices=[(name, name) for name in FORMATS], required=False)

    class Meta(EventForm.Meta):
        fields = ["name", "date"]
        labels = {"date": "Day"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = False
        self.fields["name"].widget.attrs |= {"autofocus": True, "placeholder": USUAL_NAME}
        self.fields["time_zone"].help_text = ""
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-browser-zone"] = True

    def clean_name(self) -> str:
        return self.cleaned_data["name"] or USUAL_NAME

    def chosen(self) -> tuple[str, list[StagePlan]]:
        """The format's name, and the stages that the event starts with."""
        asked = self.cleaned_data
        if runs := asked["runs"]:
            return runs, fitting.sized(runs, self.named[asked["rules"]].rules, asked["teams"])
        sheet = asked["format"] or "ace-high"
        return sheet, list(FORMATS[sheet].stages)

    def when(self) -> dict[str, Any]:
        """The day and hours to keep. Hours that nobody gave must not reach the event's public page."""
        asked = {name: self.cleaned_data[name] for name in ("date", "starts", "hall_closes")}
        return {} if tuple(asked.values()) == (None, USUAL_START, USUAL_CLOSE) else asked


class CopyForm(EventForm):
    with_teams = forms.BooleanField(
        label="Bring the teams too",
        required=False,
        help_text="Their names, players and contact details. Nobody starts as checked in or paid.",
    )


class DetailsForm(ZoneForm):
    class Meta(EventForm.Meta):
        fields = ["name", "time_zone", "confirm_results", "tables_report"]
