"""xlsx, xls and ods files into sheets."""

import io
import json
import re
import subprocess
import sys
import threading
import zipfile
from dataclasses import replace

from scoring import Refusal
from tournament.domain.rosters import unpack
from tournament.domain.rosters.names import tidy
from tournament.domain.rosters.text import check_size, read_text, tidy_row
from tournament.domain.rosters.values import RosterRow, Worksheet

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED = 30 * 1024 * 1024
SECONDS = 10
_CURE = "Copy the teams into a new workbook, or paste them."
_DAMAGED = f"The file is damaged, or is not an xlsx, xls or ods workbook. {_CURE}"
_one_at_a_time = threading.Lock()
"""Each subprocess can take up to `unpack.MEMORY`."""


def read_workbook(data: bytes) -> list[Worksheet]:
    if data.startswith(ZIP):
        _check_archive(data)
    # -P keeps this folder off the path, so that no module here can hide one of the same name.
    command = [sys.executable, "-P", unpack.__file__]
    try:
        with _one_at_a_time:
            done = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal("too_large", f"The workbook takes too long to open. {_CURE}") from None
    if done.returncode == unpack.LOCKED:
        raise Refusal("not_a_roster", "The workbook has a password. Save a copy without one.")
    if done.returncode == unpack.TOO_LARGE or re.search(rb"(?i)memory|limit exceeded", done.stderr):
        raise Refusal("too_large", f"The workbook has cells far beyond any list of teams. {_CURE}")
    if done.returncode:
        raise Refusal("not_a_roster", _DAMAGED)
    sheets = {name: [RosterRow(*row) for row in rows] for name, rows in json.loads(done.stdout).items()}
    cells = sum(len(row.filled) for rows in sheets.values() for row in rows)
    check_size(max(map(len, sheets.values()), default=0), cells)
    return [replace(_sheet(rows), name=tidy(name)) for name, rows in sheets.items()]


def _sheet(rows: list[RosterRow]) -> Worksheet:
    """A single column is a typed list."""
    rows = [row for row in map(tidy_row, rows) if row.filled]
    if not rows or any(len(row.filled) > 1 for row in rows):
        return Worksheet(rows)
    lines = {row.number: row.filled[0].replace("\n", " & ") for row in rows}
    return read_text("\n".join(lines.get(number, "") for number in range(1, max(lines) + 1)))


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refusal("not_a_roster", _DAMAGED) from None
    if (size := sum(part.file_size for part in parts)) > MAX_UNPACKED:
        limit = f"the limit is {MAX_UNPACKED >> 20} MB"
        raise Refusal("too_large", f"The workbook unpacks to {size >> 20:,} MB, and {limit}. {_CURE}")
    folders = {part.filename.partition("/")[0] for part in parts}
    if "word" in folders:
        raise Refusal("not_a_roster", "This is a Word document. Copy the list out of it and paste it.")
    if "Index" in folders:
        raise Refusal("not_a_roster", "This is a Numbers file. Export it to Excel or CSV first.")
