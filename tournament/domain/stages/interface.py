"""What every kind of stage offers. Each kind is a module that fits this protocol."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from tournament.domain.stages.values import Draw, Entrant, Options, RoundPlan, Row, Series, StageSoFar, Stale


class StageKind(Protocol):
    def enter(self, teams: Sequence[Entrant], options: Options) -> list[Entrant]:
        """Give the teams, which come best first, their seeds and pools for this stage."""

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

    def standings(self, stage: StageSoFar) -> list[Row]:
        """Every entrant, best first. When a knockout is over, only its champion has `goes_on`."""

    def outline(self, stage: StageSoFar) -> list[RoundPlan]:
        """The rounds so far and those still expected, in playing order."""

    def bracket(self, stage: StageSoFar) -> list[Series]:
        """The boxes of the bracket, by round and then top to bottom. Empty where there is none."""

    def stale(self, before: StageSoFar, after: StageSoFar) -> Stale:
        """What a changed result or a late team leaves without a basis, and all that followed from it.

        With those games and byes removed, `draw` goes on to a proper finish.
        """
