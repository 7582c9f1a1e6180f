"""Who on a roster is in the event already."""

from tests.harness.roster_variants import read
from tournament.domain.rosters.values import Listed
from tournament.domain.seats import only_new

TOP = "Team,Player 1,Player 2,Email\n"


def test_only_what_is_new_is_added_again():
    entered = [
        Listed("Aces", ("Ann", "Ben")),
        Listed("Renamed", ("Cy", "Di")),
        Listed("Jacks", ("Ed", "Flo")),
    ]
    roster = read(TOP + "Aces,Ann,Ben,\nKings,Di,Cy,\nJacks,Ed,Gus,\nTens,Hal,Flo,\n,Ivy,,\n,Jo,,")
    new = only_new(roster, [*entered, Listed("", ("ivy",))])
    assert [team.name for team in new.teams] == ["Tens"]
    assert [solo.players for solo in new.solos] == [("Jo",)]
    assert new.warnings[len(roster.warnings) :] == [
        "Row 3: the players of Kings are already entered as Renamed.",
        "Row 4: Jacks is already entered, with Ed & Flo. It stays as it is.",
        "Row 5: Flo of Tens is also in Jacks.",
        "Row 6: Ivy is already entered. If this is someone else, add an initial.",
    ]


def test_each_namesake_in_the_event_accounts_for_one_on_the_roster():
    roster = read(TOP + "Aces,Mike,Ben,\n,Mike,,\n,Mike,,")
    aces, mike = Listed("Aces", ("Mike", "Ben")), Listed("", ("Mike",))
    added = [len(only_new(roster, [aces, *[mike] * waiting]).solos) for waiting in range(3)]
    assert added == [2, 1, 0]


def test_a_waiting_player_joins_their_team_unless_the_contacts_differ():
    waiting = [Listed("", ("Mike",), 7, contact="m@example.com", paid=True)]
    new = only_new(read(TOP + "Aces,Ben,Mike,"), waiting)
    assert (new.partnered, new.teams[0].contact, new.teams[0].paid_player) == (waiting, "m@example.com", 2)
    assert only_new(read(TOP + "Aces,Mike,Ben,other@example.com"), waiting).partnered == []
