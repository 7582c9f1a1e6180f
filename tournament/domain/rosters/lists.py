"""Parses a typed list, with a line or a few for each team, into rows of team, players and notes."""

import re
from itertools import pairwise

from tournament.domain.rosters import asides
from tournament.domain.rosters.headings import read_heading
from tournament.domain.rosters.lines import MARKER, Line, names_players, parts_of, read_line, team_and_players
from tournament.domain.rosters.names import is_pair, names_several
from tournament.domain.rosters.values import Role, RosterRow, Worksheet

ROLES = [Role.TEAM, Role.PLAYER, Role.CONTACT, Role.PAID, Role.SEED]
_BARE_NUMBER = re.compile(r"^\s*#?([1-9]\d{0,3}|0\d)(?:\s*[-–—:,.]\s*|\s+)")


def read_list(raw: dict[int, str]) -> Worksheet:
    # A bare number is a marker only in a list that counts up, since "4 Aces" and "007" are names.
    counts = [int(found[1]) for text in raw.values() if (found := re.match(r"\W*([0-9]{1,4})\b", text))]
    if max(1, len(raw) - 1) <= 2 * sum(after == before + 1 for before, after in pairwise(counts)):
        raw = {n: text if MARKER.match(text) else _BARE_NUMBER.sub("1. ", text) for n, text in raw.items()}
    lines = [line for number, text in raw.items() if (line := read_line(number, text)).text]
    left_out = {line for line in lines if not line.marker and asides.is_aside(line.text)} | _around(lines)
    heading = None
    while lines and not lines[0].marker and not lines[0].is_labeled_team:
        if (top := read_heading(lines[0].text)).sure:
            heading = heading or (None if top.bare else top.role)
            left_out.discard(lines[0])
        elif lines[0] in left_out or (len(lines) > 1 and _is_title(lines[0], lines[1])):
            left_out.add(lines[0])
        else:
            break
        del lines[0]
    warnings = [asides.left_out(line.number, line.text) for line in sorted(left_out)]
    lines = [line for line in lines if line not in left_out]
    rows = _in_blocks(lines, warnings) or _a_line_each(lines, heading, warnings) if lines else []
    single = heading is not Role.TEAM and sum(not row.cell(1) for row in rows) * 2 > len(rows)
    return Worksheet(rows, typed=True, warnings=warnings, single_names=single)


def _around(lines: list[Line]) -> set[Line]:
    """A greeting or a "Thanks, Pat": what stands apart from one run of marked lines or whole teams."""
    marked = [n for n, line in enumerate(lines) if line.marker]
    whole = [n for n, line in enumerate(lines) if names_players(line.text)]
    run = marked if len(marked) * 2 > len(lines) else whole
    if not run or run[-1] - run[0] >= len(run):
        return set()
    paragraphs = {lines[n].number - n for n in run}
    # One team is too little to end a list by.
    judged = lines if len(run) > 1 else lines[: run[0]]
    apart = {line for n, line in enumerate(judged) if line.number - n not in paragraphs}
    above = lines[: run[0]] if run is marked else []
    return {line for line in (*apart, *above) if not is_pair(line.text)}


def _is_title(line: Line, after: Line) -> bool:
    # "Aces:" may be a team with its players below, but not if the next line is a whole team.
    opens = line.text.endswith(":") and after.number == line.number + 1 and not names_players(after.text)
    return asides.is_title(line.text) and not opens and not names_players(line.text)


def _a_line_each(lines: list[Line], heading: Role | None, warnings: list[str]) -> list[RosterRow]:
    unsplit = [line for line in lines if len(parts_of(line.text)) == 1]
    # One "Mary-Jo & Ben" is two players, but a whole list like it is "Team-Ann & Ben".
    tight = {one for one in unsplit if is_pair(one.text.partition("-")[2])}
    if len(tight) >= max(2, len(lines) * 2 / 3):
        warnings.append(f"Row {min(tight).number}: each line's first hyphen was taken to end a team's name.")
        lines = [one._replace(text=one.text.replace("-", " - ", int(one in tight))) for one in lines]
    names_only = sum(not names_several(line.text) for line in unsplit) * 2 > len(lines)
    if names_only and heading is Role.PLAYER:
        return [line.as_row("", line.text) for line in lines]
    lead = sum(is_pair(parts[0]) - is_pair(parts[-1]) for parts in (parts_of(one.text) for one in lines))
    rows = []
    for line in lines:
        if not names_only or names_players(line.text):
            rows.append(line.as_row(*team_and_players(line, warnings, players_first=lead > 0)))
            continue
        rows.append(line.as_row(name := line.text, ""))
        if len(parts_of(name)) > 1 or names_several(name):
            warnings.append(f"Row {line.number}: “{name}” was read as one team's name, like the other rows.")
    return rows


def _in_blocks(lines: list[Line], warnings: list[str]) -> list[RosterRow]:
    """The teams, if each one's players are on the lines below its name."""
    ways_to_start = [
        [line.is_labeled_team or line.text.endswith(":") for line in lines],
        [(line.marker, line.indent) == (lines[0].marker, lines[0].indent) for line in lines],
        [True] + [after.number > before.number + 1 for before, after in pairwise(lines)],
        [not is_pair(line.text) for line in lines],
    ]
    for way, starts in enumerate([] if any(names_players(line.text) for line in lines) else ways_to_start):
        cuts = [index for index, start in enumerate([*starts, True]) if start]
        blocks = [lines[start:end] for start, end in pairwise(cuts)]
        whole = sum(len(block) == 3 or (len(block) == 2 and names_several(block[1].text)) for block in blocks)
        too_big = any(len(block) > 4 or (len(block) > 2 and is_pair(block[1].text)) for block in blocks)
        if starts[0] and (len(blocks) > 1 or not way) and whole * 3 >= len(blocks) * 2 and not too_big:
            warnings.append(f"Row {lines[0].number}: each group of lines was read as a team. Check them.")
            return [top.as_row(top.text, " & ".join(one.text for one in rest), rest) for top, *rest in blocks]
    return []
