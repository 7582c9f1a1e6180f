"""A list typed by hand, a team to a line or to a few lines, into rows of team, players and note."""

import re
from dataclasses import replace
from itertools import pairwise

from tournament.domain.rosters import non_team_lines
from tournament.domain.rosters.headings import read_heading
from tournament.domain.rosters.lines import (
    Line,
    labelled,
    names_players,
    parts_of,
    read_line,
    team_and_players,
    unquoted,
    without_counting,
)
from tournament.domain.rosters.names import is_pair, names_several
from tournament.domain.rosters.values import Role, Row, Worksheet

ROLES = [Role.TEAM, Role.PLAYER, Role.CONTACT, Role.PAID, Role.SEED]


def read_list(numbered: list[tuple[int, str]]) -> Worksheet:
    typed = without_counting([read_line(number, text) for number, text in numbered])
    lines, warnings = _without_asides([line for line in typed if line.text])
    if not lines:
        return Worksheet([], typed=True)
    above = [read_heading(line.text) for line in typed if line.number < lines[0].number]
    heading = next((heading.role for heading in above if heading.sure and not heading.bare), None)
    if blocks := _blocks(lines):
        warnings.append(f"Row {lines[0].number}: each group of lines was read as one team. Check the names.")
        return Worksheet([_block_row(block) for block in blocks], typed=True, warnings=warnings)
    lines = _with_tight_dashes(lines, warnings)
    split = [parts_of(line.text) for line in lines]
    players_first = sum(is_pair(parts[0]) - is_pair(parts[-1]) for parts in split) > 0
    names_only = sum(len(parts) == 1 and not names_several(parts[0]) for parts in split) * 2 > len(lines)
    if names_only and heading is Role.PLAYER:
        return Worksheet([_row(line, "", line.text) for line in lines], typed=True, warnings=warnings)
    if names_only and heading is not Role.TEAM:
        warnings.append("Each line was read as a team's name. To name its players, write “Team - Ann & Ben”.")
    rows = [
        _row(line, *team_and_players(line, warnings, players_first=players_first, names_only=names_only))
        for line in lines
    ]
    return Worksheet(rows, typed=True, warnings=warnings)


def _without_asides(lines: list[Line]) -> tuple[list[Line], list[str]]:
    body = [index for index, line in enumerate(lines) if line.marker or names_players(line.text)]
    marked = [index for index, line in enumerate(lines) if line.marker]
    if len(marked) * 2 > len(lines):
        body = marked
    with_players = sum(names_players(lines[index].text) for index in body) * 2 > len(body)
    # In "Aces / - Ann / - Ben", plain lines come between the marked ones, and the first is no title.
    unbroken = bool(body) and body[-1] - body[0] < len(body) and (with_players or body is marked)
    kept: list[Line] = []
    warnings = []
    for index, line in enumerate(lines):
        plain = not line.marker and not names_players(line.text)
        apart = _gap_after(lines, index)
        above = not kept and unbroken and index < body[0]
        # The "Thanks, Pat" at the end of an email.
        below = unbroken and with_players and index > body[-1] and _gap_after(lines, body[-1])
        # "Aces:" may be a team with its players below, but not if the next line is a whole team.
        heads_teams = above or apart or any(_is_whole_team(after) for after in lines[index + 1 : index + 2])
        titled = non_team_lines.is_title(line.text) and (heads_teams or not line.text.endswith(":"))
        if not kept and not line.marker and read_heading(line.text).sure:
            continue
        if (
            (not kept and plain and titled and len(lines) > 1)
            or (above and (apart or (plain and body is marked)))
            or (below and len(body) > 1 and not names_several(line.text))
            or (not line.marker and non_team_lines.is_aside(line.text))
        ):
            warnings.append(non_team_lines.left_out(line.number, line.text))
        else:
            kept.append(line)
    return kept, warnings


def _is_whole_team(line: Line) -> bool:
    return names_players(labelled(line.text)[1])


def _gap_after(lines: list[Line], index: int) -> bool:
    return index + 1 < len(lines) and lines[index + 1].number > lines[index].number + 1


def _with_tight_dashes(lines: list[Line], warnings: list[str]) -> list[Line]:
    """One "Mary-Jo & Ben" is two players, but a whole list like it is "Team-Ann & Ben"."""
    tight = [
        len(parts_of(line.text)) == 1
        and bool(re.search(r"\w-\w", line.text))
        and is_pair(line.text.partition("-")[2])
        for line in lines
    ]
    if sum(tight) < 2 or sum(tight) * 3 < len(lines) * 2:
        return lines
    warnings.append(
        f"Row {lines[0].number}: the first hyphen of each line was read as the end of the team's name."
    )
    return [
        replace(line, text=line.text.replace("-", " - ", 1)) if split else line
        for line, split in zip(lines, tight, strict=True)
    ]


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """The lines in groups, where each team's players are on the lines below its name."""
    if len(lines) < 2 or any(map(_is_whole_team, lines)):
        return []
    first = lines[0]
    ways_to_start = [
        [labelled(line.text)[0] is Role.TEAM for line in lines],
        [line.text.endswith(":") for line in lines],
        [(line.marker, line.indent) == (first.marker, first.indent) for line in lines],
        [True] + [after.number > before.number + 1 for before, after in pairwise(lines)],
        [not is_pair(line.text) for line in lines],
    ]
    for way, starts in enumerate(ways_to_start):
        blocks: list[list[Line]] = []
        for line, start in zip(lines, starts, strict=True):
            if start or not blocks:
                blocks.append([])
            blocks[-1].append(line)
        whole = sum(len(block) == 3 or (len(block) == 2 and names_several(block[1].text)) for block in blocks)
        if any(is_pair(block[1].text) and len(block) > 2 for block in blocks if len(block) > 1):
            continue
        enough = len(blocks) > 1 or way < 2
        if starts[0] and enough and whole * 3 > len(blocks) * 2 - 1 and max(map(len, blocks)) <= 4:
            return blocks
    return []


def _block_row(block: list[Line]) -> Row:
    team, *players = (labelled(line.text)[1] for line in block)
    contact = ", ".join(line.contact for line in block if line.contact)
    return _row(replace(block[0], contact=contact), team, " & ".join(players))


def _row(line: Line, team: str, players: str) -> Row:
    return Row(line.number, [unquoted(team), players, line.contact, line.paid, line.seed])
