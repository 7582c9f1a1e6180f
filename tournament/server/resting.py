"""A periodic job that is passed over while nothing is written and nothing is due."""

import time
from collections.abc import Callable
from datetime import datetime

from django.db import connection
from django.utils import timezone

from tournament.infra import notify


class Resting:
    """`next_due` says when the job must run again, though nothing is written. One thread calls this."""

    def __init__(self, job: Callable[[], object], next_due: Callable[[datetime], datetime]) -> None:
        self._job, self._next_due = job, next_due
        self._version: object = None
        self._written_at = self._looked_at = time.monotonic()
        self._rest: tuple[datetime, datetime] | None = None

    def __call__(self) -> None:
        now, tick = timezone.now(), time.monotonic()
        resting = self._rest is not None and self._rest[0] <= now < self._rest[1]
        still = notify.is_still() and tick - self._written_at > notify.STILL_AFTER
        if resting and still and tick - self._looked_at < notify.STILL_POLL:
            return
        version, self._looked_at = _data_version(), tick
        unwritten = version is not None and version == self._version
        if unwritten and resting:
            return
        if not unwritten:
            self._written_at = tick
        self._version, self._rest = version, None
        self._job()
        # In play there is a write every second, and no use in asking.
        if unwritten:
            self._rest = now, self._next_due(now)


def _data_version() -> object:
    """It changes with every commit. PostgreSQL has no such thing: None."""
    if connection.vendor != "sqlite":
        return None
    connection.ensure_connection()
    link = connection.connection
    with connection.wrap_database_errors:
        # The pragma leaves out this thread's own writes, such as moving the deadlines when the clock is set.
        return link, link.total_changes, link.execute("PRAGMA data_version").fetchall()
