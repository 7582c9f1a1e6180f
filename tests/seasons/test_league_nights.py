"""A league's next night: the regulars, drawn partners and the odd player."""

import re
from random import Random
from uuid import uuid4

import pytest
from django.db.models import Count

from tests.harness.events import Night
from tests.harness.money import charge, tap
from tests.harness.people import FOUR, night_of, player_of
from tests.harness.seasons import season_with, totals
from tests.seasons.test_season_pages import tab
from tournament.domain import partners
from tournament.domain.rosters.values import Listed
from tournament.models import Event, Member
from tournament.published import snapshot_cache
from tournament.seasons.services import seasons
from tournament.services.players import erasing, identity, substitutes
from tournament.services.teams import check_in, entering, teams
from tournament.web.live.projector import pieces


@pytest.fixture
def first(director):
    night = night_of(director, "Week 1", *FOUR, format="seeded")
    night.finish()
    return night


@pytest.fixture
def season(director, first):
    return season_with(director, first)


def next_night(desk, season, **fields):
    page = tab(desk, "next_night", season.slug).press("Create the night", **fields)
    return page, Event.objects.latest("pk")


def offered(page):
    came = (control.options[0] for form in page.forms for control in form.controls if control.name == "came")
    return {one.name: str(one.pk) for one in Member.objects.filter(pk__in=list(came))}


def pairs_of(event):
    return {frozenset(team.players) for team in event.teams.all()}


def on_the_projector(event):
    event.refresh_from_db()
    found = pieces(snapshot_cache.current(event))
    return found[f"view:{found['suits']}"]


@pytest.mark.parametrize("seed", range(20))
def test_a_draw_repeats_no_pair_and_leaves_nobody_over_twice(seed):
    rng, players, pairs, left_over = Random(seed), [uuid4() for _ in range(11)], [], {}
    for night in range(1, 5):
        drawn = partners.draw(players, partners.EarlierNights(pairs, left_over), rng)
        [odd] = set(range(11)) - {at for pair in drawn for at in pair}
        pairs += [(players[one], players[other]) for one, other in drawn]
        left_over[players[odd]] = night
    assert (len(set(map(frozenset, pairs))), len(left_over)) == (20, 4)


def test_the_regulars_who_came_keep_their_partners_or_draw_new_ones(desk, season, first):
    page, event = next_night(desk, season)
    assert "Check off those who came" in page.press("Check in and draw").text
    came = offered(page)
    del came["Hal Roe"]
    kept = first.event.teams.filter(members__name__in=["Ann Lee", "Hal Roe"]).values_list("pk", flat=True)
    page = page.press("Check in and draw", came=list(came.values()), kept=list(map(str, kept)))
    assert "Checked in 7 regulars. Partners are drawn for 2 teams" in page.text
    assert pairs_of(event) & pairs_of(first.event) == {frozenset({"Ann Lee", "Bob Ray"})}
    assert event.teams.checked_in(True).count() == 3
    assert all(one.player == player_of(first, one.name) for one in event.members.all())
    odd = event.solos.get()
    assert f"{odd} has no partner" in page.text
    assert on_the_projector(event).shown["odd"] == [odd.name]
    assert list(offered(tab(desk, "regulars", event.slug))) == ["Hal Roe"]

    page = page.press("Make an alternate", team=str(event.teams.get(name="Aces").pk))
    assert f"{odd} is an alternate for Aces" in page.text
    assert (event.members.get(pk=odd.pk).team.name, on_the_projector(event).shown["odd"]) == ("Aces", [])
    page, third = next_night(desk, season)
    came = offered(page)
    page.press("Check in and draw", came=[came[name] for name in (odd.name, "Ann Lee", "Bob Ray")], kept=[])
    assert third.solos.get().name != odd.name


def test_partners_are_drawn_and_shown_with_no_season(director):
    night = Night(director, "seeded", 0)
    night.do(teams.add_solos, [Listed("", (name,)) for name in ("Ann", "Ben", "Cy")])
    night.do(check_in.pair_solos_by_lot, checked_in=True)
    shown = on_the_projector(night.event).shown
    assert (sorted(shown["pairs"][0]), shown["odd"]) == (["Ann", "Ben"], ["Cy"])


def test_an_erased_player_is_entered_in_no_later_night(desk, director, season, first):
    erasing.erase(director, player_of(first, "Ann Lee"))
    tab(desk, "championship", season.slug).press("Create the championship")
    assert Event.objects.latest("pk").members.count() == 6
    _, event = next_night(desk, season, with_teams="on")
    assert list(event.teams.values_list("seed", flat=True)) == [1, 2, 3]
    assert [one.name for one in event.solos] == ["Bob Ray"]
    assert len(offered(next_night(desk, season)[0])) == 7
    assert not Member.objects.filter(name__startswith="Erased").exclude(event=first.id).exists()


def test_a_night_counts_double_on_the_table_and_in_the_api(desk, season):
    page = tab(desk, "season", season.slug)
    assert "Multiply it by: Ensure" in page.press("Set its weight", weight="0").text
    tab(desk, "season", season.slug).press("Set its weight", weight="2")
    assert totals(season)["Ann Lee"] == "4"
    assert "Players by wins · Week 1 counts double" in tab(desk, "public_season", season.slug).text
    assert desk.get(f"/api/v1/seasons/{season.slug}").json()["events"][0]["weight"] == 2


MIKES = ("Aces", "Mike Lee", "Bob Ray"), ("Kings", "Mike Lee", "Di Orr")


def second_night(director, season, *entries):
    night = Night(director, "seeded", 0, name="Week 2")
    seasons.add(director, season, night.event)
    night.do(
        teams.add,
        [Listed(" & ".join(names), names, contacts=contacts) for names, contacts in entries],
        checked_in=True,
    )
    return night


def test_one_full_name_is_one_player_until_the_host_parts_them(desk, director, season, first):
    first.event.members.filter(name__in=["Bob Ray", "Cy Fox"]).update(contact="555-0100")
    first.event.members.filter(name="Di Orr").update(name="Di")
    first.event.teams.update(shared_contact="")
    entries = (("ann lee", "Bob Ray"), ("", "555-0199")), (("Cy Fox", "Di"), ("(555) 0100", ""))
    second = second_night(director, season, *entries)
    known = set(first.event.members.values_list("player", flat=True))
    assert [one.name for one in second.event.members.all() if one.player in known] == ["ann lee", "Cy Fox"]
    for page in (tab(desk, "desk", second.slug), tab(desk, "season", season.slug)):
        assert "2 players were matched by name" in page.text
    ann = second.event.members.get(name="ann lee")
    identity.part(director, ann.player, [ann.pk])
    second.do(teams.add_solos, [Listed("", ("Ed Kim",))])
    assert player_of(second, "ann lee") not in known
    assert second.event.solos.get().player in known
    assert "1 player was matched by name" in tab(desk, "season", season.slug).text


def test_a_name_that_two_regulars_have_is_asked_about(director):
    first = night_of(director, "Week 1", *MIKES)
    second_night(director, season_with(director, first), (("Mike Lee", "Ivy New"), ()))
    assert len({one.player for one in Member.objects.filter(name="Mike Lee")}) == 3


def test_two_of_one_name_tonight_are_not_guessed_between(director, season, first):
    second_night(director, season, (("Ann Lee", "Ivy New"), ()), (("Ann Lee", "Jo New"), ()))
    assert len({one.player for one in Member.objects.filter(name="Ann Lee")}) == 3


def test_two_people_of_one_name_are_told_apart(desk, director):
    first = night_of(director, "Week 1", *MIKES, format="seeded")
    first.finish()
    season = season_with(director, first)
    labels = "Mike Lee (with Bob Ray)", "Mike Lee (with Di Orr)"
    shown = pieces(snapshot_cache.current(first.event), ["season"], "")["view:season"].shown["rows"]
    assert set(labels) <= {row[1] for row in shown}
    for route in ("season", "public_season", "print_season", "championship"):
        assert all(label in tab(desk, route, season.slug).text for label in labels)
    assert "with Di Orr" in tab(desk, "players").text
    rows = desk.get(f"/api/v1/seasons/{season.slug}").json()["rows"]
    assert [row["name"] for row in rows].count("Mike Lee") == 2

    second = second_night(director, season)
    assert "Mike Lee (with Di Orr)" in tab(desk, "regulars", second.slug).text
    second.do(teams.add_solos, [Listed("", ("Mike Lee",))] * 3)
    charge(second, "40")
    assert "Mike Lee (signed up 2nd)" in tab(desk, "money", second.slug).text
    second.do(check_in.pair_solos_by_lot, checked_in=True)
    assert re.search(r"Mike Lee \(signed up \w+\) has no partner", tab(desk, "desk", second.slug).text)


@pytest.mark.parametrize("played", [True, False])
def test_correcting_bob_to_robert_keeps_the_players_line(director, season, first, played):
    second = second_night(director, season, (("Ann Lee", "Bob Ray"), ()), (("Cy Fox", "Di Orr"), ()))
    if played:
        second.finish()
    correction = entering.edit, second.event.teams.first(), Listed("Aces", ("Ann Lee", "Robert Ray"))
    questions = second.do(*correction, {}).questions
    assert bool(questions) is not played
    for asked in questions:
        second.do(*correction, {asked.number: asked.choices[0][0]})
    assert player_of(second, "Robert Ray") == player_of(first, "Bob Ray")


@pytest.mark.parametrize("name", ["Hal Roe", "Hal Rowe"])
def test_a_merge_offers_both_names(desk, director, season, name):
    second_night(director, season, (("Hal Rowe", "Ivy New"), ()))
    tab(desk, "players").press(f"Same person: {name}")
    assert list(
        Member.objects.filter(name__startswith="Hal")
        .values_list("name")
        .annotate(Count("player", distinct=True))
        .order_by()
    ) == [(name, 1)]


def test_a_tie_that_weights_made_says_how_it_is_broken(desk, director, season):
    second = second_night(director, season, (("Ivy Jo", "Jon Wu"), ()), (("Kay Ell", "Lou Oz"), ()))
    second.finish()
    tab(desk, "season", season.slug).press("Set its weight", event=str(second.id), weight="2")
    assert "tied on wins; wins before weighting, 2 to 1" in tab(desk, "public_season", season.slug).text


def test_a_draw_with_no_regular_checked_counts_none(desk, season):
    _, event = next_night(desk, season)
    Member.objects.bulk_create(Member(event=event, name="Mike Lee") for _ in range(2))
    page = tab(desk, "regulars", event.slug)
    assert "Mike Lee (signed up 1st), Mike Lee (signed up 2nd)" in page.text
    said = page.press("Check in and draw").text
    assert "Partners are drawn for 1 team" in said
    assert "0 regulars" not in said


def test_two_regulars_of_one_name_can_each_find_their_partner(desk, director):
    first = night_of(director, "Week 1", *MIKES, format="seeded")
    first.finish()
    page, event = next_night(desk, season_with(director, first))
    came = first.event.members.exclude(name="Di Orr").values_list("pk", flat=True)
    page.press("Check in and draw", came=list(map(str, came)), kept=[])
    shown = on_the_projector(event).shown
    mikes = {"Mike Lee (last with Bob Ray)", "Mike Lee (last with Di Orr)"}
    assert {*shown["pairs"][0], *shown["odd"]} == {"Bob Ray", *mikes}
    assert all(mike in tab(desk, "teams", event.slug).text for mike in mikes)
    Event.objects.filter(pk=first.id).update(unlisted=True)
    assert "last with" not in tab(desk, "teams", event.slug).text


def test_the_odd_player_is_the_one_who_gets_their_fee_back(desk, director):
    night = night_of(director, "Week 1", *FOUR)
    night.do(teams.add_solos, [Listed("", ("Ivy Odd",))])
    charge(night, "40")
    tap(night, *night.event.teams.all(), *night.event.solos)
    assert "Ivy Odd Needs a partner $20.00 $20.00 Paid" in tab(desk, "money", night.slug).text
    night.draw()
    assert "No partner, not playing Their $20 stays in the pot" in tab(desk, "money", night.slug).text
    night.do(substitutes.add_alternate, night.event.teams.first(), "Ivy Odd", night.event.solos.get())
    page = tab(desk, "money", night.slug)
    assert "Aces Includes $20 from Ivy Odd, who joined as an alternate and is paid back first" in page.text
    assert "Includes" not in page.press("Give back $20").text
    assert night.log()[-1] == "$20 given back to Ivy Odd (Aces), for the entry fee."


def test_a_long_table_comes_a_page_at_a_time(desk, director):
    field = [(f"Team {n}", f"Ann {n}x", f"Zoë {n}z") for n in range(10, 42)]
    night = night_of(director, "Week 1", *field, format="seeded")
    night.finish()
    season = season_with(director, night)
    table = f"/s/{season.slug}/"
    assert [len(desk.get(table, {"page": n}).context["rows"]) for n in (1, 2)] == [50, 14]
    [row] = desk.get(table, {"find": "zoe 41"}).context["rows"]
    assert (row.line.name, row.line.place) == ("Zoë 41z", 33)
    assert f'href="{table}?page=2"' in desk.get(f"{table}{row.line.id}/").text
    assert "Nobody in the table has that name" in desk.get(table, {"find": "Ed"}).text
    assert len(desk.get(f"/api/v1/seasons/{season.slug}").json()["rows"]) == 64
    assert "Zoë 41z" in tab(desk, "print_season", season.slug).text
    assert "Zoë 41z" not in tab(desk, "championship", season.slug, query="?size=2").text
    assert "Zoë 41z" in tab(desk, "championship", season.slug, query="?size=2&listed=104").text


def test_many_regulars_are_checked_off_a_page_at_a_time(desk, season, first):
    Member.objects.bulk_create(Member(event=first.event, name=f"Zed {n}") for n in range(10, 70))
    page, event = next_night(desk, season)
    assert "1–50 of 64" in page.text and "more regulars on the next page" in page.text
    page = tab(desk, "regulars", event.slug, query="?find=zed+69")
    came = offered(page)
    assert list(came) == ["Zed 69"]
    page = page.press("Check these in", came=list(came.values()))
    assert "1–50 of 63" in page.text
    assert [(one.name, one.checked_in) for one in event.solos] == [("Zed 69", True)]
