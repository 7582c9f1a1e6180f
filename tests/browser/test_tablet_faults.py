"""No hand is lost or doubled, whatever happens to the network, the server or the browser."""

import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone
from playwright.sync_api import expect

from scoring import Penalty, Time
from tests.browser.tablet_driver import Tablet
from tests.cast import hand
from tests.harness.browsers import ARGUMENTS, PHONE, TABLET
from tests.harness.waiting import until
from tournament.models import Device, Entry, Game, Operation, Table
from tournament.queries.devices import open_conflicts

FIRST, SECOND, OTHER = hand(5, 7, 6), hand(4, 4, 8), hand(5, 6, 6)
OUTBOXES = sorted((Path(__file__).parents[1] / "cases/outboxes").glob("*.json"))


@pytest.fixture(autouse=True)
def _the_network_may_fail(watch):
    watch.allow("net::ERR_", "status of 401")


@pytest.fixture
def event(night):
    return night("ace-high", 4)


@pytest.fixture
def game(event):
    return event.draw()[0]


@pytest.fixture
def sit(open_page):
    def sit(game, size=TABLET, **options):
        return Tablet(open_page(size=size, screen=size, **options), quick=True).open(game.table.code)

    return sit


class Wire:
    """Stands between a page and the server. `fate()` says what becomes of each sync."""

    def __init__(self, context, server, fate):
        self.server, self.fate, self.seen, self.late = server, fate, [], []
        context.route("**/table/sync/", self._carry)

    def deliver_the_late(self):
        while self.late:
            self.server.request(*self.late.pop())

    def _carry(self, route):
        fate, request = self.fate(), route.request
        self.seen.append(fate)
        copy = ("/table/sync/", request.post_data_buffer, {"Authorization": request.headers["authorization"]})
        if fate in ("reply lost", "doubled"):
            assert self.server.request(*copy).status == 200
        if fate == "late":
            self.late.append(copy)
        if fate == "guest page":
            route.fulfill(body="<h1>Sign in to the Wi-Fi</h1>", content_type="text/html")
        elif fate in ("arrives", "doubled"):
            route.continue_()
        else:
            route.abort()


@pytest.mark.parametrize(("fate", "committed"), [("cut", 0), ("reply lost", 1)])
def test_the_network_is_cut_before_the_request_or_before_the_reply(event, game, sit, server, fate, committed):
    table = sit(game)
    wire = Wire(table.page.context, server, lambda: fate)
    table.play(FIRST).says("1 hand waiting").shows(52, 60)
    until(lambda: table.nudge() and event.game(game).hands == committed)
    wire.fate = lambda: "arrives"
    table.saved().shows(52, 60)
    assert (event.sheet(game).entries, Entry.objects.count()) == ([FIRST], 1)


def test_a_whole_game_offline_with_its_clock_and_horn(event, game, sit, screenshot):
    phone = sit(game, PHONE)
    page = phone.page
    page.context.set_offline(True)
    phone.play(FIRST).play(SECOND).says("2 hands waiting").shows(92, 141)
    event.enter(game, Penalty("a", 10))
    # Forty-five minutes pass, for the page and for the server.
    Game.objects.filter(pk=game.pk).update(deadline=timezone.now())
    page.clock.set_system_time(timezone.now() + timedelta(minutes=46))
    phone.answer_horn(OTHER).says("3 hands waiting")
    expect(page.get_by_role("alert")).to_contain_text("Do not leave yet. 3 hands have not reached the desk.")
    screenshot(page, "tablet-do-not-leave")
    page.context.set_offline(False)
    phone.saved().shows(133, 202)
    assert event.sheet(game).entries == [Penalty("a", 10), FIRST, SECOND, OTHER, Time()]
    assert open_conflicts(event.event) == {}


def test_the_server_is_killed_and_started_again(event, game, sit, serve):
    process = serve()
    table = sit(game, on=process).play(FIRST).saved()
    process.kill()
    table.play(SECOND).says("1 hand waiting")
    process.start()
    table.saved()
    assert event.sheet(game).entries == [FIRST, SECOND]


@contextmanager
def killable_browser(playwright, program, profile):
    """A page in a browser that ends as by `kill -9`, leaving its profile as it happened to be."""
    port_file = profile / "DevToolsActivePort"
    port_file.unlink(missing_ok=True)
    flags = ["--headless", "--no-sandbox", "--no-first-run", "--remote-debugging-port=0", *ARGUMENTS]
    command = [program, *flags, f"--user-data-dir={profile}", "about:blank"]
    process = subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL)
    try:
        port = until(lambda: port_file.exists() and port_file.read_text().split(), 60)[0]
        yield playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}").contexts[0].new_page()
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.mark.skipif(os.name != "posix", reason="It kills a process group.")
def test_the_browser_is_killed_and_the_page_reopens_with_no_server(
    event, game, server, playwright, chromium_path, tmp_path
):
    with killable_browser(playwright, chromium_path, tmp_path) as page:
        table = Tablet(page, quick=True).open(game.table.code, server.url).play(FIRST).saved()
        server.stop()
        table.play(SECOND).says("1 hand waiting")
    with killable_browser(playwright, chromium_path, tmp_path) as page:
        table = Tablet(page, quick=True).open(game.table.code, server.url)
        assert not page.evaluate("isSecureContext")
        table.shows(92, 141).play(OTHER).says("2 hands waiting")
        server.start()
        table.saved()
    assert event.sheet(game).entries == [FIRST, SECOND, OTHER]


def test_twenty_stalled_uploads_hold_up_no_hand(event, game, sit, server):
    table = sit(game)
    with ExitStack() as stack:
        for _ in range(20):
            link = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            link.sendall(
                b'POST /table/sync/ HTTP/1.1\r\nHost: hall.test\r\nContent-Length: 500\r\n\r\n{"prot'
            )
            link.setblocking(False)
        table.play(FIRST).saved()
        with pytest.raises(BlockingIOError):
            link.recv(1)
    assert event.sheet(game).entries == [FIRST]


def test_two_devices_race_and_the_desk_settles_it_in_one_tap(event, game, sit, desk_page, screenshot):
    tables = {played: sit(game) for played in (FIRST, OTHER)}
    for played, table in tables.items():
        table.page.context.set_offline(True)
        table.play(SECOND).play(played)
    for table in tables.values():
        table.page.context.set_offline(False)
    for table in tables.values():
        table.saved()
    agreed, winner = event.sheet(game).entries
    loser = OTHER if winner == FIRST else FIRST
    assert agreed == SECOND
    expect(tables[loser].page.get_by_role("dialog")).to_contain_text("The desk has a different hand 2.")
    tables[loser].tap("OK")
    desk_page.goto(f"/desk/{event.slug}/conflicts/")
    screenshot(desk_page, "conflicts")
    assert Axe().run(desk_page).response["violations"] == []
    desk_page.get_by_role("button", name="Use the table’s version").click()
    expect(desk_page.get_by_text("The conflict is settled")).to_be_visible()
    assert event.sheet(game).entries == [SECOND, loser]
    for table in tables.values():
        table.shows(event.game(game).score_a, event.game(game).score_b)


@pytest.mark.parametrize("how", ["typed", "scanned"])
def test_waiting_hands_follow_the_laptop_to_a_new_address(event, game, server, sit, settings, watch, how):
    watch.allow("CORS policy", "status of 400")
    table = sit(game)
    context, moved = table.page.context, f"moved.test:{server.port}"
    context.route(f"{server.url}/table/sync/", lambda route: route.abort())
    table.play(FIRST).says("1 hand waiting")
    if how == "typed":
        table.tap("1 hand waiting")
        table.page.get_by_label("new address").fill("moved.test")
    else:
        table.page.close()
        Device.objects.update(last_seen=timezone.now() - timedelta(minutes=5))
        fresh = Tablet(context.new_page()).open(game.table.code, f"http://{moved}")
        with context.expect_page() as opened:
            fresh.page.get_by_role("link", name="open the old page").click()
        table = Tablet(opened.value, quick=True)
    table.tap("Use it")
    table.saved().play(SECOND).saved()
    assert event.sheet(game).entries == [FIRST, SECOND]


@pytest.mark.parametrize("device_survives", [True, False])
def test_hands_are_sent_again_when_a_backup_lacks_them(event, game, sit, device_survives):
    table = sit(game).play(FIRST).saved()
    backup, device = Game.objects.values().get(pk=game.pk), Device.objects.values().get()
    kept = list(Operation.objects.values_list("pk", flat=True))
    table.play(SECOND).saved().page.context.set_offline(True)
    table.play(OTHER)
    Entry.objects.filter(hand=2).delete()
    Operation.objects.exclude(pk__in=kept).delete()
    Game.objects.filter(pk=game.pk).update(**backup)
    Device.objects.update(**device)
    if not device_survives:
        Device.objects.all().delete()
    table.page.context.set_offline(False)
    table.saved().shows(143, 202)
    assert (event.sheet(game).entries, open_conflicts(event.event)) == ([FIRST, SECOND, OTHER], {})


@pytest.mark.parametrize("file", OUTBOXES, ids=lambda file: file.stem)
def test_an_outbox_from_each_release_still_opens_and_is_sent(event, game, open_page, file):
    records = json.loads(file.read_text())
    seat = next(record for record in records if record["type"] == "seat")
    Table.objects.filter(pk=game.table_id).update(code=seat["code"])
    Game.objects.filter(pk=game.pk).update(uuid=seat["watching"])
    page = open_page("/table/build.json")
    page.evaluate(
        """(records) => new Promise((done) => {
            const opening = indexedDB.open("spadework-table", 1);
            opening.onupgradeneeded = () => {
                const store = opening.result.createObjectStore("records", { keyPath: "id" });
                for (const record of records) store.put(record);
            };
            opening.onsuccess = () => done();
        })""",
        records,
    )
    page.goto("/table/")
    Tablet(page).shows(92, 141).saved()
    assert event.sheet(game).entries == [FIRST, SECOND]


@pytest.mark.parametrize("hands", [50, pytest.param(520, marks=pytest.mark.full)])
def test_no_hand_is_lost_or_doubled_under_random_faults(night, sit, server, hands):
    event = night("ace-high", 2, rules={"target": 1_000_000}, timing={"minutes": None})
    (game,) = event.draw()
    table, rng, weather = sit(game), Random(hands), Random(1)
    context = table.page.context
    fates = ["arrives", "arrives", "cut", "reply lost", "doubled", "late", "guest page"]
    wire = Wire(context, server, lambda: weather.choice(fates))
    played = []
    while len(played) < hands:
        played.append(hand(rng.randint(4, 8), rng.randint(3, 10), rng.randint(4, 8)))
        table.play(played[-1])
        mishap = rng.choice(["none"] * 8 + ["undo", "hide", "reopen", "stragglers", "restart"])
        if mishap == "undo":
            for step in ("Score sheet", "Undo hand", "Undo the hand"):
                table.tap(step)
            played.pop()
        elif mishap == "hide":
            table.hide().hide(False)
        elif mishap == "stragglers":
            wire.deliver_the_late()
        elif mishap == "restart":
            server.stop()
            server.start()
        elif mishap == "reopen":
            expect(table.page.locator(".saved")).not_to_have_text("Saving…")
            table.page.goto("about:blank")
            table.page.goto("/table/")
    wire.fate = lambda: "arrives"
    table.nudge().saved()
    wire.deliver_the_late()
    assert set(wire.seen) == set(fates)
    assert (event.sheet(game).entries, open_conflicts(event.event)) == (played, {})
    table.shows(event.game(game).score_a, event.game(game).score_b)
