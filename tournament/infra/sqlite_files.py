"""Checking and copying SQLite files, on connections of their own."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tournament.infra.health import Fault, fault_of


def check(path: Path, *, thorough: bool = True) -> Fault | None:
    """Whether the file is empty or damaged. The quick check reads every page, but compares no index."""
    # Opening an empty file would delete its write-ahead log, which may be all that is left.
    if not path.exists() or not path.stat().st_size:
        return Fault.EMPTY
    try:
        with closing(sqlite3.connect(path)) as database:
            pragma = "integrity_check" if thorough else "quick_check"
            if database.execute(f"PRAGMA {pragma}(1)").fetchone() != ("ok",):
                return Fault.DAMAGED
            return None if database.execute("SELECT 1 FROM sqlite_master").fetchone() else Fault.EMPTY
    except sqlite3.Error as error:
        if fault_of(error) is Fault.DAMAGED:
            return Fault.DAMAGED
        raise
    except UnicodeDecodeError:
        # SQLite's error for a garbled schema quotes bytes that are not text.
        return Fault.DAMAGED


def keep_only_whole_events(path: Path) -> None:
    """Rewrite a copy, of any release, without its half-loaded events or the remains of overwritten text."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA fullfsync=ON")
        columns = database.execute("SELECT name FROM pragma_table_info('tournament_event')").fetchall()
        half_loaded = "DELETE FROM tournament_event WHERE loading_at IS NOT NULL"
        if ("loading_at",) in columns and database.execute(half_loaded).rowcount:
            while orphans := database.execute("PRAGMA foreign_key_check").fetchall():
                for table, row, *_ in orphans:
                    database.execute(f'DELETE FROM "{table}" WHERE rowid = ?', [row])
        database.commit()
        database.execute("VACUUM")


def copy(source: Path, target: Path, *, in_use: bool = False) -> None:
    """Copy what is committed in `source`, even while this thread is writing to it.

    `in_use` means that the target is the live database, whose other connections see the new contents.
    """
    with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target, timeout=20)) as writing:
        # Without this, a commit on macOS stops at the drive's cache.
        writing.execute("PRAGMA fullfsync=ON")
        reading.backup(writing)
        # Left in the log, older contents would look like another database's after a crash.
        writing.execute("PRAGMA wal_checkpoint(FULL)" if in_use else "PRAGMA journal_mode=DELETE")
