"""Replacing a damaged or empty SQLite database with the newest backup that is sound."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.models import F
from django.utils import timezone

from scoring import Refusal
from tournament.infra import health, sqlite_files
from tournament.models import Event, LogLine, Site
from tournament.published import rooms
from tournament.services.host import access, backups, restore
from tournament.services.host.backups import Backup
from tournament.services.lock import exclusive, one_writer

FAR_AHEAD = 1_000_000
"""More revisions than a night has, since the one that the screens last saw may be unreadable."""


@dataclass(frozen=True)
class Offer:
    backup: Backup | None
    passed_over: int
    """How many newer backups are not sound."""
    time_zone: str = "UTC"
    """Of the backup's latest event."""
    events: tuple[str, ...] = ()
    progress: int = 0
    """How many log lines had ever been written. Unlike a date, it only goes up."""


@dataclass(frozen=True)
class Repaired:
    set_aside: Path | None
    access_kept: bool
    """Accounts, staff and table codes could be read from the damaged database, and are as they were."""


def check_at_start() -> None:
    """Call it before anything else opens the database, and only while no other `serve` can."""
    backups.remove_unfinished()
    fault = sqlite_files.check(_live(), thorough=False)
    if fault is health.Fault.DAMAGED or (fault and _candidates()):
        health.state.damage, health.state.closed = fault, True


def offer() -> Offer:
    """A backup dated in the future may be the newest, if it is the clock that is wrong now."""
    now, candidates = timezone.now(), _candidates()
    return max(
        _first_sound([backup for backup in candidates if backup.at <= now]),
        _first_sound([backup for backup in candidates if backup.at > now]),
        key=lambda found: (found.backup is not None, found.progress),
    )


def repair(backup: Backup | None, who: str) -> Repaired:
    """With no backup, start with an empty database. The damaged one is kept."""
    with one_writer():
        if not health.state.damage:
            raise Refusal("not_damaged", "The database has already been repaired.")
        try:
            repaired = _replace(backup, who)
        except (OSError, sqlite3.Error, DatabaseError) as error:
            raise Refusal(
                "repair_failed",
                f"That did not work ({error}). See that the disk has room and that no other program has "
                "the data folder open. Then close Spadework and start it again.",
            ) from error
        # The log's numbering has gone back, so a room could not tell that it had missed anything.
        rooms.forget()
        health.state.damage, health.state.closed = None, False
        health.note_backup("")
    return repaired


def _replace(backup: Backup | None, who: str) -> Repaired:
    with restore.working_copy(backup) as fresh:
        damaged = _set_aside()
        held = _salvage(damaged) if damaged else None
        with restore.pointed_at(fresh):
            if backup is None:
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            else:
                _bring_forward(backup, held, who)
        if health.state.closed:
            finished = fresh.with_name("finished.sqlite3")
            sqlite_files.copy(fresh, finished)
            finished.replace(_live())
        else:
            sqlite_files.copy(fresh, _live(), in_use=True)
    return Repaired(damaged and damaged.parent, held is not None)


def _bring_forward(backup: Backup, held: tuple[access.Access, Site] | None, who: str) -> None:
    with exclusive():
        # One that was signed out since the backup must not come back.
        Session.objects.all().delete()
        as_it_was, site = held or (access.Access([], {}, []), Site.current())
        access.put_back(as_it_was)
        site.restores += 1
        site.save()
        Event.objects.update(revision=F("revision") + FAR_AHEAD)
        for event in Event.objects.all():
            restore.move_forward(event, 0, backup, who)


def _set_aside() -> Path | None:
    live = _live()
    files = [path for end in ("", "-wal", "-shm") if (path := live.with_name(live.name + end)).exists()]
    if not files:
        return None
    folder = Path(settings.DATA_DIR) / "damaged" / timezone.now().strftime(backups.STAMP)
    folder.mkdir(parents=True)
    if health.state.closed:
        connection.close()
        for path in files:
            path.replace(folder / path.name)
    else:
        # Other threads have it open, so it can only be read and written through SQLite.
        sqlite_files.copy(live, folder / live.name, in_use=True)
    return folder / live.name


def _salvage(damaged: Path) -> tuple[access.Access, Site] | None:
    if damaged.exists() and damaged.stat().st_size:
        with suppress(DatabaseError, ValueError, TypeError), restore.pointed_at(damaged):
            if (held := access.read()).accounts:
                return held, Site.current()
    return None


def _candidates() -> list[Backup]:
    return [backup for backup in backups.listing() if backup.path.suffix == ".sqlite3"]


def _first_sound(candidates: list[Backup]) -> Offer:
    for passed_over, backup in enumerate(candidates):
        with suppress(OSError, sqlite3.Error):
            if not sqlite_files.check(backup.path):
                return Offer(backup, passed_over, *_contents(backup.path))
    return Offer(None, len(candidates))


def _contents(path: Path) -> tuple[str, tuple[str, ...], int]:
    """Read without the models, since an older release may have written it."""
    with closing(sqlite3.connect(path)) as database:
        events = database.execute(
            f"SELECT name, time_zone FROM {Event._meta.db_table} WHERE NOT hidden ORDER BY id DESC"
        ).fetchall()
        (lines,) = database.execute(
            "SELECT max(seq) FROM sqlite_sequence WHERE name = ?", [LogLine._meta.db_table]
        ).fetchone()
    return events[0][1] if events else "UTC", tuple(name for name, _ in events), lines or 0


def _live() -> Path:
    return Path(connection.settings_dict["NAME"])
