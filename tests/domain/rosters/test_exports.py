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
ANSWERS = {
    "wix-guests.csv": {13: Role.PLAYER},
    "calendly.csv": {15: Role.PLAYER, 17: Role.TEAM},
    "tally.csv": {3: Role.PLAYER, 6: Role.PLAYER},
}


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
        "paid": [team.paid or team.cents > 0 for team in roster.teams],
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


def test_a_buyer_beside_a_team_is_asked_about_and_left_out():
    roster = read("Team,Buyer name\nAces,Ann Lee\nKings,Cy Roe")
    assert [team.players for team in roster.teams] == [(), ()]
    assert roster.warnings[0].startswith("Column B (“Buyer name”) was left out.")


def test_a_buyer_who_does_not_play_is_no_player():
    rows = [
        f"Pat,{team},{player},{team}" for team, player in zip("AABB", ["Ann", "Ben", "Cy", "Di"], strict=True)
    ]
    text = "\n".join(["First name,Last name,Attendee,Team", *rows])
    assert teams(text) == [("A", "Ann", "Ben"), ("B", "Cy", "Di")]


@pytest.mark.parametrize(
    "heading",
    ["Spouse name", "Partner's church", "Guest of", "Who invited you?", "Registrant"],
)
def test_a_column_with_no_evidence_is_asked_about_and_left_out(heading):
    text = f"Your name,{heading}\nAnn Lee,Ben Poe\nCy Roe,Di Doe"
    assert list(find_layout(*read_file(text.encode())).unclear) == [1]
    assert (read(text).teams, len(read(text).solos)) == ([], 2)
    assert read(text).warnings[0].startswith(f"Column B (“{heading}”) was left out.")


@pytest.mark.parametrize("heading", ["Nickname", "Display name", "Partner's nick name", "Player 2 ID"])
def test_another_name_for_the_same_person_is_no_partner(heading):
    roster = read(f"{heading},First name,Last name\nBig Ace,Ann,Lee\nThe Fish,Cy,None")
    assert ([solo.players for solo in roster.solos], roster.warnings) == ([("Ann Lee",), ("Cy None",)], [])


@pytest.mark.parametrize(
    ("heading", "cell", "coming"),
    [
        *(
            ("Will you be attending?", "No", False),
            ("Refunded?", "Yes", False),
            ("status", "not_going", False),
        ),
        *(("Are you playing with a partner?", "No", True), ("Attending the dinner?", "No", True)),
        *(("Photo release", "Declined", True), ("Email status", "Failed", True), ("Refunded?", "No", True)),
    ],
)
def test_only_a_row_that_says_that_it_is_not_coming_is_left_out(heading, cell, coming):
    assert len(teams(f"Team,Players,{heading}\nAces,Ann & Ben,\nKings,Cy & Di,{cell}")) == 1 + coming


def test_the_partner_of_a_dropout_does_not_join_the_team_above():
    roster = read("Team,Player,Status\nAces,Ann,\n,Ben,\nKings,Cy,Canceled\n,Di,\nJacks,Ed,\n,Flo,")
    assert ([team.name for team in roster.teams], roster.solos[0].players) == (["Aces", "Jacks"], ("Di",))
    assert teams("Aces - Ann & Ben\nKings - Cy & Di (can't come)") == [("Aces", "Ann", "Ben")]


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
        *("NA", "n.a.", "No", "None", "Solo player", "will find one", "I'll find one there", "Just myself"),
    ],
)
def test_a_remark_is_no_partner(answer):
    roster = read(f"Your name,Partner\nAnn Lee,Ben Poe\nCy Roe,Di Doe\nEva Fox,{answer}")
    assert (len(roster.teams), [solo.players for solo in roster.solos]) == (2, [("Eva Fox",)])


@pytest.mark.parametrize(
    "name", ["My Tran", "Will You", "Ben Solo", "Al Pair", "mary jo smith", "Noone Smith", "Na Li", "Will"]
)
def test_a_name_is_no_remark(name):
    assert teams(f"Team,Your name,Partner\nAces,Ann (needs a ride),{name}") == [("Aces", "Ann", name)]


IN_FULL = [
    "Yes - Venmo",
    "Paid cash",
    "pd",
    "✓",
    "1",
    "check no. 114",
    "Zelle",
    "paid at the door",
    "paid 3/1",
]
UNPAID = [
    "No",
    "Not yet",
    "Will pay $20",
    "Yes, will pay at door",
    "$20 at door",
    "owes $10",
    "0.00",
    "$0",
    "",
]
STATED = {"PAID $20": 2000, "$20.50": 2050, "20": 2000, "20,50": 2050, "$1,000": 100_000, "Venmo 15": 1500}
STATED |= {"$10 deposit": 1000, "paid $10, owes $30": 1000, "Yes - $20": 2000, "$20 on 3/1": 2000}


@pytest.mark.parametrize("mark", [*IN_FULL, *UNPAID, *STATED])
def test_paid_marks_as_people_write_them(mark):
    roster = read(f"Team;Paid?\nAces;{mark}")
    (team,) = roster.teams
    assert (team.paid, team.cents, roster.warnings) == (mark in IN_FULL, STATED.get(mark, 0), [])


def test_a_deposit_counts_only_with_its_amount():
    roster = read("Team;Deposit paid?\nAces;Yes\nKings;$10\nJacks;No")
    assert [(team.paid, team.cents) for team in roster.teams] == [(False, 0), (False, 1000), (False, 0)]
    assert roster.warnings == ["Row 2: “Deposit: Yes” does not say what was paid."]


def test_a_form_asks_did_you_pay_and_a_partner_is_the_same_as_last_year():
    roster = read("Name;Partner;Did you pay the $40?\nAnn Lee;Bob Ray;Yes\nCy Fox;same as last year;No")
    entries = [(each.players, each.paid) for each in (*roster.teams, *roster.solos)]
    assert entries == [(("Ann Lee", "Bob Ray"), True), (("Cy Fox",), False)]


@pytest.mark.parametrize(
    "heading",
    ["Payment due", "Not paid", "Preferred payment method", "Amount", "Shirt paid", "Paid last year"],
)
@pytest.mark.parametrize("cell", ["$40", "x", "Venmo"])
def test_a_column_that_is_not_about_money_received_gives_none(heading, cell):
    (team,) = read(f"Team;{heading}\nAces;{cell}").teams
    assert (team.paid, team.cents) == (False, 0)


@pytest.mark.parametrize("mark", ["ask Pat", "paid half", "deposit paid", "-$20", "€20"])
def test_a_mark_with_no_clear_amount_gives_no_money_and_a_warning(mark):
    roster = read(f"Team;Paid\nAces;{mark}")
    assert (roster.teams[0].paid, roster.teams[0].cents) == (False, 0)
    assert roster.warnings == [f"Row 2: “{mark}” does not say what was paid."]


def test_a_team_that_is_listed_twice_has_paid_once():
    assert read("Your name,Partner,Paid\nAnn,Ben,$40\nBen,Ann,$40").teams[0].cents == 4000
    assert read("Aces - Ann & Ben - $12.50\nKings - Cy & Di").teams[0].cents == 1250


def test_paid_marks_that_disagree_or_say_nothing_are_not_taken_for_paid():
    assert not read("Team,Payment status,Payment method\nAces,Pending,Venmo").teams[0].paid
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
