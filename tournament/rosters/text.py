"""Text into a sheet: is it a table, and with what between its columns, or a typed list?"""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from scoring import Refusal
from tournament.rosters import lists
from tournament.rosters.headings import find_headings, strength
from tournament.rosters.names import is_number, tidy_cell
from tournament.rosters.values import (
    MAX_CELL,
    MAX_COLUMNS,
    MAX_ROWS,
    Row,
    Sheet,
    too_many_columns,
    too_many_rows,
)

_SEPARATORS = "\t;|,"
_LINE_END = re.compile(r"\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
_RULE = re.compile(r"[\s|+:=_*~,;\"-]*")
_ALIGNED = re.compile(r"(?<=\S) {2,}(?=\S)")
_SAMPLE_ROWS = 60
_MAX_LINE = 20_000


def read_text(text: str) -> Sheet:
    text = _LINE_END.sub("\n", text.replace("\x00", ""))
    declared = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    if declared:
        text = "\n" + text[declared.end() :]
    lines = _lines(text)
    separator = declared[1] if declared and declared[1] != '"' else _separator(text, lines)
    if not separator and _is_aligned(lines):
        text, separator = _ALIGNED.sub("\t", text), "\t"
    if not separator:
        return lists.read_list(lines)
    return Sheet(list(_rows(text, separator)), separator=separator)


def _lines(text: str) -> list[tuple[int, str]]:
    found: list[tuple[int, str]] = []
    number, position = 1, 0
    for match in re.finditer(r".+", text):
        number += text.count("\n", position, match.start())
        position = match.start()
        if len(match[0]) > _MAX_LINE:
            raise Refusal("too_large", f"Row {number} is far too long. Put each team on its own row.")
        if not _RULE.fullmatch(match[0]):
            found.append((number, match[0]))
        if len(found) > MAX_ROWS:
            raise too_many_rows()
    return found


def _separator(text: str, lines: list[tuple[int, str]]) -> str:
    """The one that gives the best headings, or failing that the first that splits most lines."""
    samples = {separator: _sample(text, separator) for separator in _SEPARATORS}
    headed = {}
    for separator, rows in samples.items():
        index = find_headings(rows)
        if index is not None and any(len(row.cells) > 1 for row in rows[index + 1 :] or rows):
            headed[separator] = strength(rows[index])
    typed = sum(lists.names_players(line[:MAX_CELL]) for _, line in lines[:_SAMPLE_ROWS])
    if headed and (max(headed.values()) > 1 or not typed):
        return max(headed, key=headed.__getitem__)
    for separator, rows in samples.items():
        split = sum(_is_split(row) for row in rows)
        if split * 2 >= len(rows) and split > (0 if separator == "\t" else typed):
            return separator
    return ""


def _is_split(row: Row) -> bool:
    # A word processor puts a tab after a list's bullet or number, which does not make a table.
    cells = row.filled
    return len(cells) > 2 or (len(cells) == 2 and len(cells[0]) > 1 and not is_number(cells[0]))


def _is_aligned(lines: list[tuple[int, str]]) -> bool:
    """Columns lined up with spaces."""
    sample = [line[:MAX_CELL] for _, line in lines[:_SAMPLE_ROWS]]
    aligned = sum(_is_split(Row(0, _ALIGNED.split(line.strip()))) for line in sample)
    return aligned * 2 > len(sample) and aligned > sum(map(lists.names_players, sample))


def _sample(text: str, separator: str) -> list[Row]:
    """The first rows. A fault in them matters only if this separator is chosen."""
    rows: list[Row] = []
    try:
        rows.extend(islice(_rows(text, separator), _SAMPLE_ROWS))
    except Refusal:
        lines = filter(str.strip, text.split("\n", 10 * _SAMPLE_ROWS)[: 10 * _SAMPLE_ROWS])
        split = (line.split(separator)[:MAX_COLUMNS] for line in islice(lines, _SAMPLE_ROWS))
        return [Row(0, [tidy_cell(cell[:MAX_CELL]) for cell in cells]) for cells in split]
    return rows


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
    number = lines_read = 0
    try:
        for number, cells in enumerate(reader, 1):
            spans_lines, lines_read = reader.line_num > lines_read + 1, reader.line_num
            if any(cells[MAX_COLUMNS:]):
                raise too_many_columns(number)
            if spans_lines and _swallows_rows(cells, separator):
                raise _open_quote(number)
            if any(cells) and not _RULE.fullmatch("".join(cells)):
                row = Row(number, [tidy_cell(cell[:MAX_CELL]) for cell in cells[:MAX_COLUMNS]])
                if row.filled:
                    yield row
    except csv.Error:
        raise _open_quote(number + 1) from None
    if text.count('"') % 2 and re.search(rf'(?:^|{re.escape(separator)}) *"[^"]*\Z', text, re.MULTILINE):
        raise _open_quote(number)


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether a quoted cell holds what look like the rest of one row and the start of another."""
    return any(
        all(separator in line for line in cell.split("\n")[:2])
        and cell.count(separator) > 2
        and "\n" in cell
        and not re.search(rf"{re.escape(separator)} ", cell)
        for cell in cells
    )


def _open_quote(row: int) -> Refusal:
    return Refusal(
        "ambiguous", f'Row {row}: a quotation mark (") is opened and not closed. Close it or remove it.'
    )
