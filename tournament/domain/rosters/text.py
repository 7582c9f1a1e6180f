"""Text into a sheet: is it a table, and with what between its columns, or a typed list?"""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from scoring import Refusal
from tournament.domain.rosters import headings, lists, names
from tournament.domain.rosters.lines import MARKER, names_players
from tournament.domain.rosters.values import MAX_TEAMS, RosterRow, Worksheet

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 4 * MAX_TEAMS, 200, 200_000
MAX_LINE, MAX_CELL = 20_000, 400
"""Characters. A longer cell is cut, being too long for a name either way."""
_MAX_LINES = 100_000  # Blank ones too.
_LINE_END = re.compile(r"\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
_RULE = re.compile(r"[\s|+:=_*~,;\"-]*|```\w*")
_ALIGNED = re.compile(r"(?<=\S) {2,}(?=\S)")
_read_csv = partial(csv.reader, skipinitialspace=True)


def read_text(text: str) -> Worksheet:
    # A spreadsheet can save a million empty rows after the last.
    end = _LINE_END.search(text, len(text.rstrip(",;\t\r\n ")))
    raw = _LINE_END.split(text[: end and end.start()].replace("\x00", ""), _MAX_LINES)
    if declared := re.fullmatch(r'"?sep=([,;|:\t])"?[,;\t]*', raw[0], re.IGNORECASE):
        raw[0] = ""
    lines = {number: line for number, line in enumerate(raw, 1) if line and not _RULE.fullmatch(line)}
    check_size(rows=len(raw if len(raw) > _MAX_LINES else lines))
    sample = [line[:MAX_LINE] for line in list(lines.values())[:60]]
    separator = declared[1] if declared else _separator(sample)
    for number, line in lines.items():
        if len(line.strip()) > (MAX_LINE if separator else MAX_CELL):
            raise Refusal("too_large", f"Row {number} is far too long. Put each team on its own row.")
    if not separator:
        return lists.read_list(lines)
    if separator == " ":
        raw, separator = [_ALIGNED.sub("\t", line) for line in raw], "\t"
    rows = list(_rows(raw, separator))
    check_size(cells=sum(len(row.filled) for row in rows))
    rows = [row for row in map(tidy_row, rows) if row.filled]
    if sum(bool(MARKER.match(row.cells[0])) for row in rows) * 2 > len(rows):
        for row in rows:  # "1. Aces, Ann, Ben"
            row.cells[0] = MARKER.sub("", row.cells[0]) or row.cells[0]
    return Worksheet(rows, by_commas=separator == ",")


def check_size(rows: int = 0, cells: int = 0) -> None:
    if rows > MAX_ROWS:
        limit = f"an event takes {MAX_TEAMS:,} teams at most"
        raise Refusal("too_many_teams", f"The list has over {MAX_ROWS:,} rows, and {limit}.")
    if cells > MAX_CELLS:
        cure = "Keep only the columns about teams and players."
        raise Refusal("too_large", f"The list has over {MAX_CELLS:,} cells with something in them. {cure}")


def tidy_row(row: RosterRow) -> RosterRow:
    if any(row.cells[MAX_COLUMNS:]):
        fault = f"has more than {MAX_COLUMNS} columns. Put each team on its own row."
        raise Refusal("too_many_columns", f"Row {row.number} {fault}")
    return replace(row, cells=[names.tidy_cell(cell[:MAX_CELL]) for cell in row.cells[:MAX_COLUMNS]])


def _separator(sample: list[str]) -> str:
    """The one that gives the best headings, or else the first that splits most lines.

    A space stands for columns that are lined up with spaces, and a typed list has none.
    """
    tables = {separator: [_split(line, separator) for line in sample] for separator in "\t;|, "}
    typed = sum(names_players(line[:MAX_CELL]) for line in sample)
    headed = {}
    for separator, rows in tables.items():
        index = headings.find_headings(rows)
        if index is not None and any(len(row.cells) > 1 for row in rows[index + 1 :] or rows):
            headed[separator] = headings.strength(rows[index])
    if headed and (max(headed.values()) > 1 or not typed):
        return max(headed, key=headed.__getitem__)
    # Typed lines vary from one to three commas' worth of cells, and a program's rows never do.
    lengths = {len(row.cells) for row in tables[","]}
    if len(lengths) > 1 and max(lengths) <= 3 and '"' not in "".join(sample):
        del tables[","]
    for separator, rows in tables.items():
        split = sum(_is_split(row.filled) for row in rows)
        if split * 2 >= len(rows) + (separator == " ") and split > (0 if separator == "\t" else typed):
            return separator
    return ""


def _split(line: str, separator: str) -> RosterRow:
    cells = _ALIGNED.split(line) if separator == " " else next(_read_csv([line], delimiter=separator))
    return tidy_row(RosterRow(0, cells[:MAX_COLUMNS]))


def _is_split(cells: list[str]) -> bool:
    # A word processor puts a tab after a list's bullet or number, which does not make a table.
    return len(cells) > 2 or (len(cells) == 2 and len(cells[0]) > 1 and not names.is_number(cells[0]))


def _rows(raw: list[str], separator: str) -> Iterator[RosterRow]:
    lines = [f"{line}\n" for line in raw]
    reader, number, start = _read_csv(lines, delimiter=separator), 1, 0
    try:
        for cells in reader:
            if "\n" in (joined := "".join(cells)):
                # A cell may hold a line break, but so does one whose stray quotation mark swallows rows.
                list(_read_csv(lines[start : reader.line_num], delimiter=separator, strict=True))
            if not _RULE.fullmatch(joined):
                yield RosterRow(number, cells)
            number, start = number + 1, reader.line_num
    except csv.Error:
        fault = 'a quotation mark (") is opened and not closed. Close it or remove it.'
        raise Refusal("ambiguous", f"Row {number}: {fault}") from None
