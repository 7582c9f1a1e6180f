"""Putting a backup back while the server runs."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from scoring import Refusal
from tournament.models import ClockJump, Event, Site
from tournament.services.games import clock_jumps
from tournament.services.host import access, backups, site
from tournament.services.host.backups import Backup, Reason
from tournament.services.lock import exclusive, writing


def restore(backup: Backup, who: str) -> Backup:
    """Make every event what it was in `backup`, in one transaction. Returns a backup that undoes this.

    Accounts, staff, invitations, table codes and the host's settings stay as they are now.
    """
    if connection.vendor != "sqlite" or backup.path.suffix != ".sqlite3":
        raise Refusal(
            "not_restorable", "A PostgreSQL backup is restored with pg_restore: see docs/server.md."
        )
    with _attached(backup), exclusive():
        undo = backups.take(Reason.RESTORE)
        revisions = dict(Event.objects.values_list("pk", "revision"))
        as_it_is = access.read()
        jumps = {access.key_of(jump.event): jump for jump in ClockJump.objects.select_related("event")}
        _replace_rows()
        access.put_back(as_it_is)
        site.update(restores=Site.current().restores + 1)
        for event in Event.objects.all():
            _move_forward(event, revisions.get(event.pk, 0), backup, who)
            if jump := jumps.get(access.key_of(event)):
                clock_jumps.ask_again(event, jump)
    return undo


def unapplied(database: BaseDatabaseWrapper) -> MigrationExecutor | None:
    """What would bring a database up to date, if it is behind. One from a newer release is refused."""
    executor = MigrationExecutor(database)
    if set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
        raise Refusal(
            "newer_database",
            "This data was written by a newer release of Spadework, and has not been touched. "
            "Install that release or a later one.",
        )
    return executor if executor.migration_plan(executor.loader.graph.leaf_nodes()) else None


def _move_forward(event: Event, reached: int, backup: Backup, who: str) -> None:
    """Screens and tablets notice a change by a higher revision, so going back in time must raise it too."""
    Event.objects.filter(pk=event.pk).update(revision=max(event.revision, reached))
    with writing(event, who) as change:
        event.games.update(revision=change.revision)
        day = backup.at.astimezone(event.zone).date()
        change.log("restored", f"The backup of {event.time_of_day(backup.at)} on {day} is restored.")


def _replace_rows() -> None:
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model not in (Session, Site):
                table = quote(model._meta.db_table)
                columns = ", ".join(quote(str(field.column)) for field in model._meta.fields)
                cursor.execute(f"DELETE FROM main.{table}")
                cursor.execute(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM backup.{table}")


@contextmanager
def _attached(backup: Backup) -> Iterator[None]:
    """A checked, up-to-date copy of the backup, as the schema `backup`. The file itself is only read."""
    with tempfile.TemporaryDirectory(dir=backups.folder()) as scratch:
        copy = Path(shutil.copy(backup.path, scratch))
        _check_and_migrate(copy)
        with connection.cursor() as cursor:
            cursor.execute("ATTACH DATABASE %s AS backup", [str(copy)])
            try:
                yield
            finally:
                cursor.execute("DETACH DATABASE backup")


def _check_and_migrate(path: Path) -> None:
    damaged = Refusal(
        "damaged_backup", "That backup is damaged, and nothing was changed. Try an earlier one."
    )
    database = connections["restoring"] = connections["default"].copy("restoring")
    database.settings_dict["NAME"] = path
    try:
        with database.cursor() as cursor:
            sound = cursor.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        if not sound or Event._meta.db_table not in database.introspection.table_names():
            raise damaged
        if executor := unapplied(database):
            executor.migrate(executor.loader.graph.leaf_nodes())
    except DatabaseError as error:
        raise damaged from error
    finally:
        database.close()
        del connections["restoring"]
