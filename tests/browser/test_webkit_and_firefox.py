"""The engines of iPhones and of Firefox score a game, lose the laptop, and follow the room."""

import pytest

from tests.harness import own_network
from tests.harness.browsers import PROJECTOR, TABLET
from tests.harness.events import hand
from tests.harness.other_browsers import Firefox, WebKit
from tests.harness.servers import ThreadServer

HANDS = [hand(5, 7, 6), hand(4, 4, 8), hand(6, 6, 7)]
NARROW = {"width": 500, "height": 844}
"""Neither browser's window goes as narrow as a phone."""


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("kind", [WebKit, pytest.param(Firefox, marks=pytest.mark.full)])
def test_a_game_is_scored_through_an_outage_and_followed_by_the_room(kind, night, request, tmp_path):
    if not kind.installed():
        pytest.skip(kind.missing)
    if not own_network.is_inside():
        return own_network.run_inside(request.node)
    event = night("ace-high", 4, rules={"target": 200})
    browser, server = kind(tmp_path), ThreadServer(own_network.LAPTOP).start()
    request.addfinalizer(server.stop)
    request.addfinalizer(browser.close)
    browser.start()
    play_through_an_outage(browser, server, event)


def play_through_an_outage(browser, server, event):
    game, laptop = event.draw()[0], f"http://{own_network.LAPTOP}:{server.port}"
    projector = browser.open(f"{laptop}/e/{event.slug}/projector/", PROJECTOR)
    phone = browser.open(f"{laptop}/e/{event.slug}/team/{game.b_id}/", NARROW)
    table = browser.open(f"{laptop}/table/#{game.table.code}", TABLET)
    assert table.run("return isSecureContext") is False

    def room_shows(score):
        table.sees("[data-score=b]", str(score))
        projector.sees("[data-game] [data-side=b] .score", str(score))
        phone.sees("[data-piece=score]", str(score))

    table.tap('[data-player="0"]')
    table.tap('[data-player="1"]')
    enter(table, HANDS[0])
    table.sees(".saved", "✓ Saved")
    room_shows(60)

    server.stop()
    enter(table, HANDS[1])
    table.sees(".saved", "1 hand waiting")
    table.go("about:blank").go(f"{laptop}/table/")
    table.sees("[data-score=b]", "141")
    table.sees(".saved", "1 hand waiting")
    for window in (projector, phone):
        window.sees("body[data-out-of-touch]")

    server.start()
    table.sees(".saved", "✓ Saved")
    room_shows(141)
    for window in (projector, phone):
        window.sees("body:not([data-out-of-touch])")

    enter(table, HANDS[2])
    for side in "ab":
        table.tap(f"[data-confirm-side={side}]")
    table.sees(".answers .outcome")
    table.sees(".saved", "✓ Saved")
    phone.sees("[data-piece=games]", "211")
    assert event.sheet(game).entries == HANDS
    assert (event.game(game).winner, event.game(game).settled_at is not None) == ("b", True)


def enter(table, played):
    for side in "ab":
        table.tap(f'.of-{side} [data-bid="{played[side].bid}"]')
    table.tap(".primary", "Lock bids")
    table.tap(f'[data-books="{played.a.books}"]')
    table.tap(".primary", "Save hand")
