"""A stage's options and its clock."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from django import forms

from tournament.domain.house_rules.stage_words import DEPTHS, TIE_BREAKS
from tournament.domain.stages.formats import StagePlan, Timing
from tournament.domain.stages.values import Kind, TieBreak

_OPTIONS: Mapping[Kind, tuple[str, ...]] = {
    Kind.RANDOM_KNOCKOUT: ("best_of_three", "top_scorer_after_every_bye"),
    Kind.WINNERS_PLAY_WINNERS: ("rounds", "cut", "rolling", "bye_counts_as_win", "tie_breaks"),
    Kind.ROUND_ROBIN: ("pools", "cut", "tie_breaks"),
    Kind.KNOCKOUT: ("best_of_three", "third_place", "four_game_semis"),
    Kind.DOUBLE_KNOCKOUT: ("best_of_three",),
}
_CLOCK = ("minutes", "stop", "dealt_hand_counts")
_FINER_CLOCK = ("leader_wins_at_stop", "last_start_minutes", "min_hands_at_stop", "grace_minutes")


def time_field(label: str, hint: str = "", **options: Any) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, help_text=hint, required=False, widget=widget, **options)


def _switch(label: str, hint: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=hint, required=False)


class StageForm(forms.Form):
    name = forms.CharField(label="Name of the stage", max_length=40)

    rounds = forms.IntegerField(label="Games for each team", min_value=1, max_value=30)
    pools = forms.IntegerField(label="Pools", min_value=1, max_value=512, help_text="Filled evenly, by seed.")
    cut = forms.IntegerField(label="Teams that go on, in all", min_value=2, max_value=1024)
    rolling = _switch("Rolling play", "Two free teams with the same record sit down at once, with no draft.")
    bye_counts_as_win = _switch("A bye counts as a win")
    best_of_three = forms.MultipleChoiceField(
        label="Best of 3 in",
        choices=list(DEPTHS.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    third_place = _switch("Play a game for third place")
    four_game_semis = _switch(
        "Semi-finals of four games", "The last 8 play one round, and the two widest wins go to the final."
    )
    top_scorer_after_every_bye = _switch(
        "After every bye, that team meets the top scorer", "If not, only after the bye in the first round."
    )
    tie_breaks = forms.MultipleChoiceField(
        label="Teams are ranked by", choices=[(name.value, words) for name, words in TIE_BREAKS.items()]
    )

    minutes = forms.IntegerField(
        label="Minutes for a game", min_value=1, max_value=600, required=False, help_text="Empty: no limit."
    )
    # The desk can move the stop too, so this page changes it only if it was changed here.
    stop = time_field("Stop all play at", "Empty: no stop.", show_hidden_initial=True)
    dealt_hand_counts = _switch("At the horn, a hand already dealt is finished and counts")
    leader_wins_at_stop = _switch("At the stop, the leader wins", "If not, a game still going is void.")
    last_start_minutes = forms.IntegerField(
        label="No game starts within this many minutes of the stop", min_value=0, max_value=240
    )
    min_hands_at_stop = forms.IntegerField(
        label="A game with fewer hands than this at the stop is void", min_value=0, max_value=20
    )
    grace_minutes = forms.IntegerField(
        label="Minutes that a table has to answer the horn", min_value=1, max_value=60
    )

    def __init__(self, data: Any, plan: StagePlan, number: int) -> None:
        initial = {"name": plan.name, **asdict(plan.options), **asdict(plan.timing)}
        super().__init__(data, initial=initial, prefix=f"stage{number}")
        self.plan = plan
        self.options = [name for name in _OPTIONS.get(plan.kind, ()) if name != "cut" or plan.options.cut]
        self.fields = {name: self.fields[name] for name in ("name", *self.options, *_CLOCK, *_FINER_CLOCK)}

    def clean_best_of_three(self) -> tuple[str, ...]:
        return tuple(depth for depth in DEPTHS if depth in self.cleaned_data["best_of_three"])

    def clean_tie_breaks(self) -> tuple[TieBreak, ...]:
        return tuple(dict.fromkeys(map(TieBreak, self.cleaned_data["tie_breaks"])))

    def applied_to(self, plan: StagePlan) -> StagePlan:
        values = self.cleaned_data
        timing = {name: values[name] for name in (*_CLOCK, *_FINER_CLOCK)}
        if "stop" not in self.changed_data:
            timing["stop"] = plan.timing.stop
        options = replace(plan.options, **{name: values[name] for name in self.options})
        return replace(plan, name=values["name"], options=options, timing=Timing(**timing))

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.options if name != "tie_breaks"]

    def clock_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _CLOCK]

    def finer_clock_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _FINER_CLOCK]

    def ranking(self) -> list[tuple[str, str]]:
        """The tie-breaks in their present order, which is the order in which they are posted."""
        if "tie_breaks" not in self.fields:
            return []
        order = [name for name in self["tie_breaks"].value() if name in TIE_BREAKS] or list(TieBreak)
        return [(name, TIE_BREAKS[name].capitalize()) for name in order]
