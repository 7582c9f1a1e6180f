"""Every answer at the table has a way back, and the table is told what others do to its game."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from scoring import Penalty, Time
from tests.harness.browsers import PHONE, TABLET
from tests.harness.events import hand
from tests.harness.tablet_driver import Tablet, sound_horn
from tournament.models import Game, Site
from tournament.services.draw import draws, tables
from tournament.services.games import clock, entries, sweep

FIRST, SECOND = hand(5, 7, 6), hand(4, 4, 8)


def dialog(table):
    return table.page.get_by_role("dialog")


def button(table, name):
    return table.page.get_by_role("button", name=name)


def test_offline_a_game_too_short_at_the_stop_is_void_and_not_a_win(night, sit, failing_network, screenshot):
    event = night("jokers", 4)
    game = event.draw()[0]
    table = sit(game, PHONE).play(hand(None, 7, None)).saved()
    event.do(clock.set_stop, event.stage, timezone.now())
    table.nudge().on("horn")
    table.page.context.set_offline(True)
    table.answer_horn()
    expect(dialog(table)).to_contain_text("End the game as void?")
    table.tap("Cancel")
    table.answer_horn().tap("Void the game")
    main = table.page.locator("main")
    expect(main).to_contain_text("The result has not reached the desk")
    screenshot(table.page, "void-offline")
    expect(main.locator("h1")).to_have_text("This game is void")
    told = main.inner_text()
    table.page.context.set_offline(False)
    table.nudge().saved()
    assert event.game(game).status == "void"
    assert event.game(game).void_because in told


@pytest.mark.full
def test_a_penalty_that_reopens_a_confirmed_win_is_explained(night, sit, failing_network, screenshot):
    event = night("ace-high", 4, rules={"target": 140})
    game = event.draw()[0]
    table = sit(game, PHONE).play(FIRST).saved()
    table.page.context.set_offline(True)
    table.play(SECOND).on("result")
    for side in "ab":
        table.tap(table.page.locator(f"[data-confirm-side={side}]"))
    event.enter(game, Penalty("b", 75))
    table.page.context.set_offline(False)
    table.nudge().saved()
    expect(dialog(table)).to_contain_text(f"The game is not overThe judge took 75 from {game.b.name}")
    expect(dialog(table)).to_contain_text(f"{game.a.name} 92, {game.b.name} 66. Nobody has won yet")
    screenshot(table.page, "reopened")
    table.tap("OK")
    expect(dialog(table)).to_have_count(0)
    assert table.on("bids")


@pytest.mark.full
def test_a_table_is_told_when_the_desk_changes_its_winner_but_not_when_it_does_so_itself(night, sit):
    event = night("ace-high", 4, rules={"target": 60})
    game = event.draw()[0]
    table = sit(game).play(FIRST).saved()
    for step in ("Score sheet", "Swap sides", "Swap every hand"):
        table.tap(step)
    table.saved().shows(60, 52)
    expect(dialog(table)).to_have_count(0)
    with event.writing() as change:
        entries.swap_sides(change, event.sheet(game))
    expect(dialog(table)).to_contain_text("The result has changed")
    expect(dialog(table)).to_contain_text(f"{game.b.name} win.")


def test_undo_says_when_it_drops_locked_bids(game, sit):
    table = sit(game).play(FIRST)
    table.tap("Score sheet")
    table.tap("Undo hand 1")
    expect(dialog(table)).not_to_contain_text("locked")
    table.tap("Cancel")
    table.bid(SECOND)
    table.tap("Score sheet")
    table.tap("Undo hand 1")
    expect(dialog(table)).to_contain_text("The bids locked for hand 2 are dropped too.")


@pytest.mark.full
def test_yes_at_the_horn_is_taken_back_on_every_device(event, game, sit, screenshot):
    table, spare = sit(game, PHONE).play(FIRST).saved(), sit(game)
    sound_horn(game)
    table.nudge().on("horn")
    table.tap("Yes:")
    table.saved()
    spare.nudge().on("bids")
    screenshot(table.page, "last-hand")
    table.tap("Back to the horn")
    table.saved()
    spare.nudge().on("horn")
    table.answer_horn().saved().on("result")
    assert event.sheet(game).entries == [FIRST, Time()]
    expect(button(table, "Back to the horn")).to_be_visible()


@pytest.mark.full
def test_no_at_the_horn_is_not_offered_once_the_dealt_hand_has_bids(game, sit, screenshot):
    table = sit(game, PHONE).play(FIRST)
    table.bid(SECOND)
    table.saved()
    sound_horn(game)
    table.nudge().on("horn")
    expect(button(table, "No: there is none")).to_be_disabled()
    expect(table.page.locator(".alarm")).to_contain_text("The bids are locked, so hand 2 was dealt.")
    screenshot(table.page, "horn-locked")
    table.tap("Yes:")
    table.on("books")
    expect(button(table, "Back to the horn")).to_have_count(0)


@pytest.mark.full
def test_where_only_a_finished_hand_counts_no_asks_before_it_drops_bids(night, sit):
    event = night("ace-high", 4, timing={"dealt_hand_counts": False})
    game = event.draw()[0]
    table = sit(game).play(FIRST)
    table.bid(SECOND)
    table.saved()
    sound_horn(game)
    table.nudge().answer_horn()
    expect(dialog(table)).to_contain_text("The bids locked for hand 2 are dropped.")
    table.tap("Drop the hand")
    table.saved()
    assert event.sheet(game).entries == [FIRST, Time()]


@pytest.mark.full
def test_the_dealer_is_corrected_at_once_or_after_a_hand(game, sit):
    table = sit(game)
    prompt = table.page.locator(".prompt")
    for step in (game.b.players[1], game.a.players[1], "Change dealer", "Cancel"):
        table.tap(step)
    expect(prompt).to_contain_text(f"{game.b.players[1]} deals")
    for step in ("Change dealer", game.a.players[0], game.b.players[0]):
        table.tap(step)
    expect(prompt).to_have_text(f"Hand 1: {game.b.players[0]} bids first{game.a.players[0]} deals")
    table.play(FIRST)
    for step in ("Score sheet", "Change dealer", game.a.players[1], game.b.players[0]):
        table.tap(step)
    table.saved()
    expect(sit(game).page.locator(".prompt")).to_have_text(
        f"Hand 2: {game.b.players[0]} bids first{game.a.players[1]} deals"
    )


@pytest.mark.parametrize("size", [TABLET, PHONE], ids=["tablet", "phone"])
def test_the_old_device_of_a_moved_game_says_where_it_went(night, sit, size, screenshot):
    event = night("ace-high", 4)
    event.do(tables.set_limit, 3)
    game = event.draw()[0]
    table = sit(game, size).play(FIRST).saved()
    event.do(tables.move_game, game, event.event.tables.get(number=3).pk)
    told = f"Go to Table 3The desk moved {game.a.name} vs. {game.b.name} there, with its score."
    expect(table.nudge().page.get_by_role("dialog")).to_contain_text(told)
    table.tap("OK")
    expect(table.page.locator("main")).to_contain_text(told)
    screenshot(table.page, f"moved-{size['width']}")


@pytest.mark.parametrize("size", [TABLET, PHONE], ids=["tablet", "phone"])
def test_the_device_of_a_game_that_is_taken_back_says_so(night, sit, size, screenshot):
    event = night("ace-high", 4)
    game = event.draw()[0]
    table = sit(game, size)
    event.do(draws.take_back, game.draw_id)
    expect(dialog(table.nudge())).to_contain_text(
        "The desk took it back, or drew the round again.Stop playing"
    )
    screenshot(table.page, f"called-off-{size['width']}")
    table.tap("OK")
    expect(dialog(table)).to_have_count(0)


def test_a_redraw_is_told_though_another_game_takes_the_table_at_once(night, sit):
    event = night("ace-high", 4)
    game = event.draw()[0]
    table = sit(game)
    with event.writing() as change:
        draws.take_back(change, game.draw_id)
        draws.publish(change, draws.draft(change).pk)
    (new,) = [each for each in event.open_games() if each.table_id == game.table_id]
    expect(dialog(table.nudge())).to_contain_text(f"This table now has {new}.")
    table.tap("OK")
    table.at_game(new)


@pytest.mark.full
def test_the_move_is_still_told_when_another_game_takes_the_table_at_once(night, sit):
    event = night("ace-high", 4)
    event.do(tables.set_limit, 3)
    game, other = event.draw()
    table, old = sit(game).play(FIRST).saved(), game.table_id
    with event.writing() as change:
        tables.move_game(change, event.game(game), event.event.tables.get(number=3).pk)
        tables.move_game(change, event.game(other), old)
    table.nudge().at_game(other)
    table.page.reload()
    expect(dialog(table)).to_contain_text("Go to Table 3")
    table.tap("OK")
    table.play(SECOND).saved()
    assert event.sheet(other).entries == [SECOND]


@pytest.mark.full
def test_a_casual_game_stays_open_names_no_desk_and_is_found_again(open_page, failing_network, screenshot):
    Site.objects.create(pk=1, casual_games=True)
    page = open_page("/casual/", size=PHONE)
    page.get_by_role("button", name="Start the game").click()
    table = Tablet(page, quick=True)
    for _ in range(2):
        table.play(hand(10, 10, 4))
    page.context.set_offline(True)
    table.play(hand(10, 10, 4)).on("result")
    expect(page.get_by_role("heading")).to_have_text("Aces win")
    expect(page.locator("main")).to_contain_text("1 hand has not reached Spadework")
    page.context.set_offline(False)
    table.nudge().saved()
    sweep.sweep(timezone.now() + timedelta(hours=1))
    table.tap("menu")
    expect(dialog(table)).to_contain_text(Game.objects.get().table.code)
    screenshot(page, "casual-menu")
    page.get_by_role("link", name="Your casual games").click()
    screenshot(page, "casual-list", full_page=True)
    page.get_by_role("link", name="Aces 600, Kings −120").click()
    for number in (3, 2):
        for step in ("Score sheet", f"Undo hand {number}", "Undo the hand"):
            table.tap(step)
    table.saved().shows(200, -40).on("bids")
    assert (Game.objects.get().status, Game.objects.get().hands) == ("playing", 1)
    expect(page.locator("body")).not_to_contain_text("desk")
