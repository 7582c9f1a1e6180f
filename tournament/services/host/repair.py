"""Replacing a damaged or empty SQLite database with the newest backup that is sound."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.models import F
from django.utils import timezone

from scoring import Refusal
from tournament.infra import health, sqlite_files, wal
from tournament.models import Event, Site
from tournament.services.host import access, backups, contents, restore
from tournament.services.host.backups import Backup, live
from tournament.services.host.contents import Contents
from tournament.services.lock import exclusive, one_writer
from tournament.services.players.erasing_again import erase_again

FAR_AHEAD = 1_000_000
"""More revisions than a night has, since the one that the screens last saw may be unreadable."""


@dataclass(frozen=True)
class Offer:
    backup: Backup | None
    passed_over: int
    """How many newer backups are not sound."""
    holds: Contents = field(default_factory=Contents)


@dataclass(frozen=True)
class Repaired:
    set_aside: Path | None
    access_kept: bool
    """Accounts, staff and table codes could be read from the damaged database, and are as they were."""


def set_aside_foreign_log() -> Path | None:
    """Move aside another database's WAL file, and return its new place. Same rules as `check_at_start`."""
    return _move_to_damaged(wal.files(live())) if wal.is_foreign(live()) else None


def check_at_start() -> None:
    """Check for damage. Call this before the database is opened, and while no other `serve` can open it."""
    backups.remove_unfinished()
    fault = sqlite_files.check(live(), thorough=False)
    if fault is health.Fault.DAMAGED or (fault and _candidates()):
        health.state.damage, health.state.closed = fault, True


def offers() -> list[Offer]:
    """The newest sound backup of each computer, newest first. Copying a data folder can mix their backups."""
    origins = {backup: contents.read(backup).origin for backup in _candidates()}
    each = [
        _newest([backup for backup, its in origins.items() if its in (origin, None)])
        for origin in dict.fromkeys(origins.values())
        if origin
    ]
    return [offer for offer in each if offer.backup]


def repair(backup: Backup | None, who: str) -> Repaired:
    """Replace the damaged database with `backup`, or with an empty one. The damaged file is kept."""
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
            finished.replace(live())
        else:
            sqlite_files.copy(fresh, live(), in_use=True)
    return Repaired(damaged and damaged.parent, held is not None)


def _bring_forward(backup: Backup, held: tuple[access.Access, Site] | None, who: str) -> None:
    with exclusive():
        # A session that was signed out since the backup must not come back.
        Session.objects.all().delete()
        as_it_was, site = held or (access.Access([], {}, []), Site.current())
        erase_again()
        access.put_back(as_it_was)
        site.restores += 1
        site.save()
        Event.objects.update(revision=F("revision") + FAR_AHEAD)
        for event in Event.objects.all():
            restore.move_forward(event, 0, backup, who)


def _set_aside() -> Path | None:
    files = [path for path in (live(), *wal.files(live())) if path.exists()]
    if not files:
        return None
    if health.state.closed:
        connection.close()
        return _move_to_damaged(files) / live().name
    # Other threads have it open, so it can only be read and written through SQLite.
    copy = _move_to_damaged([]) / live().name
    sqlite_files.copy(live(), copy, in_use=True)
    return copy


def _move_to_damaged(files: list[Path]) -> Path:
    folder = Path(settings.DATA_DIR) / "damaged" / timezone.now().strftime(backups.STAMP)
    folder.mkdir(parents=True)
    for path in files:
        path.replace(folder / path.name)
    return folder


def _salvage(damaged: Path) -> tuple[access.Access, Site] | None:
    if damaged.exists() and damaged.stat().st_size:
        with suppress(DatabaseError, ValueError, TypeError), restore.pointed_at(damaged):
            if (held := access.read()).accounts:
                return held, Site.current()
    return None


def _candidates() -> list[Backup]:
    return [backup for backup in backups.listing() if backup.path.suffix == ".sqlite3"]


def _newest(candidates: list[Backup]) -> Offer:
    """The newest sound backup. One dated in the future counts, since the clock may be wrong now."""
    now = timezone.now()
    return max(
        _first_sound([backup for backup in candidates if backup.at <= now]),
        _first_sound([backup for backup in candidates if backup.at > now]),
        key=lambda found: (found.backup is not None, found.holds.progress),
    )


def _first_sound(candidates: list[Backup]) -> Offer:
    for passed_over, backup in enumerate(candidates):
        with suppress(OSError, sqlite3.Error):
            if not sqlite_files.check(backup.path):
                return Offer(backup, passed_over, contents.read(backup))
    return Offer(None, len(candidates))
