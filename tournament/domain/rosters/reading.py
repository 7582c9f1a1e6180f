"""Reads a file into a roster, from start to end."""

import re
from dataclasses import replace

from scoring import Refusal
from tournament.domain.rosters.checks import checked
from tournament.domain.rosters.files import read_file, spellings
from tournament.domain.rosters.headings import find_headings
from tournament.domain.rosters.layout import find_layout
from tournament.domain.rosters.teams import TeamReader
from tournament.domain.rosters.values import Layout, Roster, Worksheet
from tournament.domain.text_files import about_guess


def read_roster(data: bytes, sheet_name: str | None = None, encoding: str | None = None) -> Roster:
    """Read a roster with no preview: each question that it would ask becomes a warning."""
    sheet = choose_sheet(read_file(data, encoding), sheet_name)
    roster, guess = roster_of(sheet, layout := find_layout(sheet)), sheet.guessed_encoding
    options = ", ".join(f"{name} for “{word}”" for name, word in spellings(data, guess).items())
    doubts = [about_guess(guess, f"use --encoding: {options}")] if options else []
    return replace(roster, warnings=[*doubts, *layout.unclear.values(), *roster.warnings])


def roster_of(sheet: Worksheet, layout: Layout) -> Roster:
    reader = TeamReader(sheet, layout)
    roster = checked(reader.read())
    return replace(roster, warnings=sheet.warnings + layout.warnings + reader.warnings + roster.warnings)


def choose_sheet(sheets: list[Worksheet], name: str | None = None) -> Worksheet:
    """The sheet of that name, or else the only one that looks like a roster."""
    listing = ", ".join(f"“{sheet.name}”" for sheet in sheets)
    if name is not None:
        for sheet in sheets:
            if sheet.name.casefold() == name.casefold():
                return sheet
        others = f" Its sheets are {listing}." if sheets[0].name else ""
        raise Refusal("no_such_sheet", f"The file has no sheet called “{name}”.{others}")
    if len(sheets) == 1:
        return sheets[0]
    likely = [sheet for sheet in sheets if find_headings(sheet.rows) is not None] or sheets
    if len(likely) > 1:
        likely = [sheet for sheet in likely if re.search(r"team|roster", sheet.name, re.IGNORECASE)]
    if len(likely) != 1:
        raise Refusal("which_sheet", f"The teams could be on any of these sheets: {listing}. Choose one.")
    warning = f"Only the sheet “{likely[0].name}” was read. The workbook has {listing}."
    return replace(likely[0], warnings=[warning, *likely[0].warnings])
