"""Telling an event's export from a season's file, and both from whatever else was chosen by mistake."""

from dataclasses import dataclass
from typing import Any

from scoring import Refusal
from scoring.refusals import shown
from tournament.domain.house_rules.json_text import numbered_lines, parse


@dataclass(frozen=True)
class FileKind:
    holds: str
    title: str
    short: str
    version_key: str
    belongs: str
    """What is said when it is loaded on the other kind's page."""


EXPORT = FileKind(
    "event", "an event's export", "export", "format_version",
    "This is one event's file. Load it from Your events.",
)  # fmt: skip
SEASON = FileKind(
    "season", "a season's file", "file", "season_version",
    "This is a season's file. Load it from Your events, then Seasons.",
)  # fmt: skip


def top_level(text: str, kind: FileKind, newest_version: int) -> dict[str, Any]:
    """The file's JSON object, if it is of this kind and not from a later release."""
    text = text.strip().strip("\ufeff\x1a")
    _check_text(text, kind)
    data = parse(text)
    keys = data if isinstance(data, dict) else {}
    if kind.version_key not in keys:
        other = next((each.belongs for each in (SEASON, EXPORT) if each.version_key in keys), None)
        raise Refusal("bad_input", other or f'This is not {kind.title}: it has no "{kind.version_key}".')
    if isinstance(version := keys[kind.version_key], int) and version > newest_version:
        raise Refusal(
            "too_new", f"This {kind.short} is from a newer Spadework. Update this one, and load it again."
        )
    return keys


def _check_text(text: str, kind: FileKind) -> None:
    if not text:
        raise Refusal("bad_input", "This file is empty.")
    if text.startswith("SQLite format"):
        raise Refusal("bad_input", f"This is a backup, not {kind.title}. Restore it from the Backups page.")
    if sum(line.startswith(f'{{"{kind.version_key}"') for _, line in numbered_lines(text)) > 1:
        raise Refusal(
            "bad_input", f"This file holds several {kind.holds}s, one on each line. Load one at a time."
        )
    if not text.startswith(("{", "[")):
        start = text[:200].splitlines()[0]
        found = f"It begins with {shown(start)}." if start.expandtabs().isprintable() else "It is not text."
        raise Refusal(
            "bad_input", f"This is not {kind.title}, which comes from “Download the {kind.holds}”. {found}"
        )
