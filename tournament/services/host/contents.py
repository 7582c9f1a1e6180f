"""What a SQLite backup holds, read without the models since an older release may have written it."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID

from tournament.infra import wal
from tournament.models import Event, Game, LogLine
from tournament.queries.games import games_of
from tournament.queries.harm import Loss, removed
from tournament.services.host.access import key_of
from tournament.services.host.backups import Backup

_ON_NO_LIST = ("casual", "loading_at", "hidden")
"""Columns that hide an event. Backups are read unmigrated, and up to 1.1.0 there was only `hidden`."""


@dataclass(frozen=True)
class Contents:
    events: tuple[Event, ...] = ()
    """Newest first, each with only its id, name, slug, time zone and when it was made."""
    origin: str | None = None
    """The same for every backup of one computer's database."""
    progress: int = 0
    """How many log lines had ever been written, which orders backups better than a date."""

    @property
    def time_zone(self) -> str:
        return self.events[0].time_zone if self.events else "UTC"


@dataclass(frozen=True)
class Lost:
    """What a restore would take from one event."""

    event: Event
    whole: bool
    """The backup lacks the event altogether."""
    at_tables: list[Loss]
    """Games being played that the backup has not drawn, or has as ended or void."""
    finished: int
    """How many finished games it has not drawn."""


def read(backup: Backup) -> Contents:
    """The backup's contents. Empty for a PostgreSQL backup, or an unreadable one."""
    try:
        with closing(_open(backup)) as database:
            database.row_factory = sqlite3.Row
            rows = map(dict, database.execute(f"SELECT * FROM {Event._meta.db_table} ORDER BY id DESC"))
            events = tuple(
                Event(
                    **{column: row[column] for column in ("id", "name", "slug", "time_zone")},
                    created_at=datetime.fromisoformat(row["created_at"]).replace(tzinfo=UTC),
                )
                for row in rows
                if not any(map(row.get, _ON_NO_LIST))
            )
            (lines,) = database.execute(
                "SELECT max(seq) FROM sqlite_sequence WHERE name = ?", [LogLine._meta.db_table]
            ).fetchone()
            return Contents(events, wal.origin(database), lines or 0)
    except (sqlite3.Error, ValueError):
        return Contents()


def lost_by(backup: Backup) -> list[Lost]:
    """What restoring would lose, newest event first. Empty if unreadable, since restoring is refused."""
    held = read(backup)
    if held.origin is None:
        return []
    ids = {key_of(event): event.pk for event in held.events}
    try:
        with closing(_open(backup)) as database:
            events = Event.objects.filter(casual=False).order_by("-pk")
            return [lost for event in events if (lost := _lost(database, event, ids.get(key_of(event))))]
    except sqlite3.Error:
        return []


def _lost(database: sqlite3.Connection, event: Event, its_id: int | None) -> Lost | None:
    rows = database.execute(f"SELECT uuid, status FROM {Game._meta.db_table} WHERE event_id = ?", [its_id])
    then = {UUID(uuid): status for uuid, status in rows}
    now = list(event.games.values_list("uuid", "status"))
    stopped = [uuid for uuid, status in now if status in Game.AT_TABLE and then.get(uuid) not in Game.OPEN]
    finished = sum(status == Game.Status.FINISHED and then.get(uuid) not in Game.LIVE for uuid, status in now)
    if its_id is not None and not stopped and not finished:
        return None
    at_tables = games_of(event).filter(uuid__in=stopped).order_by("table__number")
    return Lost(event, its_id is None, [removed(game) for game in at_tables], finished)


def _open(backup: Backup) -> sqlite3.Connection:
    return sqlite3.connect(f"{backup.path.absolute().as_uri()}?immutable=1", uri=True)
