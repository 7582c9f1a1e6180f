"""Copies of the whole database. Taking one holds no lock, so a hand never waits for it."""

import os
import re
import shutil
import sqlite3
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection
from django.utils import timezone

from scoring import Refusal
from tournament.infra import erasures, health, sqlite_files
from tournament.models import Draw, LogLine

EVERY = timedelta(minutes=3)
SPARE = 50 * 1024 * 1024
"""Bytes of free disk that backups leave for saving hands."""
DAYS_KEPT = 30
"""The last backup of each of this many days of use is kept, whatever its reason."""
STAMP = "%Y%m%dT%H%M%S.%fZ"


class Reason(StrEnum):
    PLAY = "during-play"
    ROUND = "at-a-new-round"
    ASKED = "on-request"
    UPGRADE = "before-an-upgrade"
    RESTORE = "before-a-restore"
    UPLOADED = "uploaded"


KEPT = {
    Reason.PLAY: 20,
    Reason.ROUND: 30,
    Reason.ASKED: 10,
    Reason.UPGRADE: 5,
    Reason.RESTORE: 10,
    Reason.UPLOADED: 5,
}
_NAME = re.compile(rf"(\d{{8}}T\d{{6}}\.\d{{6}}Z)-({'|'.join(Reason)})\.(?:sqlite3|pgdump)")
_UNFINISHED = re.compile(r".*\.unfinished(-journal|-wal|-shm)?|tmp[a-z0-9_]{8}")


@dataclass(frozen=True)
class Backup:
    path: Path
    at: datetime
    reason: Reason

    @property
    def why(self) -> str:
        return self.reason.replace("-", " ").capitalize()


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def live() -> Path:
    """The SQLite database itself."""
    return Path(connection.settings_dict["NAME"])


def listing(now: datetime | None = None) -> list[Backup]:
    """Newest first, then any dated in the future. A renamed file is never listed or pruned."""
    now = now or timezone.now()
    matches = ((path, _NAME.fullmatch(path.name)) for path in sorted(folder().glob("*"), reverse=True))
    found = [
        Backup(path, datetime.strptime(match[1], STAMP).replace(tzinfo=UTC), Reason(match[2]))
        for path, match in matches
        if match
    ]
    return sorted(found, key=lambda backup: backup.at > now)


def as_uploaded(name: str) -> Backup:
    """Where a downloaded backup goes when it comes back. A browser may have added to its name."""
    with suppress(ValueError):
        if stamp := re.search(r"\d{8}T\d{6}\.\d{6}Z", name, re.ASCII):
            at = datetime.strptime(stamp[0], STAMP).replace(tzinfo=UTC)
            if 2000 <= at.year < 3000:
                return Backup(folder() / f"{stamp[0]}-{Reason.UPLOADED}.sqlite3", at, Reason.UPLOADED)
    raise Refusal(
        "not_a_backup",
        "Choose a backup that was downloaded from this page, with the name that it came with. "
        "For one event's file, use Load an event.",
    )


def keep_up(now: datetime | None = None) -> Backup | None:
    """Take a backup if one is due: a round has been published, or play has gone on for a few minutes."""
    now = now or timezone.now()
    if health.state.damage:
        return None
    if health.backup_failure():
        return take(Reason.PLAY, now)
    # One dated in the future, by a clock that was wrong, must not put off the rest.
    last = next((backup.at for backup in listing() if backup.at <= now), datetime.min.replace(tzinfo=UTC))
    changed = LogLine.objects.order_by("-pk").values_list("at", flat=True).first()
    if changed is None or changed <= last:
        return None
    if Draw.objects.filter(automatic=False, published_at__gt=last, published_at__lte=now).exists():
        return take(Reason.ROUND, now)
    return take(Reason.PLAY, now) if now - last >= EVERY else None


def take(reason: Reason, now: datetime | None = None) -> Backup:
    """Take a backup. It gets its name only once it is complete and checked."""
    at = (now or timezone.now()).astimezone(UTC)
    suffix, copy = ("sqlite3", _copy_sqlite) if connection.vendor == "sqlite" else ("pgdump", _dump_postgres)
    taken = Backup(folder() / f"{at.strftime(STAMP)}-{reason}.{suffix}", at, reason)
    try:
        with scratch_folder() as scratch:
            size = live().stat().st_size if connection.vendor == "sqlite" else 0
            if shutil.disk_usage(settings.DATA_DIR).free < size + SPARE:
                sentence = f"The disk is nearly full, so no backup was made. {health.FREE_SPACE}"
                raise Refusal("disk_full", sentence)
            copy(scratch / "copy")
            (scratch / "copy").replace(taken.path)
    except (Refusal, OSError, sqlite3.Error) as error:
        refusal = error if isinstance(error, Refusal) else _why_not(error)
        health.note_backup(refusal.message)
        raise refusal from None
    health.note_backup("")
    _prune(but=taken)
    return taken


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder beside the backups, so that a finished file can be moved in atomically."""
    folder().mkdir(exist_ok=True)
    with TemporaryDirectory(".unfinished", "", folder(), ignore_cleanup_errors=True) as scratch:
        yield Path(scratch)


def remove_unfinished(older_than: timedelta | None = None) -> None:
    """Clear away what a killed process left. Give an age if another may be at work."""
    for path in folder().glob("*"):
        with suppress(OSError):
            stale = older_than is None or time.time() - path.stat().st_mtime > older_than.total_seconds()
            if stale and _UNFINISHED.fullmatch(path.name):
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def _why_not(error: Exception) -> Refusal:
    if health.fault_of(error) is health.Fault.DISK_FULL:
        return Refusal("disk_full", f"The disk is full, so no backup was made. {health.FREE_SPACE}")
    return Refusal(
        "backup_failed",
        f"Spadework cannot write in the folder {folder()} ({getattr(error, 'strerror', None) or error}). "
        "See that it is not read-only, and close any program that has it open.",
    )


def _prune(but: Backup) -> None:
    """Delete old backups. Any dated in the future are counted apart, so neither kind evicts the other."""
    for _, alike in groupby(listing(but.at), lambda backup: backup.at > but.at):
        seen: Counter[Reason] = Counter()
        days: set[date] = set()
        for backup in alike:
            seen[backup.reason] += 1
            last_of_its_day = backup.at.date() not in days and len(days) < DAYS_KEPT
            days.add(backup.at.date())
            if seen[backup.reason] > KEPT[backup.reason] and not last_of_its_day:
                # Windows will not delete a file that another program has open. It goes another time.
                with suppress(OSError):
                    backup.path.unlink()
    remove_unfinished(older_than=timedelta(hours=1))


def _copy_sqlite(path: Path) -> None:
    try:
        sqlite_files.copy(live(), path)
        if not sqlite_files.check(path):
            if erasures.path().exists():
                sqlite_files.keep_only_whole_events(path)
            return
    except sqlite3.Error as error:
        if health.fault_of(error) is not health.Fault.DAMAGED:
            raise
    if sqlite_files.check(live()):
        health.state.damage = health.Fault.DAMAGED
        raise Refusal("damaged", "The database is damaged, so no backup was made.")
    raise Refusal(
        "backup_failed", "A new backup came out damaged, so the disk may be failing. Download the event now."
    )


def _dump_postgres(path: Path) -> None:
    if not (shutil.which("pg_dump") and shutil.which("pg_restore")):
        raise Refusal(
            "backup_failed", "Backups need pg_dump and pg_restore on the PATH: install postgresql-client."
        )
    # Django knows how to tell psql about this database, and pg_dump takes the same flags.
    (_psql, *flags), variables = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={path}", *flags]
    done = subprocess.run(command, env={**os.environ, **(variables or {})}, capture_output=True, text=True)
    if done.returncode:
        raise Refusal("backup_failed", f"pg_dump failed: {done.stderr.strip()}")
    # Restoring to a script reads every table's data, and touches no database.
    if subprocess.run(["pg_restore", f"--file={os.devnull}", str(path)], capture_output=True).returncode:
        raise Refusal("backup_failed", "pg_restore cannot read the new backup, so the disk may be failing.")
