"""SQLite's write-ahead log, the `-wal` file that holds a database's latest commits.

SQLite applies any log that it finds beside a database. One left by a killed process ruins a database that
is then copied into its folder, so it has to be recognized before SQLite opens the two for writing.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

_FORMAT_BYTE, _WITHOUT_A_LOG = 18, b"\x01"


class _State(NamedTuple):
    origin: str
    progress: tuple[int, float]
    """How many migrations have been applied, and how many ids have ever been given out."""


def files(database: Path) -> list[Path]:
    """The log and its index, where they exist."""
    return [path for end in ("-wal", "-shm") if (path := database.with_name(database.name + end)).exists()]


def fold_in(database: Path) -> None:
    """Checkpoint the log and leave WAL mode. If another connection is open, only empty the log."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(database, timeout=1)) as connection:
        connection.execute("PRAGMA fullfsync=ON")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.execute("PRAGMA journal_mode=DELETE")


def truncate(database: Path) -> None:
    """Checkpoint the log and empty it, unless that would mean waiting for a reader."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(database, timeout=0.1)) as connection:
        connection.execute("PRAGMA fullfsync=ON")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def is_foreign(database: Path) -> bool:
    """Whether the log beside the database is another's. This process must not have the database open."""
    log = database.with_name(database.name + "-wal")
    if not (database.exists() and log.exists() and log.stat().st_size):
        return False
    with database.open("rb") as file:
        if file.read(_FORMAT_BYTE + 1)[_FORMAT_BYTE:] == _WITHOUT_A_LOG:
            return True
    # A database's own log does not damage it, turn it into another, or take it back in time.
    if (alone := _state_if_sound(database, "immutable=1")) is None:
        return False
    together = _state_if_sound(database, "mode=ro")
    return together is None or together.origin != alone.origin or together.progress < alone.progress


def origin(connection: sqlite3.Connection) -> str | None:
    """When a database was first made, which its backups share and another computer's do not."""
    first = connection.execute("SELECT applied FROM django_migrations ORDER BY id").fetchone()
    return str(first[0]) if first else None


def _state_if_sound(database: Path, how: str) -> _State | None:
    try:
        with closing(sqlite3.connect(f"{database.absolute().as_uri()}?{how}", uri=True)) as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return None
            progress = connection.execute(
                "SELECT count(*), (SELECT total(seq) FROM sqlite_sequence) FROM django_migrations"
            ).fetchone()
            return _State(made, progress) if (made := origin(connection)) else None
    except UnicodeDecodeError:
        return None
    except sqlite3.Error as error:
        # Any other error, such as a lock or a failing disk, says nothing about the log.
        family = error.sqlite_errorcode & 0xFF
        if family in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return None
        raise
