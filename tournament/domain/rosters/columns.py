"""Which rows of a sheet are teams, and what each column holds."""

from collections import Counter
from dataclasses import replace

from tournament.domain.rosters import contents, lists, names, non_team_lines
from tournament.domain.rosters.contents import cells_of, mostly
from tournament.domain.rosters.headings import Heading, find_headings, is_numbering, read_heading, strength
from tournament.domain.rosters.values import NAME_ROLES, Layout, Role, Row, Worksheet, column_letter


def find_layout(sheet: Worksheet) -> Layout:
    if sheet.typed:
        return Layout(lists.ROLES)
    headings, below, warnings = _headings(sheet)
    rows = []
    for row in below:
        if non_team_lines.is_aside_row(row):
            warnings.append(non_team_lines.left_out(row.number, " ".join(row.filled)))
        elif not _repeats(row, headings):
            rows.append(row)
    if not rows:
        layout = Layout([Role.OTHER] * sheet.width, doubt="The list has headings, but no teams under them.")
    elif headings:
        layout = _from_headings(headings, rows)
    else:
        layout = contents.guess_layout(rows, sheet.width)
    return replace(
        layout,
        headings=headings,
        left_out=frozenset(row.number for row in sheet.rows) - {row.number for row in rows},
        warnings=warnings + layout.warnings,
        doubt=_runs_across(sheet) or layout.doubt,
    )


def _headings(sheet: Worksheet) -> tuple[list[str], list[Row], list[str]]:
    """The headings, if any, the rows below them, and a warning for each doubtful row above."""
    rows, index = sheet.rows, find_headings(sheet.rows)
    if index is None:
        usual = Counter(len(row.filled) for row in rows[::-1]).most_common(1)[0][0]
        top = next(
            i for i, row in enumerate(rows) if len(row.filled) >= usual or not _is_title(row, rows[i + 1])
        )
        return (
            [],
            rows[top:],
            [non_team_lines.left_out(row.number, " ".join(row.filled)) for row in rows[:top]],
        )
    headings = [names.tidy(rows[index].cell(column)) for column in range(sheet.width)]
    full = max(3, len(rows[index].filled))
    warnings = [
        non_team_lines.left_out(row.number, " ".join(row.filled))
        for row in rows[:index]
        if len(row.filled) >= full
    ]
    below = rows[index + 1 :]
    if below and not _repeats(below[0], headings) and _is_second_tier(below[0]):
        headings, below = _stacked(headings, below[0]), below[1:]
    return headings, below, warnings


def _is_title(row: Row, following: Row) -> bool:
    alone = len(row.filled) == 1 and following.number > row.number + 1
    return alone or non_team_lines.is_title(row.filled[0]) or non_team_lines.is_aside_row(row)


def _is_second_tier(row: Row) -> bool:
    return strength(row) >= 2 and all(read_heading(cell).sure for cell in row.filled)


def _stacked(upper: list[str], lower: Row) -> list[str]:
    """ "Player 1" in a merged cell above "First" and "Last"."""
    stacked, above = [], ""
    for column, heading in enumerate(upper):
        above = heading or above
        stacked.append(f"{above} {lower.cell(column)}" if lower.cell(column) else heading)
    return stacked


def _repeats(row: Row, headings: list[str]) -> bool:
    return list(map(names.key, row.filled)) == [names.key(heading) for heading in headings if heading]


def _runs_across(sheet: Worksheet) -> str:
    first = Row(0, [row.filled[0] for row in sheet.rows[:6]])
    kinds = {read_heading(cell) for cell in first.cells if read_heading(cell).sure}
    if (
        sum(kind.role in NAME_ROLES for kind in kinds) > 1
        and strength(sheet.rows[0]) < 2
        and len(kinds) * 2 > len(first.cells)
    ):
        return (
            "The headings run down the first column. Put them across the top, with each team on its own row."
        )
    return ""


def _from_headings(texts: list[str], rows: list[Row]) -> Layout:
    headings = [read_heading(text) for text in texts]
    cells = [cells_of(rows, column) for column in range(len(texts))]
    roles = [_checked(heading, column) for heading, column in zip(headings, cells, strict=True)]
    _choose_team(roles, headings, texts, cells)
    _choose_players(roles, headings, cells)
    _place_bare_name(roles, headings, cells)
    warnings = _fill_gaps(roles, headings, texts, rows)
    for column in (column for column, role in enumerate(roles) if role is Role.TEAM):
        where = f"Column {column_letter(column)} (“{texts[column]}”)"
        if not cells[column]:
            warnings.append(f"{where} is empty, so no team has a name of its own.")
        elif headings[column].bare and not {Role.PLAYER, Role.FIRST} & set(roles):
            warnings.append(f"{where} was read as the team. If these are people, head it “Player”.")
    doubt = ""
    if roles.count(Role.TEAM) > 1:
        which = " and ".join(
            f"{column_letter(c)} (“{texts[c]}”)" for c, role in enumerate(roles) if role is Role.TEAM
        )
        doubt = f"Columns {which} could each be the team's name. Keep one, with each team on its own row."
    return Layout(roles, warnings=warnings, doubt=doubt)


def _checked(heading: Heading, cells: list[str]) -> Role:
    """The heading's role, unless the cells say otherwise, as under "Do you have a partner?"."""
    if heading.role in (None, Role.PLAYER) and mostly(cells, names.is_contact):
        return Role.CONTACT
    if heading.role is None:
        return Role.OTHER
    if heading.role is Role.TEAM and heading.sure:
        return Role.TEAM
    if heading.role in NAME_ROLES and (cells or not heading.sure) and not contents.could_be_names(cells):
        return Role.OTHER
    if heading.role is Role.SEED and not heading.sure and not mostly(cells, names.is_number):
        return Role.OTHER
    return heading.role


def _choose_team(
    roles: list[Role], headings: list[Heading], texts: list[str], cells: list[list[str]]
) -> None:
    """Of "Team #", "Team name" and "Team motto", keep the best."""
    merit = {
        column: (
            bool(cells[column]),
            not mostly(cells[column], names.is_number),
            headings[column].sure,
            not is_numbering(texts[column]),
            "name" in texts[column].casefold(),
        )
        for column, role in enumerate(roles)
        if role is Role.TEAM
    }
    for column in merit:
        if merit[column] < max(merit.values()):
            roles[column] = Role.OTHER


def _choose_players(roles: list[Role], headings: list[Heading], cells: list[list[str]]) -> None:
    """Drop name columns that are not players, such as whoever filled in the form."""
    for column, role in enumerate(roles[1:], 1):
        # "Name, Surname"
        if (
            role is Role.LAST
            and roles[column - 1] is Role.PLAYER
            and roles.count(Role.LAST) > roles.count(Role.FIRST)
        ):
            roles[column - 1] = Role.FIRST
    people = [column for column, role in enumerate(roles) if role in (Role.PLAYER, Role.FIRST)]
    sure = [column for column in people if headings[column].sure and not headings[column].bare]
    both_known = len(sure) >= 2 or any(mostly(cells[column], names.is_pair) for column in sure)
    numbered = {headings[column].player for column in people} >= {1, 2}
    firsts, lasts = (
        [cells[c] for c, role in enumerate(roles) if role is part] for part in (Role.FIRST, Role.LAST)
    )
    joined = [[f"{a} {b}" for a, b in zip(*pair, strict=False)] for pair in zip(firsts, lasts, strict=False)]
    for column, role in enumerate(roles):
        heading = headings[column]
        if role in (Role.PLAYER, Role.FIRST, Role.LAST) and not heading.bare:
            spare = (both_known and not heading.sure) or (
                numbered and not heading.player and role is Role.PLAYER
            )
            if spare or cells[column] in joined:
                roles[column] = Role.OTHER
        elif role is Role.PLAYER and cells[column] in joined:
            roles[column] = Role.OTHER


def _place_bare_name(roles: list[Role], headings: list[Heading], cells: list[list[str]]) -> None:
    """ "Name" is the team's when other columns give both players, or when it stands alone."""
    bare = [column for column, role in enumerate(roles) if role is Role.PLAYER and headings[column].bare]
    if len(bare) != 1 or mostly(cells[bare[0]], names.is_pair):
        return
    others = [c for c, role in enumerate(roles) if role in (Role.PLAYER, Role.FIRST) and c != bare[0]]
    both = len(others) > 1 or any(mostly(cells[c], names.names_several) for c in others)
    if Role.TEAM not in roles:
        if both or not others:
            roles[bare[0]] = Role.TEAM
    elif both:
        team = roles.index(Role.TEAM)
        numbered = mostly(cells[team], names.is_number)
        roles[team], roles[bare[0]] = (Role.OTHER, Role.TEAM) if numbered else (Role.TEAM, Role.OTHER)


def _fill_gaps(roles: list[Role], headings: list[Heading], texts: list[str], rows: list[Row]) -> list[str]:
    """Where the headings give no team or too few players, look to the columns whose headings are unknown."""
    unknown = [c for c, heading in enumerate(headings) if heading.role is None and roles[c] is Role.OTHER]
    spare = contents.name_columns(rows, unknown)
    people = [column for column, role in enumerate(roles) if role in (Role.PLAYER, Role.FIRST)]
    teams = cells_of(rows, roles.index(Role.TEAM)) if Role.TEAM in roles else []
    complete = len(people) > 1 or (
        bool(people) and (contents.comes_in_twos(teams) or mostly(cells_of(rows, people[0]), names.is_pair))
    )
    wanted = ([] if Role.TEAM in roles else [Role.TEAM]) + (
        [] if complete else [Role.PLAYER] * (2 - len(people))
    )
    warnings = []
    for column in spare if wanted else []:
        where = f"Column {column_letter(column)}" + (f" (“{texts[column]}”)" if texts[column] else "")
        if len(spare) <= len(wanted) and (len(set(wanted)) == 1 or len(spare) == len(wanted)):
            roles[column] = wanted[spare.index(column)]
            warnings.append(
                f"{where} was read as {'the team' if roles[column] is Role.TEAM else 'a player'}."
            )
        else:
            warnings.append(f"{where} may hold names, but its heading does not say whose. It was left out.")
    return warnings
