"""The latest `Room` of each event, shared by this process's streams, public pages and tablets."""

import threading
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from tournament.models import Event
from tournament.published.room import Room, catch_up, load_room

MOST_ROOMS = 16
KEPT_FOR = timedelta(seconds=30)
"""Some of what is shown turns on the time alone, such as whether a stage may still draw."""

_rooms: dict[int, Room] = {}
_reading = threading.Lock()


def current(event: Event, now: datetime | None = None) -> Room:
    """The room, at least as new as this row of its event. `now` is for a simulated clock."""
    now = now or timezone.now()
    if connection.in_atomic_block:
        # What a transaction sees may yet be undone, so it is not for others.
        return load_room(event, now)
    with _reading:
        room = _rooms.pop(event.pk, None)
        if room is not None and event.revision < room.event.revision:
            # Either another thread has read a later row, or a backup has been restored.
            event = Event.objects.filter(pk=event.pk).first() or event
        fresh = room is not None and abs(now - room.layout.read_at) < KEPT_FOR
        room = (catch_up(room, event) if room and fresh else None) or load_room(event, now)
        _rooms[event.pk] = room
        if len(_rooms) > MOST_ROOMS:
            del _rooms[next(iter(_rooms))]
        return room


def forget() -> None:
    with _reading:
        _rooms.clear()
