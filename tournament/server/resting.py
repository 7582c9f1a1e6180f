"""A periodic job that is passed over while nothing is written and nothing is due."""

from collections.abc import Callable
from datetime import datetime

from django.db import connection
from django.utils import timezone


class Resting:
    """`next_due` says when the job must run again, though nothing is written. One thread calls this."""

    def __init__(self, job: Callable[[], object], next_due: Callable[[datetime], datetime]) -> None:
        self._job, self._next_due = job, next_due
        self._version: object = None
        self._rest: tuple[datetime, datetime] | None = None

    def __call__(self) -> None:
        version, now = _data_version(), timezone.now()
        unwritten = version is not None and version == self._version
        if unwritten and self._rest and self._rest[0] <= now < self._rest[1]:
            return
        self._version, self._rest = version, None
        self._job()
        # In play there is a write every second, and no use in asking.
        if unwritten:
            self._rest = now, self._next_due(now)


def _data_version() -> object:
    """It changes with every commit by another thread or process. PostgreSQL has no such thing: None."""
    if connection.vendor != "sqlite":
        return None
    connection.ensure_connection()
    with connection.wrap_database_errors:
        return connection.connection, connection.connection.execute("PRAGMA data_version").fetchall()
