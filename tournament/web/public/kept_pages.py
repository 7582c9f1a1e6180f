"""How a view says that its page may be given to others, and for how long. server/front/copies.py keeps it."""

from collections.abc import Iterable
from dataclasses import dataclass
from weakref import ref

from django.http import HttpRequest

from tournament.models import Game
from tournament.published import rooms
from tournament.published.room import Layout, Room, event_at

BASIS = "spadework.basis"
"""Its key in the WSGI environment."""


@dataclass(frozen=True)
class Basis:
    """What a page was made from. It is that very object, since a revision's number can come twice."""

    slug: str
    source: ref[Room | Layout]
    games: tuple[tuple[int, int], ...]
    """With a layout, the id and revision of each game whose play the page shows."""

    def still_holds(self) -> bool:
        event = event_at(self.slug)
        if event is None or event.hidden:
            return False
        room = rooms.current(event)
        if self.source() not in (room, room.layout):
            return False
        return all(room.games[game].revision == revision for game, revision in self.games)


def keep(request: HttpRequest, room: Room, *, scores: bool, games: Iterable[Game] = ()) -> None:
    """For a page that rests on the room and its own address alone.

    With `scores` it lasts until any hand. Otherwise it lasts until a result, or a hand in one of `games`.
    """
    shown = tuple((game.pk, game.revision) for game in games)
    request.META[BASIS] = Basis(room.event.slug, ref(room if scores else room.layout), shown)
