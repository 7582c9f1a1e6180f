"""What a column holds, judged by its cells, for a sheet with no headings."""

import re
from collections import Counter
from collections.abc import Callable

from tournament.domain.rosters import names
from tournament.domain.rosters.lines import names_players, parts_of
from tournament.domain.rosters.values import Layout, Role, Row, column_letter

_SAMPLE = 101
_TEAM_LIKE = re.compile(
    r"\d|[!?,]|^(the|team|no|los|las) |\b(team|crew|club|squad|gang|of|n)\b|[^s']s$", re.I
)


def cells_of(rows: list[Row], column: int) -> list[str]:
    return [row.cell(column) for row in rows if row.cell(column)]


def mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    sample = cells[:: len(cells) // _SAMPLE + 1]
    return sum(bool(test(cell)) for cell in sample) * 2 > len(sample)


def could_be_names(cells: list[str]) -> bool:
    tests = (names.is_contact, names.is_date, names.is_yes_or_no, names.is_number)
    return bool(cells) and not mostly(cells, lambda cell: any(test(cell) for test in tests))


def comes_in_twos(cells: list[str]) -> bool:
    """As a team's name does, where each player has a row."""
    counts = Counter(map(names.key, cells))
    return sum(count for count in counts.values() if count in (2, 3)) * 2 > len(cells)


def name_columns(rows: list[Row], columns: list[int]) -> list[int]:
    """Those that could hold names: not numbers, dates, contacts, odd notes or one word over and over."""
    found = []
    for column in columns:
        cells = cells_of(rows, column)
        constant = len(cells) > 2 and len(set(cells)) * 3 <= len(cells)
        bullets = all(len(cell) == 1 and not cell.isalnum() for cell in cells)
        if could_be_names(cells) and len(cells) * 2 >= len(rows) and not constant and not bullets:
            found.append(column)
    return found


def holds_typed_lines(rows: list[Row], column: int) -> bool:
    """Each cell is a whole "Aces - Ann & Ben"."""
    return mostly(
        cells_of(rows, column), lambda cell: names_players(cell) and names.is_pair(parts_of(cell)[-1])
    )


def guess_layout(rows: list[Row], width: int) -> Layout:
    # A row entered twice must not pass for a team with a row for each player.
    rows = list({tuple(row.cells): row for row in reversed(rows)}.values())[::-1]
    roles = [
        Role.CONTACT if mostly(cells_of(rows, c), names.is_contact) else Role.OTHER for c in range(width)
    ]
    columns = name_columns(rows, list(range(width)))
    columns = [column for column in columns if holds_typed_lines(rows, column)][:1] or columns
    guessed = _name_roles([cells_of(rows, column) for column in columns], len(rows))
    if guessed is None:
        doubt = (
            f"Row {rows[0].number}: there are no headings, and no telling which columns hold the names. "
            "Add a first row such as “Team, Player 1, Player 2”."
        )
        return Layout(roles, doubt=doubt)
    for column, role in zip(columns, guessed, strict=True):
        roles[column] = role
    said = {Role.TEAM: "the team", Role.PLAYER: "players", Role.FIRST: "first names", Role.LAST: "last names"}
    reading = ", ".join(f"{column_letter(column)} as {said[roles[column]]}" for column in columns)
    return Layout(roles, warnings=[f"There are no headings, so the columns were read like this: {reading}."])


def _name_roles(columns: list[list[str]], height: int) -> list[Role] | None:
    count = len(columns)
    one_word = [mostly(cells, lambda cell: " " not in cell) for cells in columns]
    pairs = [mostly(cells, names.names_several) for cells in columns]
    twos = [comes_in_twos(cells) or (height > 3 and len(cells) * 2 == height) for cells in columns]
    if count == 1:
        return [Role.PLAYER if pairs[0] and not mostly(columns[0], names_players) else Role.TEAM]
    if count == 2 and any(pairs):
        return [Role.TEAM, Role.PLAYER] if pairs[1] else [Role.PLAYER, Role.TEAM]
    if count in (2, 3) and any(twos):
        # Partners often share a last name, so a column of single words is the last choice for the team.
        team = min((index for index in range(count) if twos[index]), key=one_word.__getitem__)
        if count == 2 or all(word for index, word in enumerate(one_word) if index != team):
            return _with_team(team, [Role.PLAYER] if count == 2 else [Role.FIRST, Role.LAST])
    if count == 2:
        return [Role.TEAM, Role.PLAYER] if _stands_out(columns[0], columns[1:]) else [Role.PLAYER] * 2
    if count == 3 and _stands_out(columns[2], columns[:2]):
        return _with_team(2, [Role.PLAYER] * 2)
    if count == 3 and not any(pairs[1:]):
        return _with_team(0, [Role.PLAYER] * 2)
    split_names = [Role.FIRST, Role.LAST] * 2
    if count == 4 and all(one_word):
        return split_names
    if count == 5 and (all(one_word[1:]) or all(one_word[:4])):
        return _with_team(0 if all(one_word[1:]) else 4, split_names)
    return None


def _stands_out(cells: list[str], others: list[list[str]]) -> bool:
    """Whether these read far more like teams' names than the others. One Jones proves nothing."""

    def share(column: list[str]) -> float:
        return sum(bool(_TEAM_LIKE.search(cell)) for cell in column) / len(column)

    return len(cells) > 2 and share(cells) >= max(map(share, others)) + 0.5


def _with_team(position: int, others: list[Role]) -> list[Role]:
    return [*others[:position], Role.TEAM, *others[position:]]
