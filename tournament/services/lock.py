"""The transactions and locks that every write goes through."""

import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random, SystemRandom

from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone
from filelock import FileLock

from tournament import hooks
from tournament.infra import health, notify, wal
from tournament.models import Event, LogLine, Site
from tournament.models.cache_tokens import new_cache_token
from tournament.services.change import ORM, Change, Rows
from tournament.services.draw import follow_up

# SQLite has one writer, and those that wait for it poll and can time out. Queueing here never fails.
_sqlite_writer = threading.RLock()


@contextmanager
def one_writer() -> Iterator[None]:
    """On SQLite, lock out other writers. Before 3.51.3, two at once can corrupt its WAL."""
    with ExitStack() as held:
        if connection.vendor == "sqlite":
            # If the lock file cannot be made, SQLite's own lock still holds, and its error says why.
            with suppress(OSError):
                if (database := str(connection.settings_dict["NAME"])) != ":memory:":
                    held.enter_context(_lock_file(database))
            held.enter_context(_sqlite_writer)
        try:
            yield
        except DatabaseError as error:
            health.note_error(error)
            raise


def empty_the_log() -> None:
    """Drop the old pages in SQLite's write-ahead log, unless a backup is reading them."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with one_writer():
            wal.truncate(Path(connection.settings_dict["NAME"]))


@contextmanager
def atomic() -> Iterator[None]:
    """A transaction that does not notify open pages."""
    with one_writer(), transaction.atomic():
        yield


@contextmanager
def exclusive() -> Iterator[None]:
    """A transaction for what belongs to no event, such as an account or a season."""
    with atomic():
        yield
        # After the commit, so that on PostgreSQL nobody holds the site's row while waiting for an event's.
        transaction.on_commit(_site_changed, robust=True)


def _site_changed() -> None:
    Site.objects.update_or_create(pk=1, defaults={"cache_token": new_cache_token()})
    notify.changed(None)


@contextmanager
def writing(
    event: Event | int,
    who: str,
    *,
    now: datetime | None = None,
    rng: Random | None = None,
    quiet: bool = False,
    from_table: bool = False,
    rows: Rows = ORM,
) -> Iterator[Change]:
    """Open a transaction and take the event's lock. An exception undoes everything, the log included."""
    with atomic():
        locked = rows.lock_event(event if isinstance(event, int) else event.pk)
        if locked is None:
            raise Event.DoesNotExist
        now, rng = now or timezone.now(), rng or SystemRandom()
        if locked.follow_up_from is not None and not from_table:
            owed = Change(locked, follow_up.WHO, now, rng)
            follow_up.catch_up(owed)
            _close(owed)
        change = Change(locked, who, now, rng, quiet=quiet, from_table=from_table, rows=rows)
        yield change
        if change.lines:
            hooks.before_commit.send(change)
        _close(change)


def lock_all(events: Collection[int]) -> None:
    """Inside a transaction. They are locked in order, so that two such writes cannot wait on each other."""
    list(Event.objects.locking().filter(pk__in=events).order_by("pk").values_list("pk"))


def log_in_all(lines: Sequence[LogLine]) -> None:
    """End a write to many locked events that changes none of their play, at one cost for any number."""
    events = {line.event_id for line in lines}
    LogLine.objects.bulk_create(lines)
    Event.objects.filter(pk__in=events).update(revision=F("revision") + 1, cache_token=new_cache_token())
    for event in events:
        transaction.on_commit(partial(notify.changed, event), robust=True)


def _close(change: Change) -> None:
    event = change.event
    # A service that deletes the event leaves it with no primary key.
    if event.pk is not None and (change.lines or not change.quiet):
        change.rows.insert(change.lines)
        event.revision = change.revision
        if not change.minor:
            event.cache_token = new_cache_token()
        change.rows.save(event, ["revision"] if change.minor else ["revision", "cache_token"])
        transaction.on_commit(partial(notify.changed, event.pk), robust=True)


class _LockFile:
    """A file lock shared with commands that run beside the server, such as `import_teams`.

    Taking it is slow, so the process keeps it for as long as any of its threads is writing or waiting to.
    """

    def __init__(self, database: str) -> None:
        self._file = FileLock(f"{database}.lock", timeout=20, thread_local=False)
        self._counting, self._holders = threading.Lock(), 0

    def __enter__(self) -> None:
        with self._counting:
            if not self._holders:
                self._file.acquire()
            self._holders += 1

    def __exit__(self, *_: object) -> None:
        with self._counting:
            self._holders -= 1
            if not self._holders:
                self._file.release()


_lock_files: dict[str, _LockFile] = {}


def _lock_file(database: str) -> _LockFile:
    return _lock_files.get(database) or _lock_files.setdefault(database, _LockFile(database))
