import http.client
import sys

import pytest
from playwright.sync_api import expect

from scoring import Penalty
from tests.harness.browsers import PROJECTOR
from tests.harness.events import hand
from tests.harness.tablet_driver import sit_at
from tournament.infra import addresses, visitors
from tournament.services.host import backups
from tournament.services.host.restore import restore


def test_the_connection_page_shows_a_device_as_it_gets_through(
    desk_page, server, night, monkeypatch, screenshot
):
    monkeypatch.setattr(visitors, "seen", {})
    monkeypatch.setattr(addresses, "listening", addresses.Listening("hall.test", server.port))
    desk_page.goto(f"/desk/{night(teams=12).slug}/connect/")
    expect(desk_page.get_by_text("No other device has connected yet")).to_be_visible()
    expect(desk_page.get_by_text(server.url)).to_be_visible()

    if sys.platform == "darwin":  # Its loopback has only the one address.
        visitors.note("127.0.0.2", "127.0.0.1", "iPad")
    else:
        tablet = http.client.HTTPConnection("127.0.0.1", server.port, source_address=("127.0.0.2", 0))
        tablet.request("GET", "/healthz", headers={"User-Agent": "Mozilla/5.0 (iPad)"})
        tablet.getresponse().read()
        tablet.close()
    expect(desk_page.get_by_text("1 device has connected")).to_be_visible()
    expect(desk_page.get_by_role("row", name="iPad 127.0.0.2")).to_be_visible()
    screenshot(desk_page, "connect", full_page=True)


@pytest.mark.full
def test_the_host_backs_up_and_restores_from_the_page(desk_page, night, settings, tmp_path, screenshot):
    settings.DATA_DIR = tmp_path
    tonight = night()
    game = tonight.draw()[0]
    desk_page.goto("/host/backups/")
    desk_page.get_by_role("button", name="Back up now").click()
    expect(desk_page.get_by_role("status")).to_have_text("The backup is made.")
    tonight.play_out(game)

    desk_page.get_by_role("link", name="Restore").click()
    expect(desk_page.get_by_text("The latest changes that would be undone")).to_be_visible()
    screenshot(desk_page, "restore")
    desk_page.get_by_role("button", name="Restore this backup").click()
    expect(desk_page.get_by_role("row", name="Before a restore")).to_be_visible()
    screenshot(desk_page, "backups")
    assert tonight.game(game).hands == 0


def test_after_a_restore_the_tablet_sends_its_hands_again_and_the_projector_follows(
    open_page, night, settings, tmp_path, watch
):
    watch.allow("status of 401")  # The backup is from before the tablet joined.
    settings.DATA_DIR = tmp_path
    tonight = night()
    game = tonight.draw()[0]
    backup = backups.take(backups.Reason.ASKED)
    tablet = sit_at(open_page, game)
    tablet.play(hand(6, 7, 5)).play(hand(6, 7, 5)).saved()
    tonight.enter(game, Penalty("a", 75))
    projector = open_page(f"/e/{tonight.slug}/projector/", size=PROJECTOR)
    scores = projector.locator(f'[data-game="{game.pk}"] .score')
    tonight.enter(tonight.open_games()[1], hand(6, 7, 5))
    tablet.shows(47, 102)
    expect(scores).to_have_text(["47", "102"])

    restore(backup, "director")
    expect(scores).to_have_text(["122", "102"])
    tablet.shows(122, 102)
    assert tonight.game(game).hands == 2


def test_a_wrong_address_gets_a_page_that_leads_back(open_page, watch, screenshot):
    watch.allow("status of 404")
    page = open_page("/no/such/page/")
    expect(page.get_by_role("heading", name="There is no such page")).to_be_visible()
    screenshot(page, "not-found")
