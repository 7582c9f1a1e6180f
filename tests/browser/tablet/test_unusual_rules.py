"""Unusual rules at the table, and what becomes of a page that does not know them."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from scoring import Bonus, Hand, Play, Time
from tests.harness.browsers import PHONE
from tests.harness.events import hand
from tests.harness.tablet_driver import Tablet, sound_horn
from tests.harness.waiting import until
from tournament.domain.fouls import Foul
from tournament.infra import assets
from tournament.services.games import fouls
from tournament.web.tablet.views import device

FIRST, SECOND = hand(6, 8, 5), hand(4, 4, 8)
OLD_BUILD = Path(__file__).parents[2] / "cases" / "tablet-1.0.0"


def dialog(table):
    return table.page.get_by_role("dialog")


def rule_foul(event, game):
    event.do(fouls.rule, event.sheet(game), Foul(hand=1, side="a", books=3))


def test_only_legal_bids_are_offered_and_a_hand_is_still_five_taps(night, sit, screenshot):
    limits = {"max_bid": 10, "barred_bid": 9, "blind_max_bid": 6, "blind_deficit": 0}
    event = night(rules={**limits, "double_bid_is_set": True, "usual_foul_books": 3})
    table = sit(event.draw()[0], quick=False)
    table.ready()
    pad = table.page.locator(".pad.of-a")
    expect(pad.locator("[data-bid]:enabled")).to_have_text(["4", "5", "6", "7", "8", "10"])
    screenshot(table.page, "tablet-limits")
    table.tap(pad.get_by_role("button", name="Blind"))
    expect(pad.locator("[data-bid]:enabled")).to_have_text(["6"])
    table.tap(pad.get_by_role("button", name="Blind"))
    table.taps = 0
    assert table.play(hand(4, 8, 5)).saved().shows(-40, 50).taps == 5
    expect(table.page.locator(".recap")).to_contain_text("twice the bid, set")


def test_a_judge_rules_a_foul_in_mid_hand(night, sit, desk_page, screenshot):
    event = night(rules={"usual_foul_books": 3})
    game = event.draw()[0]
    table = sit(game)
    table.ready()
    table.bid(FIRST)
    table.saved().books(FIRST)
    desk_page.goto(reverse("desk_game", args=[event.slug, game.pk]))
    desk_page.get_by_role("link", name="Foul").click()
    desk_page.get_by_label(game.a.name).check()
    screenshot(desk_page, "desk-foul-form")
    desk_page.get_by_role("button", name="Take the books").click()
    expect(desk_page.locator("main")).to_contain_text(f"Ruled: {game.a} lose 3 books on hand 1")
    screenshot(desk_page, "desk-foul")
    expect(dialog(table)).to_contain_text(f"{game.a} lose 3 books on hand 1.")
    screenshot(table.page, "tablet-foul-notice")
    table.tap("OK")
    expect(table.page.locator(".preview")).to_contain_text(
        "Foul: 3 books lost. Bid 6, took 8, counts as 5, set"
    )
    screenshot(table.page, "tablet-foul")
    table.tap("Save hand")
    table.saved().shows(-60, 50)
    assert event.sheet(game).entries == [Hand(Play(8, 6, foul_books=3), FIRST.b)]


def test_offline_a_table_enters_a_foul_and_plays_on_to_its_fewest_hands(
    night, sit, failing_network, screenshot
):
    event = night(rules={"usual_foul_books": 3, "min_hands": 2}, timing={"dealt_hand_counts": False})
    game = event.draw()[0]
    table = sit(game, PHONE)
    table.ready()
    table.bid(FIRST)
    table.saved()
    sound_horn(game)
    table.nudge().on("horn")
    table.page.context.set_offline(True)
    expect(table.page.locator("main")).to_contain_text("2 more hands to play")
    screenshot(table.page, "phone-play-on")
    table.tap("Play on")
    table.books(FIRST)
    table.tap("Foul")
    table.tap(table.page.locator('.of-a [data-foul-books="3"]'))
    screenshot(table.page, "phone-foul-dialog")
    table.tap("Done")
    screenshot(table.page, "phone-foul")
    table.tap("Save hand")
    table.play(SECOND).on("result")
    table.page.context.set_offline(False)
    table.saved().shows(-20, 131)
    assert event.sheet(game).entries == [Time(), Hand(Play(8, 6, foul_books=3), FIRST.b), SECOND]


@contextmanager
def release_1_0_0():
    """The server hands out that release's own files, to be cached as they were."""
    assets.version()
    files = {f"table/{file.relative_to(OLD_BUILD).as_posix()}": file for file in OLD_BUILD.rglob("*.*s")}
    urls = {name: f"/static/{assets.version()}/{name}" for name in ("shared/base.css", *files)}
    styles = [url for url in urls.values() if url.endswith(".css")]
    build = {"scripts": [urls["table/main.js"]], "styles": styles, "files": list(urls.values())}
    with pytest.MonkeyPatch.context() as patch:
        for name, file in {**files, "tablet/loader.js": OLD_BUILD / "loader.js"}.items():
            patch.setitem(assets.contents(), name, file.read_bytes())
        patch.setattr(device, "_build", lambda: build)
        patch.setattr(device, "render_to_string", lambda *_: (OLD_BUILD / "loader.html").read_text("utf-8"))
        yield


def is_old(table):
    return "/table/main.js" in table.page.locator("script[type=module]").get_attribute("src")


@pytest.mark.parametrize("news", ["foul", "bonus"])
def test_an_old_page_shows_no_score_until_one_reload_has_moved_it(
    event, game, sit, failing_network, screenshot, news
):
    with release_1_0_0():
        table = sit(game)
        table.ready()
        table.saved().page.context.set_offline(True)
    table.play(FIRST).says("1 hand waiting")
    if news == "foul":
        rule_foul(event, game)
    else:
        event.enter(game, Bonus("a", 30))
    table.page.context.set_offline(False)
    expect(dialog(table)).to_contain_text("Reload this page now")
    table.tap("OK")
    expect(table.page.get_by_role("heading")).to_have_text("Reload this page. An update is ready")
    assert is_old(table)
    assert table.page.locator("[data-score]").count() == 0
    screenshot(table.page, "tablet-old-page")
    table.page.reload()
    table.shows(*{"foul": (-60, 50), "bonus": (92, 50)}[news]).saved()
    assert not is_old(table)


def test_an_old_page_moves_before_a_game_with_unusual_rules_and_keeps_its_outbox(night, sit, failing_network):
    usual, unusual = night(), night(name="League night", rules={"double_bid_is_set": True})
    first, second = usual.draw()[0], unusual.draw()[0]
    with release_1_0_0():
        page = sit(first).page
    # With no reload, the cached loader starts the build that it holds.
    page.goto("about:blank")
    table = Tablet(page, quick=True).open(second.table.code)
    expect(dialog(table)).to_contain_text("Reload this page now")
    assert (is_old(table), page.locator("[data-score]").count()) == (True, 0)
    table.tap("OK")
    table.open(first.table.code).at_game(first).ready()
    table.saved()
    # The next hands cannot be sent, so they cross to the new build in the outbox.
    stop = "XMLHttpRequest.prototype.send = function () { this.onerror(); }"
    page.evaluate(f"() => {{ {stop} }}")
    table.play(FIRST).play(SECOND).says("2 hands waiting")
    until_stored(page, 2)
    page.reload()
    table.saved().shows(102, 131)
    assert (is_old(table), usual.sheet(first).entries) == (False, [FIRST, SECOND])
    table.open(second.table.code).at_game(second).play(hand(4, 8, 5)).saved().shows(-40, 50)


def until_stored(page, hands):
    """The page draws from memory a moment before the disk has it."""
    count = """() => new Promise((answer) => {
      indexedDB.open("spadework-table").onsuccess = ({ target: { result: database } }) => {
        const reading = database.transaction("records").objectStore("records").getAll();
        reading.onsuccess = () => answer(reading.result.filter((each) => each.body?.kind === "hand").length);
        database.close();
      };
    })"""
    until(lambda: page.evaluate(count) == hands)
