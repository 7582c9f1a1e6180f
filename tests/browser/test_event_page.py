"""An event's page, its waiting list, its sponsors and its overlay, as the host and the public meet them."""

import re
from datetime import date, time, timedelta
from io import BytesIO

import pytest
from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect

from tests.harness import browsers
from tests.harness.events import hand
from tests.harness.logos import add_logo, photo, saved, wordmark
from tests.harness.people import set_members
from tests.harness.room_checks import faults_of, scrolls_sideways
from tests.harness.room_scenes import long_names, play
from tournament.infra import rate_limits
from tournament.models import Screen
from tournament.money.models import FeeSettings
from tournament.promotion import services as logos
from tournament.services.event import screens

IPHONE = {"width": 390, "height": 844}
DESCRIPTION = "Our winter fundraiser for the youth choir.\n\nPlates are $10.\nPark behind the hall."
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files, text }) => (document.title = `${files[0].name} ${text}`);"""
DETAILS = {
    "date": date.today() + timedelta(days=20),  # noqa: DTZ011
    "starts": time(19),
    "venue": "St. Luke's Fellowship Hall, 410 Elm Street",
    "description": DESCRIPTION,
    "public_contact": "Dee Example, 555-0142",
    "payment_link": "https://pay.example/$stlukes",
}


@pytest.fixture
def check(screenshot):
    def check(page, name):
        screenshot(page, f"event-page-{name}", full_page=True)
        assert (faults_of(page), scrolls_sideways(page)) == ([], False), name

    return check


def with_sponsors(tonight):
    add_logo(tonight, "Elm St. Hardware")
    add_logo(tonight, "WKLB Radio", "white")
    add_logo(tonight, "Bea's", "white", "firebrick", size=(600, 600))
    add_logo(tonight, "First Harbor Credit Union", "black", "white", size=(1800, 200))
    add_logo(tonight, "12", "gold", "darkgreen", size=(300, 700))
    add_logo(tonight, "Fade Shop", "black")


@pytest.mark.full
def test_a_host_writes_the_page_and_a_team_waits_for_its_place(open_page, desk_page, night, check):
    rate_limits.local.clear()
    night(teams=2, name="Fall Classic", date=timezone.localdate() - timedelta(days=60)).finish()
    tonight = night(teams=4)
    set_members(tonight.event.teams.all(), checked_in=False)
    desk_page.goto(f"/desk/{tonight.slug}/promote/")
    desk_page.get_by_text("Contact, payment link and terms").click()
    for field, value in (DETAILS | {"terms": "Fees are not refunded.\nPlayers must be 18."}).items():
        desk_page.fill(f"[name={field}]", str(value).removesuffix(":00"))
    desk_page.get_by_role("button", name="Save").click()
    expect(desk_page.get_by_text("Saved.")).to_be_visible()
    check(desk_page, "form")
    desk_page.get_by_role("link", name="Team limit").click()
    desk_page.get_by_role("button", name="Open sign-up").click()
    desk_page.get_by_label("Team limit").fill("4")
    desk_page.get_by_role("button", name="Set the limit").click()
    expect(desk_page.get_by_text("The limit is 4 teams.")).to_be_visible()

    phone = open_page("/", size=IPHONE)
    check(phone, "front")
    phone.get_by_role("link", name="Winter Spades Night").click()
    expect(phone.locator(".description").first).to_have_js_property("innerText", DESCRIPTION)
    check(phone, "about")
    phone.get_by_role("link", name="Sign up a team").click()
    phone.get_by_label("Your name").fill("Zora Example")
    phone.get_by_label("Your partner's name").fill("Yuri Sample")
    phone.get_by_label("Phone or email").fill("555-0177")
    phone.get_by_label("I agree").check()
    check(phone, "sign-up")
    phone.get_by_role("button", name="Join the waiting list").click()
    expect(phone.get_by_text("1st in line")).to_be_visible()
    check(phone, "waiting")

    expect(desk_page.get_by_role("button", name="Give a place")).to_be_disabled()
    desk_page.get_by_label("Team limit").fill("5")
    desk_page.get_by_role("button", name="Set the limit").click()
    expect(desk_page.get_by_text("a place is free")).to_be_visible()
    check(desk_page, "desk-waiting")
    desk_page.get_by_role("button", name="Give a place").click()
    expect(desk_page.get_by_text("Let them know: 555-0177")).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("heading", name="You're signed up")).to_be_visible()
    check(phone, "placed")
    phone.goto(f"/e/{tonight.slug}/")
    check(phone, "pick")


@pytest.mark.full
def test_a_full_poster_is_one_page(desk_page, night, check):
    tonight = night(sign_up_open=True, **DETAILS)
    FeeSettings.objects.create(event=tonight.event, fee_cents=4000)
    for place, prize in enumerate(
        [{"cents": 25000, "thing": "a trophy"}, {"share": 3000}, {"thing": "A ham"}], 1
    ):
        tonight.event.prizes.create(place=place, **prize)
    with_sponsors(tonight)
    desk_page.goto(f"/desk/{tonight.slug}/print/poster/")
    desk_page.get_by_role("link", name="For a black-and-white printer").click()
    expect(desk_page.locator("img.poster[src*=plain]")).to_have_js_property("naturalWidth", 2160)
    check(desk_page, "poster")
    for paper in ("Letter", "A4"):
        assert len(re.findall(rb"/Type\s*/Page\b", desk_page.pdf(format=paper))) == 1


@pytest.mark.full
def test_the_room_follows_a_new_look_and_the_champions_are_one_tap_away(open_page, desk_page, night):
    tonight = night("seeded", 2)
    team = tonight.event.teams.first().pk
    pages = [open_page(f"/e/{tonight.slug}/{path}") for path in ("about/", f"team/{team}/", "projector/")]
    desk_page.goto(f"/desk/{tonight.slug}/promote/")
    desk_page.get_by_label("Wine").check()
    desk_page.get_by_role("button", name="Save").click()
    upload = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo((120, 90))}
    desk_page.get_by_label("A cover photo or your logo").set_input_files(upload)
    desk_page.get_by_role("button", name="Use as the cover").click()
    for page in pages:
        expect(page.locator("html")).to_have_attribute("data-look", "wine")
        expect(page.locator("header img.cover")).to_have_js_property("naturalWidth", 120)

    desk_page.goto(f"/desk/{tonight.slug}/")
    tonight.finish()
    with desk_page.expect_download() as saving:
        desk_page.get_by_role("link", name="Download", exact=True).click()
    assert Image.open(saving.value.path()).size == (1080, 1350)
    desk_page.get_by_role("button", name="Copy caption").click()
    expect(desk_page.get_by_role("button", name="Copied")).to_be_visible()

    desk_page.add_init_script(SHARE_SHEET)
    desk_page.reload()
    desk_page.get_by_role("link", name="Share", exact=True).click()
    expect(desk_page).to_have_title(re.compile(r"-champions\.png Champions of Winter Spades Night"))
    results = open_page(f"/e/{tonight.slug}/results/")
    night(teams=0, name="Spring Spades", sign_up_open=True)
    for page in (results, pages[2]):
        expect(page.get_by_text("Spring Spades")).to_be_visible()


@pytest.mark.full
def test_logos_take_turns_on_the_projector_and_stand_on_the_results(
    open_page, desk_page, night, check, screenshot
):
    tonight = night("jokers", 8, timing={"minutes": 40}, options={"rounds": 1, "cut": 2})
    tonight.draw()
    play(tonight, 2)
    wall = open_page(size=browsers.PROJECTOR)
    wall.clock.install()
    wall.goto(f"/e/{tonight.slug}/projector/")
    wall.locator("body[data-view]").wait_for()
    expect(wall.locator("#sponsors")).to_be_hidden()

    desk_page.goto(f"/desk/{tonight.slug}/sponsors/")
    desk_page.get_by_label("Sponsor's name").fill("Elm St. Hardware")
    for content, told in (
        (b"%PDF-1.7", "This is a PDF"),
        (saved(wordmark("Elm St. Hardware")) + bytes(9 * 2**20), "is added"),
    ):
        desk_page.set_input_files(
            "[name=file]", {"name": "a.png", "mimeType": "image/png", "buffer": content}
        )
        desk_page.get_by_role("button", name="Add the logo").click()
        expect(desk_page.get_by_text(told)).to_be_visible()
    check(desk_page, "one-sponsor")
    with_sponsors(tonight)
    desk_page.reload()
    check(desk_page, "sponsors")

    expect(wall.locator("#sponsors img")).to_have_count(6)
    seen = set()
    for _ in range(60):
        seen.add(wall.locator("#sponsors img:visible").get_attribute("alt"))
        if len(seen) == 6:
            break
        wall.clock.fast_forward(8000)
    assert len(seen) == 6
    screenshot(wall, "event-page-projector")
    tonight.do(screens.set_screen, 1, Screen.View.SCORES, Screen.Theme.LIGHT)
    expect(wall.locator("body")).to_have_attribute("data-theme", "light")
    wall.set_viewport_size(browsers.TABLET)
    screenshot(wall, "event-page-projector-light")

    tonight.finish()
    phone = open_page(f"/e/{tonight.slug}/results/", size=IPHONE)
    assert phone.evaluate("[...document.images].filter((logo) => logo.naturalWidth).length") == 6
    check(phone, "results")
    for logo in tonight.event.logos.all():
        tonight.do(logos.remove, logo.digest)
    expect(wall.locator("#sponsors")).to_be_hidden()


def test_the_overlay_is_transparent_and_follows_the_table(open_page, desk_page, night, screenshot):
    tonight = night("jokers", ["Cut Throats", *long_names(1)], timing={"minutes": 40})
    desk_page.goto(f"/desk/{tonight.slug}/screens/")
    desk_page.get_by_text("An overlay for a live stream").click()
    screenshot(desk_page, "event-page-screens", full_page=True)
    page = open_page(
        desk_page.locator("a[href$='overlay/1/']").get_attribute("href"), size=browsers.PROJECTOR
    )
    assert Image.open(BytesIO(page.screenshot(omit_background=True))).convert("RGBA").getbbox() is None
    (game,) = tonight.draw()
    game = tonight.enter(game, hand(None, 8, None), hand(5, 9, 7))
    expect(page.locator(".score")).to_have_text(
        [str(n).replace("-", "−") for n in (game.score_a, game.score_b)]
    )
    left, top, right, bottom = Image.open(BytesIO(page.screenshot(omit_background=True))).getbbox()
    assert left > 96 and right < 1824 and top > 810 and bottom < 1030
    screenshot(page, "event-page-overlay")
    tonight.win(game)
    expect(page.locator(".won .score")).to_have_text("510")
