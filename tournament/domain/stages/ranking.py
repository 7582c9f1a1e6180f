"""Puts teams in order by the stage's tie-breaks, and says why each stands above the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tournament.domain.stages.tallies import Tally
from tournament.domain.stages.tie_breaks import TIE_BREAKS
from tournament.domain.stages.values import Entrant, TeamId
from tournament.domain.words import listed


@dataclass
class Ranked:
    entrant: Entrant
    why: str = ""
    """Why it stands above the next team."""
    why_in_pool: str = ""


def rank(
    teams: Sequence[Entrant],
    records: Mapping[TeamId, Tally],
    order: Sequence[str],
    tied_on: Sequence[str] = (),
) -> list[Ranked]:
    """Best first. The last team has no reason: that is for the caller, who knows who comes next."""
    if len(teams) < 2 or not order:
        why = _sentence(tied_on, "ahead by lot")
        by_lot = sorted(teams, key=lambda team: (team.lot, team.seed))
        return [Ranked(team, "" if team is by_lot[-1] else why) for team in by_lot]
    key, *rest = order
    tied = {team.team for team in teams}
    groups: dict[float, list[Entrant]] = {}
    for team in teams:
        merit = TIE_BREAKS[key].merit(records[team.team], tied - {team.team})
        if merit is None:
            return rank(teams, records, rest, tied_on)
        groups.setdefault(merit, []).append(team)
    merits = sorted(groups, reverse=True)
    ranked: list[Ranked] = []
    for place, merit in enumerate(merits):
        if ranked:
            ranked[-1].why = _sentence(
                tied_on, TIE_BREAKS[key].difference(merits[place - 1], merit, len(tied))
            )
        ranked += rank(groups[merit], records, rest, (*tied_on, key))
    return ranked


def _sentence(tied_on: Sequence[str], difference: str) -> str:
    # Teams tied on wins are nearly always tied on losses, so saying so is noise.
    labels = [TIE_BREAKS[key].label for key in tied_on if key != "losses" or "wins" not in tied_on]
    return f"level on {listed(labels)}; {difference}" if labels else difference
