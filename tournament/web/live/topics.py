"""What a stream can carry. Each topic turns an event's snapshot into named pieces."""

from dataclasses import dataclass
from typing import ClassVar
from zlib import crc32

from tournament.agenda.automatic import for_the_room
from tournament.models import Game
from tournament.published import versions
from tournament.published.snapshot import EventSnapshot
from tournament.published.team_status import onward
from tournament.web.live import overlay, phone, projector
from tournament.web.live.pieces import Pieces


class Topic:
    casual: ClassVar[bool] = False
    """Whether the topic can be followed for a casual game."""
    pace: ClassVar[float] = 0
    """The least seconds between two changes."""
    phone: ClassVar[bool] = False
    """Phones give way to other screens when every connection is taken."""

    def concerns(self, snapshot: EventSnapshot, game: Game) -> bool:
        """Whether a hand in this game can change the topic's pieces."""
        return True

    def pieces(self, snapshot: EventSnapshot, site_version: str) -> Pieces | None:
        """None if there is no such thing to follow."""
        raise NotImplementedError


@dataclass(frozen=True)
class Site(Topic):
    """For pages about more than one event. It has no snapshot."""

    pace = 0.5
    phone = True


@dataclass(frozen=True)
class Desk(Topic):
    """For an event's staff pages, which fetch themselves through Django. It needs no snapshot."""

    pace = 0.5


@dataclass(frozen=True)
class WholePage(Topic):
    """For a public page that fetches itself again when its version changes."""

    pace = 0.5
    phone = True
    scores: bool
    """Whether the page shows games in play, and so changes with every hand."""

    @property
    def path(self) -> str:
        return "scores" if self.scores else "results"

    def version(self, snapshot: EventSnapshot) -> str:
        return snapshot.scores_version if self.scores else snapshot.version

    def pieces(self, snapshot: EventSnapshot, site_version: str) -> Pieces:
        return {"version": self.version(snapshot)}


@dataclass(frozen=True)
class Afterward(WholePage):
    """For the results page, which also tells of the next event."""

    @property
    def path(self) -> str:
        return "afterward"

    def version(self, snapshot: EventSnapshot) -> str:
        return f"{snapshot.version}-{versions.of_site()}" if snapshot.event.finished_at else snapshot.version


@dataclass(frozen=True)
class AtTable(Topic):
    """For tablets: a number that changes with the table's games, and with where its last teams go.

    It also carries the room's countdown, which is worth nothing once stored.
    """

    casual = True
    number: int

    def concerns(self, snapshot: EventSnapshot, game: Game) -> bool:
        return game.table_id == snapshot.table_numbers.get(self.number)

    def pieces(self, snapshot: EventSnapshot, site_version: str) -> Pieces | None:
        table = snapshot.table_numbers.get(self.number)
        if table is None:
            return None
        games = snapshot.games_at(table)
        marks: list[object] = [(game.pk, game.revision) for game in games]
        marks += [(snapshot.name(game.a_id), snapshot.name(game.b_id)) for game in games[-1:]]
        marks += [onward(snapshot, game) for game in games[-2:] if game.settled_at]
        event = snapshot.event
        marks += [snapshot.tables[table].name, event.theme]
        marks += [event.announcement, event.finished_at, event.champion_id]
        # `written` lets a tablet recognize its own hand's echo, which needs no fetch.
        written = max((game.revision for game in games), default=0)
        pieces: Pieces = {"revision": crc32(repr(marks).encode()), "written": written}
        if told := for_the_room(snapshot):
            pieces["countdown"] = {"caption": told.caption, "ends": told.ends_ms}
        return pieces


@dataclass(frozen=True)
class Projector(Topic):
    def pieces(self, snapshot: EventSnapshot, site_version: str) -> Pieces:
        return projector.wanted_pieces(snapshot, site_version)


@dataclass(frozen=True)
class Overlay(Topic):
    table: int | None
    """The table's number. None follows the final, wherever that is played."""

    def pieces(self, snapshot: EventSnapshot, site_version: str) -> Pieces:
        return overlay.pieces(snapshot, self.table)


@dataclass(frozen=True)
class OneTeam(Topic):
    phone = True
    team: int

    def concerns(self, snapshot: EventSnapshot, game: Game) -> bool:
        return self.team in (game.a_id, game.b_id)

    def pieces(self, snapshot: EventSnapshot, site_version: str) -> Pieces:
        return phone.team_pieces(snapshot, self.team) | phone.regulars(snapshot, self.team, site_version)


@dataclass(frozen=True)
class OneGame(Topic):
    phone = True
    game: int

    def concerns(self, snapshot: EventSnapshot, game: Game) -> bool:
        return game.pk == self.game

    def pieces(self, snapshot: EventSnapshot, site_version: str) -> Pieces:
        return phone.game_pieces(snapshot, snapshot.games.get(self.game))


def read_topic(path: str) -> Topic | None:
    match path.split("/"):
        case ["desk"]:
            return Desk()
        case ["table", number]:
            return AtTable(int(number))
        case ["projector"]:
            return Projector()
        case ["overlay", *table]:
            return Overlay(int(table[0]) if table else None)
        case ["team", team]:
            return OneTeam(int(team))
        case ["game", game]:
            return OneGame(int(game))
        case ["afterward"]:
            return Afterward(scores=False)
        case ["scores" | "results"]:
            return WholePage(scores=path == "scores")
    return None
