"""What is pointed out by row, and what is refused."""

import pytest

from scoring import Refusal
from tests.harness.roster_variants import read, teams

TOP = "Team,Player 1,Player 2\nAces,Ann,Ben\n\n"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (TOP + "ACES ,Ben,Ann", "Row 4 is a duplicate of row 2 (Aces), and counts once."),
        (TOP + "Aces,Benny,Ann", "Row 4 is a duplicate of row 2 (Aces), and counts once. Left out: Benny."),
        (TOP + "Kings,Cy,ann", "Row 4: ann is on two teams, here and in row 2 (Aces)."),
        (TOP + "Kings,Cy,", "Row 4: Kings has only one player."),
        (TOP + "Kings,Cy,TBD", "Row 4: Kings has only one player."),
        (TOP + "Kings,,", "Row 4: Kings has no players."),
        (TOP + "Kings,Cy,Cy", "Row 4: both players of Kings are called Cy."),
        (TOP + "Kings,Cy,Di & Ed", "Row 4: Kings has 3 players, and a team is two. Left out: Ed."),
        (TOP + ",Cy,", "Row 4: Cy has no team, and will wait for a partner."),
        (TOP + ",Cy,Di", "Row 4 has no team name, so the team is called Cy & Di."),
        (TOP + "#NAME?,Cy,Di", "Row 4: “#NAME?” was damaged when the file was saved. Check the name."),
        (
            "Team,Player\nAces,Ann\nAces,Ben\nAces,Cy",
            "Row 2: Aces has 3 players, and a team is two. Left out: Cy.",
        ),
        (
            "Aces - Ann & Ben\nKings - Cy, Di & Ed",
            "Row 2: Kings has 3 players, and a team is two. Left out: Ed.",
        ),
        (
            "Team;Player 1;Player 2\nAces;Ann;Ben;Cy",
            "Row 2: “Cy” is not in a column of names, and was left out.",
        ),
        ("Team,Status\nAces,Paid\nKings,Refunded", "Row 3 was left out: it says “Status: Refunded”."),
        ("Team,RSVP\nAces,Going\nKings,Maybe", "Row 3 is marked “Maybe”, but is still on the list."),
        (
            "Team,Player 1,Player 2,Phone\nAces,Ann,Ben,5550100\nKings,Cy,Di,555-0101\nBid, Set,Ed,Flo",
            "Row 4: “Flo” is not in a column of names, and was left out.",
        ),
        (
            TOP + "Kings 555-0100,Cy,Di",
            "Row 4: “Kings 555-0100” had its contact details taken out.",
        ),
        ("Team,Seed\nAces,1\nKings,1", "Row 3: seed 1 is also in row 2, which goes first."),
        ("Team,Email\nAces,\n,cy@example.com", "Row 3 names no team or player, and was left out."),
        ('Team,Players\nAces,"Ann\nBen"\nKings,Cy', "Row 3: Kings has only one player."),
        (
            "Team,Player 1,Player 2,Sub\nAces,Ann,Ben,Cy\nKings,Di,Ed,",
            "Row 2: Aces has 3 players, and a team is two. Left out: Cy.",
        ),
    ],
)
def test_oddities_are_pointed_out_by_row(text, warning):
    assert read(text).warnings == [warning]


def test_a_third_player_or_a_note_is_never_dropped_in_silence():
    assert "Row 2" in " ".join(read("Aces;Ann;Ben\nKings;Cy;Di;Ed\nJacks;Flo;Gus").warnings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TOP + "Aces,Cy,Di", "Row 4 has a duplicate name: Aces is also in row 2"),
        (TOP + "Bid, Set, Match,Cy,Di", "Row 4 has 5 cells where 3 are expected"),
        ("Aces,Ann,Ben\nBid, Set,Cy,Di\nKings,Ed,Flo", "Row 2 has 4 cells where 3 are expected"),
        (TOP + '"Kings,Cy,Di\nJacks,Ed,Flo\n', "Row 4: a quotation mark"),
        (TOP + '"Kings,Cy,Di\n"Jacks",Ed,Flo\n', "Row 4: a quotation mark"),
        (TOP + "K" * 61 + ",Cy,Di", "Row 4: .* is too long"),
        ("Team,Player 1,Player 2,Notes,Paid\nAces,Ann,Ben,,\nBid, Set,Cy,Di,,", "Row 3 has 6 cells"),
        ("Team,Seed\nAces,top", "Row 2: the seed “top” is not a whole number"),
        ("Team,Player,Seed\nAces,Ann,1\nAces,Ben,2", "Rows 2 and 3 give Aces different seeds"),
        ("Team,Players,Team,Players\nAces,A & B,Kings,C & D", r"Columns A \(“Team”\) and C"),
        ("Team,Aces,Kings\nPlayer 1,Ann,Cy\nPlayer 2,Ben,Di", "across the top"),
        ("Big Aces;Ann Lee;Ben Poe;St Mark\nKings;Cy Roe;Di Doe;St Luke", "no telling which columns"),
        ("Aces - Ann & Ben\nKings - Cy & Di\nBid, Set, Ed, Flo", "Row 3: there is no telling where"),
        ("Team,Player 1,Player 2\n", "no teams in the list"),
        (" \n,,,\n", "empty"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_both_partners_filling_in_the_form_make_one_team():
    assert teams("Team,Your name,Partner\n,Ann,Ben\n,Ben,Ann\nKings,Cy,\nKings,Di,Cy") == [
        ("Ann & Ben", "Ann", "Ben"),
        ("Kings", "Di", "Cy"),
    ]


def test_one_pair_under_two_names_is_one_team_with_the_name_that_was_chosen():
    assert teams(TOP + "The Aces,Ben,Ann") == [("Aces", "Ann", "Ben")]
    assert teams("Team,Your name,Partner\n,Ann,Ben\nAces,Ben,Ann\nAces,Ann,") == [("Aces", "Ann", "Ben")]
    assert teams(TOP + "Kings,Cy,Di\nKings,Ann,Ben") == [("Aces", "Ann", "Ben"), ("Kings", "Cy", "Di")]


@pytest.mark.parametrize(
    ("rows", "solos", "said"),
    [
        (",Mike,,\n,Mike,,", ["Mike", "Mike"], "If row 3 is the same Mike, leave one row out."),
        (",Mike,,m@example.com\n,Mike,,n@example.com", ["Mike", "Mike"], "If row 3 is the same Mike"),
        (",Mike,,555-0100\n,mike,,555 0100", ["Mike"], "Row 4 is a duplicate of row 3"),
        (",Ben,,", ["Ben"], "If row 2 is the same Ben"),
        (",Ben,,a@example.com", [], "Ben plays for Aces (row 2), and counts once."),
        (",Ann Lee,,", [], "Ann Lee plays for Aces (row 2), and counts once."),
    ],
)
def test_a_name_in_two_rows_is_two_people_unless_the_rows_show_otherwise(rows, solos, said):
    roster = read("Team,Player 1,Player 2,Contact\nAces,Ann Lee,Ben,a@example.com\n" + rows)
    assert [solo.players[0] for solo in roster.solos] == solos
    assert said in roster.warnings[-1]
