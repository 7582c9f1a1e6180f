"""What each game is doing, as a tile on the desk."""

from dataclasses import dataclass
from datetime import datetime

from scoring import Rules
from scoring.game import hands_owed
from tournament.agenda.alerts import Attention
from tournament.agenda.event_progress import EventProgress
from tournament.models import Game
from tournament.queries.clock import Clock, clock_of
from tournament.queries.devices import Contact

_ENDED = {
    "sets": "out on sets",
    "reneges": "out on reneges",
    "floor": "hit the floor",
    "time": "on time",
    "boston": "Boston",
    "forfeit": "forfeit",
}


@dataclass(frozen=True)
class Tile:
    game: Game
    status: str
    alarm: bool = False
    clock: Clock | None = None
    """Set only if it differs from the shared clock."""
    device: Contact | None = None
    awaits_sheet: bool = False
    """The game is in play with no device to score it, so its tile leads to entering the result."""

    @property
    def sides(self) -> list[tuple[str, int | None, bool]]:
        """Each team's name, its score if that is known, and whether it won."""
        game = self.game
        winner = game.winner if game.status == Game.Status.FINISHED else ""
        a, b = game.score or (None, None)
        return [(game.a.name, a, winner == "a"), (game.b.name, b, winner == "b")]


def status_of(game: Game, now: datetime, *, on_paper: bool = False) -> str:
    """A game's status in words. `on_paper` is the event's setting."""
    match game.status:
        case Game.Status.FINISHED if not game.is_settled(now):
            return "confirming"
        case Game.Status.FINISHED:
            return _ENDED.get(game.ended_by, "finished")
        case Game.Status.PENDING:
            return "disputed" if game.disputed else "in question"
        case Game.Status.QUEUED:
            return "waiting for a table"
        case Game.Status.VOID | Game.Status.DRAFT:
            return game.status
    if game.time_called:
        rules = Rules(**game.rules)
        owed = hands_owed(rules, game.hands)
        return f"time up, playing to hand {rules.min_hands}" if owed else "tied, playing on"
    if clock_of(game, now).time_up:
        return "time up"
    if game.started_at is None and not game.begun:
        return "sitting down"
    return "on paper" if game.on_paper or on_paper else f"hand {game.hands + 1}"


def tiles_of(progress: EventProgress, found: Attention, shared: Clock) -> list[Tile]:
    event, now, tiles = progress.event, progress.now, []
    for game in progress.games:
        if game.status not in Game.AT_TABLE:
            tiles.append(Tile(game, status_of(game, now), game.is_calling_judge(now)))
            continue
        device, clock = found.devices.get(game.table_id or 0, Contact()), clock_of(game, now)
        own = clock if clock != shared and not clock.time_up and clock != Clock() else None
        on_paper = (event.on_paper or game.on_paper) and device.state != "in-touch"
        needs_a_judge = game.status == Game.Status.PENDING or game.judge_called_at is not None
        awaits_sheet = (on_paper or device.state == "none") and not needs_a_judge
        trouble = found.troubles[game.pk]
        says = trouble or status_of(game, now, on_paper=event.on_paper)
        if says == "hand 1" and device.state == "none":
            # Nobody is telling the desk which hand it is on.
            says = "playing"
        tiles.append(Tile(game, says, bool(trouble), own, device, awaits_sheet))
    return tiles
