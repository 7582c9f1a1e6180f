"""Which rows of a worksheet are its headings and its teams, and what its columns hold."""

from statistics import mode

from tournament.domain.rosters import asides, lists, names, roles
from tournament.domain.rosters.columns import Column, having
from tournament.domain.rosters.headings import find_headings, read_heading, strength
from tournament.domain.rosters.values import NAME_ROLES, Layout, Role, RosterRow, Worksheet

_SAID = {Role.TEAM: "the team", Role.PLAYER: "players", Role.FIRST: "first names", Role.LAST: "last names"}
_SINGLE_NAMES = "Each line was read as a team's name. For individuals, put “Players” on the first line."


def find_layout(sheet: Worksheet) -> Layout:
    if sheet.typed:
        gone = asides.not_coming(sheet.rows, {lists.ROLES.index(Role.PAID): ""})
        questions = {0: _SINGLE_NAMES} if sheet.single_names else {}
        return Layout(lists.ROLES, frozenset(gone), unclear=questions, not_coming=gone)
    headings, below, skipped = _headings(sheet.rows)
    skipped += [row for row in below if asides.is_aside(*row.filled)]
    rows = [row for row in below if not asides.is_aside(*row.filled) and not _repeats(row, headings)]
    warnings = [asides.left_out(row.number, " ".join(row.filled)) for row in skipped]
    # A row entered twice must not pass for a team with a row for each player.
    distinct = list({tuple(row.cells): row for row in rows}.values())
    width = max(len(row.cells) for row in sheet.rows)
    columns = [Column(index, headings.cell(index), distinct) for index in range(width)]
    if [one.player for row in sheet.rows[:3] if (one := read_heading(row.cell(0))).sure] == [0, 1, 2]:
        asked = []  # The headings run down the first column.
    elif headings.cells:
        asked = roles.by_headings(columns)
        for empty in (team for team in having(Role.TEAM, columns) if not team.filled):
            warnings.append(f"Column {empty} is empty, so no team has a name of its own.")
            empty.role = Role.OTHER
    else:
        asked = roles.by_cells(columns)
        reading = ", ".join(f"{one} as {_SAID[one.role]}" for one in columns if one.role in _SAID)
        warnings.append(f"There are no headings, so the columns were read like this: {reading}.")
    gone = asides.not_coming(rows, {one.index: one.title for one in columns if one.role not in NAME_ROLES})
    left_out = frozenset(row.number for row in sheet.rows) - {row.number for row in rows} | set(gone)
    questions = {column.index: _guess(column) for column in columns if column in asked}
    return Layout([column.role for column in columns], left_out, headings, warnings, questions, gone)


def _guess(column: Column) -> str:
    if column.role in _SAID:
        return f"Column {column} was read as {_SAID[column.role]}."
    if column.heading.role is Role.PRICE:
        return f"Column {column} does not say that the money was paid, and was left out."
    return f"Column {column} was left out. To use it, give it the heading “Partner” or “Team”."


def _headings(rows: list[RosterRow]) -> tuple[RosterRow, list[RosterRow], list[RosterRow]]:
    """The row of headings, which may be empty, the rows below it, and those above that might be teams."""
    if (index := find_headings(rows)) is None:
        usual = mode(len(row.filled) for row in rows[::-1])
        top = next(n for n, row in enumerate(rows) if len(row.filled) >= usual or not _is_title(*row.filled))
        return RosterRow(0, []), rows[top:], rows[:top]
    headings, *below = rows[index:]
    skipped = [row for row in rows[:index] if len(row.filled) >= max(3, len(headings.filled))]
    if below and not _repeats(below[0], headings) and _is_second_tier(below[0], headings):
        # "Player 1" in a merged cell above "First" and "Last".
        lower, above, titles = below.pop(0), "", []
        for column in range(max(len(headings.cells), len(lower.cells))):
            above = headings.cell(column) or above
            titles.append(f"{above} {lower.cell(column)}" if lower.cell(column) else headings.cell(column))
        headings = RosterRow(headings.number, titles)
    return headings, below, skipped


def _is_title(first: str, *others: str) -> bool:
    return not others or asides.is_title(first) or asides.is_aside(first, *others)


def _is_second_tier(row: RosterRow, headings: RosterRow) -> bool:
    sure = [column for column, cell in enumerate(row.cells) if cell and read_heading(cell).sure]
    under_a_merged_cell = not all(map(headings.cell, sure)) and not any(map(names.is_data, row.filled))
    return strength(row) >= 2 and (len(sure) == len(row.filled) or under_a_merged_cell)


def _repeats(row: RosterRow, headings: RosterRow) -> bool:
    return list(map(names.key, row.filled)) == list(map(names.key, headings.filled))
