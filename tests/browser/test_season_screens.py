"""A season on the projector, on a phone and on paper, and its trip to another computer."""

import pytest
from playwright.sync_api import expect

from scoring import Result
from tests.harness import browsers
from tests.harness.projector import holds_at_every_size, open_projector, pin, shows
from tests.harness.room_checks import faults_of, scrolls_sideways
from tests.harness.room_scenes import AWKWARD
from tests.harness.seasons import played, regulars, season_with
from tournament.models import Event
from tournament.seasons.models import Season
from tournament.services.games import corrections, entries

IPHONE = {"width": 390, "height": 844}
REGULARS = {
    "Cut Throats": "Denise Marcus", "Book Club": "Loretta Otis", "Big Jokers": "Yvonne Curtis",
    "No Reneging": "Pat Terrence", "Deuces Wild": "Gloria Andre", "The Aunties": "Bernice Ruth",
    "Sandbaggers": "Keisha Walt", "Ten for Two": "Jamal Renee",
}  # fmt: skip


def in_another_order(by):
    teams = list(REGULARS.items())
    return dict(teams[by:] + teams[:by])


@pytest.mark.full
def test_the_projector_takes_turns_between_rounds_and_follows_last_weeks_correction(
    open_page, director, screenshot
):
    last_week, tonight = (
        played(director, "Week 1", REGULARS),
        regulars(director, "Week 2", REGULARS, "league"),
    )
    season_with(director, last_week, tonight, by="places", points=(10, 7, 5, 3), other_points=1)
    tonight.draw()
    page = open_page(size=browsers.PROJECTOR)
    page.clock.install()
    page.goto(f"/e/{tonight.slug}/projector/")
    shows(page, "seats")
    tonight.finish_round()
    shows(page, "standings")
    page.clock.run_for(19_000)
    shows(page, "season")
    expect(page.locator(".season li").first).to_have_text("1 Denise 3–0 10", use_inner_text=True)
    screenshot(page, "season-projector")

    def reverse_the_final(change, final):
        corrections.correct(change, final, lambda sheet: entries.replace(change, sheet, 0, Result("b", None)))

    page.locator("[data-control=hold]").click()
    last_week.do(reverse_the_final, last_week.event.games.get(depth="final", bracket="winners"))
    expect(page.locator(".season li").first).to_have_text("1 Loretta 3–0 10", use_inner_text=True)
    tonight.draw()
    shows(page, "seats")


@pytest.mark.full
def test_a_pinned_season_fits_every_screen(open_page, director, screenshot):
    field = {name[:60]: f"P{number} Q{number}" for number, name in enumerate([*AWKWARD, "W" * 60, *REGULARS])}
    tonight = played(director, "Week 1", field)
    season_with(director, tonight, name="W" * 80, ranks="teams")
    page = open_projector(open_page, tonight)
    pin(page, tonight, "season", "light")
    holds_at_every_size(page, field)
    screenshot(page, "season-projector-small")
    assert faults_of(page) == []


@pytest.mark.full
def test_from_a_phone_to_paper_to_another_computer(open_page, desk_page, director, screenshot):
    weeks = [played(director, f"Week {number + 1}", in_another_order(number)) for number in range(3)]
    season = season_with(director, *weeks, by="places", points=(10, 7, 5, 3), other_points=1, best_nights=2)
    phone = open_page(f"/e/{weeks[2].slug}/standings/", size=IPHONE)
    screenshot(phone, "season-phone-way-in")
    phone.get_by_role("link", name="Season").click()
    phone.wait_for_url(lambda url: f"/s/{season.slug}/" in url)
    screenshot(phone, "season-phone", full_page=True)
    table = phone.locator("table").inner_text()
    phone.get_by_role("link", name="Loretta").click()
    expect(phone.locator(".hero")).to_contain_text("Points: 17")
    screenshot(phone, "season-phone-line", full_page=True)
    assert not scrolls_sideways(phone)

    page, its_desk = desk_page, f"/seasons/{season.slug}/"
    page.goto(its_desk)
    screenshot(page, "season-desk")
    page.get_by_role("link", name="Seed a championship").click()
    page.wait_for_url(lambda url: not url.endswith(its_desk))
    screenshot(page, "season-championship")
    page.goto(its_desk)
    page.get_by_role("link", name="Print").click()
    page.wait_for_url(lambda url: not url.endswith(its_desk))
    screenshot(page, "season-paper", full_page=True)
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1
    page.goto(its_desk)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download the season").click()
    phone.goto("about:blank")  # Or it would follow the deletion, and fetch a page that is gone.
    Season.objects.all().delete()
    Event.objects.get(pk=weeks[0].id).delete()
    page.get_by_role("link", name="All seasons").click()
    page.get_by_role("link", name="Load a season from a file").click()
    page.get_by_label("The season's file").set_input_files(download.value.path())
    page.get_by_role("button", name="Load the season").click()
    expect(page.get_by_role("status").first).to_contain_text("New on this computer: 1 event.")
    screenshot(page, "season-loaded")
    phone.goto(f"/s/{season.slug}/")
    assert phone.locator("table").inner_text() == table
