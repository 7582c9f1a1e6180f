"""The named formats that an event starts from: each is a list of stages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import time
from typing import Annotated

from pydantic import AfterValidator, Field, PlainSerializer

from scoring import PRESETS, Rules
from tournament.domain.stages.interface import Traits
from tournament.domain.stages.kinds import KINDS
from tournament.domain.stages.options import LARGEST_SETTING, Count, Options
from tournament.domain.stages.values import Depth, Kind


def _on_the_wall_clock(moment: time) -> time:
    if moment.tzinfo:
        raise ValueError("must be a time of day, like 20:00")
    return moment


TimeOfDay = Annotated[
    time, AfterValidator(_on_the_wall_clock), PlainSerializer(lambda moment: moment.isoformat("minutes"), str)
]
CountOrZero = Annotated[int, Field(ge=0, le=LARGEST_SETTING)]


@dataclass(frozen=True)
class Timing:
    """A stage's clock."""

    minutes: Count | None = None
    stop: TimeOfDay | None = None
    """A time of day in the event's time zone."""
    dealt_hand_counts: bool = True
    """At the horn a hand already dealt is finished. False: only a hand already finished counts."""
    leader_wins_at_stop: bool = True
    """False: a game still going at the stop is void."""
    last_start_minutes: CountOrZero = 15
    """No game starts this close to the stop."""
    min_hands_at_stop: CountOrZero = 2
    """A game with fewer hands at the stop is void."""
    grace_minutes: CountOrZero = 5
    """How long after the horn a silent table has before the sweep closes its game."""


@dataclass(frozen=True)
class StagePlan:
    kind: Kind
    name: str
    rules: Rules
    options: Options = field(default_factory=Options)
    timing: Timing = field(default_factory=Timing)
    round_rules: Mapping[Depth, Rules] = field(default_factory=dict)
    """Rules for particular knockout rounds, in place of `rules`."""
    own_target: bool = False
    """Its points to win were set for it, and stay when the whole event's change."""

    @property
    def traits(self) -> Traits:
        return KINDS[self.kind].traits

    def rules_for(self, depth: Depth | None) -> Rules:
        return self.round_rules.get(depth, self.rules) if depth else self.rules


@dataclass(frozen=True)
class FormatPlan:
    title: str
    summary: str
    preset: str
    """The preset whose rules and table rules the event starts with."""
    stages: tuple[StagePlan, ...]


_ACE_HIGH = PRESETS["ace-high"]
_JOKERS = PRESETS["jokers"]

FORMATS: Mapping[str, FormatPlan] = {
    "ace-high": FormatPlan(
        "Ace high",
        "A knockout drawn afresh each round. Games to 500, or 45 minutes.",
        "ace-high",
        (StagePlan(Kind.RANDOM_KNOCKOUT, "Knockout", _ACE_HIGH, timing=Timing(minutes=45)),),
    ),
    "jokers": FormatPlan(
        "Jokers",
        "Winners play winners for three games to 350, until 8:00 pm. The top 8 play a knockout to 500.",
        "jokers",
        (
            StagePlan(
                Kind.WINNERS_PLAY_WINNERS,
                "Qualifying",
                _JOKERS,
                Options(rounds=3, cut=8),
                Timing(stop=time(20, 0), dealt_hand_counts=False),
            ),
            StagePlan(
                Kind.KNOCKOUT,
                "Knockout",
                replace(_JOKERS, target=500),
                timing=Timing(dealt_hand_counts=False),
            ),
        ),
    ),
    "round-robin": FormatPlan(
        "Round robin",
        "Everyone plays everyone, in one pool or several. The top 4 play semi-finals and a final.",
        "ace-high",
        (
            StagePlan(Kind.ROUND_ROBIN, "Round robin", _ACE_HIGH, Options(cut=4)),
            StagePlan(Kind.KNOCKOUT, "Knockout", _ACE_HIGH),
        ),
    ),
    "seeded": FormatPlan(
        "Seeded knockout",
        "A fixed bracket where the top seeds meet last, with a third-place game if you want one.",
        "ace-high",
        (StagePlan(Kind.KNOCKOUT, "Knockout", _ACE_HIGH),),
    ),
    "double": FormatPlan(
        "Double elimination",
        "Nobody goes home before a second loss. The final is played again if the unbeaten team loses it.",
        "ace-high",
        (StagePlan(Kind.DOUBLE_KNOCKOUT, "Double elimination", _ACE_HIGH),),
    ),
}
