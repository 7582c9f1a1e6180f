"""Rows into teams, once it is known what each column holds."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, zip_longest

from scoring import Refusal
from tournament.domain.rosters import names
from tournament.domain.rosters.contents import (
    cells_of,
    comes_in_twos,
    could_be_names,
    holds_typed_lines,
    mostly,
)
from tournament.domain.rosters.headings import find_headings, read_heading
from tournament.domain.rosters.lines import read_line, team_and_players
from tournament.domain.rosters.values import (
    MAX_CONTACT,
    NAME_ROLES,
    Layout,
    Listed,
    Role,
    Row,
    Worksheet,
    column_letter,
)

_SEED = re.compile(r"(?:#|no\.? ?|seed )?(\d{1,6})(?:st|nd|rd|th|[.,]0*)?", re.IGNORECASE)
_GONE = re.compile(
    r"cancell?ed|refunded|withdrawn|withdrew|dropped( out)?|not attending|wait ?list(ed)?", re.I
)
_DAMAGED = re.compile(r"^#(NAME\?|REF!|VALUE!|ERROR!|DIV/0!)$|\ufffd|Ã[¡-¿]|â€")


def list_teams(sheet: Worksheet, layout: Layout) -> tuple[list[Listed], list[str]]:
    """Every team as the sheet has it, repeats and all, and warnings."""
    _check_roles(layout)
    rows = [row for row in sheet.rows if row.number not in layout.left_out]
    _check_commas(sheet, layout, rows)
    people = _people_columns(layout)
    team_cells = [cell for column in layout.columns(Role.TEAM) for cell in cells_of(rows, column)]
    row_each = not sheet.typed and len(people) == 1 and _has_a_row_each(rows, people[0][0], team_cells)
    commas = len(people) == 1 and not row_each
    whole_lines = not people and holds_typed_lines(rows, layout.roles.index(Role.TEAM))
    strays = _stray_columns(layout, rows)
    listed: list[Listed] = []
    warnings: list[str] = []
    for row in rows:
        team = _from_row(row, layout, people, commas)
        if whole_lines:
            name, players = team_and_players(read_line(row.number, team.name), warnings)
            team = replace(team, name=name, players=tuple(names.split_players(players)))
        if team.name or team.players:
            listed.append(team)
            warnings += _oddities(row, layout, strays)
        elif not all(names.is_number(cell) or names.is_yes_or_no(cell) for cell in row.filled):
            warnings.append(f"Row {row.number} names no team or player, and was left out.")
    return (_gathered(listed, warnings) if row_each else listed), warnings


def _check_roles(layout: Layout) -> None:
    if layout.doubt:
        raise Refusal("ambiguous", layout.doubt)
    if not set(layout.roles) & set(NAME_ROLES):
        raise Refusal("ambiguous", "No column holds the teams' or the players' names.")
    for role, what in ((Role.TEAM, "team's name"), (Role.SEED, "seed")):
        if len(columns := layout.columns(role)) > 1:
            letters = " and ".join(map(column_letter, columns))
            raise Refusal("ambiguous", f"Columns {letters} each give the {what}. Keep only one.")


def _check_commas(sheet: Worksheet, layout: Layout, rows: list[Row]) -> None:
    """A comma inside a name, with no quotation marks, pushes the rest of its row into the wrong columns."""
    if sheet.separator != "," or not rows:
        return
    lengths = Counter(len(row.cells) for row in rows)
    usual = max(lengths, key=lambda length: (lengths[length], length <= 3, length))
    if (index := find_headings(sheet.rows)) is not None:
        usual = len(sheet.rows[index].cells)
    past_names = max(column for column, role in enumerate(layout.roles) if role in NAME_ROLES) + 1
    padded = max(usual, lengths.most_common(1)[0][0])
    for row in rows:
        if any(row.cells[usual:]) or (len(row.cells) > padded and any(row.cells[past_names:])):
            raise Refusal(
                "ambiguous",
                f"Row {row.number} has {len(row.cells)} cells where {usual} are expected. If a name has "
                "a comma in it, put the name in quotation marks. Remove a third player or a note.",
            )


def _people_columns(layout: Layout) -> list[tuple[int, ...]]:
    """For each player in turn, the column of their name, or those of its first and last parts."""

    def order(column: int) -> tuple[int, int]:
        return (read_heading(layout.headings[column]).player if layout.headings else 0) or 1, column

    firsts, lasts = (sorted(layout.columns(role), key=order) for role in (Role.FIRST, Role.LAST))
    people = [tuple(column for column in pair if column is not None) for pair in zip_longest(firsts, lasts)]
    people += [(column,) for column in layout.columns(Role.PLAYER)]
    return sorted(people, key=lambda columns: order(columns[0]))


def _has_a_row_each(rows: list[Row], player_column: int, team_cells: list[str]) -> bool:
    players = cells_of(rows, player_column)
    if mostly(players, names.is_pair):
        return False
    merged = len(team_cells) * 3 <= len(rows) * 2 and bool(team_cells)
    return merged or comes_in_twos(team_cells) or not mostly(players, names.names_several)


def _from_row(row: Row, layout: Layout, people: list[tuple[int, ...]], commas: bool) -> Listed:
    contacts = [row.cell(column) for column in layout.columns(Role.CONTACT)]
    players: list[str] = []
    for columns in people:
        parts = [row.cell(column) for column in columns if not names.is_nobody(row.cell(column))]
        text, found = names.without_contacts(" ".join(parts))
        contacts += found
        players += names.split_players(text, commas=commas and len(columns) == 1)
    name = names.tidy("".join(row.cell(column) for column in layout.columns(Role.TEAM)))
    rest, found = names.without_contacts(name)
    # A team may be called 867-5309, but not by someone's email address.
    if rest or "@" in name:
        name, contacts = rest, contacts + found
    return Listed(
        "" if names.is_nobody(name) and name.casefold() not in ("solo", "unknown", "null") else name,
        tuple(players),
        row.number,
        _seed(row, layout),
        _joined(contacts),
        any(_says_paid(row.cell(column)) for column in layout.columns(Role.PAID)),
    )


def _seed(row: Row, layout: Layout) -> int | None:
    text = "".join(row.cell(column) for column in layout.columns(Role.SEED))
    if names.is_nobody(text) or names.key(text) in ("unseeded", "0"):
        return None
    if match := _SEED.fullmatch(text):
        return int(match[1])
    raise Refusal("ambiguous", f"Row {row.number}: the seed “{text[:40]}” is not a whole number.")


def _says_paid(text: str) -> bool:
    return names.key(text) in names.YES or (names.is_number(text) and bool(re.search("[1-9]", text)))


def _joined(contacts: list[str]) -> str:
    return names.tidy(", ".join(dict.fromkeys(filter(None, contacts))))[:MAX_CONTACT]


def _oddities(row: Row, layout: Layout, strays: list[int]) -> list[str]:
    warnings = []
    for column, role in enumerate(layout.roles):
        cell = row.cell(column)
        if role in NAME_ROLES and _DAMAGED.search(cell):
            warnings.append(
                f"Row {row.number}: “{cell}” was damaged when the file was saved. Check the name."
            )
        elif role in NAME_ROLES and column in row.converted:
            warnings.append(
                f"Row {row.number}: “{cell}” is stored as a number or date. Check that it is as typed."
            )
        elif role not in NAME_ROLES and _GONE.fullmatch(cell):
            warnings.append(f"Row {row.number} is marked “{cell}”, but is still on the list.")
        elif role is Role.TEAM and (rest := names.without_contacts(cell)[0]) and rest != cell:
            warnings.append(
                f"Row {row.number}: contact details were taken out of the name, leaving “{rest}”."
            )
        elif role is Role.CONTACT and column and layout.roles[column - 1] in NAME_ROLES and _is_wordy(cell):
            warnings.append(f"Row {row.number}: “{cell[:60]}” is no phone or email. Check the row's columns.")
        elif cell and column in strays:
            warnings.append(f"Row {row.number}: “{cell[:60]}” has no heading above it, and was left out.")
    return warnings


def _is_wordy(cell: str) -> bool:
    return not (re.search(r"[\d@]", cell) or names.is_nobody(cell) or names.is_yes_or_no(cell))


def _stray_columns(layout: Layout, rows: list[Row]) -> list[int]:
    """Unused columns with no heading, just after a name: where a third player gets typed."""
    return [
        column
        for column, (before, role) in enumerate(pairwise(layout.roles), 1)
        if before in NAME_ROLES
        and role is Role.OTHER
        and could_be_names(cells := cells_of(rows, column))
        and (not layout.headings[column] if layout.headings else len(cells) * 2 < len(rows))
    ]


def _gathered(listed: list[Listed], warnings: list[str]) -> list[Listed]:
    """Join the rows of each team's players."""
    named = sum(bool(player.name) for player in listed)
    followed = sum(bool(one.name) and not after.name for one, after in pairwise(listed))
    # A merged cell, or a name typed once above its players, leaves the rows below it blank.
    fills_down = followed * 2 > named
    teams: dict[str | int, Listed] = {}
    above = ""
    for player in listed:
        above = player.name or (above if fills_down else "")
        key = names.key(above) or player.row
        team = teams.setdefault(key, player)
        if team is player:
            continue
        if not player.name and followed < named:
            warnings.append(
                f"Row {player.row} has no team name, and was read as part of {team.name}, above it."
            )
        known = set(map(names.key, team.players))
        new = tuple(name for name in player.players if names.key(name) not in known)
        if len(new) < len(player.players):
            warnings.append(f"Row {player.row} repeats {player.players[0]} of {team.name}, and was left out.")
        if team.seed and player.seed and team.seed != player.seed:
            raise Refusal("ambiguous", f"Rows {team.row} and {player.row} give {team.name} different seeds.")
        teams[key] = replace(
            team,
            players=team.players + new,
            seed=team.seed or player.seed,
            contact=_joined([team.contact, player.contact]),
            paid=player.paid and (team.paid or not team.players),
        )
    return list(teams.values())
