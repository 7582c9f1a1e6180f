"""Puts teams in order by the stage's tie-breaks, and says why each stands above the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from tournament.domain.stages.tallies import Tally
from tournament.domain.stages.values import Entrant, TeamId, TieBreak

LABELS: Mapping[TieBreak, str] = {
    TieBreak.WINS: "wins",
    TieBreak.LOSSES: "losses",
    TieBreak.HEAD_TO_HEAD: "head to head",
    TieBreak.MARGIN: "average margin",
    TieBreak.POINTS: "average points",
    TieBreak.OPPONENTS_WINS: "opponents' wins",
}


@dataclass
class Ranked:
    entrant: Entrant
    why: str = ""
    """Why it stands above the next team."""


def rank(
    teams: Sequence[Entrant],
    records: Mapping[TeamId, Tally],
    tie_breaks: Sequence[TieBreak],
    level_on: tuple[TieBreak, ...] = (),
) -> list[Ranked]:
    """Best first. The last team has no reason: that is for the caller, who knows who comes next."""
    if len(teams) < 2:
        return [Ranked(team) for team in teams]
    if not tie_breaks:
        why = _sentence(level_on, "ahead by lot")
        *above, last = sorted(teams, key=lambda team: (team.lot, team.seed))
        return [*(Ranked(team, why) for team in above), Ranked(last)]
    tie_break, rest = tie_breaks[0], tie_breaks[1:]
    if tie_break == TieBreak.HEAD_TO_HEAD and not _all_met(teams, records):
        return rank(teams, records, rest, level_on)

    tied = {team.team for team in teams}
    values = {team: _value(tie_break, records[team], tied) for team in tied}
    ordered = sorted(teams, key=lambda team: values[team.team], reverse=tie_break != TieBreak.LOSSES)
    ranked: list[Ranked] = []
    for value, group in groupby(ordered, key=lambda team: values[team.team]):
        if ranked:
            ahead = values[ranked[-1].entrant.team]
            ranked[-1].why = _sentence(level_on, _difference(tie_break, ahead, value, len(tied)))
        ranked += rank(list(group), records, rest, (*level_on, tie_break))
    return ranked


def _all_met(teams: Sequence[Entrant], records: Mapping[TeamId, Tally]) -> bool:
    tied = {team.team for team in teams}
    return all(tied <= {team, *records[team].opponents} for team in tied)


def _value(tie_break: TieBreak, record: Tally, tied: set[TeamId]) -> float:
    match tie_break:
        case TieBreak.WINS:
            return record.wins
        case TieBreak.LOSSES:
            return record.losses
        case TieBreak.HEAD_TO_HEAD:
            return sum(team in tied for team in record.beaten)
        case TieBreak.MARGIN:
            return record.margin
        case TieBreak.POINTS:
            return record.points
        case TieBreak.OPPONENTS_WINS:
            return record.opponents_wins


def _difference(tie_break: TieBreak, ahead: float, behind: float, tied: int) -> str:
    match tie_break:
        case TieBreak.WINS:
            return f"more wins, {ahead} to {behind}"
        case TieBreak.LOSSES:
            return f"fewer losses, {ahead} to {behind}"
        case TieBreak.HEAD_TO_HEAD if tied == 2:
            return "won head to head"
        case TieBreak.HEAD_TO_HEAD:
            return f"head to head among the {tied} tied teams, wins {ahead} to {behind}"
        case _:
            sign = "+" if tie_break == TieBreak.MARGIN else ""
            return f"{LABELS[tie_break]} {_told_apart(ahead, behind, sign)}"


def _told_apart(ahead: float, behind: float, sign: str) -> str:
    """Two figures with as few decimals as show that they differ."""
    decimals = next((places for places in range(6) if round(ahead, places) != round(behind, places)), 6)
    return f"{ahead:{sign}z.{decimals}f} to {behind:{sign}z.{decimals}f}".replace("-", "−")


def _sentence(level_on: Sequence[TieBreak], difference: str) -> str:
    # Teams level on wins are nearly always level on losses, so saying so is noise.
    implied = TieBreak.LOSSES if TieBreak.WINS in level_on else None
    labels = [LABELS[tie_break] for tie_break in level_on if tie_break != implied]
    if not labels:
        return difference
    listed = labels[0] if len(labels) == 1 else f"{', '.join(labels[:-1])} and {labels[-1]}"
    return f"level on {listed}; {difference}"
