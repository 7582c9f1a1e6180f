"""Open play as the room sees it, and the notice that every format gives a seated team."""

import pytest
from playwright.sync_api import expect

from tests.harness import browsers
from tests.harness.events import NAMES, hand
from tests.harness.room_checks import faults_of, scrolls_sideways
from tests.harness.room_scenes import AWKWARD
from tests.harness.waiting import until
from tournament.services.draw import tables

LISTEN = """window.tones = 0; window.buzzes = 0;
navigator.vibrate = () => ++window.buzzes;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at); };"""


def listening(open_page, path, size):
    page = open_page(size=size)
    page.add_init_script(LISTEN)
    page.goto(path)
    return page


def test_a_seated_team_is_told_once_for_each_table_in_any_format(open_page, night, screenshot):
    tonight = night("ace-high", AWKWARD[:2], table_limit=2)
    team, opponent = tonight.event.teams.all()
    page = listening(open_page, f"/e/{tonight.slug}/team/{team.pk}/", {"width": 360, "height": 520})
    page.get_by_role("button", name="Turn on sound").click()
    until(lambda: page.evaluate("[tones, buzzes]") == [3, 1])

    (game,) = tonight.draw()
    notice = page.get_by_role("alertdialog", name="Go to table 1")
    expect(notice).to_contain_text(opponent.name)
    until(lambda: page.evaluate("[tones, buzzes]") == [6, 2])
    assert notice.bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 520}
    assert faults_of(page) == []
    screenshot(page, "seated-small")
    page.get_by_role("button", name="Got it").click()
    expect(notice).to_be_hidden()

    page.reload()
    expect(page.get_by_role("button", name="Turn on sound")).to_be_visible()
    expect(page.get_by_role("alertdialog")).to_be_hidden()
    tonight.do(tables.move_game, game, tonight.event.tables.last().pk)
    expect(page.get_by_role("alertdialog", name="Go to table 2")).to_be_visible()
    tonight.enter(game, hand(7, 7, 6))
    expect(page.get_by_role("alertdialog")).to_be_hidden()

    tonight.do(tables.move_game, game, tonight.event.tables.first().pk)
    expect(page.get_by_role("alertdialog", name="Go to table 1")).to_be_visible()
    expect(page.get_by_text("Your game has moved.")).to_be_visible()
    tonight.enter(game, hand(7, 7, 6))
    expect(page.get_by_role("alertdialog")).to_be_hidden()


@pytest.mark.full
def test_a_host_runs_open_play_and_the_room_follows(open_page, desk_page, night, director, screenshot):
    tonight = night("open-play", NAMES[:13], table_limit=4, options={"winner_stays": 3})
    projector = listening(open_page, f"/e/{tonight.slug}/projector/", {"width": 1920, "height": 1080})
    projector.locator("[data-control=sound]").click()
    desk_page.goto(f"/desk/{tonight.slug}/")
    screenshot(desk_page, "open-play-before")
    desk_page.get_by_role("button", name="Start open play").click()
    expect(desk_page.get_by_role("heading", name="Open play: 0 games finished, 4 in play")).to_be_visible()
    expect(projector.get_by_text("5th in line")).to_be_visible()
    screenshot(projector, "open-play-seats")

    in_line = desk_page.get_by_role("region", name="Waiting for a table").locator("li b")
    resting, next_up = (tonight.event.teams.get(name=name) for name in in_line.all_inner_texts()[:2])
    desk_page.get_by_role("button", name=f"Break: {resting.name}").click()
    expect(in_line.last).to_have_text(resting.name)
    phone = open_page(f"/e/{tonight.slug}/team/{next_up.pk}/", size=browsers.PHONE)
    expect(phone.get_by_role("heading", name="You are 1st in line")).to_be_visible()
    screenshot(phone, "open-play-phone")

    tones = projector.evaluate("tones")
    game = tonight.win(tonight.open_games()[2])
    expect(phone.get_by_role("alertdialog", name="Go to table 3")).to_contain_text(game.a.name)
    expect(projector.locator("#calls")).to_have_text(f"Table 3 {game.a.name} vs. {next_up.name}")
    assert projector.evaluate("tones") == tones + 3
    expect(projector.locator(".queue .team").last).to_have_text(resting.name)
    expect(in_line.nth(3)).to_have_text(game.b.name)
    for page, name in ((phone, "seated"), (projector, "open-play-projector"), (desk_page, "open-play-desk")):
        assert faults_of(page) == []
        assert not scrolls_sideways(page)
        screenshot(page, name)
