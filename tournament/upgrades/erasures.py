"""Release 1.2.0 remembered an erased person by their rows, and by where each log first had their name."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from uuid import UUID
from zlib import crc32

from tournament.domain.rosters.names import key
from tournament.domain.scrubbing import NO_CONTACT


def has_mark(row: UUID, names: Iterable[str], ids: Collection[str]) -> bool:
    """A mark is a member's id, with a check byte that tells them from someone else typed into their row."""
    return any(f"{row.hex}{crc32((row.hex + key(name)).encode()) % 256:02x}" in ids for name in names)


def mentioned(
    mentions: Iterable[tuple[str, str, int, int, int]],
    made: str,
    log: Sequence[tuple[str, ...]],
    stand_in: str,
) -> Iterator[str]:
    """The names and contacts in the log of the event made then. Its lines start with their time and words."""
    for event, at, number, from_end, length in mentions:
        for words in [line[1] for line in log if event == made and line[0] == at][number : number + 1]:
            found = re.search(rf"(?s)(?<!\w)(.{{{length}}})(?!\w).{{{from_end}}}\Z", words)
            if found and not re.search(rf"{re.escape(stand_in)}\b|{re.escape(NO_CONTACT)}", words):
                yield found[1]
