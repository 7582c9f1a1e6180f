"""What can be followed. Each topic turns the room into named pieces."""

from dataclasses import dataclass
from typing import ClassVar
from zlib import crc32

from tournament.models import Game
from tournament.published.room import Room
from tournament.published.team_status import onward
from tournament.web.live import phone, projector
from tournament.web.live.overlay import Overlay
from tournament.web.live.pieces import Pieces


@dataclass(frozen=True)
class Revision:
    """For desks, which fetch through Django when the number changes. It needs no room."""

    casual: ClassVar[bool] = False
    """Whether it may be followed on a hidden event."""
    pace: ClassVar[float] = 1
    """Seconds after a change before it is sent another, since each one brings a request."""


@dataclass(frozen=True)
class AtTable:
    """For tablets: a number that changes with the table's games, and with where its last teams go."""

    casual: ClassVar[bool] = True
    pace: ClassVar[float] = 0
    number: int

    def concerns(self, room: Room, game: Game) -> bool:
        """Whether play in this game can change its pieces."""
        return game.table_id == room.layout.table_numbers.get(self.number)

    def pieces(self, room: Room) -> Pieces | None:
        """None if there is no such thing to follow."""
        table = room.layout.table_numbers.get(self.number)
        if table is None:
            return None
        games = [room.games[pk] for pk in room.layout.games_at_table.get(table, ())]
        marks: list[object] = [(game.pk, game.revision) for game in games]
        marks += [(room.name(game.a_id), room.name(game.b_id)) for game in games[-1:]]
        marks += [onward(room, game) for game in games[-2:] if game.settled_at]
        event = room.event
        marks += [room.layout.tables[table].name, event.announcement, event.finished_at, event.champion_id]
        # `written` lets a tablet know the echo of its own hand, which needs no fetch.
        written = max((game.revision for game in games), default=0)
        return {"revision": crc32(repr(marks).encode()), "written": written}


@dataclass(frozen=True)
class Projector:
    casual: ClassVar[bool] = False
    pace: ClassVar[float] = 0

    def concerns(self, room: Room, game: Game) -> bool:
        return True

    def pieces(self, room: Room) -> Pieces | None:
        return projector.wanted_pieces(room)


@dataclass(frozen=True)
class OneTeam:
    casual: ClassVar[bool] = False
    pace: ClassVar[float] = 0
    team: int

    def concerns(self, room: Room, game: Game) -> bool:
        return self.team in (game.a_id, game.b_id)

    def pieces(self, room: Room) -> Pieces | None:
        return phone.team_pieces(room, self.team)


@dataclass(frozen=True)
class OneGame:
    casual: ClassVar[bool] = False
    pace: ClassVar[float] = 0
    game: int

    def concerns(self, room: Room, game: Game) -> bool:
        return game.pk == self.game

    def pieces(self, room: Room) -> Pieces | None:
        return phone.game_pieces(room, room.games.get(self.game))


@dataclass(frozen=True)
class WholePage:
    """For phones that fetch their page again when the mark changes."""

    casual: ClassVar[bool] = False
    pace: ClassVar[float] = 2
    scores: bool
    """Whether the page shows games in play, and so changes with every hand."""

    @property
    def path(self) -> str:
        return "scores" if self.scores else "results"

    def concerns(self, room: Room, game: Game) -> bool:
        return self.scores

    def mark(self, room: Room) -> str:
        event = room.event if self.scores else room.layout.event
        return f"{event.revision} {sum(view.so_far.stopped for view in room.layout.started)}"

    def pieces(self, room: Room) -> Pieces | None:
        return {"mark": self.mark(room)}


OfTheRoom = AtTable | Projector | OneTeam | OneGame | WholePage | Overlay
Topic = Revision | OfTheRoom


def read_topic(path: str) -> Topic | None:
    match path.split("/"):
        case ["revision"]:
            return Revision()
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
        case ["scores" | "results"]:
            return WholePage(scores=path == "scores")
    return None
