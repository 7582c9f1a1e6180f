"""Taking one person's name out of text, and leaving everyone else's as it is."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tournament.domain.rosters.names import key, name_after

STAND_IN = "Erased player"
NO_CONTACT = "(erased)"
_CODES = frozenset({"kind", "side", "winner", "id", "game", "replaces"})
"""JSON keys whose values a program reads. A player may well be called "a"."""
_BETWEEN_NAMES = re.compile(r"(?i)[&/+,-]|['’]s\b|\b(?:and|team|\w)\b\.?")


class Scrubber:
    """Replaces whole names, the longest first. A name inside one of the `keep` phrases is left alone."""

    def __init__(self, replace: Mapping[str, str], keep: Iterable[str] = ()) -> None:
        hidden = {key(name) for name in replace}
        shields = {name: None for name in keep if any(each in key(name) for each in hidden)}
        outcomes: dict[str, str | None] = {**shields, **replace}
        names = sorted(filter(None, outcomes), key=len, reverse=True)
        self._outcomes = [outcomes[name] for name in names]
        either = "|".join(f"({_name_pattern(name)})" for name in names) or "(?!)"
        self._pattern = re.compile(rf"(?<!\w)(?:{either})(?!\w)")
        self.needles = set(map(needle, replace))

    def __call__(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._outcomes[(found.lastindex or 1) - 1] or found[0], text)

    def within(self, value: Any) -> Any:
        """A JSON value, with the text in it scrubbed."""
        if isinstance(value, dict):
            return {name: item if name in _CODES else self.within(item) for name, item in value.items()}
        if isinstance(value, list):
            return [self.within(item) for item in value]
        return self(value) if isinstance(value, str) else value


def is_full(name: str) -> bool:
    """Whether a name has several words. Outside a player's own events, a first name could be anyone."""
    return " " in name


def folded(name: str) -> str:
    """The same for all of the ways to write a name that a `Scrubber` finds."""
    return (name.lower() if _in_any_case(name) else name).replace("’", "'")


def needle(name: str) -> str:
    """A part of the name that SQL's LIKE finds in any case, and in JSON. It may be empty."""
    runs: list[str] = re.findall("[a-z0-9]*", name.lower())
    return max(runs, key=len)


def team_without(team: str, spellings: set[str], teammates: list[str], stand_in: str, keep: list[str]) -> str:
    """Their team's name. One word of theirs counts in "King & Ray" or "Dee's Crew", not in "King Cobras"."""

    def parts(names: Iterable[str]) -> set[str]:
        return {key(part) for name in names for part in _BETWEEN_NAMES.split(name)} - {""}

    words = pieces(spellings, teammates) - set(keep)
    theirs = spellings | words if parts([team]) & parts(words) else spellings
    return Scrubber(dict.fromkeys(theirs, stand_in), keep)(team)


def has_a_word_of(contact: str, names: Iterable[str]) -> bool:
    """As "bob@example.org" has of Bob Ray."""
    mailbox = key(contact).partition("@")[0]
    return any(key(word) in mailbox for name in names for word in _words(name) if len(word) > 2)


def pieces(spellings: Iterable[str], teammates: Iterable[str]) -> set[str]:
    """Parts of a name that a team's name may hold: words that no teammate shares, and truncated forms."""
    theirs = {key(word) for name in teammates for word in _words(name)}
    words = {word for name in spellings for word in _words(name) if key(word) not in theirs}
    cut = {name_after((name, "x" * 60)).split(" & x")[0] for name in spellings}
    return words | {word.upper() for word in words} | cut


def _words(name: str) -> list[str]:
    return re.findall(r"\w[\w'’-]*\w", name)


def _in_any_case(name: str) -> bool:
    """A single word is case-sensitive, so erasing Will leaves "will" alone."""
    return is_full(name) or "@" in name


def _name_pattern(name: str) -> str:
    pattern = r"\s+".join(re.escape(word).replace("’", "'").replace("'", "['’]") for word in name.split())
    return f"(?i:{pattern})" if _in_any_case(name) else pattern
