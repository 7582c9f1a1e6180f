"""The latest `Room` of each event, shared by this process's streams, pages, desks and tablets."""

import threading
import time
from dataclasses import dataclass, field
from datetime import datetime
from math import inf

from django.db import connection
from django.utils import timezone

from tournament.models import Event
from tournament.published.catching_up import catch_up
from tournament.published.room import Room, load_room, newest_row

MOST_ROOMS, IN_USE_SECONDS = 16, 10
"""Past so many, a room that has not been asked for in so long is let go. A server can have more in use."""
CAUGHT_UP_SECONDS = 30
"""A room that has been caught up is read afresh after this long, in case a write left no line in the log."""
UNCHANGED_SECONDS = 600
"""So is any room after this long, in case the database was edited by hand."""
LATELY_SECONDS = 3


@dataclass
class _Held:
    room: Room | None = None
    loaded_at: float = -inf
    loaded_revision: int = 0
    checked_at: float = -inf
    asked_at: float = -inf
    reading: threading.Lock = field(default_factory=threading.Lock)

    def can_catch_up(self, event: Event) -> bool:
        limit = UNCHANGED_SECONDS if event.revision == self.loaded_revision else CAUGHT_UP_SECONDS
        return time.monotonic() - self.loaded_at < limit


_held: dict[int, _Held] = {}
_listing = threading.Lock()


def current(event: Event, now: datetime | None = None) -> Room:
    """The room, at least as new as this row of its event. `now` is for a simulated clock."""
    now = now or timezone.now()
    if connection.in_atomic_block:
        # What a transaction sees may yet be undone, so it is not for others.
        return load_room(event, now)
    held, asked = _held_for(event.pk), time.monotonic()
    with held.reading:
        room, began = held.room, time.monotonic()
        if room is not None and (event.revision < room.event.revision or held.checked_at > asked):
            # Those who waited together for one reading share it.
            if held.checked_at > asked and event.revision <= room.event.revision:
                event = room.event
            else:
                # Another thread has read a later row, or the revision has gone back.
                event = newest_row(event)
        room = catch_up(room, event, now) if room and held.can_catch_up(event) else None
        if room is None:
            room = load_room(event, now)
            held.loaded_at, held.loaded_revision = began, event.revision
        held.room, held.checked_at = room, time.monotonic()
        return room


def latest(event_id: int) -> Room | None:
    """The room as it was a moment ago, with no wait and no query. None unless it was asked for lately."""
    held = _held.get(event_id)
    return held.room if held and time.monotonic() - held.checked_at < LATELY_SECONDS else None


def forget() -> None:
    with _listing:
        _held.clear()


def _held_for(event_id: int) -> _Held:
    with _listing:
        held = _held[event_id] = _held.pop(event_id, _Held())
        held.asked_at = time.monotonic()
        for oldest in list(_held)[:-MOST_ROOMS]:
            if held.asked_at - _held[oldest].asked_at < IN_USE_SECONDS:
                break
            del _held[oldest]
        return held
