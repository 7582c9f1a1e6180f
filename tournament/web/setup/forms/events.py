"""An event's name, format and time zone."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from scoring import Rules
from tournament.domain.stages.formats import FORMATS
from tournament.queries.house_rules import named_rules


@cache
def _zones() -> list[tuple[str, str]]:
    return [
        (zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime", "Factory"})
    ]


class NameForm(forms.Form):
    name = forms.CharField(label="Name of the event", max_length=80)

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


class ZoneForm(NameForm):
    time_zone = forms.ChoiceField(
        label="Time zone",
        choices=_zones,
        initial="UTC",
        help_text="The hall's. A stop at 8:00 pm goes by it.",
    )


class NewEventForm(ZoneForm):
    format = forms.ChoiceField(
        choices=[(name, plan.title) for name, plan in FORMATS.items()],
        initial="ace-high",
        widget=forms.RadioSelect,
    )
    rules = forms.ChoiceField(
        label="House rules to start from", required=False, help_text="Every rule can be changed afterwards."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.named = named_rules()
        titles = [(key, each.title) for key, each in self.named.items()]
        self.fields["rules"].choices = [("", "The format's own"), *titles]  # type: ignore[attr-defined]
        self.fields["name"].widget.attrs["autofocus"] = True
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-browser-zone"] = True

    def clean_rules(self) -> Rules | None:
        chosen = self.named.get(self.cleaned_data["rules"])
        return chosen.rules if chosen else None

    def formats(self) -> list[tuple[Any, str]]:
        """Each radio button with its format's summary."""
        return [(radio, FORMATS[radio.data["value"]].summary) for radio in self["format"].subwidgets]


class CopyForm(NameForm):
    with_teams = forms.BooleanField(
        label="Bring the teams too",
        required=False,
        help_text="Their names, players and contact details. Nobody starts as checked in or paid.",
    )


class DetailsForm(ZoneForm):
    confirm_results = forms.BooleanField(
        label="Both teams confirm each result",
        required=False,
        help_text="They confirm or dispute it at the table. Unanswered, it stands after three minutes.",
    )
