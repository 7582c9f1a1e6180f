"""Real files, their encodings, the limits, and damage."""

import io
import json
import re
import zipfile
from itertools import product
from pathlib import Path
from random import Random

import pytest

from scoring import Refusal
from tests.harness.roster_variants import TEAMS, read, teams, written
from tournament.domain.rosters import workbooks
from tournament.domain.rosters.reading import read_roster
from tournament.domain.rosters.values import MAX_BYTES, MAX_NAME

CASES = Path(__file__).parents[2] / "cases" / "rosters"
SAMPLES = sorted(path for path in CASES.glob("*.*") if path.name != "expected.json")
TEXT = written("{t};{a};{b}", "Team;Player 1;Player 2")


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_sample_gives_the_expected_teams(path):
    expected = json.loads((CASES / "expected.json").read_bytes())
    assert teams(path.read_bytes()) == [(team["name"], *team["players"]) for team in expected]


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        *product(["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"], ["\r\n", "\r", "\r\r\n"]),
        *product(["cp1252"], ["\r\n", "\n", "\r"]),
    ],
)
def test_any_usual_encoding_and_line_end(encoding, line_end):
    assert teams(TEXT.replace("\n", line_end).encode(encoding)) == TEAMS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *product(["D’Arcy’s", "José", "Renée", "Zoë", "Muñoz", "María", "López", "Ángel"], ["mac-roman"]),
        *(("José", "cp850"), ("Wałęsa", "cp1250")),
    ],
)
def test_a_doubtful_code_page_is_guessed_aloud_and_can_be_told(name, encoding):
    data = f"Team;Paid\n{name};yes".encode(encoding)
    guessed = read(data)
    (said,) = re.findall(r"read as .* text \((.+?)\)", guessed.warnings[0])
    assert guessed.teams[0].name == name.encode(encoding).decode(said)
    assert f"{encoding} for “{name}”" in guessed.warnings[0]
    told = read_roster(data, encoding=encoding)
    assert (told.teams[0].name, told.warnings) == (name, [])


@pytest.mark.parametrize(
    "form", ["Aces - {} & Ben", "Aces – {} & Ben\r\n", "Team,Player 1,Player 2\r\nAces,{},Ben\r\n"]
)
def test_a_short_windows_list_with_one_accent_is_read_right(form):
    for name in ("José", "Renée", "Zoë", "Muñoz", "Núñez", "Ibáñez", "Jesús", "Ángel", "Ja’Nae", "François"):
        assert read(form.format(name).encode("cp1252")) == read(form.format(name))


@pytest.mark.parametrize("text", ["BMW Crew - Zoë & Ben", "Aces - Ann & Ben", "Aces - Zoë & Ben\x1a"])
def test_utf_8_is_no_guess(text):
    roster = read(text)
    assert (roster.teams[0].players[0] in text, roster.warnings) == (True, [])


def test_text_that_was_saved_twice_is_pointed_out():
    assert "“CafÃ© Crew” was damaged" in read(TEXT.encode().decode("cp1252")).warnings[0]


def test_two_likely_sheets_need_a_choice_and_converted_cells_are_pointed_out():
    data = (CASES / "odd" / "two-years.xlsx").read_bytes()
    with pytest.raises(Refusal, match="any of these sheets: “2025”, “2026”"):
        read(data)
    roster = read(data, "2026")
    assert [team.players for team in roster.teams] == [("Cleo", "Dev"), ("Eva", "Finn")]
    assert [warning[:20] for warning in roster.warnings] == ["Row 2: “7” is stored", "Row 3: “2026-07-11” "]


def test_the_largest_roster_is_read_and_one_more_is_refused():
    rows = ["Team,Player"] + [f"Team {n},{who} {n}" for n in range(1025) for who in ("Ann", "Ben")]
    assert len(teams("\n".join(rows[:-2]))) == 1024
    with pytest.raises(Refusal, match="1,025 teams, and the limit is 1,024"):
        read("\n".join(rows))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"a" * (MAX_BYTES + 1), "larger than 5 MB"),
        (lambda: b"a,b\n" * 1_000_000, "over 4,096 rows"),
        (lambda: b"a,b" + b",,\n" * 1_000_000 + b"c,d", "over 4,096 rows"),
        (lambda: b"a" * MAX_BYTES, "Row 1 is far too long"),
        (lambda: "Team,Player\n" + "".join(f"Open,Ann {n}\n" for n in range(40)), "over 12 players"),
        (lambda: "Player," * 99 + "\n" + "Ann Lee," * 99, "over 12 players"),
        (lambda: (b"a," * 180 + b"\n") * 2000, "over 200,000 cells"),
        (lambda: b"a," * 300, "Row 1 has more than 200 columns"),
        (lambda: zipped({"xl/sharedStrings.xml": b" " * 40 * 2**20}), "unpacks to 40 MB"),
        ((CASES / "odd" / "far-corner.xlsx").read_bytes, "cells far beyond"),
        (lambda: zipped({"word/document.xml": ""}), "Word document"),
        (lambda: (CASES / "workbook.xlsx").read_bytes()[:2000], "damaged"),
        (lambda: (CASES / "old-excel.xls").read_bytes()[:2000], "damaged"),
        (lambda: b"%PDF-1.7", "a PDF"),
        (lambda: b"<html><table>", "a web page"),
        ((CASES / "expected.json").read_bytes, "JSON"),
        (lambda: Random(1).randbytes(3000), "not a list of teams"),
    ],
)
def test_other_files_and_those_past_the_limits_are_refused(make, cause):
    with pytest.raises(Refusal, match=cause):
        read(make())


def test_a_workbook_that_will_not_open_in_time_is_given_up(monkeypatch):
    monkeypatch.setattr(workbooks, "SECONDS", 0)
    with pytest.raises(Refusal, match="takes too long"):
        read((CASES / "workbook.xlsx").read_bytes())


PIECES = [
    *(bytes([byte]) for byte in b',;\t|"\n\r\x00\xff()&:-/ 19'),
    *(
        word.encode()
        for word in ("Team", "Player 1", "Seed", "First", "Last", " - ", "\n\n", "sep=", "1. ", "²", "٣")
    ),
]


def damaged(data, rng):
    if data.startswith(workbooks.ZIP) and rng.random() < 0.8:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        name = rng.choice(
            [name for name in parts if "sheet" in name or "content" in name or "Strings" in name]
        )
        return zipped(parts | {name: damaged(parts[name], rng)})
    binary = data.startswith((workbooks.ZIP, workbooks.OLD_OFFICE))
    data = bytearray(data)
    for _ in range(rng.randint(1, 12)):
        at = rng.randrange(len(data) + 1)
        if binary:
            data[at : at + 1] = rng.randbytes(1)
        else:
            data[at : at + rng.choice([0, 0, 1, 8, 60])] = rng.choice(PIECES)
    return bytes(data)


@pytest.mark.parametrize(("texts", "books"), [(100, 2), pytest.param(5000, 100, marks=pytest.mark.full)])
def test_a_damaged_file_gives_teams_or_a_refusal(texts, books):
    rng, outcomes = Random(4), set()
    for path in SAMPLES:
        for _ in range(texts if path.suffix in (".csv", ".txt") else books):
            try:
                found = teams(damaged(path.read_bytes(), rng))
            except Refusal as refusal:
                outcomes.add(refusal.code)
            else:
                outcomes.add("read")
                assert all(len(team) <= 3 for team in found)
                assert all(
                    0 < len(name) <= MAX_NAME and "\x00" not in name for team in found for name in team
                )
    assert {"read", "ambiguous"} <= outcomes
