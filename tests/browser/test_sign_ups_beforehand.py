"""Players sign up at a public address behind Caddy, and the host takes the file to the hall's laptop."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.harness import browsers
from tests.harness.deployment import SmallServer
from tests.harness.events import PASSWORD
from tests.harness.money import is_paid
from tournament.domain.rosters.values import Listed
from tournament.services.teams import entering
from tournament.transfer.export_file import export_file

pytestmark = pytest.mark.browser


@pytest.fixture
def site(tmp_path):
    with ExitStack() as stack:
        yield SmallServer(tmp_path, stack)


def sign_in(page):
    page.get_by_label("Your name").fill("host")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


@pytest.mark.full
def test_sign_ups_reach_the_laptop_and_a_later_file_adds_only_what_is_new(site, open_page, desk_page, night):
    advertised = night(teams=5, sign_up_open=True, team_cap=8, waiting_list=True, terms="No table talk.")
    slug = site.load(export_file(advertised.event))
    public = {"on": SimpleNamespace(url=site.origin), "ignore_https_errors": True}
    host, phone = open_page(f"/desk/{slug}/teams/", **public), open_page(size=browsers.PHONE, **public)
    sign_in(host)

    def sign_up(name, first, second=""):
        phone.goto(f"/e/{slug}/sign-up/")
        typed = {"name": name, "player_1": first, "player_2": second, "contact": f"{first[:3]}@example.com"}
        for field, text in typed.items():
            phone.locator(f"[name={field}]").fill(text)
        phone.get_by_label("I agree").check()
        phone.locator("form button.primary").click()
        expect(host.get_by_text(name or first, exact=True).first).to_be_visible()

    def carry_the_file():
        with host.expect_download() as download:
            host.get_by_role("link", name="Download the sign-ups").click()
        desk_page.goto(f"/desk/{laptop.slug}/teams/")
        file = {"name": download.value.suggested_filename, "buffer": download.value.path().read_bytes()}
        desk_page.get_by_label("Or choose a file").set_input_files({**file, "mimeType": "application/json"})

    sign_up("Aces", "Abe Cole", "Bea Cole")
    sign_up("Kings", "Cal Diaz", "Dot Diaz")
    sign_up("", "Zora Khan")
    sign_up("Queens", "Eli Ford", "Fay Ford")
    browsers.screenshot(host, "sign-ups-on-the-server", full_page=True)
    laptop = night(teams=0, team_cap=8)
    laptop.do(entering.type_in, Listed("Kings", ("Ike Ito", "June Ito")), {}, checked_in=False)
    carry_the_file()
    expect(desk_page.get_by_role("heading", name="9 new sign-ups")).to_be_visible()
    browsers.screenshot(desk_page, "sign-ups-first-file", full_page=True)
    desk_page.get_by_label("Aces").uncheck()
    desk_page.get_by_role("button", name="Bring in").click()
    expect(desk_page.get_by_text("Brought in: 8 new sign-ups.")).to_be_visible()

    with host.expect_response("**/marks/"):
        host.locator("#team-list li", has_text="Kings").get_by_role("button", name="Paid").click()
    sign_up("Jacks", "Gus Grant", "Hana Hayes")
    carry_the_file()
    expect(desk_page.get_by_role("heading", name="1 new sign-up and 1 changed")).to_be_visible()
    browsers.screenshot(desk_page, "sign-ups-later-file", full_page=True)
    desk_page.get_by_role("button", name="Bring in").click()
    expect(desk_page.locator("#waiting-list li strong")).to_have_text(["Queens", "Jacks"])
    kings = laptop.event.teams.filter(name__startswith="Kings")
    assert [(team.name, is_paid(team)) for team in kings] == [("Kings", False), ("Kings 2", True)]


@pytest.mark.full
def test_with_the_proxy_down_the_printed_link_opens_the_desk_and_nothing_else_does(site, open_page, watch):
    watch.allow("403")
    site.proxy.stop()
    page = open_page("/events/", on=SimpleNamespace(url=site.web.loopback_url))
    expect(page.get_by_role("heading", name="Sign in at the public address")).to_be_visible()
    browsers.screenshot(page, "sign-in-at-the-public-address")
    page.goto(site.web.output.split("On this computer:")[1].split()[0])
    sign_in(page)
    expect(page.get_by_role("heading", name="Your events")).to_be_visible()
    assert "host-key" not in page.url
