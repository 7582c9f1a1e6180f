"""Bytes into text, when nobody knows how the file was saved."""

import codecs
import re
from contextlib import suppress

from scoring import Refusal

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)" come first. The earlier one wins a tie.
_CODE_PAGES = {
    "cp1252": "Windows",
    "mac_roman": "Macintosh",
    "cp850": "MS-DOS",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
}
_COMMON_LETTERS = "áàâäãåæçéèêëíîïñóôöõøúüßąćčęěłńřśšżž"
_SAMPLE = 20_000
_CURE = "save the file as “CSV UTF-8” or as a workbook"


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if its accents had to be guessed."""
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    warnings: list[str] = []
    try:
        text = data.decode(wide or "utf-8-sig")
    except UnicodeDecodeError:
        if wide:
            raise Refusal("not_a_roster", f"The file is damaged or is not text. Please {_CURE}.") from None
        text, warnings = _from_code_page(data.removeprefix(codecs.BOM_UTF8))
    text = text.rstrip("\x00\x1a")
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", text[:_SAMPLE])) > len(text[:_SAMPLE]) // 100:
        raise Refusal(
            "not_a_roster", "The file is not a list of teams. Use CSV, TSV, xlsx, xls, ods or plain text."
        )
    return _mended(text), warnings


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:_SAMPLE:2], data[1:_SAMPLE:2]
    if odd.count(0) > len(odd) / 2:
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 2 else None


def _from_code_page(data: bytes) -> tuple[str, list[str]]:
    # Two files joined into one can be part UTF-8, so only the bytes that are not get a code page.
    escaped = data.decode("utf-8", "surrogateescape")
    tables = {
        page: {0xDC00 + b: bytes([b]).decode(page, "replace") for b in range(128, 256)}
        for page in _CODE_PAGES
    }
    first = re.search(r"[\udc80-\udcff]", escaped)
    start = first.start() if first else 0
    sample = escaped[max(0, start - 1) : start + _SAMPLE]
    oddness = {page: _oddness(sample.translate(table)) for page, table in tables.items()}
    page = min(oddness, key=oddness.__getitem__)
    text = escaped.translate(tables[page])
    if page == "cp1252" and not oddness[page]:
        return text, []
    row = len(text[: start + 1].splitlines())
    return text, [
        f"Row {row}: the file does not say how its accents are stored, so it was read as {_CODE_PAGES[page]} "
        f"text. If any name looks wrong, {_CURE}."
    ]


def _oddness(text: str) -> int:
    """How many characters would be out of place in a list of names."""
    odd = 0
    padded = f" {text} "
    for match in re.finditer(r"[^\x00-\x7f]", padded):
        before, char, after = padded[match.start() - 1], match[0], padded[match.end()]
        if "А" <= char <= "я":
            odd += any(near.isascii() and near.isalpha() for near in before + after)
        elif char.lower() in _COMMON_LETTERS:
            odd += (char.isupper() and before.islower()) or not (before.isascii() or after.isascii())
        elif char in "‘“•":
            odd += before.isalpha()
        else:
            odd += char not in "’”–—…€£\xa0"
    return odd


def _mended(text: str) -> str:
    """Undo "CafÃ©", which is UTF-8 that a spreadsheet once opened as Windows text."""
    if re.search("[ÃÂâ]", text):
        with suppress(UnicodeError):
            return text.encode("cp1252").decode("utf-8-sig")
    return text
