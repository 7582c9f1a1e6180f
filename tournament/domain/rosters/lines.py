"""One typed line: its bullet or number, its team, its players and any note."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scoring import Refusal
from tournament.domain.rosters.asides import GONE
from tournament.domain.rosters.headings import read_heading
from tournament.domain.rosters.names import is_pair, names_several, split_players, tidy, without_contacts
from tournament.domain.rosters.values import NAME_ROLES, Role, RosterRow

MARKER = re.compile(
    r"^(?:(?:[-*+>–—o]\s+|[•·◦▪‣●○■□☐☑✓✔➢→\uf0b7\uf0a7]\s*)(?:\[[ xX]?\]\s*)?|\[[ xX]?\]\s*"
    r"|\(?#?[1-9]\d{0,3}(?:\.\)|\)|\.(?!\d))\s*|\(?[a-zA-Z]\)\s+|[a-z]\.\s+|(?:\d\ufe0f?\u20e3)+\s*)"
)
_BREAK = re.compile(r"(\s+(?:-{1,2}|=|->|→)\s+|-\s+|\s+-(?=[^\W\d])|\s*[–—]\s*|:\s+|:(?=[^\W\d]))")
_BRACKETS = re.compile(r"(.*\S)\s*[(\[]([^()\[\]]+)[)\]]")
_SEED = re.compile(r"\s*[-–—,(]\s*seed:? #?(\d+)\)?", re.IGNORECASE)
_PAID = re.compile(
    rf"\s*[-–—,(]\s*((?:(?:not |un)?paid|pd|owes|\$\d+)(?:[ .][\w $.]{{1,15}})?|maybe|{GONE.pattern})\)?$",
    re.I,
)
_PAID_AFTER_A_PAIR = re.compile(r" ((?:not |un)?paid|pd)$", re.IGNORECASE)
"""With nothing to set it off, it could also end a team's name: "Getting Paid"."""
_CHECK_MARK = re.compile(r"(?<=\S) ?[✓✔✅☑]\ufe0f?")
_ALONE = re.compile(r"(.+?)\s*[-–—,(]\s*(?:(?:needs?|looking for|no)(?: an?)? partner|solo)\)?", re.I)


class Line(NamedTuple):
    number: int
    text: str
    marker: str
    """The kind of bullet or number that began it."""
    indent: int
    is_labeled_team: bool
    """It began with a label such as "Team name:". No label is part of `text`."""
    contact: str
    paid: str
    seed: str

    def as_row(self, team: str, players: str, below: Sequence["Line"] = ()) -> RosterRow:
        contact = ", ".join(line.contact for line in (self, *below))
        return RosterRow(self.number, [_unquoted(team.rstrip(":")), players, contact, self.paid, self.seed])


def read_line(number: int, raw: str) -> Line:
    text = tidy(re.sub(r"(?<=\w\w)\t+", " - ", _unquoted(raw.strip())))
    marker = re.sub(r"\w+", lambda part: str(part[0].isdigit()), "".join(MARKER.findall(text)).strip())
    text = re.sub(r"\*\*(.+?)\*\*", r"\1", MARKER.sub("", text)).rstrip(",; ")
    name, contacts = without_contacts(text)
    seeds, name = _SEED.findall(name), _SEED.sub("", name)
    # A check mark may mean "coming" as well as "paid", so it says nothing.
    name = tidy(_CHECK_MARK.sub(" ", name))
    mark = _PAID.search(name) or (is_pair(parts_of(name)[-1]) and _PAID_AFTER_A_PAIR.search(name))
    notes = ", ".join(contacts), mark[1] if mark else "", "".join(seeds[:1])
    text = (name[: mark.start()] if mark else name) or text
    label, colon, rest = text.partition(":")
    heading = read_heading(label)
    # "Players:" alone heads a list, but "Player 2:" alone is a seat that was left blank.
    role = heading.role if heading.sure and (rest or (colon and heading.player > 1)) else None
    text = rest.strip() if role in NAME_ROLES else text
    return Line(number, text, marker, len(raw) - len(raw.lstrip()), role is Role.TEAM, *notes)


def _unquoted(text: str) -> str:
    quoted = re.fullmatch(r'"((?:[^"]|"")+)"|“([^“”]+)”', text)
    return (quoted[1] or quoted[2]).replace('""', '"') if quoted else text


def parts_of(text: str) -> list[str]:
    """Split a line: parts at the even indexes, and the dashes or colons between them at the odd ones."""
    if brackets := _BRACKETS.fullmatch(text):
        outside, inside = brackets.groups()
        if names_several(inside) or (is_pair(outside) and not _BREAK.search(outside)):
            return [outside.rstrip(" :-–—"), " ", inside]
    return _BREAK.split(re.sub(r"^[–—:\s]+|[–—\s]+$", "", text) or text)


def names_players(text: str) -> bool:
    """Whether a line reads as "Team - Ann & Ben", or that the other way round."""
    parts = parts_of(MARKER.sub("", tidy(text)))
    return len(parts) > 1 and (names_several(parts[-1]) or is_pair(parts[0]))


def team_and_players(line: Line, warnings: list[str], *, players_first: bool = False) -> tuple[str, str]:
    if (alone := _ALONE.fullmatch(line.text)) and len(parts_of(alone[1])) == 1:
        return "", alone[1]
    parts = parts_of(re.sub(r"(?i)(?<=[-–—] )players: ", "", line.text.removesuffix(":")))
    if len(parts) == 1:
        return _from_commas(line.number, parts[0], warnings)
    if len(parts) > 3 and re.fullmatch(r"(?i)team #?\d+", parts[0]) and names_several(parts[-1]):
        parts = parts[2:]
    if not players_first and len(parts) == 3 and is_pair(parts[0]) and not names_several(parts[2]):
        warnings.append(f"Row {line.number}: “{parts[2]}” was read as the team, though it comes last.")
        players_first = True
    if players_first:
        return "".join(parts[2:]), parts[0]
    if len(parts) == 3 or names_several(parts[-1]):
        return "".join(parts[:-2]), parts[-1]
    return parts[0], " & ".join(parts[2::2])


def _from_commas(number: int, text: str, warnings: list[str]) -> tuple[str, str]:
    team, _, last = text.rpartition(",")
    if team.strip() and is_pair(last) and not is_pair(team):
        return team.strip(), last.strip()
    people = split_players(text)
    if len(people) < 3 or not re.search("[,;|/]", text):
        return (text, "") if len(people) < 2 else ("", text)
    if len(people) > 3:
        advice = "Write it as “Team - Player & Player”."
        raise Refusal("ambiguous", f"Row {number}: there is no telling where the team's name ends. {advice}")
    warnings.append(f"Row {number}: “{people[0]}” was read as the team's name, and the rest as its players.")
    return people[0], " & ".join(people[1:])
