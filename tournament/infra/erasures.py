"""The record of who has been erased. It is a file, so that no restore or repair takes it back.

It holds ids and salted fingerprints, by which a name can be recognized but not read.
"""

import json
import os
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from hashlib import blake2s
from pathlib import Path

from django.conf import settings

from tournament.domain.scrubbing import folded
from tournament.infra import data_folder


@dataclass
class Erasure:
    stand_in: str
    salt: str = ""
    """It is also the erasure's id."""
    at: str = ""
    by: str = ""
    """The fingerprint of the director's account. Empty for the host, who directs every event."""
    fingerprints: list[str] = field(default_factory=list)
    """Of each spelling and contact."""
    ids: list[str] = field(default_factory=list)
    """The player's, unless they stay in another director's events."""
    events: list[str] = field(default_factory=list)
    """When each event that had the name was made, which its copies share."""
    kept: list[str] = field(default_factory=list)
    """The ids of those who had the name too, and were not erased."""
    mentions: list[tuple[str, str, int, int, int]] = field(default_factory=list)
    """Only from release 1.2.0: see `upgrades.erasures`."""

    def fingerprint(self, text: str) -> str:
        """It starts with the text's length, so that a search need try only phrases as long."""
        digest = blake2s(f"{self.salt}{folded(text)}".encode(errors="replace"), digest_size=6)
        return f"{len(text)}:{digest.hexdigest()}"

    def found_in(self, text: str) -> set[str]:
        """The erased spellings and contacts that the text has, as it writes them."""
        lengths = {int(each.partition(":")[0]) for each in self.fingerprints}
        patterns = (rf"(?<!\w)(?=(.{{{length}}})(?!\w))" for length in lengths)
        phrases = {phrase for pattern in patterns for phrase in re.findall(pattern, text)}
        return {each for each in phrases if self.fingerprint(each) in self.fingerprints}


def instant(when: datetime) -> str:
    """As the record writes a time. These sort in order."""
    return when.astimezone(UTC).isoformat()


def path() -> Path:
    return Path(settings.DATA_DIR) / "erased.jsonl"


def add(erasure: Erasure) -> None:
    with path().open("a", encoding="utf-8") as file:
        file.write(f"\n{json.dumps(asdict(erasure))}")
        file.flush()
        os.fsync(file.fileno())


def read() -> list[Erasure]:
    """The earliest first. A line that a power cut left unfinished is skipped."""
    found: dict[str, Erasure] = {}
    for line in data_folder.read(path()).splitlines():
        with suppress(ValueError):
            part = Erasure(**json.loads(line))
            # Release 1.2.0 wrote a line for each event, with no salt.
            if (whole := found.setdefault(part.salt or part.stand_in, part)) is not part:
                whole.ids += part.ids
                whole.mentions += part.mentions
    for erasure in found.values():
        erasure.salt = erasure.salt or erasure.fingerprint(repr(erasure))
    return list(found.values())
