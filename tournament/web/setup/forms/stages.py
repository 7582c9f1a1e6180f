from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import time
from typing import Any

from django import forms

from tournament.domain.stages.formats import StagePlan, Timing
from tournament.domain.stages.options import BUY_BACK_OPTIONS, OPTIONS, Option, Options

_WINDOW = ("stage_minutes", "opens")
"""Fields for open play only."""
_CLOCK = ("minutes", *_WINDOW, "stop", "dealt_hand_counts")
_FINER_CLOCK = ("leader_wins_at_stop", "last_start_minutes", "min_hands_at_stop", "grace_minutes")


def time_field(label: str, hint: str = "", *, usual: time | None = None) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, help_text=hint, widget=widget, initial=usual, required=bool(usual))


def _switch(label: str, hint: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=hint, required=False)


def _number(label: str, low: int, high: int, hint: str = "", *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=hint, min_value=low, max_value=high, required=required)


def _option_field(option: Option) -> forms.Field:
    if option.limits:
        return _number(option.label, *option.limits, option.hint, required=not option.needs)
    if option.choices:
        return forms.MultipleChoiceField(
            label=option.label,
            help_text=option.hint,
            choices=list(option.choices.items()),
            required=option.ordered,
            widget=forms.CheckboxSelectMultiple,
        )
    return _switch(option.label, option.hint)


class StageForm(forms.Form):
    name = forms.CharField(label="Name of the stage", max_length=40)
    minutes = _number("Minutes for a game", 1, 600, "Blank means no limit.", required=False)
    stop = time_field("Stop all play at", "Blank means no stop.")
    stage_minutes = _number(
        "Length, in minutes", 1, 600, "Used when there is no time to stop at.", required=False
    )
    opens = time_field("Play starts at", "For the rules sheet. You start play from the desk.")
    dealt_hand_counts = _switch("At the horn, a hand already dealt is finished and counts")
    leader_wins_at_stop = _switch("At the stop, the leader wins", "If not, a game still going is void.")
    last_start_minutes = _number("No game starts within this many minutes of the stop", 0, 240)
    min_hands_at_stop = _number("A game with fewer hands than this at the stop is void", 0, 20)
    grace_minutes = _number("Minutes that a table has to answer the horn", 1, 60)

    def __init__(self, data: Any, plan: StagePlan, number: int) -> None:
        initial = {"name": plan.name, **asdict(plan.options), **asdict(plan.timing)}
        super().__init__(data, initial=initial, prefix=f"stage{number}")
        self.plan = plan
        for name in () if plan.traits.queue else _WINDOW:
            del self.fields[name]
        self.options = plan.option_names
        self.fields.update({name: _option_field(OPTIONS[name]) for name in self.options})
        if plan.options.cut and "best_of_three" in self.fields:
            self.fields["best_of_three"].choices = [("early", "Every round")]  # type: ignore[attr-defined]

    def _chosen(self, name: str) -> Any:
        option, value = OPTIONS[name], self.cleaned_data[name]
        if option.choices is None:
            return value
        return tuple(dict.fromkeys(value) if option.ordered else filter(value.__contains__, option.choices))

    def applied_to(self, plan: StagePlan) -> StagePlan:
        values = self.cleaned_data
        timing = {name: values[name] for name in (*_CLOCK, *_FINER_CLOCK) if name in self.fields}
        options = replace(plan.options, **{name: self._chosen(name) for name in self.options})
        return replace(plan, name=values["name"], options=options, timing=Timing(**timing))

    def buy_back_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.options if name in BUY_BACK_OPTIONS]

    def option_fields(self) -> list[forms.BoundField]:
        plain = (name for name in self.options if name not in BUY_BACK_OPTIONS)
        return [self[name] for name in plain if not OPTIONS[name].ordered]

    def clock_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _CLOCK if name in self.fields]

    def finer_clock_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _FINER_CLOCK]

    def orderings(self) -> Iterator[tuple[forms.BoundField, list[tuple[str, str, bool | None]]]]:
        """Each option that is put in order, with its choices in the order in which they are posted.

        A choice that is not used by default says whether it is used now. The others have None.
        """
        for name in self.options:
            if OPTIONS[name].ordered and (choices := OPTIONS[name].choices):
                usual = getattr(Options, name)
                order = [key for key in self[name].value() if key in choices] or usual
                unused = [key for key in choices if key not in (*usual, *order)]
                rows = [(key, None if key in usual else key in order) for key in (*order, *unused)]
                yield self[name], [(key, choices[key].capitalize(), used) for key, used in rows]
