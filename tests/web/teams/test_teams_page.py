"""Typing, changing, seeding and checking in teams."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tests.harness.people import set_members
from tournament.queries.attendance import late_teams
from tournament.queries.stages import draft_of
from tournament.services.draw import draws


def names(spades):
    return [team.name for team in spades.event.teams.all()]


def team(spades, name):
    return spades.event.teams.get(name=name)


def test_a_typed_team_is_checked_in_by_choice_and_the_choice_is_kept(night, desk, post):
    spades = night(teams=0)
    assert desk.get(f"/desk/{spades.slug}/teams/").context["form"]["checked_in"].value()
    post(spades, "teams", name=" Aces\u202e ", player_1="Ann", checked_in="on")
    page = post(spades, "teams", player_1="Cy", player_2="Di")
    assert [(each.name, each.seed, each.checked_in) for each in spades.event.teams.all()] == [
        ("Aces", 1, True),
        ("Cy & Di", 2, False),
    ]
    assert not page.context["form"]["checked_in"].value()
    assertContains(page, "1 would be left out")
    assert spades.event.tables.count() == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cut  THROATS", "already a team called Cut Throats"),
        ("A" * 61, "at most 60"),
        ("Aces 555-0100", "leave out phone"),
    ],
)
def test_a_refused_team_keeps_what_was_typed(night, post, name, cause):
    spades = night(teams=1)
    page = post(spades, "teams", name=name, player_1="Wilhelmina")
    assertContains(page, cause)
    assertContains(page, 'value="Wilhelmina"')
    assert names(spades) == ["Cut Throats"]


def test_only_checked_in_teams_are_drawn(night, post):
    spades = night(teams=list("ABCDE"))
    for _ in range(2):
        post(spades, "team_marks", mark=f"out {team(spades, 'C').pk}")
    assert {game.team(side).name for game in spades.draw() for side in "ab"} == set("ABDE")
    assert spades.log().count("C are no longer checked in.") == 1


def test_the_first_draft_goes_only_when_the_field_changes(night, post):
    spades = night(teams=list("ABCD"))
    spades.do(draws.draft)
    post(spades, "team_marks", mark=f"paid {team(spades, 'A').pk}")
    post(spades, "teams", name="Not Here Yet")
    assert draft_of(spades.event)
    post(spades, "remove_team", team(spades, "B").pk)
    assert draft_of(spades.event) is None
    assert list(spades.event.teams.values_list("name", "seed")) == [
        ("A", 1),
        ("C", 2),
        ("D", 3),
        ("Not Here Yet", 4),
    ]


def test_a_drawn_team_can_only_be_withdrawn(night, post):
    spades = night("jokers", list("ABCD"))
    spades.draw()
    pk = team(spades, "A").pk
    assertContains(post(spades, "remove_team", pk), "cannot be removed. Withdraw them instead.")
    assertContains(post(spades, "team_marks", mark=f"out {pk}"), "cannot be checked out")
    post(spades, "clear_teams", which="all")
    assert spades.event.teams.checked_in().count() == 4
    post(spades, "withdraw_team", pk, why="Called home")
    assert spades.event.log.get(kind="withdrawn").why == "Called home"
    post(spades, "reinstate_team", pk)
    assert not team(spades, "A").withdrawn


def test_a_team_checked_in_during_play_is_late(night, post):
    spades = night(teams=3)
    spades.draw()
    assertContains(post(spades, "teams", name="Aces", checked_in="on"), "1 late team has no place yet")
    assert [late.name for late in late_teams(spades.stage)] == ["Aces"]


def test_no_shows_can_be_cleared_away(night, post):
    spades = night(teams=list("ABC"))
    set_members(spades.event.teams.filter(name="B"), checked_in=False)
    post(spades, "clear_teams", which="absent")
    assert names(spades) == ["A", "C"]


def test_a_new_name_reaches_the_screens_and_a_contact_stays_out_of_the_log(night, post):
    spades = night(teams=["A", "B"])
    [game] = spades.draw()
    post(spades, "edit_team", team(spades, "A").pk, name="Aces", player_1="Ann", contact="555-0100")
    assert spades.game(game).revision == spades.event.revision
    assert team(spades, "Aces").contact == "555-0100"
    assert "A (Ann Example & Ben Sample) are now Aces (Ann)." in spades.log()
    assert "555-0100" not in str(list(spades.event.log.values()))


@pytest.mark.parametrize("mark", ["", "in", "in x", "in ²", "in " + "9" * 30, "paid 999999"])
def test_a_mark_that_makes_no_sense_is_refused(night, post, mark):
    assertContains(post(night(), "team_marks", mark=mark), 'role="alert"')


def test_another_events_team_is_out_of_reach(night, post):
    mine, theirs = night(teams=["A"]), night(teams=["B"])
    pk = team(theirs, "B").pk
    assert post(mine, "edit_team", pk, name="Mine").status_code == 404
    post(mine, "team_marks", mark=f"out {pk}")
    post(mine, "remove_team", pk)
    assert team(theirs, "B").checked_in


def test_typed_seeds_take_their_places_and_the_rest_fill_the_gaps(night, post):
    spades = night("seeded", list("ABCDE"))
    field = {each.name: f"seed_{each.pk}" for each in spades.event.teams.all()}
    assertContains(post(spades, "seeds", **{field["A"]: "2", field["B"]: "2"}), "A and B both have seed 2")
    assertContains(post(spades, "seeds", **{field["A"]: "top"}), 'value="top"')
    post(spades, "seeds", **{field["E"]: "1", field["A"]: "3", field["B"]: ""})
    assert names(spades) == list("EBACD")
    [game] = [game for game in spades.draw() if game.round.number == 1]
    assert {game.a.name, game.b.name} == {"C", "D"}
    assertContains(post(spades, "shuffle_seeds"), "the seeds are fixed")


def test_seeds_by_lot_are_a_new_order_of_the_same_teams(night, post):
    spades = night(teams=24)
    before = names(spades)
    post(spades, "shuffle_seeds")
    assert names(spades) != before
    assert [each.seed for each in spades.event.teams.all()] == list(range(1, 25))


def test_the_cap_holds_for_the_director_too(night, post):
    spades = night(teams=3)
    assertContains(post(spades, "team_cap", cap=2), "already 3 teams")
    post(spades, "team_cap", cap=3)
    assertContains(post(spades, "teams", name="Aces"), "The limit is 3 teams, and the event is full")
    post(spades, "team_cap", cap="")
    assertContains(post(spades, "teams", name="Aces"), "Added Aces")


def test_solo_players_are_paired_and_the_last_to_come_waits(night, post):
    spades = night(teams=0)
    for name in ("Ann", "Ben", "Cy", "Di", "Ed"):
        post(spades, "teams", player_1=name)
    ann, _, cy, *_ = spades.event.solos.values_list("pk", flat=True)
    assertContains(post(spades, "solos", do="pair", solo=[ann]), "Choose two")
    post(spades, "solos", do="pair", solo=[ann, cy], checked_in="on")
    post(spades, "solos", do="lot")
    assert [(set(each.players), each.checked_in) for each in spades.event.teams.all()] == [
        ({"Ann", "Cy"}, True),
        ({"Ben", "Di"}, False),
    ]
    assert [solo.name for solo in spades.event.solos.all()] == ["Ed"]


def test_the_list_costs_the_same_queries_at_any_size(night, desk, django_assert_max_num_queries):
    spades = night(teams=60)
    with django_assert_max_num_queries(27):
        assertNotContains(desk.get(f"/desk/{spades.slug}/teams/"), "No teams yet")


def test_nobody_is_offered_a_withdrawal_once_the_event_is_over(night, desk):
    spades = night(teams=2)
    (game,) = spades.draw()
    door = f"/desk/{spades.slug}/teams/"
    assertContains(desk.get(door), "Withdraw…")
    spades.finish()
    assertNotContains(desk.get(door), "Withdraw…")
    assertNotContains(desk.get(f"{door}{game.a_id}/"), "Withdraw this team")
