"""Rosters typed by hand."""

import pytest

from tests.harness.roster_variants import TEAMS, read, teams, written

MARKERS = [
    "",
    "{n}. ",
    "{n}) ",
    "({n}) ",
    "{n}.",
    "#{n} ",
    "{n} ",
    "{n} - ",
    "{n}: ",
    "{n}.\t",
    "- ",
    "* ",
    "•\t",
    "- [ ] ",
    "Team {n}: ",
]
LINES = [
    "{t} - {a} & {b}",
    "{t} – {a} and {b}",
    "{t}—{a}/{b}",
    "{t}: {a}, {b}",
    "{t} = {a} + {b}",
    "{t} ({a} & {b})",
    "{t} ({a}, {b})",
    "{t} - {a} - {b}",
    "{a} & {b} - {t}",
    "{a} and {b} ({t})",
    "**{t}** - {a} & {b}",
    '"{t}" - {a} & {b}',
    "{t} - {a} & {b} (paid)",
    "{t} - {a} & {b} - 555-010{n}",
    "{t}  -  {a}  &  {b},",
    "Team: {t} - Players: {a} & {b}",
]
BLOCKS = [
    "{t}\n{a}\n{b}\n",
    "{t}\n{a} & {b}\n",
    "{t}\n{a} & {b}",
    "{t}:\n{a}\n{b}",
    "{t}\n- {a}\n- {b}",
    "{t}\n    {a}\n    {b}",
    "{n}. {t}\n   a. {a}\n   b. {b}",
    "Team: {t}\nPlayer 1: {a}\nPlayer 2: {b}",
    "Team name: {t}\nPlayers: {a}, {b}\n",
]


@pytest.mark.parametrize("each", [marker + LINES[0] for marker in MARKERS] + LINES[1:])
def test_a_team_to_a_line(each):
    assert teams(written(each)) == TEAMS
    assert read(written(each)).warnings == []


@pytest.mark.parametrize("top", ["", "Spades Night teams\n"])
@pytest.mark.parametrize("each", BLOCKS)
def test_a_team_to_a_few_lines(each, top):
    assert teams(written(each, top)) == TEAMS


def test_a_label_with_no_name_after_it_is_no_player():
    whole = written("Team: {t}\nPlayer 1: {a}\nPlayer 2: {b}")
    *same, (name, first, second) = teams(whole)
    assert teams(whole.replace(second, "")) == [*same, (name, first)]


@pytest.mark.parametrize(
    "top", ["Teams:", "Spades Night\n=====\n", "Who's in for Friday\n", "# Sign-ups", "Team - Players"]
)
@pytest.mark.parametrize("marker", ["", "{n}. "])
def test_a_title_is_no_team(top, marker):
    assert teams(written(marker + LINES[0], top, "\nTotal: 4 teams")) == TEAMS


@pytest.mark.parametrize("each", ["{t}", "{t}\n", "{n}. {t}", '"{t}"', "• {t}"])
@pytest.mark.parametrize("top", ["", "Team name"])
def test_names_alone(top, each):
    assert teams(written(each, top)) == [team[:1] for team in TEAMS]


def test_names_alone_keep_their_numbers_and_signs():
    names = [
        "Dream Team",
        "4 Aces",
        "Salt & Pepper",
        "Spades - East",
        "3.14 Pies",
        "2 Legit",
        "Team 1",
        "A. Team",
    ]
    assert teams("\n".join(names)) == [(name,) for name in names]


def test_a_name_may_hold_the_signs_that_part_a_line():
    text = "Salt & Pepper - Ann & Ben\nSpades - East - Cy & Di\nAces: High (Ed & Flo)\n"
    text += "Kings - Gus (captain) & Hal (new)"
    assert [team[0] for team in teams(text)] == ["Salt & Pepper", "Spades - East", "Aces: High", "Kings"]


def test_each_line_may_be_in_its_own_style():
    text = "Aces - Ann & Ben\nKings: Cy, Di\nEd and Flo\nQueens, Gus, Hal\n"
    text += "Jacks\nIvy & Jo - Tens\nNines (Kim/Lee)"
    assert teams(text) == [
        ("Aces", "Ann", "Ben"),
        ("Kings", "Cy", "Di"),
        ("Ed & Flo", "Ed", "Flo"),
        ("Queens", "Gus", "Hal"),
        ("Jacks",),
        ("Tens", "Ivy", "Jo"),
        ("Nines", "Kim", "Lee"),
    ]


@pytest.mark.parametrize(
    "text", ["Ann & Ben\nCy & Di", "1. Ann/Ben\n2. Cy/Di", "Ann, Ben\nCy, Di", "- Ann, Ben\n- Cy, Di"]
)
def test_pairs_with_no_team_name(text):
    assert teams(text) == [("Ann & Ben", "Ann", "Ben"), ("Cy & Di", "Cy", "Di")]


@pytest.mark.parametrize("marker", ["", "{}. ", "- "])
def test_a_numbered_list_with_commas(marker):
    text = f"{marker.format(1)}Aces, Ann, Ben\n{marker.format(2)}Kings, Cy, Di"
    assert teams(text) == [("Aces", "Ann", "Ben"), ("Kings", "Cy", "Di")]


def test_teams_called_by_number_keep_their_names():
    assert teams("Team 1: Ann & Ben\nTeam 2: Cy & Di") == [("Team 1", "Ann", "Ben"), ("Team 2", "Cy", "Di")]


def test_one_line_is_a_list():
    assert teams("007 - Lee & Kim") == [("007", "Lee", "Kim")]
    assert teams("Dream Team") == [("Dream Team",)]


def test_a_first_team_with_no_players_is_not_taken_for_a_title():
    assert teams("Jacks\nAces - Ann & Ben\nKings - Cy & Di")[0] == ("Jacks",)
    assert teams("Aces - Ann & Ben\n\nJacks\n\nKings")[1:] == [("Jacks",), ("Kings",)]


def test_a_note_after_the_players_is_left_out_aloud():
    roster = read("Aces - Ann & Ben - coming late\nKings - Cy & Di")
    assert (roster.teams[0].name, roster.teams[0].players) == ("Aces", ("Ann", "Ben"))
    assert "Left out: coming late" in roster.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "Aces-Ann & Ben\nKings-Cy & Di",
        "Aces -Ann & Ben\nKings -Cy & Di",
        "Aces / Ann / Ben\nKings / Cy / Di",
        "Aces, Ann, Ben\nKings - Cy & Di",
        "Aces, Ann, Ben\nKings, Cy & Di",
        "1️⃣ Aces - Ann & Ben\n2️⃣ Kings - Cy & Di",
        "Kings - Cy & Di (seed 2)\nAces - Ann & Ben (seed 1)",
        "So far:\n\n1. Aces - Ann & Ben\n2. Kings - Cy & Di\n3.\n4.\n\nThanks,\nPat\nSent from my phone",
    ],
)
def test_lists_from_messages_and_emails(text):
    assert teams(text) == [("Aces", "Ann", "Ben"), ("Kings", "Cy", "Di")]


def test_one_hyphenated_player_is_no_team():
    assert teams("Mary-Jo & Ben\nCy & Di")[0] == ("Mary-Jo & Ben", "Mary-Jo", "Ben")


def test_a_list_of_people_is_not_taken_for_teams_in_silence():
    assert [solo.players for solo in read("Players\nAnn Lee\nBen Poe").solos] == [("Ann Lee",), ("Ben Poe",)]
    assert "Each line was read as a team's name" in read("Ann Lee\nBen Poe").warnings[0]


def test_a_title_over_a_list_of_mixed_styles_is_not_a_team():
    text = "Teams for Friday:\n1. Aces - Ann & Ben\nKings, Cy, Di\nQueens: Ed and Flo\nJacks\n"
    found = read(text).teams
    assert [(team.name, list(team.players)) for team in found] == [
        ("Aces", ["Ann", "Ben"]),
        ("Kings", ["Cy", "Di"]),
        ("Queens", ["Ed", "Flo"]),
        ("Jacks", []),
    ]


def test_the_notes_of_a_group_text_are_not_names():
    lines = ["Tasha & Marcus ✅ paid", "Mike & Lou ✔️", "Jo and Kim - maybe", "Al & Bo not paid", "Cy & Di pd"]
    roster = read("\n".join([*lines, "Ed & Flo - Getting Paid", "Pat (needs partner)", "Sam - solo"]))
    assert [(team.name, team.paid) for team in roster.teams] == [
        ("Tasha & Marcus", True),
        ("Mike & Lou", False),
        ("Jo & Kim", False),
        ("Al & Bo", False),
        ("Cy & Di", True),
        ("Getting Paid", False),
    ]
    assert [solo.players for solo in roster.solos] == [("Pat",), ("Sam",)]
    assert "Row 3 is marked “maybe”, but is still on the list." in roster.warnings
