"""Tonight reads no more as stored nights pile up. `benchmarks/history.py` times the same."""

from collections import Counter
from datetime import timedelta
from itertools import product
from uuid import uuid4

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.harness.people import FOUR, night_of, player_of
from tests.harness.seasons import season_with
from tests.harness.tabs import open_tab
from tournament.domain.likeness import alike, look_alikes, words_of
from tournament.domain.rosters.values import Listed
from tournament.models import Event, Member, Stage, Team
from tournament.queries import people
from tournament.services.players import identity
from tournament.services.teams import teams


def store(model, nights, names=None):
    """More nights of one team, whose players are new to each unless `names` says who they are."""
    fields = Event.objects.filter(pk=model.id).values("time_zone", "created_at").get()
    events = Event.objects.bulk_create(Event(slug=uuid4().hex, name="Old", **fields) for _ in range(nights))
    stage = model.event.stages.values().first() | {"id": None}
    Stage.objects.bulk_create(Stage(**stage | {"event_id": event.pk}) for event in events)
    made = Team.objects.bulk_create(Team(event=event, name="Old", seed=1) for event in events)
    Member.objects.bulk_create(
        Member(event=team.event, team=team, number=seat, seat=seat, name=name)
        for team in made
        for seat, name in enumerate(names or (f"Zed {team.pk}", f"Zoe {team.pk}"), 1)
    )
    return events


@pytest.fixture
def cost(monkeypatch):
    """How many queries something takes, and how many rows and appearances it builds."""
    built, appearance = Counter(), people.Appearance
    monkeypatch.setattr(people, "Appearance", lambda *facts: built.update(["seen"]) or appearance(*facts))

    def note(sender, **_):
        built.update([sender.__name__])

    def measure(work):
        built.clear()
        with CaptureQueriesContext(connection) as asked:
            work()
        return len(asked), dict(built)

    post_init.connect(note)
    yield measure
    post_init.disconnect(note)


@pytest.fixture
def first(director):
    return night_of(director, "Week 1", *FOUR)


def test_a_page_reads_the_same_whatever_is_stored(desk, director, first, cost):
    tonight, season = night_of(director, "Week 2", *FOUR), season_with(director, first)
    routes = [("teams", tonight.slug), ("event_players", tonight.slug), ("events",), ("players",)]
    routes += [("player", player_of(first, "Ann Lee")), ("season", season.slug)]

    def costs():
        return {name: cost(lambda: desk.get(reverse(name, args=args))) for name, *args in routes}  # noqa: B023

    store(first, 100)
    before = costs() and costs()
    store(first, 60)
    assert costs() == before
    assert "1–50 of 336" in desk.get(reverse("players")).text


def test_matching_writes_only_to_the_nights_that_change(director, first, cost):
    def match():
        groups = [[one.id for one in each.people] for each in people.offers_to(director, tonight.event).exact]
        return cost(lambda: identity.merge(director, groups))[0]

    tonight, revision = night_of(director, "Week 2", FOUR[0]), first.event.revision
    few = match()
    assert first.event.revision == revision
    tonight = night_of(director, "Week 3", FOUR[0])
    store(first, 30, FOUR[0][1:])
    assert match() == few
    assert len({one.player for one in Member.objects.filter(name="Ann Lee")}) == 1


def test_a_walk_up_is_matched_at_one_cost_in_a_long_season(director, first, cost):
    tonight = night_of(director, "Week 2", FOUR[0])
    season = season_with(director, first, tonight)
    before = cost(lambda: tonight.do(teams.add_solos, [Listed("", ("Cy Fox",))]))
    for event in store(first, 30):
        season.nights.create(event=event)
    assert cost(lambda: tonight.do(teams.add_solos, [Listed("", ("Di Orr",))])) == before
    assert player_of(tonight, "Di Orr") == player_of(first, "Di Orr")


def test_offers_come_a_page_at_a_time(desk, first):
    for number in range(31):
        store(first, 2, (f"Zed {number}", f"Zoe {number}"))
    assert "Match all 2" in open_tab(desk, "players").press("Match these 60").text


def test_a_merge_finds_a_player_beyond_the_first_page(desk, first):
    last = store(first, 60)[-1].members.last()
    address = reverse("player", args=[player_of(first, "Ann Lee")])
    assert str(last.player) not in desk.get(address).text
    assert str(last.player) in desk.get(address, {"find": last.name}).text


def test_the_quick_search_finds_every_like_name_that_shares_a_word():
    given = ["Robert", "Bob", "Rob", "R.", "Roberto", "Bobby", "José", "Jose", "Mary Jo"]
    family = ["", "Cole", "Kole", "C.", "Coleman", "Colman", "Cole Jr."]
    names = [" ".join(parts).strip() for parts in product(given, family)] + ["Cole, Robert"]
    found = look_alikes(names, names)
    for one, other in product(names, names):
        if alike(one, other) and set(words_of(one)) & set(words_of(other)) - {"jr"}:
            assert other in found[one], (one, other)


def test_a_players_nights_come_a_page_at_a_time(desk, first):
    ann = player_of(first, "Ann Lee")
    for number, event in enumerate(store(first, 51)):
        event.members.filter(seat=1).update(player=ann)
        Event.objects.filter(pk=event.pk).update(created_at=event.created_at + timedelta(days=number + 1))
    page = desk.get(reverse("player", args=[ann]), {"nights": 2})
    assert (len(page.context["nights"]), page.text.count('name="member"')) == (2, 2)
