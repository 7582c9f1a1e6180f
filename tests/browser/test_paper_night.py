"""A night with no tablets, from the desk's keyboard, and what the room sees of it."""

import pytest
from playwright.sync_api import expect

from tests.harness.browsers import PHONE, PROJECTOR
from tournament.models import PrintedCards
from tournament.services.draw import draws


def heading(page):
    return page.get_by_role("heading", level=1)


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def type_score(page, a, b):
    first, second = page.get_by_label("Final score").all()
    expect(first).to_be_focused()
    first.fill(str(a))
    second.fill(str(b))
    second.press("Enter")


def publish_next(page):
    with page.expect_navigation():
        page.locator("#next-step").click()
    if page.url.endswith("/draw/"):
        press(page, "Publish")
    press(page, "Start the clock")
    expect(page.get_by_role("timer")).to_be_visible()


def enter_every_sheet(page, night):
    for score, game in enumerate(night.open_games(), start=501):
        page.locator(f"#game-{game.pk}").click()
        expect(heading(page)).to_have_text("Final score")
        type_score(page, score, 310)
        expect(page.get_by_role("status").first).to_contain_text(f"{game.a} beat {game.b}")


@pytest.mark.full
def test_a_whole_night_on_paper(night, desk_page, open_page, screenshot):
    tonight, page = night("ace-high", 7), desk_page
    page.goto(f"/desk/{tonight.slug}/")
    screenshot(page, "paper-before")
    press(page, "Run the night on paper")
    publish_next(page)
    screenshot(page, "paper-desk")
    first = tonight.open_games()[0]
    phone = open_page(f"/e/{tonight.slug}/team/{first.a_id}/", size=PHONE)
    expect(phone.locator(".matchup .contender b")).to_have_text(["", ""])
    screenshot(phone, "paper-phone")

    page.locator(f"#game-{first.pk}").click()
    expect(heading(page)).to_have_text("Final score")
    type_score(page, 51, 310)
    expect(page.get_by_role("alert")).to_contain_text("Neither team has reached 500")
    screenshot(page, "paper-slip")
    press(page, "Cancel")
    enter_every_sheet(page, tonight)
    publish_next(page)
    tonight.event.screens.create(number=2, view="scores")
    projector = open_page(f"/e/{tonight.slug}/projector/2/", size=PROJECTOR)
    expect(projector.locator("[data-game] .score").first).to_be_empty()
    screenshot(projector, "paper-projector")

    press(page, "Take back this draw")
    expect(page.get_by_text("Nothing is entered, but it may have begun.")).to_have_count(2)
    screenshot(page, "paper-take-back")
    press(page, "Leave everything as it is")
    semifinals = tonight.open_games()
    page.goto(f"/desk/{tonight.slug}/games/{semifinals[0].pk}/")
    screenshot(page, "paper-game")
    page.goto(f"/desk/{tonight.slug}/games/{first.pk}/result/")
    type_score(page, 310, 501)
    expect(page.get_by_text("At the tables", exact=True)).to_be_visible()
    screenshot(page, "paper-correction", full_page=True)
    press(page, "Keep them as played")
    press(page, "Desk")
    assert tonight.open_games() == semifinals
    enter_every_sheet(page, tonight)
    publish_next(page)
    enter_every_sheet(page, tonight)
    expect(heading(page)).to_contain_text("are the champions")


def test_a_games_open_page_notices_that_it_was_taken_back(event, game, desk_page):
    desk_page.goto(f"/desk/{event.slug}/games/{game.pk}/")
    event.do(draws.take_back, game.draw_id)
    expect(heading(desk_page)).to_have_text("This game is no longer in the draw")


@pytest.mark.full
def test_two_tabs_that_change_one_rule_are_asked_which_stands(event, open_page, director, screenshot):
    tabs = [open_page(f"/desk/{event.slug}/settings/house-rules/", user=director) for _ in range(2)]
    for tab, target in zip(tabs, ("300", "400"), strict=True):
        tab.get_by_label("Points to win").fill(target)
    for tab in tabs:
        press(tab, "Save the house rules")
        expect(tab.get_by_text("are saved").or_(tab.get_by_text("It is now", exact=True))).to_be_visible()
    screenshot(tab, "both-changed")
    press(tab, "Use mine")
    expect(tab.get_by_label("Points to win")).to_have_value("400")


@pytest.mark.parametrize("way_out", ["Back to the door", "Shuffle"])
@pytest.mark.full
def test_unsaved_seeds_are_not_dropped_without_a_question(event, desk_page, way_out):
    page, asked = desk_page, []
    page.goto(f"/desk/{event.slug}/teams/seeds/")
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    press(page, "Move Cut Throats down")
    press(page, way_out)
    press(page, "Save the seeds")
    expect(page.get_by_text("The seeds are saved.")).to_be_visible()
    assert asked == ["Leave without saving your changes?"]
    assert event.event.teams.get(seed=2).name == "Cut Throats"


def test_printing_the_cards_notes_their_address(event, desk_page):
    desk_page.goto(f"/desk/{event.slug}/print/cards/")
    assert not PrintedCards.objects.exists()
    with desk_page.expect_response("**/print/"):
        desk_page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert PrintedCards.objects.exists()
