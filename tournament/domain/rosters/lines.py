"""One typed line: its bullet or number, its team, its players and any note."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from scoring import Refusal
from tournament.domain.rosters.headings import read_heading
from tournament.domain.rosters.names import is_pair, names_several, split_players, tidy, without_contacts
from tournament.domain.rosters.values import MAX_CELL, NAME_ROLES, Role

_MARKER = re.compile(
    r"^(?:(?:[-*+>–—o]\s+|[•·◦▪‣●○■□☐☑✓✔➢→\uf0b7\uf0a7]\s*)(?:\[[ xX]?\]\s*)?|\[[ xX]?\]\s*"
    r"|\(?#?[1-9]\d{0,3}(?:\.\)|\)|\.(?!\d))\s*|\(?[a-zA-Z]\)\s+|[a-z]\.\s+|(?:\d\ufe0f?\u20e3)+\s*)"
)
_COUNT = re.compile(r"#?([1-9]\d{0,3}|0\d)(?:\s*[-–—:,.]\s*|\s+)")
_TEAM_NUMBER = re.compile(r"team #?\d+", re.IGNORECASE)
_BREAK = re.compile(r"\s+(?:-{1,2}|=|->|→)\s+|-\s+|\s+-(?=[^\W\d])|\s*[–—]\s*|:\s+|:(?=[^\W\d])")
_BRACKETS = re.compile(r"(.*\S)\s*[(\[]([^()\[\]]+)[)\]]")
_SEED = re.compile(r"\s*[-–—,(]\s*seed:? #?(\d+)\)?", re.IGNORECASE)
_PAID = re.compile(r"(?:\s*[-–—,]\s*|\s*\()((?:not |un)?paid|owes)\)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    marker: str = ""
    """The kind of bullet or number that began it."""
    indent: int = 0
    contact: str = ""
    paid: str = ""
    seed: str = ""
    count: int | None = None


def without_marker(text: str) -> str:
    return _MARKER.sub("", text)


def names_players(text: str) -> bool:
    """Whether a line reads as "Team - Ann & Ben", or that the other way round."""
    parts = parts_of(without_marker(tidy(text)))
    return len(parts) > 1 and (names_several(parts[-1]) or is_pair(parts[0]))


def read_line(number: int, raw: str) -> Line:
    if len(raw.strip()) > MAX_CELL:
        raise Refusal("too_large", f"Row {number} is far too long. Put each team on its own row.")
    text = unquoted(raw.strip())
    marker = _MARKER.match(tidy(text))
    text = without_marker(tidy(re.sub(r"(?<=\w\w)\t+", " - ", text)))
    text = re.sub(r"\*\*(.+?)\*\*", r"\1", text).rstrip(",; ")
    name, contacts = without_contacts(text)
    seed = _SEED.search(name)
    name = _SEED.sub("", name)
    paid = _PAID.search(name)
    return Line(
        number,
        name[: paid.start()] if paid else name or text,
        re.sub(r"[a-zA-Z]", "a", re.sub(r"\d+", "1", marker[0].strip())) if marker else "",
        len(raw) - len(raw.lstrip()),
        ", ".join(contacts),
        paid[1] if paid else "",
        seed[1] if seed else "",
        int(count[0]) if marker and (count := re.search(r"\d+", marker[0])) else None,
    )


def unquoted(text: str) -> str:
    quoted = re.fullmatch(r'"((?:[^"]|"")+)"|“([^“”]+)”', text)
    return (quoted[1] or quoted[2]).replace('""', '"') if quoted else text


def without_counting(lines: list[Line]) -> list[Line]:
    """A bare number is dropped only from a list that counts up, since "4 Aces" and "007" are names."""
    found = [None if line.marker else _COUNT.match(line.text) for line in lines]
    counts = [int(match[1]) if match else line.count for line, match in zip(lines, found, strict=True)]
    steps = sum(after == before + 1 for before, after in pairwise(filter(None, counts)))
    if not steps or steps * 2 < len(lines) - 1:
        return lines
    return [
        replace(line, text=line.text[match.end() :], marker="1.") if match else line
        for line, match in zip(lines, found, strict=True)
    ]


def labelled(text: str) -> tuple[Role | None, str]:
    """ "Player 1: Ann" is a player called Ann."""
    label, colon, rest = text.partition(":")
    heading = read_heading(label)
    if colon and rest and heading.sure and heading.role in NAME_ROLES:
        return heading.role, rest.strip()
    return None, text.removesuffix(":")


def parts_of(text: str) -> list[str]:
    brackets = _BRACKETS.fullmatch(text)
    if brackets and (names_several(brackets[2]) or is_pair(brackets[1])):
        inside_players = len(_BREAK.split(brackets[1])) > 1 and not names_several(brackets[2])
        if not inside_players:
            return [brackets[1].rstrip(" :-–—"), brackets[2]]
    return [part for part in _BREAK.split(text) if part] or [text]


def team_and_players(
    line: Line, warnings: list[str], *, players_first: bool = False, names_only: bool = False
) -> tuple[str, str]:
    text = re.sub(r"(?i)(?<=[-–—] )players: ", "", labelled(line.text)[1])
    parts = parts_of(text)
    if names_only and not names_players(text):
        if len(parts) > 1 or names_several(text):
            warnings.append(f"Row {line.number}: “{text}” was read as one team's name, like the other rows.")
        return text, ""
    if len(parts) == 1:
        return _from_commas(line.number, text, warnings)
    if len(parts) > 2 and _TEAM_NUMBER.fullmatch(parts[0]) and names_several(parts[-1]):
        text, parts = _rest(text, parts, parts[1:]), parts[1:]
    if not players_first and len(parts) == 2 and is_pair(parts[0]) and not names_several(parts[1]):
        warnings.append(f"Row {line.number}: “{parts[1]}” was read as the team, though it comes last.")
        players_first = True
    if players_first:
        return _rest(text, parts, parts[1:]), parts[0]
    if len(parts) == 2 or names_several(parts[-1]):
        return _rest(text, parts, parts[:-1]), parts[-1]
    if len(parts) == 3 and is_pair(parts[1]):
        warnings.append(f"Row {line.number}: “{parts[2]}” was taken for a note, and left out.")
        return parts[0], parts[1]
    return parts[0], " & ".join(parts[1:])


def _rest(text: str, parts: list[str], wanted: list[str]) -> str:
    """Those parts of the line, with the dashes between them as they were typed."""
    if len(parts) == 2:
        return wanted[0]
    if wanted[0] is parts[0]:
        return text[: text.rindex(wanted[-1], 0, text.rindex(parts[-1])) + len(wanted[-1])]
    return text[text.index(wanted[0], len(parts[0])) :]


def _from_commas(number: int, text: str, warnings: list[str]) -> tuple[str, str]:
    team, comma, last = text.rpartition(",")
    if comma and is_pair(last) and not is_pair(team) and team.strip():
        return team.strip(), last.strip()
    people = split_players(text)
    if len(people) < 2:
        return text, ""
    if len(people) == 2 or not re.search("[,;|/]", text):
        return "", text
    if len(people) > 3:
        raise Refusal(
            "ambiguous",
            f"Row {number}: there is no telling where the team's name ends. "
            "Write it as “Team - Player & Player”.",
        )
    warnings.append(f"Row {number}: “{people[0]}” was read as the team's name, and the rest as its players.")
    return people[0], " & ".join(people[1:])
