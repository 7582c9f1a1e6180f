"""Copies of the whole database. Taking one holds no lock, so a hand never waits for it."""

import os
import re
import shutil
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from scoring import Refusal
from tournament.models import Draw, LogLine

EVERY = timedelta(minutes=3)
SPARE = 50 * 1024 * 1024
"""Bytes of disk that backups leave for the hands."""
DAYS_KEPT = 30
"""The last backup of each of this many days of use is kept, whatever its reason."""
STAMP = "%Y%m%dT%H%M%S.%fZ"


class Reason(StrEnum):
    PLAY = "during-play"
    ROUND = "at-a-new-round"
    ASKED = "on-request"
    UPGRADE = "before-an-upgrade"
    RESTORE = "before-a-restore"


KEPT = {Reason.PLAY: 20, Reason.ROUND: 30, Reason.ASKED: 10, Reason.UPGRADE: 5, Reason.RESTORE: 10}
_NAME = re.compile(rf"(\d{{8}}T\d{{6}}\.\d{{6}}Z)-({'|'.join(Reason)})\.(?:sqlite3|pgdump)")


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


def listing() -> list[Backup]:
    """Newest first. A file that someone has renamed is theirs, and is never listed or pruned."""
    matches = ((path, _NAME.fullmatch(path.name)) for path in sorted(folder().glob("*"), reverse=True))
    return [
        Backup(path, datetime.strptime(match[1], STAMP).replace(tzinfo=UTC), Reason(match[2]))
        for path, match in matches
        if match
    ]


def keep_up(now: datetime | None = None) -> Backup | None:
    """Take a backup if one is due: a round has been published, or play has gone on for a few minutes."""
    now = now or timezone.now()
    # One dated in the future, by a clock that was wrong, must not put off the rest.
    last = next((backup.at for backup in listing() if backup.at <= now), datetime.min.replace(tzinfo=UTC))
    changed = LogLine.objects.order_by("-pk").values_list("at", flat=True).first()
    if changed is None or changed <= last:
        return None
    if Draw.objects.filter(automatic=False, published_at__gt=last, published_at__lte=now).exists():
        return take(Reason.ROUND, now)
    return take(Reason.PLAY, now) if now - last >= EVERY else None


def take(reason: Reason, now: datetime | None = None) -> Backup:
    at = (now or timezone.now()).astimezone(UTC)
    suffix, copy = ("sqlite3", _copy_sqlite) if connection.vendor == "sqlite" else ("pgdump", _dump_postgres)
    path = folder() / f"{at.strftime(STAMP)}-{reason}.{suffix}"
    unfinished = path.with_suffix(".unfinished")
    try:
        folder().mkdir(exist_ok=True)
        if short_of_space():
            raise Refusal("disk_full", "The disk is nearly full, so no backup was made. Free some space.")
        copy(unfinished)
        unfinished.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise Refusal("backup_failed", f"The backup could not be made: {error}") from error
    finally:
        unfinished.unlink(missing_ok=True)
    taken = Backup(path, at, reason)
    _prune(but=taken)
    return taken


def short_of_space() -> bool:
    size = Path(connection.settings_dict["NAME"]).stat().st_size if connection.vendor == "sqlite" else 0
    return shutil.disk_usage(settings.DATA_DIR).free < size + SPARE


def _prune(but: Backup) -> None:
    seen: Counter[Reason] = Counter()
    days: set[date] = set()
    for backup in listing():
        seen[backup.reason] += 1
        last_of_its_day = backup.at.date() not in days and len(days) < DAYS_KEPT
        days.add(backup.at.date())
        if seen[backup.reason] > KEPT[backup.reason] and not last_of_its_day and backup != but:
            backup.path.unlink(missing_ok=True)


def _copy_sqlite(path: Path) -> None:
    # A connection of its own reads what is committed, even while this thread holds the write lock.
    with (
        closing(sqlite3.connect(connection.settings_dict["NAME"])) as live,
        closing(sqlite3.connect(path)) as copy,
    ):
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _dump_postgres(path: Path) -> None:
    if shutil.which("pg_dump") is None:
        raise Refusal("backup_failed", "Backups need pg_dump on the PATH: install postgresql-client.")
    # Django knows how to tell psql about this database, and pg_dump takes the same flags.
    (_psql, *flags), variables = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={path}", *flags]
    done = subprocess.run(command, env={**os.environ, **(variables or {})}, capture_output=True, text=True)
    if done.returncode:
        raise Refusal("backup_failed", f"pg_dump failed: {done.stderr.strip()}")
