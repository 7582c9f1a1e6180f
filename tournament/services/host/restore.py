"""Restores a backup while the server runs."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from scoring import Refusal
from tournament.domain import words
from tournament.infra import sqlite_files
from tournament.models import Event, Site
from tournament.services.draw import countdown
from tournament.services.host import access, backups, clocks, site
from tournament.services.host.backups import Backup, Reason
from tournament.services.lock import exclusive, writing
from tournament.services.players.erasing_again import erase_again


def restore(backup: Backup, who: str) -> Backup:
    """Make every event what it was in `backup`, in one transaction. Returns a backup that undoes this.

    Accounts, staff, invitations, codes, keys, erasures and the host's settings stay as they are now.
    """
    if connection.vendor != "sqlite" or backup.path.suffix != ".sqlite3":
        raise Refusal(
            "not_restorable", "A PostgreSQL backup is restored with pg_restore: see docs/reference/server.md."
        )
    with _attached(backup), exclusive():
        undo = backups.take(Reason.RESTORE)
        revisions = dict(Event.objects.values_list("pk", "revision"))
        over = set(Event.objects.exclude(finished_at=None).values_list("pk", "revision", "cache_token"))
        as_it_is, in_play = access.read(), clocks.read()
        _replace_rows()
        erase_again()
        untouched = {pk for pk, *_ in over & set(Event.objects.values_list("pk", "revision", "cache_token"))}
        access.put_back(as_it_is)
        site.update(restores=Site.current().restores + 1)
        for event in Event.objects.exclude(pk__in=untouched):
            move_forward(event, revisions.get(event.pk, 0), backup, who, in_play)
    return undo


def take_in(name: str, chunks: Iterable[bytes]) -> Backup:
    """Add an uploaded backup to the list, if it could be restored."""
    backup = backups.as_uploaded(name)
    try:
        with backups.scratch_folder() as scratch:
            arrived = replace(backup, path=scratch / "upload")
            with arrived.path.open("wb") as file:
                file.writelines(chunks)
            with working_copy(arrived):
                arrived.path.replace(backup.path)
    except OSError as error:
        raise Refusal("backup_failed", f"That backup could not be kept: {error.strerror}.") from error
    return backup


def unapplied(database: BaseDatabaseWrapper) -> MigrationExecutor | None:
    """A migration executor if the database is behind, or else None. Refuses a newer release's."""
    executor = MigrationExecutor(database)
    if set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
        raise Refusal(
            "newer_database",
            "This data was written by a newer release of Spadework, and has not been touched. "
            "Install that release or a later one.",
        )
    return executor if executor.migration_plan(executor.loader.graph.leaf_nodes()) else None


def move_forward(
    event: Event, reached: int, backup: Backup, who: str, in_play: clocks.Clocks | None = None
) -> None:
    """Log a restore and raise the revision past `reached`, since screens only notice a higher one."""
    Event.objects.filter(pk=event.pk).update(revision=max(event.revision, reached))
    with writing(event, who) as change:
        event.games.update(revision=change.revision)
        day = words.day(backup.at.astimezone(event.zone))
        change.log("restored", f"The backup of {event.time_of_day(backup.at)} on {day} is restored.")
        countdown.start_over(change)
        if in_play:
            clocks.put_back(change, in_play)


def _replace_rows() -> None:
    """Only rows that differ are written, since most are of nights long over."""
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model not in (Session, Site):
                table, pk = quote(model._meta.db_table), quote(str(model._meta.pk.column))
                names = [quote(str(field.column)) for field in model._meta.fields]
                columns, same = ", ".join(names), " AND ".join(f"b.{name} IS m.{name}" for name in names)
                cursor.execute(
                    f"DELETE FROM main.{table} AS m "
                    f"WHERE NOT EXISTS (SELECT 1 FROM backup.{table} b WHERE {same})"
                )
                cursor.execute(
                    f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM backup.{table} "
                    f"WHERE {pk} NOT IN (SELECT {pk} FROM main.{table})"
                )


@contextmanager
def _attached(backup: Backup) -> Iterator[None]:
    """Attach a copy of the backup as the schema `backup`."""
    with working_copy(backup) as copy, connection.cursor() as cursor:
        cursor.execute("ATTACH DATABASE %s AS backup", [str(copy)])
        try:
            yield
        finally:
            cursor.execute("DETACH DATABASE backup")


@contextmanager
def working_copy(backup: Backup | None) -> Iterator[Path]:
    """Yield a checked and migrated copy of the backup. For None, yield an unused path."""
    with ExitStack() as cleanup:
        try:
            copy = cleanup.enter_context(backups.scratch_folder()) / "copy.sqlite3"
            if backup:
                shutil.copyfile(backup.path, copy)
                _check_and_migrate(copy)
        except (OSError, sqlite3.Error) as error:
            raise Refusal(
                "unreadable_backup",
                f"That backup could not be copied ({getattr(error, 'strerror', None) or error}). "
                "Close any program that has it open, see that the disk has room, and try again.",
            ) from error
        yield copy


@contextmanager
def pointed_at(path: Path) -> Iterator[None]:
    """Point the default connection at another SQLite file, in this thread only."""
    live = connections["default"]
    other = connections["default"] = live.copy()
    other.settings_dict["NAME"] = path
    try:
        yield
    finally:
        other.close()
        connections["default"] = live


def _check_and_migrate(path: Path) -> None:
    damaged = Refusal(
        "damaged_backup", "That backup is damaged, and nothing was changed. Try an earlier one."
    )
    if sqlite_files.check(path):
        raise damaged
    try:
        with pointed_at(path):
            if Event._meta.db_table not in connection.introspection.table_names():
                raise damaged
            if executor := unapplied(connections["default"]):
                executor.migrate(executor.loader.graph.leaf_nodes())
    except DatabaseError as error:
        raise damaged from error
