import pytest
from playwright.sync_api import expect

from tests.harness import browsers
from tests.harness.events import hand
from tests.harness.tablet_driver import Tablet
from tournament.models import Event
from tournament.services.event import events


@pytest.mark.full
def test_a_tablet_scores_on_after_its_event_is_downloaded_and_loaded(
    night, desk_page, open_page, watch, tmp_path
):
    watch.allow("status of 40", "net::ERR_")
    made = night("ace-high", 4)
    game, _ = made.draw()
    tablet = Tablet(open_page(size=browsers.TABLET)).open(game.table.code).at_game(game)
    tablet.play(hand(6, 7, 5)).saved()

    desk_page.goto(f"/desk/{made.slug}/downloads/")
    desk_page.get_by_label("Include the table codes").check()
    desk_page.get_by_text("Moving to another computer").click()
    browsers.screenshot(desk_page, "downloads", full_page=True)
    with desk_page.expect_download() as download:
        desk_page.get_by_role("button", name="Download the event").click()
    download.value.save_as(tmp_path / "event.json")
    with desk_page.expect_download() as download:
        desk_page.get_by_role("button", name="Hands").click()
    assert download.value.suggested_filename == f"{made.slug}-hands.csv"

    tablet.page.context.set_offline(True)
    tablet.play(hand(4, 5, 7))
    made.do(events.delete_event)
    desk_page.get_by_role("link", name="Load an event").click()
    desk_page.get_by_label("The event's file").set_input_files(download.value.path())
    desk_page.get_by_role("button", name="Load the event").click()
    expect(desk_page.get_by_text("Nothing was loaded. This is not an event's export")).to_be_visible()
    browsers.screenshot(desk_page, "load-event")
    desk_page.get_by_label("The event's file").set_input_files(tmp_path / "event.json")
    desk_page.get_by_role("button", name="Load the event").click()
    expect(desk_page.get_by_text("The table codes are the same.")).to_be_visible()
    browsers.screenshot(desk_page, "loaded")

    tablet.page.context.set_offline(False)
    tablet.saved()
    moved = Event.objects.get().games.get(uuid=game.uuid)
    assert (moved.hands, moved.score_a, moved.score_b, moved.deadline) == (2, 102, 122, game.deadline)


def test_the_api_page_leads_to_live_answers(night, open_page):
    night("jokers", 4).draw()
    page = open_page("/api/v1/docs")
    browsers.screenshot(page, "api", full_page=True)
    with page.expect_response("**/standings") as response:
        page.get_by_role("link", name="/api/v1/events/{slug}/standings").click()
    assert len(response.value.json()[0]["rows"]) == 4
