"""Runs the work that `follow_up` deferred, by taking the event's lock."""

from contextlib import suppress

from django.db import OperationalError

from tournament.models import Event
from tournament.services.draw.follow_up import WHO
from tournament.services.lock import writing


def finish(event_id: int) -> None:
    with suppress(Event.DoesNotExist), writing(event_id, WHO, quiet=True):
        pass  # Taking the lock does the work.


def finish_all() -> None:
    for event_id in Event.objects.filter(follow_up_from__isnull=False).values_list("pk", flat=True):
        finish(event_id)


def before_reading(event: Event) -> None:
    """Run the event's deferred work and reload it, before the desk reads it."""
    if event.follow_up_from is not None:
        # With the disk full, the desk must still open, to say so.
        with suppress(OperationalError):
            finish(event.pk)
        event.refresh_from_db()
