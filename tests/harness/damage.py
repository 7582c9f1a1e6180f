"""Damaging a SQLite file as a failing disk does."""

import gc
import sqlite3
from contextlib import closing


def zero_a_page(path, table):
    """The first page of that table. No other connection may be open."""
    gc.collect()  # This closes the connections of earlier tests' threads.
    with closing(sqlite3.connect(path)) as database:
        (busy, *_) = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        assert not busy, "Another connection is reading, so the log may hold a sound copy of the page."
        (size,) = database.execute("PRAGMA page_size").fetchone()
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
