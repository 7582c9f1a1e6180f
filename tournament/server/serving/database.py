import gc
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection, connections
from filelock import FileLock, Timeout

from scoring import Refusal
from tournament.infra import erasures, health, wal
from tournament.services.host import backups, repair
from tournament.services.host.restore import unapplied
from tournament.services.lock import atomic
from tournament.services.players.erasing_again import erase_again

MIGRATION_LOCK = 0x5BADE


@contextmanager
def sole_use() -> Iterator[None]:
    """Lock a laptop's data against a second server. The lock is freed if this process is killed."""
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
            f"Cannot use the data folder {folder}: {error.strerror}. Turn off Read-only or Locked for it and "
            "its files, and see that the disk has room. Or set SPADEWORK_DATA_DIR to another."
        ) from error
    try:
        yield
    finally:
        lock.release()


def drop_foreign_log() -> str:
    """Set aside another database's WAL file, and return a note for the host, if any.

    Call this under `sole_use`, before the database is opened.
    """
    try:
        kept_in = connection.vendor == "sqlite" and repair.set_aside_foreign_log()
    except (OSError, sqlite3.Error) as error:
        raise _cannot_open(error) from error
    return f"A file left over from another database was moved to {kept_in}." if kept_in else ""


def ready_for_a_command() -> None:
    """Run `drop_foreign_log` for a command, unless `serve` is running and so already has."""
    if connection.connection is None:
        with suppress(CommandError), sole_use():
            drop_foreign_log()


def close() -> None:
    """Once the threads have ended, leave a laptop's database as one file that can be copied alone."""
    if connection.vendor == "sqlite" and not health.state.damage:
        connection.close()
        # The connections of threads that have ended close only when they are collected.
        gc.collect()
        wal.fold_in(Path(connection.settings_dict["NAME"]))


def damage_at_start() -> health.Fault | None:
    """Check a laptop's database. If it is damaged, or empty with backups beside it, nothing may open it."""
    if connection.vendor == "sqlite":
        try:
            repair.check_at_start()
        except (OSError, sqlite3.Error) as error:
            raise _cannot_open(error) from error
    return health.state.damage


def bring_up_to_date() -> None:
    """Migrate, after a backup. A database that a newer release has written is left as it is."""
    try:
        with _one_process_at_a_time():
            if executor := unapplied(connections["default"]):
                if executor.loader.applied_migrations:
                    backups.take(backups.Reason.UPGRADE)
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            # The database may have been replaced while Spadework was stopped, as by pg_restore.
            if erasures.path().exists():
                with atomic():
                    erase_again()
    except Refusal as refusal:
        raise CommandError(refusal.message) from refusal
    except DatabaseError as error:
        raise _cannot_open(error) from error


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


def _cannot_open(error: Exception) -> CommandError:
    if connection.vendor != "sqlite":
        cure = "Check DATABASE_URL, and that PostgreSQL is running."
    elif (fault := health.fault_of(error)) is health.Fault.DAMAGED:
        cure = "Start Spadework in the usual way, and it will offer the newest good backup."
    else:
        cure = (fault or health.Fault.READ_ONLY).advice
    return CommandError(f"Cannot open the database: {str(error).strip()}\n{cure}")
