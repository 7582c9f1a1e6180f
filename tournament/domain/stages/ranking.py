"""Puts teams in order by the stage's tie-breaks, and says why each stands above the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tournament.domain.stages.tallies import Tally
from tournament.domain.stages.tie_breaks import TIE_BREAKS, TieBreak
from tournament.domain.stages.values import Entrant, TeamId
from tournament.domain.words import listed

_HEAD_TO_HEAD = TIE_BREAKS["head-to-head"]


@dataclass
class Ranked:
    entrant: Entrant
    why: str = ""
    """Why it stands above the next team."""
    why_in_pool: str = ""


@dataclass(frozen=True)
class Ranking:
    records: Mapping[TeamId, Tally]
    order: Sequence[TieBreak]
    retries_head_to_head: bool

    def rank(self, teams: Sequence[Entrant]) -> list[Ranked]:
        """Best first. The last team has no reason: that is for the caller, who knows who comes next."""
        return self._rank(teams, self.order, ())

    def _rank(
        self, teams: Sequence[Entrant], order: Sequence[TieBreak], tied_on: Sequence[TieBreak]
    ) -> list[Ranked]:
        if len(teams) < 2 or not order:
            why = _sentence(tied_on, "ahead in the random order")
            by_lot = sorted(teams, key=lambda team: (team.lot, team.seed))
            return [Ranked(team, "" if team is by_lot[-1] else why) for team in by_lot]
        tie_break, *rest = order
        tied = {team.team for team in teams}
        groups: dict[float, list[Entrant]] = {}
        for team in teams:
            tied.remove(team.team)
            merit = tie_break.merit(self.records[team.team], tied)
            tied.add(team.team)
            if merit is None:
                return self._rank(teams, rest, tied_on)
            groups.setdefault(merit, []).append(team)
        tied_on_now = [*tied_on, tie_break]
        tried = _HEAD_TO_HEAD in self.order and _HEAD_TO_HEAD not in rest
        if self.retries_head_to_head and tried and len(groups) > 1:
            rest.insert(0, _HEAD_TO_HEAD)
            tied_on_now = [each for each in tied_on_now if each != _HEAD_TO_HEAD]
        merits = sorted(groups, reverse=True)
        ranked: list[Ranked] = []
        for place, merit in enumerate(merits):
            if ranked:
                ranked[-1].why = _sentence(tied_on, tie_break.difference(merits[place - 1], merit, len(tied)))
            ranked += self._rank(groups[merit], rest, tied_on_now)
        return ranked


def _sentence(tied_on: Sequence[TieBreak], difference: str) -> str:
    labels = [tie_break.label for tie_break in tied_on if tie_break.mentioned]
    return f"tied on {listed(labels)}; {difference}" if labels else difference
