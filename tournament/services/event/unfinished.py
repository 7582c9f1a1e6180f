"""An event that is written a little at a time, so that no other event's hand waits for all of it.

Until `finish`, `Event.objects` leaves it out, so nothing can show it or write to it.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from time import sleep

from django.db.models import Model, QuerySet
from django.utils import timezone

from scoring import Refusal
from tournament.models import Entry, Event, Game, LogLine, Operation, Site
from tournament.services.lock import atomic, exclusive

ROWS = 100
"""Written in one transaction."""
GIVE_WAY = 0.002
"""Seconds between transactions, so that other writers can get the lock."""
ABANDONED = timedelta(minutes=10)


class Unfinished:
    def __init__(self, event: Event) -> None:
        self.event, self.slug = event, event.slug
        self.restores = Site.current().restores
        event.slug, event.loading_at = secrets.token_hex(16), timezone.now()
        with atomic():
            event.save()
        self.row = Event.with_unfinished.filter(pk=event.pk, slug=event.slug)

    def add(self, rows: Sequence[Model]) -> None:
        """Insert rows of one model, in batches."""
        for start in range(0, len(rows), ROWS):
            with _short_transaction():
                self._check_it_is_there()
                type(rows[0])._default_manager.bulk_create(rows[start : start + ROWS])

    def finish(self, slug: str) -> None:
        """Make the event visible. Call this inside a transaction."""
        self._check_it_is_there()
        self.event.slug, self.event.loading_at = slug, None
        self.event.save()

    def _check_it_is_there(self) -> None:
        if Site.current().restores != self.restores:
            raise Refusal("interrupted", "A backup was restored while the file was loading. Load it again.")
        if not self.row.update(loading_at=timezone.now()):
            minutes = ABANDONED // timedelta(minutes=1)
            raise Refusal(
                "interrupted",
                f"Loading stood still for over {minutes} minutes, or a player was erased meanwhile. "
                "Load the file again.",
            )


@contextmanager
def unfinished(event: Event) -> Iterator[Unfinished]:
    """Yield an `Unfinished`, and delete what it wrote unless `finish` was called."""
    begun = Unfinished(event)
    try:
        yield begun
    finally:
        for left in begun.row.exclude(loading_at=None):
            _remove(left)


def abandon(event: Event) -> None:
    """Hide an event at once and free its slug, inside a transaction. `remove_abandoned` then deletes it."""
    long_ago = timezone.now() - 2 * ABANDONED
    Event.objects.filter(pk=event.pk).update(slug=secrets.token_hex(16), loading_at=long_ago)


def remove_abandoned(now: datetime) -> None:
    """Delete half-loaded events left by a killed process or caught in a backup."""
    give_up(Event.with_unfinished.filter(loading_at__lt=now - ABANDONED))


def give_up(events: QuerySet[Event]) -> None:
    """Delete those of these events that are still half-loaded."""
    abandoned = events.exclude(loading_at=None)
    for event in abandoned.all():
        # Its loader may only be asleep. Changing the slug stops it finishing a half-deleted event.
        slug, event.slug = event.slug, secrets.token_hex(16)
        with atomic():
            taken = abandoned.filter(slug=slug).update(slug=event.slug)
        if taken:
            _remove(event)


def _remove(event: Event) -> None:
    # By its slug, since after a restore its id may be another event's.
    its: dict[type[Model], str] = {LogLine: "event", Operation: "event", Entry: "game__event", Game: "event"}
    for model, path in its.items():
        rows, removed = model._default_manager.filter(**{f"{path}__slug": event.slug}).order_by(), 1
        while removed:
            with _short_transaction():
                some = list(rows.values_list("pk", flat=True)[:ROWS])
                removed, _ = model._default_manager.filter(pk__in=some).delete()
    with exclusive():
        Event.with_unfinished.filter(slug=event.slug).delete()


@contextmanager
def _short_transaction() -> Iterator[None]:
    with atomic():
        yield
    sleep(GIVE_WAY)
