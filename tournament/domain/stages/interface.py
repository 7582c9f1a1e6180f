"""What every kind of stage offers. Each kind is a subclass of `StageKind`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from tournament.domain.stages import rounds
from tournament.domain.stages.options import Options
from tournament.domain.stages.situations import Situation
from tournament.domain.stages.standings import by_record
from tournament.domain.stages.values import (
    Draw,
    Entrant,
    RoundPlan,
    Series,
    StageSoFar,
    Stale,
    StandingsRow,
    TeamId,
)


@dataclass(frozen=True, kw_only=True)
class Traits:
    """All that the rest of the program may know about a kind."""

    lives: int | None
    """The losses that put a team out. None: everyone plays on, and is ranked by record."""
    at_random: bool = False
    """Pairings are drawn at random: a draft can be drawn again, and a bye's team can replace a no-show."""
    rematches: bool = True
    """The director may pair teams that have already met."""
    extra_games: bool = False
    """The director may seat one more game for teams left a game short."""
    queue: bool = False
    """The stage has no rounds or drafts: teams wait in line for a table until its stop."""
    options: tuple[str, ...]
    """The fields of `Options` that the kind reads, in the order of the form."""
    shape: Callable[[Options], str]
    """Describes the stage in a few words, for comparing formats."""
    rules: tuple[str, ...]
    """What the rules sheet says of it, before its options."""
    ranking_rules: Callable[[Options], Iterable[str]] | None = None
    """What the rules sheet says of its standings, beyond what it says of any ranking by record."""

    @property
    def eliminates(self) -> bool:
        return self.lives is not None

    def could_roll(self, options: Options) -> bool:
        """Whether rolling play is offered but off, so that each round is a draft that waits for the last."""
        return "rolling" in self.options and not options.rolling


class StageKind(Protocol):
    """The methods that have a body suit a kind that knocks nobody out."""

    traits: Traits

    def enter(self, teams: Sequence[Entrant], options: Options) -> list[Entrant]:
        """Give the teams, which come best first, their seeds and pools for this stage."""
        return rounds.seeded_in_order(teams)

    def admit(self, stage: StageSoFar, team: Entrant) -> Entrant | None:
        """Place a late team so that no published game moves; None if the stage has no room for it.

        Where it can take a bye's place, `joins_round` is that bye's round, and once the caller has
        removed the byes that `stale` names, `draw` pairs the two teams.
        """

    def draw(self, stage: StageSoFar, rng: Random) -> Draw:
        """The games that can now be played, and the byes that go with them.

        A round may be incomplete, because games were voided, taken back or never drawn: the teams due
        in it that have no game or bye there are drawn among themselves. What is recorded is the truth,
        even where the director changed the draft. No team that is in an unfinished game is drawn.
        """

    def is_over(self, stage: StageSoFar) -> bool:
        """Every game is finished and there is nothing left to draw."""

    def standings(self, stage: StageSoFar) -> list[StandingsRow]:
        """Every entrant, best first. When a knockout is over, only its champion has `goes_on`."""
        return stage.memoize((StandingsRow, self), lambda: by_record(stage, over=self.is_over(stage)))

    def situations(self, stage: StageSoFar) -> Mapping[TeamId, Situation]:
        """Where every entrant stands and what comes next for it. No screen works this out for itself."""

    def outline(self, stage: StageSoFar) -> list[RoundPlan]:
        """The rounds so far and those still expected, in playing order."""

    def bracket(self, stage: StageSoFar) -> list[Series]:
        """The boxes of the bracket, by round and then top to bottom. Empty where there is none."""
        return []

    def stale(self, before: StageSoFar, after: StageSoFar) -> Stale:
        """The games and byes that a changed result or a late team invalidates, directly or not.

        With those removed, `draw` goes on to a proper finish.
        """
