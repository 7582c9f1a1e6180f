"""Games as the public pages show them."""

from dataclasses import dataclass
from typing import NamedTuple

from scoring import SIDES, Rules, Side
from scoring.game import hands_owed
from tournament.domain.stages.situations import Awaits, Situation
from tournament.domain.words import count, ordinal
from tournament.models import Event, Game
from tournament.published.snapshot import EventSnapshot
from tournament.queries.clock import Clock, clock_of, why_void

_LOST_BY = {
    "forfeit": "forfeited",
    "sets": "out on sets",
    "reneges": "out on reneges",
    "floor": "fell to the floor",
}


@dataclass(frozen=True)
class Timer:
    """A clock for static/shared/countdown.js."""

    deadline: int
    paused: int | None
    caption: str


class Contender(NamedTuple):
    side: Side
    team: int
    name: str
    score: int | None
    """None while nothing is entered, and after a game that ended with no score."""
    won: bool
    behind: bool
    note: str = ""
    """How the team won or lost, where the scores do not say: "forfeited", "out on sets"."""


class Matchup(NamedTuple):
    game: int
    round: str
    table: int | None
    table_name: str
    status: str
    sides: tuple[Contender, ...]
    timer: Timer | None = None
    counts_for: str = ""
    """The team that the draw still takes as its winner, where later games were kept after a correction."""
    overtime: str = ""
    """Why the game is still being played after the horn."""
    in_question: bool = False
    """The game has ended, and the desk has yet to choose between two versions of its score."""

    @property
    def open(self) -> bool:
        return self.status in Game.OPEN


class Seat(NamedTuple):
    """One line of "find your table"."""

    name: str
    table: int | None = None
    table_name: str = ""
    opponent: str = ""
    note: str = ""


def timer_of(clock: Clock, event: Event) -> Timer | None:
    if clock.paused_with is not None:
        # Any instant will do for the pause, and a fixed one keeps equal clocks equal.
        return Timer(round(clock.paused_with.total_seconds() * 1000) + 1, 1, "paused")
    if clock.ends is None or clock.ends_ms is None:
        return None
    return Timer(clock.ends_ms, None, f"until {event.time_of_day(clock.ends)}")


def matchup(snapshot: EventSnapshot, game: Game, shared: Clock | None = None) -> Matchup:
    """A game for display, with a timer only if its clock differs from the `shared` one."""
    clock = clock_of(game, snapshot.now)
    has_own_clock = game.status in Game.AT_TABLE and not game.ended_by and clock != shared
    table = snapshot.table_of(game)
    return Matchup(
        game.pk,
        snapshot.round_of(game),
        table.number if table else None,
        table.name if table else "",
        game.status,
        tuple(_contender(snapshot, game, side) for side in SIDES),
        timer_of(clock, snapshot.event) if has_own_clock else None,
        snapshot.name(game.a_id if game.went_on == "a" else game.b_id) if game.went_on else "",
        _overtime(snapshot, game),
        game.held_by_conflict or game in snapshot.in_question,
    )


def _overtime(snapshot: EventSnapshot, game: Game) -> str:
    time_up = game.time_called or clock_of(game, snapshot.now).time_up
    if game.status not in Game.AT_TABLE or game.ended_by or not time_up:
        return ""
    if not (game.score or game.time_called) or why_void(snapshot.with_rows(game), snapshot.now):
        return ""
    if hands_owed(rules := Rules(**game.rules), game.hands):
        return f"Time is up, but a game must have {count(rules.min_hands or 0, 'hand')}, so play goes on."
    return "Time is up with the score tied, so play goes on." if game.score_a == game.score_b else ""


def seats(snapshot: EventSnapshot) -> tuple[Seat, ...]:
    """Where each team in play is due, by name."""
    found: dict[int, Seat] = {}
    if stage := snapshot.current:
        notes = {team: _unseated(each) for team, each in stage.situations.items()}
        found = {team: Seat(snapshot.name(team), note=note) for team, note in notes.items() if note}
    # A team may be at one table and in the queue for its next; the table comes last, and so wins.
    for game in reversed(snapshot.open_games):
        table = snapshot.table_of(game)
        where = Seat("", table.number, table.name) if table else Seat("", note="wait for a table")
        for team, other in ((game.a_id, game.b_id), (game.b_id, game.a_id)):
            found[team] = where._replace(name=snapshot.name(team), opponent=snapshot.name(other))
    return tuple(found[team] for team in snapshot.teams if team in found)


def _unseated(situation: Situation) -> str:
    if situation.place_in_line:
        return f"{ordinal(situation.place_in_line)} in line"
    words = {Awaits.CHALLENGER: "stay at your table", Awaits.END_OF_BREAK: "on a break", None: ""}
    return situation.bye.verb if situation.bye else words.get(situation.awaits, "")


def _contender(snapshot: EventSnapshot, game: Game, side: Side) -> Contender:
    team, own, other = (
        (game.a_id, game.score_a, game.score_b) if side == "a" else (game.b_id, game.score_b, game.score_a)
    )
    finished = game.status == Game.Status.FINISHED
    won = finished and game.winner == side
    behind = not won if finished else own < other
    note = _ending(game, won=won, ahead=own > other) if finished else ""
    return Contender(side, team, snapshot.name(team), own if game.score else None, won, behind, note)


def _ending(game: Game, *, won: bool, ahead: bool) -> str:
    if not won:
        return _LOST_BY.get(game.ended_by, "")
    if game.ended_by == "result" and game.score and not ahead:
        return "winners as reported by the table" if game.reported else "winners as entered at the desk"
    return "ran a Boston" if game.ended_by == "boston" else ""
