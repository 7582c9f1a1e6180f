"""Readying the database before the first request."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection, connections
from filelock import FileLock, Timeout

from scoring import Refusal
from tournament.services.host import backups
from tournament.services.host.restore import unapplied

MIGRATION_LOCK = 0x5BADE


@contextmanager
def sole_use() -> Iterator[None]:
    """Keep a second copy off a laptop's data. The system frees the lock if this process is killed."""
    if connection.vendor != "sqlite":
        yield
        return
    folder = Path(settings.DATA_DIR)
    lock = FileLock(folder / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"Spadework is already running on the data in {folder}. Use that window, or close it first."
        ) from None
    except OSError as error:
        raise CommandError(
            f"Cannot use the data folder {folder}: {error.strerror}. Set SPADEWORK_DATA_DIR to another."
        ) from error
    try:
        yield
    finally:
        lock.release()


def bring_up_to_date() -> None:
    """Migrate, after a backup. A database that a newer release has written is left as it is."""
    try:
        with _one_process_at_a_time():
            if executor := unapplied(connections["default"]):
                if executor.loader.applied_migrations:
                    backups.take(backups.Reason.UPGRADE)
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except Refusal as refusal:
        raise CommandError(refusal.message) from refusal
    except DatabaseError as error:
        raise CommandError(f"Cannot open the database: {str(error).strip()}\n{_cure()}") from error


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()


def _cure() -> str:
    if connection.vendor != "sqlite":
        return "Check DATABASE_URL, and that PostgreSQL is running."
    return (
        f"If the disk is full, free some space. If {connection.settings_dict['NAME']} is damaged, move it "
        "away with its -wal and -shm files, and put a copy of the newest file in backups/ in its place."
    )
