"""Reads a file into sheets, by its content and not its name."""

import re
from dataclasses import replace

from scoring import Refusal
from tournament.domain.rosters.text import read_text
from tournament.domain.rosters.values import MAX_BYTES, Worksheet
from tournament.domain.rosters.workbooks import OLD_OFFICE, ZIP, read_workbook
from tournament.domain.text_files import ENCODINGS, LIKELY, decode

_NOT_LISTS = {
    r"%PDF-": "a PDF",
    r"\{\\rtf": "a rich text document",
    r"<(!doctype|html|\?xml|table|meta)\b": "a web page or XML",
    r'\[\s*[{\["]|\{\s*"': "JSON",
}
# Signs of a wrong encoding: a stray symbol, a misplaced accented capital, a mark in a word, two alphabets.
_MISREAD = re.compile(
    r"[^A-Za-zÀ-ÿЁА-яё’“”–—•…\xa0]|[a-zà-ÿ][À-Þ]|[À-Þ][A-Z][a-z]|[A-Z][À-Þ][a-z]|^[à-ÿÐÑ][a-z]*$|[a-z][–—]$"
    r"|\w[–—•…“”][a-z]|\w’(?!(s|t|m|d|n|ll|re|ve|em)$)[a-z]|[A-Za-z][Ё-ё]|[Ё-ё][A-Za-z]|[À-ÿ]{3}"
)


def read_file(data: bytes, encoding: str | None = None) -> list[Worksheet]:
    """The sheets that have anything on them. A text file is one sheet."""
    if len(data) > MAX_BYTES:
        raise Refusal("too_large", f"The file is larger than {MAX_BYTES >> 20} MB, the limit for a roster.")
    sheets = read_workbook(data) if data.startswith((ZIP, OLD_OFFICE)) else [_from_text(data, encoding)]
    if not any(sheet.rows for sheet in sheets):
        raise Refusal("no_teams", "The list is empty: there are no teams in it.")
    return [sheet for sheet in sheets if sheet.rows]


def _from_text(data: bytes, encoding: str | None) -> Worksheet:
    text, guess = decode(data, encoding, LIKELY)
    start = (text := text.rstrip("\x00\x1a"))[:20_000].lstrip()
    kind = next((kind for sign, kind in _NOT_LISTS.items() if re.match(sign, start, re.IGNORECASE)), "")
    if kind or len(re.findall(r"[\x00-\x08\x0e-\x19]", start)) > len(start) // 100:
        cure = "Save it as CSV or xlsx, or paste the list itself."
        raise Refusal("not_a_roster", f"The file is {kind or 'not a list of teams'}. {cure}")
    return replace(read_text(text), guessed_encoding=guess)


def spellings(data: bytes, guess: str) -> dict[str, str]:
    """A word that looks misread in the guessed encoding, as each encoding spells it. Empty if none does."""
    words = re.findall(rb"[A-Za-z\x80-\xff]{1,40}", data) if guess else []
    odd = next((word for word in words if _MISREAD.search(word.decode(guess, "replace"))), b"")
    spelled = {name: odd.decode(name, "replace") for name in ENCODINGS if odd}
    return {name: word for name, word in spelled.items() if name == guess or "\ufffd" not in word}
