"""Rosters with columns."""

import pytest

from tests.harness.roster_variants import TEAMS, read, teams, written

ABC = "{t};{a};{b}"
HEADED = [
    ("Team;Player 1;Player 2", ABC),
    ("team_name;player1;player2", ABC),
    ("TeamName;PlayerOne;PlayerTwo", ABC),
    ("Team;P1;P2", ABC),
    ("Team;Player A;Player B", ABC),
    ("Team;Player;Player", ABC),
    ("Team;First player;Second player", ABC),
    ("Team;1st Player;2nd Player", ABC),
    ("Team;Name 1;Name 2", ABC),
    ("Team;Name;Name", ABC),
    ("Team;Name;Partner", ABC),
    ("Team;Partner 1;Partner 2", ABC),
    ("Name;Player 1;Player 2", ABC),
    ("Name;Captain;Partner", ABC),
    ("Team Name *;Team Captain;Teammate", ABC),
    ("Name of team;Team member #1;Team member #2", ABC),
    ("Team name (keep it clean!);Player 1 (first and last name);Player 2 (First & Last Name)", ABC),
    ("Team name;Your first and last name;Your partner's first and last name", ABC),
    ("What do you want to call your team?;What's your name?;Who are you playing with?", ABC),
    ("What should we call your team?;Who are you?;Who is your partner?", ABC),
    ("Team;Contact name;Partner", ABC),
    ("Team;Your name and phone;Partner's name and email", "{t};{a} 555-010{n};{b} b{n}@example.com"),
    ("Team;Your name;Buyer last name;Partner", "{t};{a};Pat{al};{b}"),
    ("Team;Contact name;Players", "{t};{a};{a} & {b}"),
    ("Team name;Who is on your team?", "{t};{a} and {b}"),
    ("Team name;Names of both people in your team", "{t};{a}, {b}"),
    ("Team;Paid", "{n}. {t} - {a} & {b};yes"),
    ("Equipo;Jugador 1;Jugador 2", ABC),
    ("Player 2;Team;Player 1", "{b};{t};{a}"),
    ("Partner's name;Your name;Team", "{b};{a};{t}"),
    ("Team #;Team name;Player 1;Player 2", "{n};" + ABC),
    ("Team;Name;Player 1;Player 2", "{n};" + ABC),
    ("Team name;Player 1;Player 2;Team motto", ABC + ";We bid {n}"),
    ("Team;Player 1;Player 2;Team fee paid?;Player 1 shirt size", ABC + ";yes;Large"),
    ("Team;Player 1;Player 1 email;Player 2;Player 2 phone", "{t};{a};a{n}@example.com;{b};555-010{n}"),
    ("Team;Your name;Do you have a partner?;Partner's name", "{t};{a};Yes;{b}"),
    ("Team;Your name;Partner;Who told you about us?;Emergency contact name", ABC + ";Pat {al};Sam {bl}"),
    ("Your name;Team;Player 1;Player 2", "Pat {al};" + ABC),
    ("Team;Captain;Player 1;Player 2", "{t};{b};{a};{b}"),
    ("Team;Player 1;Player 2;Player 3", ABC + ";"),
    ("Team;Player 1;Player 2;Church name", ABC + ";St {al}"),
    ("Team;Player 1 First;Player 1 Last;Player 2 First;Player 2 Last", "{t};{af};{al};{bf};{bl}"),
    ("Team;First name;Last name;Partner first name;Partner last name", "{t};{af};{al};{bf};{bl}"),
    ("Team;First;Last;First;Last", "{t};{af};{al};{bf};{bl}"),
    ("Team;Last 2;First 2;Last 1;First 1", "{t};{bl};{bf};{al};{af}"),
    ("Team;Name (First);Name (Last);Partner (First);Partner (Last)", "{t};{af};{al};{bf};{bl}"),
    ("Team;Name;Surname;Name;Surname", "{t};{af};{al};{bf};{bl}"),
    ("Team;First name;Last name;Partner", "{t};{af};{al};{b}"),
    ("Team;Player 1;;Player 2;\n;First;Last;First;Last", "{t};{af};{al};{bf};{bl}"),
    *(
        ("Team;Players", f"{{t}};{{a}}{joint}{{b}}")
        for joint in (" & ", "/", " and ", ", ", " + ", " w/ ", " - ")
    ),
    ("Team;Players", '{t};"{a}\n{b}"'),
    ("Name;Members", "{t};{a} & {b}"),
    ("Team;Names", "{t};{a} & {b}"),
    ("Team;Player", "{t};{a}\n{t};{b}"),
    ("Name;Team", "{a};{t}\n{b};{t}"),
    ("Team;Player", "{t};{a}\n;{b}"),
    ("Team;Player", "{t};\n;{a}\n;{b}"),
    ("Team;Full name;First name;Last name", "{t};{a};{af};{al}\n{t};{b};{bf};{bl}"),
    ("Buyer first name;Buyer last name;Attendee name;Team", "Pat;Lee;{a};{t}\nPat;Lee;{b};{t}"),
    ("Team;Name;Role", "{t};{a};Captain\n{t};{b};Partner"),
    ("Teams;3 March\n\nTeam;Player 1;Player 2", ABC),
    ("Team list;Player sign-up\nTeam;Player 1;Player 2", ABC),
    ("Team;Player 1;Player 2", ABC + "\nTeam;Player 1;Player 2"),
    ("Team\tPlayer 1\tPlayer 2", "{t}\t{a}\t{b}"),
    ("Team, Player 1, Player 2", '"{t}", {a}, {b}'),
    ("sep=;\nTeam;Player 1;Player 2", '="{t}";{a};{b}'),
    ("| Team | Player 1 | Player 2 |\n|---|---|---|", "| {t} | {a} | {b} |"),
    ("```\nTeam               Player 1        Player 2", "{t:19}{a:16}{b}"),
    ("Team;Player 1;Player 2", "\x1b[32m{t}\x1b[0m ;\xa0{a}\u200b;{b} (555-010{n})"),
]
UNHEADED = [
    ABC,
    '"{t}",{a},{b}',
    "{t}\t{a}\t{b}",
    "{n}\t{t}\t{a}\t{b}\tyes",
    "{a};{b};{t}",
    "{n}. {t} - {a} & {b}\tSt {al}",
    "10{n};{af};{al};Player;{t};Paid\n10{n};{bf};{bl};Player;{t};Paid",
    "{t};{a} & {b}",
    "{a} / {b};{t}",
    "{t};{af};{al};{bf};{bl}",
    "{t};{a}\n{t};{b}",
    "10{n};{af};{al};Player;{t}\n10{n};{bf};{bl};Player;{t}",
    '11/{n}/2026 18:00:11,t{n}@example.com,"{t}",{a},{b},555-010{n}',
    "{t:19}{a:16}{b}",
]


@pytest.mark.parametrize(("top", "each"), HEADED)
def test_headings_in_anyones_words_give_the_same_teams_and_no_warning(top, each):
    assert teams(written(each, top)) == TEAMS
    assert read(written(each, top)).warnings == []


@pytest.mark.parametrize("top", ["", "Spades Night\n"])
@pytest.mark.parametrize("each", UNHEADED)
def test_with_no_headings_the_guess_is_stated(each, top):
    assert teams(written(each, top)) == TEAMS
    assert "There are no headings" in read(written(each, top)).warnings[-1]


def test_an_unknown_heading_is_asked_about_and_names_no_team():
    text = written(ABC, "Church;Player 1;Player 2")
    assert teams(text) == [(f"{a} & {b}", a, b) for _, a, b in TEAMS]
    assert read(text).warnings[0].startswith("Column A (“Church”) was left out.")
    assert teams(written(ABC, "Team;Your name;Name the person you are playing with this time")) == TEAMS


@pytest.mark.parametrize(
    "first", ["Dream Team", "Team 1", "The A Team", "Players Club", "Team Name Pending", "Squad"]
)
def test_a_first_team_that_sounds_like_a_heading_is_kept(first):
    assert teams(f"{first},Gary Player,Ann Last\nAces,Cy,Di")[0] == (first, "Gary Player", "Ann Last")


def test_a_later_team_that_sounds_like_headings_takes_no_rows_with_it():
    assert len(teams("Aces,Ann,Ben\nKings,Cy,Di\nOur Team,Player One,Player Two\nJacks,Ed,Flo")) == 4


@pytest.mark.parametrize(
    "aside",
    ["Total;4;", "4 teams;;", "Exported 3/11/2026;;", "Pool B;;", "e.g. Aces;Jo;Al", "(text);(text);(text)"],
)
def test_totals_and_sections_are_left_out_by_row(aside):
    text = written(ABC, "Team;Player 1;Player 2", aside)
    assert teams(text) == TEAMS
    assert read(text).warnings[0].startswith("Row 6: ")


def test_players_with_no_team_name_play_under_their_own():
    assert teams("Player 1,Player 2\nAnn,Ben") == [("Ann & Ben", "Ann", "Ben")]
    assert teams("Ann Lee,Ben Jones\nCy Poe,Di Roe")[0] == ("Ann Lee & Ben Jones", "Ann Lee", "Ben Jones")
    assert teams("Team,Player 1,Player 2\nTBD,Ann,Ben\nTBD,Cy,Di")[1] == ("Cy & Di", "Cy", "Di")


def test_a_name_written_surname_first_is_one_player():
    expected = [("Aces", "Lee, Ann", "Poe, Ben")]
    assert teams("Team;Player 1;Player 2\nAces;Lee, Ann;Poe, Ben") == expected
    assert teams("Team;Players\nAces;Lee, Ann & Poe, Ben") == expected
    assert teams("Team;Player\nAces;Lee, Ann\nAces;Poe, Ben") == expected
    assert teams("Team;Players\nAces;Al Lee, Jr., Ben Poe") == [("Aces", "Al Lee, Jr.", "Ben Poe")]


def test_a_players_rows_need_not_be_together_and_solos_stay_solo():
    roster = read("Name,Team\nAnn,Aces\nCy,Kings\nEd,\nBen,aces\nDi,Kings\nFlo,\n")
    assert [(team.name, *team.players) for team in roster.teams] == [
        ("Aces", "Ann", "Ben"),
        ("Kings", "Cy", "Di"),
    ]
    assert [solo.players for solo in roster.solos] == [("Ed",), ("Flo",)]


def test_a_list_of_people_is_not_taken_for_teams_in_silence():
    assert len(read("First name,Last name\nAnn,Lee\nBen,Poe").solos) == 2
    roster = read("Name,Email\nAnn Lee,a@example.com\nBen Poe,b@example.com")
    assert (len(roster.solos), roster.warnings) == (2, ["Column A (“Name”) was read as players."])
    assert teams("Name,Email\nAces,a@example.com\nBook Club,b@example.com") == [("Aces",), ("Book Club",)]


def test_html_left_in_a_name_does_not_part_two_players():
    assert teams("Team,Players\nAces,<b>José</b> / Ben") == [("Aces", "<b>José</b>", "Ben")]
    assert teams("Team,Players\nAces,Ann&nbsp;Lee &amp; Ben") == [("Aces", "Ann Lee", "Ben")]


def test_seeds_give_the_order():
    roster = read("Team,Seed\nAces,\nKings,#2\nQueens,1st\nJacks,3.0")
    assert [(team.name, team.seed) for team in roster.teams] == [
        ("Queens", 1),
        ("Kings", 2),
        ("Jacks", 3),
        ("Aces", None),
    ]


def test_contacts_and_payments_are_kept_apart_from_names():
    first, second = read(
        "Team,Player 1,Player 2,Phone,Paid\nAces,Ann <ann@example.com>,Ben,555-0100,$20\n867-5309,Cy,Di,,no"
    ).teams
    assert (first.players, first.contact, first.cents) == (("Ann", "Ben"), "555-0100, ann@example.com", 2000)
    assert (second.name, second.contact, second.paid) == ("867-5309", "", False)


@pytest.mark.parametrize(
    "name",
    ["007", "1e5", "=1+1", "3.50", "TRUE", "NaN", 'The "Best"', "A & B", "1. FC", "Class of 1999-2003"],
)
def test_names_stay_as_typed(name):
    assert teams(f"Team;Player 1;Player 2\n{name};Ann;Ben") == [(name, "Ann", "Ben")]
