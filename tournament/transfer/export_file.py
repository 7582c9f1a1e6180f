"""An event's export as a file. It is read from a snapshot, so no hand waits while it is made."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.utils import timezone

from tournament.infra import garbage, worker
from tournament.models import Event

logger = logging.getLogger(__name__)

LARGE = 200
"""Games. From this many, a server has its worker do the work, and keeps its web processes for the hands."""
PATIENCE = 45
"""Seconds to wait for the worker."""


def export_file(event: Event, *, codes: bool = False, contacts: bool = False) -> bytes:
    if worker.is_running() and event.games.count() >= LARGE:
        from tournament.celery import app

        try:
            job = app.send_task("spadework.export", [event.pk, codes, contacts], expires=PATIENCE)
            text: str = job.get(timeout=PATIENCE)
            job.forget()
            return text.encode()
        except Exception as error:
            logger.warning("The worker did not make an export (%r), so it is made here.", error)
    return export_text(event.pk, codes, contacts).encode()


def export_text(event_id: int, codes: bool, contacts: bool) -> str:
    from tournament.transfer.export import as_json, export  # Too slow to import while the server starts.

    with garbage.no_full_collection(), _snapshot():
        event = Event.objects.get(pk=event_id)
        return as_json(export(event, timezone.now(), codes=codes, contacts=contacts))


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query inside sees the same moment. Not `atomic`, which on SQLite takes the write lock."""
    if connection.in_atomic_block:
        yield
        return
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
