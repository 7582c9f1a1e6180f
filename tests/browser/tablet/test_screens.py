"""Keeping score at a table, with the network up."""

from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone
from playwright.sync_api import expect

from scoring import Hand, Nil, Penalty, Play, Time
from tests.harness.browsers import PHONE, TABLET
from tests.harness.crowds import crowded
from tests.harness.events import hand
from tests.harness.tablet_driver import Tablet, sound_horn
from tests.harness.waiting import until
from tournament.models import Member, Site
from tournament.queries.devices import contact
from tournament.services.draw import catch_up
from tournament.services.games import clock
from tournament.services.tablet import devices

FIRST, SECOND = hand(5, 7, 6), hand(4, 4, 8)
SIZES = [(360, 640), (640, 360), (800, 1180), (1180, 800)]
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
MISFITS = """() => {
    const front = document.querySelector("[role=dialog]") || document.querySelector("#app");
    const main = document.querySelector("main");
    const faults = [...front.querySelectorAll("button, a, input")].filter((target) => {
        const box = target.getBoundingClientRect();
        const outside = box.right > innerWidth || box.bottom > innerHeight;
        return outside || Math.min(box.width, box.height) < 47.9;
    }).map((target) => target.outerHTML);
    const scrolls = main.scrollHeight > main.clientHeight || main.scrollWidth > main.clientWidth;
    return scrolls ? [...faults, "It scrolls."] : faults;
}"""


def test_an_ordinary_hand_is_five_taps_and_a_double_tap_saves_it_once(night, sit):
    event = night("ace-high", 4, rules={"target": 140})
    game = event.draw()[0]
    table = sit(game, PHONE, quick=False)
    table.ready()
    table.taps = 0
    table.play(FIRST).shows(52, 60)
    assert table.taps == 5
    table.bid(SECOND)
    table.books(SECOND)
    expect(table.page.locator(".preview")).to_contain_text("+81 → 141Bid 8, took 9: +80. 1 bag: +1.")
    # The result's buttons come up under the finger, and the second tap must not press one.
    table.page.get_by_role("button", name="Save hand and end the game").dblclick()
    table.saved().on("result")
    expect(table.page.get_by_role("dialog")).to_have_count(0)
    assert event.sheet(game).entries == [FIRST, SECOND]


@pytest.mark.full
def test_every_screen_fits_every_size_and_is_accessible(night, sit, screenshot):
    rules = {"min_bid": 1, "nil_points": 100, "blind_nil_points": 200, "sets_to_lose": 2}
    event = night("ace-high", ["<b>Bold</b> & the Very Long Team Name 🃏!", "الفريق الأول"], rules=rules)
    Member.objects.filter(seat=1).update(name="Maximiliana Featherstonehaugh-Cholmondeley")
    (game,) = event.draw()
    table = sit(game)
    page = table.page

    def check(name, axe=True):
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            screenshot(page, f"tablet-{name}-{width}")
            assert page.evaluate(MISFITS) == [], (name, width)
        if axe:
            assert Axe().run(page, options=WCAG).response["violations"] == [], name

    check("dealer", axe=False)
    table.play(hand(8, 7, 5)).saved()
    check("bids")
    rare = Hand(Play(7, 6, blind=True, reneges=1), Play(6, 4, nils=(Nil(1),)))
    table.bid(rare)
    table.books(rare)
    check("books")
    table.tap("1 renege")
    check("renege", axe=False)
    table.tap("Done")
    table.tap("Score sheet")
    check("sheet")
    table.tap("Close")
    sound_horn(game)
    table.nudge().on("horn")
    check("horn")
    table.answer_horn(rare).saved().on("result")
    check("result")
    expect(page.locator(".team-name")).to_have_text([game.a.name, game.b.name])
    table.tap("menu")
    check("menu", axe=False)
    table.tap("Go to another table")
    check("join")


@pytest.mark.parametrize("rules", [{}, {"min_bid": 0, "nil_points": 100, "sets_to_lose": 2}])
@pytest.mark.full
def test_a_short_upright_phone_shows_the_round_the_target_and_the_main_button(night, sit, screenshot, rules):
    game = night("ace-high", 8, rules=rules).draw()[0]
    table = sit(game, {"width": 360, "height": 520})
    page, behind = table.page, hand(8, 7, 5)

    def check(name):
        screenshot(page, f"short-{name}-{len(rules)}")
        expect(page.locator(".actions .primary")).to_be_in_viewport(ratio=1)
        assert "It scrolls." not in page.evaluate(MISFITS)

    table.ready()
    check("first-bids")
    table.play(behind).on("bids")
    check("bids")
    table.bid(behind)
    table.books(behind)
    check("books")
    expect(page.locator(".round")).to_have_text(f"{game.round.name} · to 500")
    for part in page.locator(".round span").all():
        expect(part).to_be_visible()
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth")


def test_only_legal_bids_are_offered(night, sit):
    event = night("ace-high", 4, rules={"min_total_bid": 11, "sets_to_lose": 2})
    game = event.draw()[0]
    table = sit(game)
    table.ready()
    page = table.page
    expect(page.get_by_role("button", name="Blind")).to_have_count(0)
    expect(page.get_by_role("button", name="Nil")).to_have_count(0)
    table.tap(page.locator('.of-a [data-bid="4"]'))
    expect(page.locator(".of-b [data-bid]:enabled").first).to_have_text("7")
    expect(page.get_by_role("button", name="Lock bids")).to_be_disabled()
    event.enter(game, hand(7, 6, 5))
    table.shows(-70, 52)
    expect(page.locator(".team.of-a")).to_contain_text("One more set loses")
    expect(page.locator(".of-b").get_by_role("button", name="Blind")).to_have_count(0)
    table.tap("Blind")
    expect(page.locator(".of-a [data-bid]:enabled").first).to_have_text("6")


def test_nils_blinds_and_reneges_reach_the_sheet(night, sit):
    event = night("ace-high", 4, rules={"nil_points": 100, "blind_nil_points": 200, "target": 900})
    game = event.draw()[0]
    hands = [
        Hand(Play(7, 5, nils=(Nil(2),)), Play(6, 6, nils=(Nil(0),), reneges=2)),
        Hand(Play(1, 0, nils=(Nil(1), Nil(0, blind=True))), Play(12, 10)),
    ]
    table = sit(game)
    table.play(hands[0]).saved()
    event.enter(game, Penalty("a", 75))
    table.shows(-119, 40).play(hands[1]).saved()
    assert event.sheet(game).entries == [hands[0], Penalty("a", 75), hands[1]]


@pytest.mark.full
def test_the_deal_goes_round_by_name_and_a_misdeal_passes_it(night, sit):
    game = night("ace-high", 4).draw()[0]
    table = sit(game)
    prompt = table.page.locator(".prompt")
    table.tap(game.b.players[1])
    table.tap(game.a.players[1])
    expect(prompt).to_have_text(f"Hand 1: {game.a.players[1]} bids first{game.b.players[1]} deals")
    table.play(FIRST)
    expect(prompt).to_have_text(f"Hand 2: {game.b.players[0]} bids first{game.a.players[1]} deals")
    table.tap("Misdeal")
    table.tap("Pass the deal")
    table.saved()
    expect(sit(game).page.locator(".prompt")).to_contain_text(f"{game.b.players[0]} deals")


def test_the_table_fixes_swaps_and_undoes_its_last_hand_only(night, sit):
    event = night("ace-high", 4)
    game = event.draw()[0]
    table = sit(game).play(FIRST).play(SECOND)
    table.tap("Score sheet")
    table.tap("Fix hand 2")
    table.tap("Bids…")
    table.bid(hand(5, 5, 7))
    table.books(hand(5, 5, 7))
    table.tap("Save the fix")
    table.shows(102, 131)
    for step in (
        "Score sheet",
        "Swap sides",
        "Swap every hand",
        "Score sheet",
        "Undo hand 2",
        "Undo the hand",
    ):
        table.tap(step)
    table.saved().shows(60, 52).tap("Score sheet")
    expect(table.page.get_by_role("dialog")).to_contain_text("A change now needs a judge.")
    expect(table.page.get_by_role("button", name="Undo")).to_have_count(0)
    assert event.sheet(game).entries == [hand(6, 6, 5)]


def test_the_horn_a_tied_game_and_moving_on(night, sit):
    event = night("ace-high", 4)
    game = event.draw()[0]
    table = sit(game).play(FIRST).saved()
    sound_horn(game)
    table.nudge().answer_horn().on("result")
    table.tap("Back to the horn")
    table.answer_horn(hand(6, 6, 5)).shows(112, 112)
    expect(table.page.locator("h1")).to_contain_text("Tied at time")
    table.play(FIRST).confirm()
    assert event.sheet(game).entries == [FIRST, hand(6, 6, 5), Time(), FIRST]
    event.finish_round()
    (final,) = event.draw()
    table.at_game(final)
    expect(table.page.locator(".last-teams")).to_contain_text(f"{game.b.name}: Table 1 against")
    event.win(final)
    expect(table.page.locator(".answers")).to_contain_text(f"{final.a.name}Champions!")


def test_neither_the_halls_hands_nor_its_own_make_a_tablet_sync_again(event, game, sit):
    table, requests = sit(game), []
    table.ready()
    table.saved().page.on("request", lambda request: requests.append(request.post_data_json))
    for _ in range(5):
        event.enter(event.open_games()[1], FIRST)
        table.bid(FIRST)
        table.saved().books(FIRST)
        table.tap("Save hand")
        table.saved()
    # Without the filtering there would be 15. A busy machine can add a heartbeat or a late hint.
    assert sum(not body["operations"] for body in requests if body) < 8


def test_a_judge_is_called_and_a_result_disputed(night, sit):
    event = night("ace-high", 4, rules={"target": 60})
    game = event.draw()[0]
    table = sit(game)
    table.tap("Call a judge")
    table.tap("Call the judge")
    table.saved()
    assert event.game(game).judge_called_at
    table.play(FIRST).tap("Dispute")
    table.tap(game.a.name)
    expect(table.saved().page.locator("main")).to_contain_text("The result is disputed")
    assert event.game(game).status == "pending"


@pytest.mark.full
def test_a_phone_sleeps_between_hands_wakes_to_the_horn_and_then_asks_for_the_next_code(night, sit):
    event = night("jokers", 4, timing={"minutes": 30})
    game, other = event.draw()
    phone = sit(game, PHONE)
    for played in (hand(None, 7, None), FIRST, SECOND):
        phone.hide(False).play(played).hide()
        until(lambda: contact(event.event, timezone.now())[game.table_id].state == "asleep")
    phone.tap("Score sheet")
    sound_horn(game)
    phone.hide(False).on("horn")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    expect(phone.page.locator("h1")).to_have_text("Is there a finished hand still to enter?")
    phone.answer_horn().confirm().tap("Enter your next table’s code")
    assert (event.game(game).hands, event.game(game).ended_by) == (3, "time")
    phone.page.get_by_label("Table code").fill(other.table.code.lower())
    phone.page.keyboard.press("Enter")
    phone.at_game(other)


def test_the_horn_is_seen_and_sounds_on_an_iphone_that_was_locked_and_silenced(game, open_page, screenshot):
    page = open_page(size=PHONE, screen=PHONE)
    page.add_init_script("""
        navigator.audioSession = { type: "auto" };
        window.tones = [];
        window.AudioContext = class extends AudioContext {
          constructor() { super(); window.audio = this; }
          createOscillator() {
            tones.push([this.state, navigator.audioSession.type]);
            return super.createOscillator();
          }
        };""")
    phone = Tablet(page).open(game.table.code).play(FIRST).saved()
    page.evaluate("audio.suspend()")
    phone.hide()
    sound_horn(game)
    phone.hide(False).on("horn")
    assert until(lambda: page.evaluate("tones")) == [["running", "playback"]] * 2
    expect(page.locator("header")).to_have_css("background-color", "rgb(179, 38, 30)")
    expect(page.locator(".alarm")).to_have_css("animation-name", "horn")
    screenshot(page, "horn-seen")


def test_a_page_with_hands_waiting_asks_to_be_kept_open(game, sit, failing_network, screenshot):
    phone = sit(game, PHONE)
    phone.page.context.set_offline(True)
    phone.play(FIRST).says("1 hand waiting")
    expect(phone.page.get_by_role("status")).to_contain_text("Keep this page open")
    assert phone.page.evaluate(MISFITS) == []
    screenshot(phone.page, "keep-open")
    phone.page.context.set_offline(False)
    expect(phone.nudge().saved().page.get_by_role("status")).to_have_text("✓ Saved")


def test_a_hosts_tablet_on_plain_http_says_to_turn_auto_lock_off(game, sit, screenshot):
    table = sit(game)
    table.tap("menu")
    expect(table.page.get_by_role("dialog")).to_contain_text("set Auto-Lock to Never")
    screenshot(table.page, "auto-lock")
    table.tap("A player’s own")
    expect(table.page.get_by_role("dialog")).not_to_contain_text("Auto-Lock")


def test_a_device_whose_clock_is_an_hour_off_shows_the_servers(night, open_page):
    game = night("ace-high", 4).draw()[0]
    page = open_page(size=TABLET)
    page.clock.set_system_time(timezone.now() + timedelta(hours=1))
    Tablet(page).open(game.table.code).on("dealer")
    minutes = int(page.get_by_role("timer").inner_text().split(":")[0])
    assert 42 <= minutes <= 45


@pytest.mark.full
def test_a_wrong_code_is_explained_and_a_replaced_one_asks_for_the_new(night, open_page, watch):
    watch.allow("status of 404")
    event = night("ace-high", 4)
    game = event.draw()[0]
    table = Tablet(open_page("/table/#000000"))
    expect(table.page.get_by_role("alert")).to_contain_text("No table has that code")
    expect(table.page.get_by_label("Table code")).to_have_value("000000")
    table.open(game.table.code)
    event.do(devices.replace_code, game.table)
    expect(table.page.locator("h1")).to_have_text("This table has a new code")
    table.open(game.table.code).at_game(game)


@pytest.mark.full
def test_a_casual_game_by_keyboard(open_page, screenshot):
    Site.objects.create(pk=1, casual_games=True)
    page = open_page("/casual/", size=PHONE)
    assert Axe().run(page, options=WCAG).response["violations"] == []
    screenshot(page, "casual", full_page=True)
    page.get_by_label("Jokers").check()
    page.get_by_label("Second team", exact=True).press("Enter")
    Tablet(page).on("dealer")
    for name in ("North", "9 leaves 4", "Save hand"):
        target = page.get_by_role("button", name=name)
        for _ in range(20):
            if not target.evaluate("button => button === document.activeElement"):
                page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    Tablet(page).shows(90, 40).saved()
    expect(page.get_by_role("button", name="Call a judge")).to_have_count(0)


def test_at_the_stop_a_table_is_told_that_a_game_of_one_hand_will_be_void(night, sit):
    event = night("jokers", 4)
    table = sit(event.draw()[0]).play(hand(None, 7, None)).saved()
    event.do(clock.set_stop, event.stage, timezone.now())
    table.nudge().on("horn")
    expect(table.page.locator("main")).to_contain_text("fewer than 2 hands at the stop is void")
    table.answer_horn().tap("Void the game")
    table.saved()
    assert event.event.games.first().status == "void"


def test_in_a_crowd_the_teams_wait_at_the_table_until_their_draw_is_made(night, sit):
    event = night("seeded", 4, options={"best_of_three": ("semi-finals",)}, rules={"target": 50})
    game = event.draw()[0]
    table = sit(game)
    with crowded():
        table.play(FIRST).confirm().saved()
    expect(table.page.locator(".answers")).to_contain_text(f"{game.a.name}Wait here")
    catch_up.finish(event.id)
    expect(table.page.locator("body")).to_contain_text(f"Table 1 against {game.b.name}")
