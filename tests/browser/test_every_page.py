"""Walks the URL resolver, so a new page is checked for access without anyone listing it.

The tablet's screens have no addresses of their own; test_tablet.py checks those.
"""

from itertools import product

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.urls import get_resolver

from tests.harness.money import charge, offer, tap
from tests.harness.room_checks import AXE, faults_of, scrolls_sideways
from tests.harness.room_scenes import AWKWARD, play
from tests.harness.routes import address, walk
from tests.harness.seasons import season_with
from tournament.models import Event, Staff
from tournament.services.draw import draws
from tournament.services.event import screens, staff
from tournament.services.games import results
from tournament.services.host import site
from tournament.web import sign_in_policy
from tournament.web.host import phone_sign_in

NARROWEST = {"width": 320, "height": 640}
NOT_OPENED = (
    # These are checked below or in test_projector.py.
    *("/jobs/", "/welcome/", "/desk/<slug:slug>/teams/roster/", "/e/<slug:slug>/projector/"),
    # These never answer with a page, the API's documentation aside.
    *("/api/v1/", "/demo/", "/repair/", "/setup/", "/host/backups/<", "/desk/<slug:slug>/downloads/<"),
    *("/e/<slug:slug>/logos/", "/e/<slug:slug>/artwork/", "/e/<slug:slug>/event.ics"),
    *("/e/<slug:slug>/pictures/", "/s/<slug:season_slug>/pictures/"),
)


@pytest.fixture
def moments(night, director):
    """Values for the routes' parameters: an event in play, one with a draft, one that is over."""
    site.update(casual_games=True)
    playing = night(
        "jokers", [*AWKWARD, "Book Club"], options={"cut": 4}, timing={"minutes": 30}, sign_up_open=True
    )
    playing.draw()
    playing.finish_round()
    games = playing.draw()
    play(playing, 2)
    playing.do(results.dispute, games[1])
    playing.do(screens.announce, AWKWARD[0])
    invitation = playing.do(staff.invite, Staff.Role.JUDGE)

    drafted = night("ace-high", AWKWARD, name=AWKWARD[1])
    drafted.do(draws.draft)
    over = night("double", AWKWARD[:3], name="Last year")
    over.play_out(over.draw()[0])
    over.finish()
    for each in (playing, over):
        charge(each, "25")
        offer(each, f"70% + {AWKWARD[0]}", "$20")
        tap(each, each.event.teams.first())
    game = games[0]
    in_play = {"slug": playing.slug, "game_id": game.pk, "team_id": game.a_id, "token": invitation.token}
    in_play |= {"entry": f"team-{game.a_id}", "name": "guide/playing.md"}
    season = season_with(director, over, playing, name=AWKWARD[2])
    in_play |= {"season_slug": season.slug, "line_id": game.a.members.first().player.hex}
    in_play["solo_id"] = playing.event.members.create(name="Lone Player").pk
    in_play["player"] = game.a.members.first().player
    return [{**in_play, "line": game.entries.last().uuid}, {"slug": drafted.slug}, {"slug": over.slug}]


def find_page(route, moments, clients):
    """Where the route is a page, and who may see it. None for a button, a file or a fragment."""
    for known, (who, client) in product(moments, clients.items()):
        path = address(route, known) + (f"?line={known.get('line')}" if "<int:game_id>" in route else "")
        answer = client.get(path)
        if answer.status_code == 405:
            return None
        if answer.status_code == 200:
            is_page = (
                not answer.streaming and b"<html" in answer.content and "Content-Disposition" not in answer
            )
            return (path, who) if is_page else None
    raise AssertionError(f"No moment opens {route}. Add one, or list it in NOT_OPENED.")


@pytest.mark.parametrize("whose", ["anyone", pytest.param("staff", marks=pytest.mark.full)])
def test_every_page_meets_wcag_and_keeps_names_as_text(
    open_page, director, stranger, desk, moments, watch, whose
):
    reset = {"user_id": stranger.pk, "token": default_token_generator.make_token(stranger)}
    routes = [route for route, _ in walk(get_resolver().url_patterns) if not route.startswith(NOT_OPENED)]
    routes.remove("/desk/<slug:slug>/my-table/")  # It only redirects.
    phone = {"token": phone_sign_in.new_code(stranger, Event.objects.first())}
    found = [
        find_page(route, [*moments, reset, phone], {"anyone": Client(), "staff": desk}) for route in routes
    ]
    over = moments[2]["slug"]
    found += [(f"/e/{over}/{page}/", "anyone") for page in ("bracket", "results")]
    found += [(f"/desk/{over}/{page}", "staff") for page in ("", "bracket/", "print/bracket/")]
    found += [("/api/v1/docs", "anyone"), ("/nowhere/", "anyone")]
    watch.allow("status of 404.*/nowhere/")

    assert sum(map(bool, found)) > 50
    paths = [path for path, who in filter(None, found) if who == whose]
    page = open_page(size=NARROWEST) if whose == "anyone" else open_page(user=director)
    page.add_init_script(AXE)
    faults = []
    for path in paths:
        page.goto(path)
        page.locator("h1, main *").first.wait_for(state="attached")
        faults += [f"{path}: {fault}" for fault in faults_of(page)]
        if scrolls_sideways(page):
            faults.append(f"{path} scrolls sideways")
    assert paths
    assert not faults, "\n".join(faults)


def test_the_pages_that_only_a_form_leads_to_meet_wcag(desk_page, night):
    tonight = night("seeded", AWKWARD[:4])
    first = tonight.play_out(tonight.draw()[0])
    tonight.finish_round()
    tonight.draw()
    play(tonight, 1)
    desk_page.goto(f"/desk/{tonight.slug}/games/{first.pk}/swap/")
    desk_page.locator("main button.primary").click()
    desk_page.locator("[name=seen]").wait_for(state="attached")
    faults = faults_of(desk_page)

    desk_page.goto(f"/desk/{night('seeded', 0).slug}/teams/")
    desk_page.get_by_label("Paste a list").fill(f"{AWKWARD[0]} - Ann & Ben")
    desk_page.get_by_role("button", name="Preview").click()
    desk_page.wait_for_url("**/roster/")
    assert faults + faults_of(desk_page) == []


def test_the_first_run_page_meets_wcag(open_page, server):
    page = open_page(size=NARROWEST)
    page.goto(f"{server.loopback_url}/welcome/{sign_in_policy.first_run_token()}/")
    assert page.get_by_label("The password again").is_visible()
    assert faults_of(page) == []
