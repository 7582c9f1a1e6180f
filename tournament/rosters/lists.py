"""A list typed by hand, a team to a line or to a few lines, into rows of team, players and note."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from scoring import Refusal
from tournament.rosters import asides
from tournament.rosters.headings import read_heading
from tournament.rosters.names import is_pair, split_players, tidy, without_contacts
from tournament.rosters.values import MAX_CELL, NAME_ROLES, Role, Row, Sheet

ROLES = [Role.TEAM, Role.PLAYER, Role.CONTACT, Role.PAID]
_MARKER = re.compile(
    r"(?:(?:[-*+>–—o]\s+|[•·◦▪‣●○■□☐☑✓✔➢→\uf0b7\uf0a7]\s*)(?:\[[ xX]?\]\s*)?|\[[ xX]?\]\s*"
    r"|\(?#?[1-9]\d{0,3}(?:\.\)|\)|\.(?!\d))\s*|\(?[a-zA-Z]\)\s+|[a-z]\.\s+)"
)
_COUNT = re.compile(r"#?(\d{1,4})(?:\s*[-–—:,]\s*|\s+)")
_BREAK = re.compile(r"\s+(?:-{1,2}|=|->|→)\s+|-\s+|\s*[–—]\s*|:\s+|:(?=[^\W\d])")
_BRACKETS = re.compile(r"(.*\S)\s*[(\[]([^()\[\]]+)[)\]]")
_PAID = re.compile(r"(?:\s*[-–—,]\s*|\s*\()((?:not |un)?paid|owes)\)?$", re.IGNORECASE)


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    marker: str = ""
    """The kind of bullet or number that began it."""
    indent: int = 0
    contact: str = ""
    paid: str = ""


def names_players(text: str) -> bool:
    """Whether a line reads as "Team - Ann & Ben", or that the other way round."""
    parts = _parts(_MARKER.sub("", tidy(text), count=1))
    return len(parts) > 1 and (len(split_players(parts[-1])) > 1 or is_pair(parts[0]))


def read_list(numbered: list[tuple[int, str]]) -> Sheet:
    lines = _without_counting([_line(number, text) for number, text in numbered])
    lines, warnings = _without_asides([line for line in lines if line.text])
    if blocks := _blocks(lines):
        rows = [_block_row(block) for block in blocks]
        warnings.append(f"Row {lines[0].number}: each group of lines was read as one team. Check the names.")
        return Sheet(rows, typed=True, warnings=warnings)
    split = [_parts(line.text) for line in lines]
    players_first = sum(is_pair(parts[0]) - is_pair(parts[-1]) for parts in split) > 0
    plain = sum(len(parts) == 1 and len(split_players(parts[0])) < 2 for parts in split)
    names_only = plain * 2 > len(lines)
    rows = [_row(line, *_team_and_players(line, players_first, names_only, warnings)) for line in lines]
    return Sheet(rows, typed=True, warnings=warnings)


def _line(number: int, raw: str) -> _Line:
    text = tidy(raw[:MAX_CELL])
    if len(text) > 2 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', ""):
        text = text[1:-1].replace('""', '"')
    marker = _MARKER.match(text)
    text = text[marker.end() :] if marker else text
    text = re.sub(r"\*\*(.+?)\*\*", r"\1", text).rstrip(",; ")
    name, contacts = without_contacts(text)
    paid = _PAID.search(name)
    return _Line(
        number,
        name[: paid.start()] if paid else name or text,
        re.sub(r"[a-zA-Z]", "a", re.sub(r"\d+", "1", marker[0].strip())) if marker else "",
        len(raw) - len(raw.lstrip()),
        ", ".join(contacts),
        paid[1] if paid else "",
    )


def _without_counting(lines: list[_Line]) -> list[_Line]:
    """ "1 Aces" loses its number only in a list that counts up, since "4 Aces" and "007" are names."""
    found = [None if line.marker else _COUNT.match(line.text) for line in lines]
    counts = [int(match[1]) for match in found if match]
    steps = sum(after == before + 1 for before, after in pairwise(counts))
    if not steps or steps * 2 < len(lines) - 1:
        return lines
    return [
        replace(line, text=line.text[match.end() :], marker="1") if match else line
        for line, match in zip(lines, found, strict=True)
    ]


def _without_asides(lines: list[_Line]) -> tuple[list[_Line], list[str]]:
    body = [index for index, line in enumerate(lines) if line.marker or names_players(line.text)]
    marked = [index for index, line in enumerate(lines) if line.marker]
    if len(marked) * 2 > len(lines):
        body = marked
    # In "Aces / - Ann / - Ben", plain lines come between the marked ones, and the first is no title.
    unbroken = bool(body) and body[-1] - body[0] < len(body) and len(body) * 2 >= len(lines)
    kept: list[_Line] = []
    warnings = []
    for index, line in enumerate(lines):
        plain = not line.marker and not names_players(line.text)
        apart = index + 1 < len(lines) and lines[index + 1].number > line.number + 1
        above = not kept and unbroken and index < body[0]
        titled = asides.is_title(line.text) and (above or not line.text.endswith(":") or apart)
        if not kept and not line.marker and read_heading(line.text).sure:
            continue
        if (
            (not kept and plain and titled and len(lines) > 1)
            or (above and (apart or (plain and body is marked)))
            or (not line.marker and asides.is_aside(line.text))
        ):
            warnings.append(asides.left_out(line.number, line.text))
        else:
            kept.append(line)
    return kept, warnings


def _blocks(lines: list[_Line]) -> list[list[_Line]]:
    """The lines in groups, where each team's players are on the lines below its name."""
    if len(lines) < 2 or sum(names_players(line.text) for line in lines) * 2 > len(lines):
        return []
    first = lines[0]
    ways_to_start = [
        [_label(line.text)[0] is Role.TEAM for line in lines],
        [line.text.endswith(":") for line in lines],
        [(line.marker, line.indent) == (first.marker, first.indent) for line in lines],
        [True] + [after.number > before.number + 1 for before, after in pairwise(lines)],
        [not is_pair(line.text) for line in lines],
    ]
    for way, starts in enumerate(ways_to_start):
        blocks: list[list[_Line]] = []
        for line, start in zip(lines, starts, strict=True):
            if start or not blocks:
                blocks.append([])
            blocks[-1].append(line)
        whole = sum(len(block) == 3 or (len(block) == 2 and is_pair(block[1].text)) for block in blocks)
        if any(is_pair(block[1].text) and len(block) > 2 for block in blocks if len(block) > 1):
            continue
        enough = len(blocks) > 1 or way < 2
        if starts[0] and enough and whole * 3 > len(blocks) * 2 - 1 and max(map(len, blocks)) <= 4:
            return blocks
    return []


def _label(text: str) -> tuple[Role | None, str]:
    """ "Player 1: Ann" is a player called Ann."""
    label, colon, rest = text.partition(":")
    heading = read_heading(label)
    if colon and rest and heading.sure and heading.role in NAME_ROLES:
        return heading.role, rest.strip()
    return None, text.removesuffix(":")


def _block_row(block: list[_Line]) -> Row:
    team, *players = (_label(line.text)[1] for line in block)
    contact = ", ".join(line.contact for line in block if line.contact)
    return _row(replace(block[0], contact=contact), team, " & ".join(players))


def _parts(text: str) -> list[str]:
    brackets = _BRACKETS.fullmatch(text)
    if brackets and (len(split_players(brackets[2])) > 1 or is_pair(brackets[1])):
        inside_players = len(_BREAK.split(brackets[1])) > 1 and len(split_players(brackets[2])) < 2
        if not inside_players:
            return [brackets[1].rstrip(" :-–—"), brackets[2]]
    return [part for part in _BREAK.split(text) if part] or [text]


def _team_and_players(
    line: _Line, players_first: bool, names_only: bool, warnings: list[str]
) -> tuple[str, str]:
    text = _label(line.text)[1]
    parts = _parts(text)
    if names_only and not names_players(text):
        if len(parts) > 1 or len(split_players(text)) > 1:
            warnings.append(f"Row {line.number}: “{text}” was read as one team's name, like the other rows.")
        return text, ""
    if len(parts) == 1:
        return _from_commas(line.number, text, warnings)
    if players_first:
        return _rest(text, parts, parts[1:]), parts[0]
    if len(parts) == 2 or len(split_players(parts[-1])) > 1:
        return _rest(text, parts, parts[:-1]), _label(parts[-1])[1]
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
    if len(people) == 2 or not comma:
        return "", text
    if len(people) > 3:
        raise Refusal(
            "ambiguous",
            f"Row {number}: there is no telling where the team's name ends. "
            "Write it as “Team - Player & Player”.",
        )
    warnings.append(f"Row {number}: “{people[0]}” was read as the team's name, and the rest as its players.")
    return people[0], " & ".join(people[1:])


def _row(line: _Line, team: str, players: str) -> Row:
    return Row(line.number, [team, players, line.contact, line.paid])
