"""A subprocess that reads a workbook on standard input, and writes its visible sheets as JSON.

The workbook library lays a sheet out as a full rectangle, so two cells in opposite corners can ask for
hundreds of gigabytes, and a damaged file can abort it. Neither may happen inside the server.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

if sys.platform != "win32":
    import resource

MEMORY = 256 * 2**20
MAX_OUTPUT = 8 * 2**20
"""Characters. A workbook stores repeated text once, so a small one can hold far more than a roster may."""
MAX_AREA = 5_000_000
LOCKED, TOO_LARGE = 3, 4


def main() -> None:
    if sys.platform != "win32":
        # macOS refuses this limit. The caller's time limit still holds there.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    except PasswordError:
        sys.exit(LOCKED)
    sheets = {
        about.name: _rows(book.get_sheet_by_name(about.name))
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    }
    output = json.dumps(sheets)
    if len(output) > MAX_OUTPUT:
        sys.exit(TOO_LARGE)
    sys.stdout.write(output)


def _rows(sheet: CalamineSheet) -> list[object]:
    """[number, cells, converted columns] for each row that is not blank."""
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MAX_AREA:
        sys.exit(TOO_LARGE)
    return [
        [
            number,
            [str(value).removesuffix(".0") if isinstance(value, float) else str(value) for value in values],
            [column for column, value in enumerate(values) if not isinstance(value, str)],
        ]
        for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1)
        if any(value != "" for value in values)
    ]


if __name__ == "__main__":
    main()
