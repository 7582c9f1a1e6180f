"""JSON as people's editors and shells save it: any usual encoding, any line end, and nothing that crashes."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any

from scoring import Refusal
from scoring.refusals import shown

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LONGEST_NUMBER = 100


def decode(content: bytes) -> str:
    """Only names can hold more than ASCII, so a wrong guess at an old encoding changes no score."""
    for mark, encoding in _BOMS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    if b"\0" in content[:2]:
        return content.decode("utf-16-be" if content[0] == 0 else "utf-16-le", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines that are not blank. `splitlines` would also break at characters that a JSON string may hold."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        # Joined files leave byte order marks at the start of lines, and DOS ends a file with Ctrl-Z.
        if content := line.strip().strip("\ufeff\x1a").strip():
            yield number, content


def parse(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}" if "\n" in text else f"column {error.colno}"
        fault = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Refusal("bad_input", f"This is not JSON: {fault[0].lower()}{fault[1:]} at {where}.") from None
    except RecursionError:
        raise Refusal("bad_input", "This JSON is nested too deeply to read.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise Refusal("bad_input", f"The key {shown(key)} is given twice, with different values.")
        found[key] = value
    return found


def _whole_number(digits: str) -> int:
    """Python refuses to convert very long numbers. Cut short, one is still too large for any field."""
    return int(digits[:_LONGEST_NUMBER])
