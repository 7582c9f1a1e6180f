"""What can be followed. Each topic turns the room into named pieces."""

from dataclasses import dataclass
from typing import ClassVar
from zlib import crc32

from tournament.live.pieces import Pieces
from tournament.models import Game
from tournament.queries.room import Room


@dataclass(frozen=True)
class Topic:
    casual: ClassVar[bool] = False
    """It may be followed on a hidden event."""

    def concerns(self, game: Game) -> bool:
        """Whether play in this game can change its pieces."""
        return True

    def pieces(self, room: Room) -> Pieces | None:
        """None if there is no such thing to follow."""
        raise NotImplementedError


@dataclass(frozen=True)
class Revision(Topic):
    """For desks, which fetch through Django when the number changes. It needs no room."""


@dataclass(frozen=True)
class AtTable(Topic):
    """For tablets: a number that changes with the table's games, and with where its last teams go."""

    casual = True
    number: int

    def pieces(self, room: Room) -> Pieces | None:
        layout = room.layout
        table = next((pk for pk, (number, _) in layout.tables.items() if number == self.number), None)
        if table is None:
            return None
        games = [room.games[pk] for pk in layout.games_at_table.get(table, ())]
        marks: list[object] = [(game.pk, game.revision) for game in games]
        for team in sorted(games[-1].team_ids) if games else ():
            marks += [layout.teams[team].name, [(game.pk, game.table_id) for game in room.games_of(team)]]
        marks += [room.event.announcement, room.event.finished_at]
        return {"revision": crc32(repr(marks).encode())}


def read_topic(path: str) -> Topic | None:
    match path.split("/"):
        case ["revision"]:
            return Revision()
        case ["table", number]:
            return AtTable(int(number))
    return None
