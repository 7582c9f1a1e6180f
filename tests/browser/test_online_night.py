"""A night on both addresses. The public one is Caddy's https, then a stand-in tunnel, then its listener."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.harness.browsers import ARGUMENTS, PHONE, PROJECTOR, TABLET
from tests.harness.events import hand
from tests.harness.people import set_members
from tests.harness.services import Caddy, running
from tests.harness.tablet_driver import Tablet, sit_at
from tests.harness.tunnels import Tunnel
from tests.harness.waiting import until
from tournament.domain.sheet_codes import sheet_code
from tournament.infra import addresses, assets
from tournament.infra.online import Way
from tournament.models import Entry
from tournament.queries.devices import open_conflicts
from tournament.services.host.online import put_online
from tournament.web.tablet.views import device

HANDS = [hand(5, 7, 6), hand(4, 4, 8), hand(5, 6, 6), hand(6, 7, 5), hand(4, 5, 7)]
WORKER = "navigator.serviceWorker.controller && navigator.serviceWorker.controller.scriptURL"
KEY = "page => localStorage.getItem(`spadework.key.v1.${page}`)"


@pytest.fixture(scope="module")
def chromium(playwright, chromium_path):
    # A service worker is refused from the tests' own Caddy, even in a context that ignores https errors.
    arguments = [*ARGUMENTS, "--ignore-certificate-errors"]
    with playwright.chromium.launch(executable_path=chromium_path, args=arguments) as browser:
        yield browser


@pytest.fixture
def public(server, settings, tmp_path, watch, monkeypatch):
    monkeypatch.setattr(addresses, "lan_url", lambda: server.url)
    settings.DATA_DIR = tmp_path
    watch.allow("net::ERR_", "status of (429|502|503)", r"bad HTTP response code \((429|502)\)")
    with ExitStack() as stack:
        caddy = stack.enter_context(running(Caddy))
        tunnel = stack.enter_context(Tunnel(server.tunnel.port, port=caddy.upstream[0]))
        url = f"https://127.0.0.1:{caddy.port}"
        options = {"on": SimpleNamespace(url=url), "ignore_https_errors": True}
        yield SimpleNamespace(url=url, tunnel=tunnel, options=options)


def books_in(game):
    rows = Entry.objects.filter(game=game, current=True).order_by("pk")
    return [row.data["a"]["books"] for row in rows]


@pytest.mark.full
def test_a_night_on_both_addresses_loses_nothing_when_the_tunnel_is_cut(
    public, server, open_page, desk_page, night, screenshot
):
    tonight = night("ace-high", 3, sign_up_open=True, rules={"target": 1000, "sets_to_lose": None})
    night(name="Not for the internet")
    desk_page.goto(f"/desk/{tonight.slug}/connect/")
    desk_page.locator("#online").get_by_role("link", name="Put it online").click()
    desk_page.get_by_label(tonight.event.name).check()
    desk_page.get_by_label("I already have an address").check()
    desk_page.get_by_label("Your tunnel's address").fill(public.url)
    desk_page.get_by_role("button", name="Put it online").click()
    expect(desk_page.get_by_text("Now try it on cell data")).to_be_visible()

    phone = open_page("/", size=PHONE, **public.options)
    expect(desk_page.get_by_text("It was reached from outside")).to_be_visible()
    assert "Not for the internet" not in phone.content()
    phone.goto(f"/e/{tonight.slug}/sign-up/")
    for field, text in {"name": "From Afar", "player_1": "Abe Cole", "player_2": "Bea Cole"}.items():
        phone.locator(f"[name={field}]").fill(text)
    phone.locator("form button.primary").click()
    phone.wait_for_url("**/?done=*")
    set_members(tonight.event.teams.filter(name="From Afar"), checked_in=True)

    near, far = tonight.draw()
    hall, outside = sit_at(open_page, near), sit_at(open_page, far, **public.options)
    for tablet in (hall, outside):
        tablet.play(HANDS[0]).saved()
    until(lambda: outside.page.evaluate(WORKER))
    assert outside.page.request.get(outside.page.get_attribute("link[rel=manifest]", "href")).json()["icons"]

    # With nothing in the browser's own cache, only the worker can open the page.
    outside.page.context.new_cdp_session(outside.page).send("Network.clearBrowserCache")
    for waiting, status in enumerate((502, 429, 502), 1):
        public.tunnel.cut(status)
        hall.play(HANDS[waiting]).saved()
        outside.play(HANDS[waiting]).says(f"{waiting} hand{'s' * (waiting > 1)} waiting")
        outside.page.reload()
        outside.at_game(far).says(f"{waiting} hand{'s' * (waiting > 1)} waiting")
    assert len(books_in(far)) == 1
    public.tunnel.status = None
    outside.nudge().saved()

    # Offline for good, with a hand waiting: an https page cannot send to the hall's http, so it goes there.
    expect(desk_page.get_by_text("1 table is keeping score through this address")).to_be_visible()
    desk_page.get_by_role("button", name="Take it offline").click()
    expect(desk_page.get_by_text("Spadework is offline")).to_be_visible()
    hall.play(HANDS[4]).saved()
    outside.play(HANDS[4]).says("1 hand waiting").tap("1 hand waiting")
    screenshot(outside.page, "online-tablet-moving")
    outside.page.get_by_role("button", name="Use it").click()
    outside.page.wait_for_url(f"{server.url}/table/")
    outside.at_game(far).saved()

    # The old page still has that hand, and sends it when it can.
    put_online([tonight.event], Way.ADDRESS, public.url)
    old = Tablet(outside.page.context.new_page())
    old.page.goto(f"{public.url}/table/")
    old.at_game(far).saved()
    assert books_in(near) == books_in(far) == [each.a.books for each in HANDS]
    assert not open_conflicts(tonight.event)
    tonight.finish()
    phone.goto(f"/e/{tonight.slug}/results/")
    expect(phone.get_by_text(tonight.event.champion.name).first).to_be_visible()


def test_pages_poll_through_a_tunnel_that_holds_their_streams(public, open_page, event, game):
    public.tunnel.service, public.tunnel.holds_streams = "cloudflare", True
    put_online([event.event], Way.ADDRESS, public.url)
    projector = open_page(f"/e/{event.slug}/projector/", size=PROJECTOR, **public.options)
    table = open_page(size=TABLET, **public.options)
    with table.expect_response("**/table/*?once"):
        tablet = Tablet(table, quick=True).open(game.table.code)
    expect(projector.get_by_text(game.a.name).first).to_be_visible()
    tablet.play(hand(7, 8, 5)).saved()
    expect(projector.get_by_text(str(event.game(game).score_a), exact=True).first).to_be_visible()
    expect(projector.locator("body[data-out-of-touch]")).to_have_count(0)


def test_the_worker_keeps_one_whole_build_and_opens_it_with_no_server(
    server, open_page, game, watch, monkeypatch
):
    watch.allow("net::ERR_", "status of 503", "is not of build")
    tablet = sit_at(open_page, game, on=SimpleNamespace(url=server.loopback_url))
    page, first = tablet.page, assets.version()
    until(lambda: page.evaluate(WORKER))
    # A worker for a build that the server does not have must not install.
    state = page.evaluate(
        """async () => {
            const script = "/table/worker.js?build=0123456789";
            const { installing } = await navigator.serviceWorker.register(script);
            await new Promise((resolve) => installing.addEventListener("statechange", resolve));
            return installing.state;
        }"""
    )
    assert (state, page.evaluate("caches.keys()")) == ("redundant", [f"spadework-table-{first}"])

    try:
        monkeypatch.setattr(assets, "version", lambda: "abcdefabcd")
        device._build.cache_clear()
        page.reload()
        until(lambda: page.evaluate("caches.keys()") == ["spadework-table-abcdefabcd"])
        server.stop()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        tablet.play(HANDS[0]).says("1 hand waiting")
        page.reload()
        tablet.at_game(game).says("1 hand waiting")
        assert first not in page.evaluate("document.head.innerHTML")
    finally:
        device._build.cache_clear()


def test_a_teams_phone_and_a_kiosk_are_still_that_at_the_halls_address(public, server, open_page, night):
    tonight = night("ace-high", 4, tables_report=True)
    first, second = tonight.draw()
    put_online([tonight.event], Way.ADDRESS, public.url)
    phone = sit_at(open_page, first, PHONE, **public.options)
    phone.tap(phone.page.get_by_role("group", name="Your team").get_by_role("button").first)
    key = until(lambda: phone.page.evaluate(KEY, f"/e/{tonight.slug}/team/{first.a_id}/"))
    kiosk = Tablet(open_page("/table/#kiosk", size=TABLET, **public.options), quick=True)
    kiosk.page.fill("#code", sheet_code(second.table.code, second.uuid))
    kiosk.tap("Open the sheet")
    kiosk.on("report")

    public.tunnel.cut(502)
    for each, screen in ((phone.play(HANDS[0]), ""), (kiosk.report(510, 320), "#kiosk")):
        each.tap(each.page.locator("button:has(.saved.unsent)"))
        each.tap("Use it")
        each.page.wait_for_url(f"{server.url}/table/{screen}")
    until(lambda: books_in(first) and tonight.game(second).score_a == 510)
    assert phone.page.evaluate(KEY, f"/e/{tonight.slug}/team/{first.a_id}/") == key
    expect(kiosk.page.get_by_label("Sheet code")).to_be_visible()
