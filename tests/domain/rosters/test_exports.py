"""Files from sign-up services. Their headings follow the services' own, and the names are made up."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.harness.roster_variants import read, teams
from tournament.domain.rosters.files import read_file
from tournament.domain.rosters.layout import find_layout
from tournament.domain.rosters.reading import roster_of
from tournament.domain.rosters.values import Role

CASES = Path(__file__).parents[2] / "cases"
EXPORTS = json.loads((CASES / "exports" / "expected.json").read_bytes())
SERVICES = json.loads((CASES / "services" / "expected.json").read_bytes())
ANSWERS = {"wix-guests.csv": {13: Role.PLAYER}}


def as_json(roster):
    return [{"name": team.name, "players": list(team.players)} for team in roster.teams]


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_its_teams(name):
    assert as_json(read((CASES / "exports" / name).read_bytes())) == EXPORTS[name]


@pytest.mark.parametrize("name", SERVICES)
def test_a_services_file_gives_its_teams_or_asks_about_the_column_that_it_needs(name):
    (sheet,) = read_file((CASES / "services" / name).read_bytes())
    layout, answers = find_layout(sheet), ANSWERS.get(name, {})
    assert set(answers) <= set(layout.unclear)
    roster = roster_of(sheet, replace(layout, roles=[answers.get(*role) for role in enumerate(layout.roles)]))
    assert SERVICES[name] == {
        "teams": as_json(roster),
        "solos": [solo.players[0] for solo in roster.solos],
        "paid": [team.paid for team in roster.teams],
    }


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [
        ("Fundraiser name", "Spades Night", "Spades Night"),
        ("Player ref", "TK1001", "TK1002"),
        ("Member", "https://example.com/a", "https://example.com/b"),
        ("Account holder name", "Ann Lee", "Cy Roe"),
        ("Would you like a partner?", "Sure", "Got one"),
    ],
)
def test_a_column_whose_values_are_no_players_is_left_out(heading, first, second):
    roster = read(f"Team,{heading},Your name\nAces,{first},Ann Lee\nKings,{second},Cy Roe")
    assert [team.players for team in roster.teams] == [("Ann Lee",), ("Cy Roe",)]


def test_a_buyer_who_does_not_play_is_no_player():
    rows = [
        f"Pat,{team},{player},{team}" for team, player in zip("AABB", ["Ann", "Ben", "Cy", "Di"], strict=True)
    ]
    text = "\n".join(["First name,Last name,Attendee,Team", *rows])
    assert teams(text) == [("A", "Ann", "Ben"), ("B", "Cy", "Di")]


def test_a_heading_that_may_not_be_a_players_is_asked_about():
    (sheet,) = read_file(b"Team,Your name,Spouse name\nAces,Ann,Ben\nKings,Cy,Di")
    layout = find_layout(sheet)
    assert (layout.unclear, layout.warnings) == ([2], ["Column C (“Spouse name”) was read as players."])


@pytest.mark.parametrize(
    "answer",
    [
        "Please pair me up",
        "need one",
        "Anyone",
        "Not sure yet",
        "I don’t have one",
        "Solo",
        "No partner",
        "Random",
    ],
)
def test_a_remark_is_no_partner(answer):
    roster = read(f"Your name,Partner\nAnn Lee,Ben Poe\nCy Roe,Di Doe\nEva Fox,{answer}")
    assert (len(roster.teams), [solo.players for solo in roster.solos]) == (2, [("Eva Fox",)])


@pytest.mark.parametrize(
    "name", ["My Tran", "Will You", "Ben Solo", "Al Pair", "mary jo smith", "Noone Smith"]
)
def test_a_name_is_no_remark(name):
    assert teams(f"Team,Your name,Partner\nAces,Ann (needs a ride),{name}") == [("Aces", "Ann", name)]


PAID = [
    "Yes - Venmo",
    "Paid cash",
    "PAID $20",
    "pd",
    "✓",
    "$20.00",
    "check no. 114",
    "Zelle",
    "paid at the door",
]
UNPAID = [
    "No",
    "Not yet",
    "Will pay cash",
    "Yes, will pay at door",
    "cash at door",
    "owes $10",
    "0.00",
    "Refunded",
    "",
]


@pytest.mark.parametrize("mark", PAID + UNPAID)
def test_paid_marks_as_people_write_them(mark):
    roster = read(f"Team;Paid?\nAces;{mark}")
    assert (roster.teams[0].paid, roster.warnings[1:]) == (mark in PAID, [])


def test_paid_marks_that_disagree_or_say_nothing_are_not_taken_for_paid():
    assert not read("Team,Payment status,Payment method\nAces,Pending,Venmo").teams[0].paid
    assert read("Team,Paid\nAces,ask Pat").warnings == [
        "Row 2: “ask Pat” does not say whether they have paid."
    ]
    assert read("Aces - Ann & Ben (paid cash)\nKings - Cy & Di").teams[0].paid


def test_one_of_two_players_may_have_paid():
    roster = read("Team,Player,Paid\nAces,Ann,no\nAces,Ben,yes\nKings,Cy,x\nKings,Di,x")
    assert [(team.paid, team.paid_player) for team in roster.teams] == [(False, 2), (True, 0)]


def test_a_last_name_stays_with_its_own_player():
    assert teams("Last name,Guest 2 First,Guest 2 Last\nLee,Ben,Poe") == [("Lee & Ben Poe", "Lee", "Ben Poe")]


def test_a_line_break_in_a_name_does_not_push_out_the_partner():
    assert teams('Team,Your name,Partner\nAces,"Ann\nLee",Ben') == [("Aces", "Ann Lee", "Ben")]


def test_names_beside_an_empty_partner_column_are_solo_players():
    assert len(read("Name,Partner\nAnn Lee,\nBen Poe,").solos) == 2
