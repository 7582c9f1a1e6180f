"""How a view says that its page may be given to others, and for how long. server/front/copies.py keeps it."""

from dataclasses import dataclass
from weakref import ref

from django.http import HttpRequest

from tournament.published import rooms
from tournament.published.room import Layout, Room, event_at

BASIS = "spadework.basis"
"""Its key in the WSGI environment."""


@dataclass(frozen=True)
class Basis:
    """What a page was made from. It is that very object, since a revision's number can come twice."""

    slug: str
    source: ref[Room | Layout]

    def still_holds(self) -> bool:
        event = event_at(self.slug)
        if event is None or event.hidden:
            return False
        room = rooms.current(event)
        return self.source() in (room, room.layout)


def keep(request: HttpRequest, room: Room, *, scores: bool) -> None:
    """For a page that rests on the room and its own address alone. Without `scores`, it outlasts a hand."""
    request.META[BASIS] = Basis(room.event.slug, ref(room if scores else room.layout))
