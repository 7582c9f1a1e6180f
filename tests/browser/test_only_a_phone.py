"""A whole night on the stand-in for Render, from one 390 px phone and a TV."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.browsers import PROJECTOR
from tests.harness.render import CODE, OnRender
from tests.harness.services import Caddy, running

POCKET = {"width": 390, "height": 844}


@pytest.fixture
def hosted(tmp_path):
    with running(Caddy) as proxy:
        web = OnRender(tmp_path, proxy)
        try:
            yield web.start()
        finally:
            web.kill()


@pytest.mark.full
def test_from_the_setup_code_to_the_champion(hosted, open_page, screenshot):
    phone = open_page("/", on=hosted, size=POCKET, ignore_https_errors=True, has_touch=True)
    phone.on("dialog", lambda dialog: dialog.accept())
    seen, too_wide = [], []

    def look():
        phone.wait_for_load_state()
        screenshot(phone, f"phone-{len(seen):02}", full_page=True)
        seen.append(phone.url)
        if phone.evaluate("document.documentElement.scrollWidth") > POCKET["width"]:
            too_wide.append(phone.url)

    def press(name, role="button"):
        look()
        with phone.expect_navigation():
            phone.get_by_role(role, name=name).first.tap()

    def fill(label, text):
        phone.get_by_label(label, exact=True).fill(text)

    press("Directors sign in", "link")
    fill("Setup code", CODE)
    press("Continue")
    fill("Your name", "Denise Carter")
    fill("Password", "four books short")
    fill("Type the password again", "four books short")
    press("Make my account")
    fill("Name of the event", "Friday")
    press("Use this: Ace high")
    press("Accept these rules")
    fill("Paste a list", "Aces - Ann & Ben\nKings - Cleo & Dev\nQueens - Eva & Finn\nJacks - Gia & Hal")
    press("Preview")
    press("Add 4 teams")
    press("Make the first draw")
    for page in ("tables", "print", "connect", "settings", "staff", "screens"):
        phone.goto(f"/desk/friday/{page}/")
        look()
    typed = phone.get_by_text(re.compile(r"^\S+/tv$")).inner_text()
    tv = open_page(f"https://{typed}", on=hosted, size=PROJECTOR, ignore_https_errors=True)
    expect(tv.locator("body")).to_contain_text("Friday")

    for _ in range(30):
        phone.goto("/desk/friday/")
        if phone.locator(".tile.ready").count():
            phone.locator(".tile.ready").first.tap()
            phone.locator("[name=a_score]").fill("510")
            phone.locator("[name=b_score]").fill("210")
            look()
            with phone.expect_navigation():
                phone.keyboard.press("Enter")
        elif "champion" in phone.locator("main").inner_text().lower():
            break
        else:
            look()
            with phone.expect_navigation():
                phone.locator("#next-step").tap()
            if phone.url.endswith("/draw/"):
                press("Publish")
    look()
    expect(tv.locator("body")).to_contain_text(re.compile("champion", re.IGNORECASE))
    screenshot(tv, "phone-tv")
    for page in ("/desk/friday/standings/", "/desk/friday/downloads/", "/events/", "/host/backups/"):
        phone.goto(page)
        look()
    press("Back up now")
    phone.get_by_text("Upload a backup").tap()
    press("Restore…", "link")
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Go back to")
    look()
    assert too_wide == []
