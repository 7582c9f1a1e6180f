"""A game hand by hand, with the chart of its score."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring import SIDES, Bonus, Forfeit, GameState, Hand, Penalty, Play, Result, Step, summarize
from scoring.hand import SideScore
from tournament.domain.words import signed
from tournament.models import Game
from tournament.published.charts import Chart, chart
from tournament.published.matchups import Matchup, matchup
from tournament.published.snapshot import EventSnapshot
from tournament.queries.games import GameSheet, load_sheet
from tournament.queries.sentences import ENDINGS


@dataclass(frozen=True)
class Half:
    """One side's part of a line."""

    total: int
    points: int | None
    explanation: str
    brief: str
    """For the projector, as in "bid 4, took 8, −100 for bags"."""
    was_set: bool = False


@dataclass(frozen=True)
class SheetRow:
    hand: int | None
    note: str
    """What stands in place of a hand: a penalty, say."""
    halves: tuple[Half, ...]


@dataclass(frozen=True)
class ScoreSheet:
    matchup: Matchup
    rules: str
    rows: tuple[SheetRow, ...]
    bags: tuple[int, ...]
    chart: Chart
    ending: str
    uncounted: int
    players: tuple[tuple[str, tuple[str, ...]], ...]
    """Each team with those who played this game, where either team has had a substitute."""

    @property
    def played(self) -> bool:
        return any(row.hand for row in self.rows)


def score_sheet(snapshot: EventSnapshot, game: Game) -> ScoreSheet:
    sheet, shown = load_sheet(game), matchup(snapshot, game)
    rows = [] if sheet.start == GameState() else [_row(sheet.start, "Carried over from paper")]
    rows += [_step_row(line.step, line.before) for line in sheet.lines if line.step]
    teams = snapshot.teams[game.a_id], snapshot.teams[game.b_id]
    substituted = (
        game.lineup_a or game.lineup_b or any(one.number > 2 for team in teams for one in team.seated)
    )
    return ScoreSheet(
        shown,
        summarize(sheet.rules),
        tuple(rows),
        tuple(sheet.state[side].bags for side in SIDES),
        chart(_totals(sheet), sheet.start.hands, sheet.rules.target),
        "Both teams forfeited" if game.forfeited == "both" else ENDINGS.get(game.ended_by, ""),
        sum(line.step is None and isinstance(line.entry, Hand) for line in sheet.lines),
        tuple((team.name, tuple(team.players_in(game))) for team in teams) if substituted else (),
    )


def _totals(sheet: GameSheet) -> Sequence[tuple[int, int]]:
    """The score before the first hand and after each. A penalty counts with the hand that it follows."""
    states = [sheet.start, *(line.step.state for line in sheet.lines if line.step)]
    return list({state.hands: (state.a.score, state.b.score) for state in states}.values())


def _row(state: GameState, note: str, about: str = "both", before: GameState | None = None) -> SheetRow:
    """A row for an entry that is not a hand, with its note under the side that it is `about`."""
    halves = []
    for side in SIDES:
        moved = state[side].score - (before or state)[side].score
        said = note if about in (side, "both") else ""
        halves.append(Half(state[side].score, moved or None, said, said))
    return SheetRow(None, note, tuple(halves))


def _step_row(step: Step, before: GameState) -> SheetRow:
    state = step.state
    match step.entry:
        case Hand() as hand if step.scored:
            halves = (_half(hand[side], step.scored[side], state[side].score) for side in SIDES)
            return SheetRow(state.hands, "", tuple(halves))
        case Penalty(about):
            return _row(state, "Penalty", about, before)
        case Bonus(about):
            return _row(state, "Bonus", about, before)
        case Forfeit(forfeited):
            return _row(state, "Forfeit", forfeited)
        case Result():
            return _row(state, "Result recorded")
    return _row(state, "Time")


def _half(play: Play, scored: SideScore, total: int) -> Half:
    bids = [f"{'blind' if play.blind else 'bid'} {play.bid}"] if play.bid else []
    bids += ["blind nil" if nil.blind else "nil" for nil in play.nils]
    slips = {"reneged": play.reneges, "fouled": play.foul_books, "set": scored.was_set}
    words = {"bag_penalty": "{} for bags", "nil": "nil made", "failed_nil": "nil failed"}
    moved = (line for line in scored.lines if line.points and line.kind in words)
    parts = [" + ".join(bids), f"took {play.books}", *(slip for slip, made in slips.items() if made)]
    parts += (words[line.kind].format(signed(line.points)) for line in moved)
    return Half(total, scored.points, scored.explanation, ", ".join(filter(None, parts)), scored.was_set)
