"""Three hosts set up their own sheets as new users would: from the list of events, by what the pages say."""

from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scoring import PRESETS
from tests.harness import browsers
from tests.harness.room_checks import scrolls_sideways
from tests.harness.setting_up import open_settings, use_format
from tournament.domain.stages.values import Kind
from tournament.models import Event, SavedRules
from tournament.queries.house_rules import dealing_of, plans_of


class Host:
    """Counts clicks, and fields typed in."""

    def __init__(self, page):
        self.page, self.clicks, self.typed = page, 0, 0

    def click(self, role, name):
        self.clicks += 1
        self.page.get_by_role(role, name=name).first.click()

    def type(self, label, text):
        self.typed += 1
        self.page.get_by_label(label).first.fill(text)

    def create(self, name, format, rules=None):
        self.click("link", "New event")
        self.type("Name of the event", name)
        if rules:
            self.clicks += 1
            self.page.get_by_label("House rules").select_option(label=rules)
            expect(self.page.locator(".best > .hint")).not_to_contain_text("blind 6")
        use_format(self.page, format)
        self.click("button", "Accept these rules")
        open_settings(self.page, "House rules")
        self.clicks += 4

    def save(self, what):
        self.click("button", f"Save the {what}")
        expect(self.page.get_by_text(f"The {what} are saved.")).to_be_visible()

    def example(self, setting):
        return expect(self.page.locator(f"#example-{setting}"))


@pytest.fixture
def host(open_page, director):
    return Host(open_page("/events/", user=director, timezone_id="America/Chicago"))


@pytest.mark.full
def test_jokers_to_350_or_40_minutes_in_double_elimination(host):
    host.create("Friday Jokers", "Double elimination", "Jokers")
    host.type("Out after this many sets in a game", "3")
    host.type("Out after this many sets in a row", "2")
    host.example("sets_in_a_row_to_lose").to_contain_text("The team loses.")
    host.save("house rules")
    host.click("link", "Format and clock")
    host.type("Minutes for a game", "40")
    host.save("format and clock")

    event = Event.objects.get()
    (plan,) = plans_of(event)
    assert (plan.kind, plan.timing.minutes, event.time_zone) == (Kind.DOUBLE_KNOCKOUT, 40, "America/Chicago")
    assert plan.rules == replace(PRESETS["jokers"], sets_to_lose=3, sets_in_a_row_to_lose=2)
    assert dealing_of(event).bidding_order == "other-team-first"
    assert (host.clicks, host.typed) == (10, 4)


@pytest.mark.full
def test_the_best_score_after_four_hands(host):
    host.create("Four Hands", "Single elimination, random draw")
    host.type("Points to win", "")
    host.type("Hands in a game", "4")
    host.type("Points for each bag", "0")
    host.type("Bags that bring a penalty", "")
    host.click("checkbox", "A Boston wins")
    host.click("radio", "Is a set")
    host.example("renege").to_have_text("A renege is a set. Bid 5, took 6, set: -50.")
    host.save("house rules")

    (plan,) = plans_of(Event.objects.get())
    changes = {"target": None, "max_hands": 4, "overbook_points": 0, "bag_limit": None}
    assert plan.rules == replace(PRESETS["ace-high"], **changes, boston_wins=True, renege="set")
    assert (host.clicks, host.typed) == (9, 5)


@pytest.mark.full
def test_300_with_nil_in_two_pools_then_best_of_three_semi_finals(host):
    host.create("Two Pools", "Round robin", "Standard, with nil")
    host.type("Points to win", "300")
    host.type("A set costs", "0")
    host.save("house rules")
    host.click("link", "Format and clock")
    host.type("Pools", "2")
    host.click("checkbox", "Semi-finals")
    host.save("format and clock")

    pools, knockout = plans_of(Event.objects.get())
    assert pools.rules == knockout.rules == replace(PRESETS["standard"], target=300, set_points=0)
    assert (pools.options.pools, pools.options.cut, knockout.options.best_of_three) == (
        2,
        4,
        ("semi-finals",),
    )
    assert (host.clicks, host.typed) == (11, 4)

    host.click("link", "Forecast")
    host.type("Teams", "10")
    expect(host.page.get_by_role("row", name="This event")).to_contain_text("25 to 27")


def test_senseless_rules_are_pointed_out_while_typing_and_refused(desk_page, night):
    host = Host(desk_page)
    desk_page.goto(f"/desk/{night('seeded').slug}/settings/house-rules/")
    host.type("Points to win", "")
    expect(desk_page.locator("#verdict")).to_contain_text("could go on forever")
    with desk_page.expect_navigation():
        host.click("button", "Save the house rules")
    expect(desk_page.locator("#verdict")).to_be_in_viewport()
    expect(desk_page.locator("#verdict")).to_contain_text("could go on forever")
    expect(desk_page.get_by_label("Points to win")).to_have_value("")
    assert plans_of(Event.objects.get())[0].rules.target == 500


@pytest.mark.full
def test_rules_travel_to_another_event_as_a_file(desk_page, night):
    host, (theirs, ours) = Host(desk_page), (night("jokers"), night("seeded"))
    desk_page.goto(f"/desk/{theirs.slug}/settings/house-rules/")
    with desk_page.expect_download() as download:
        host.click("button", "Download as a file")
    desk_page.goto(f"/desk/{ours.slug}/settings/house-rules/")
    desk_page.get_by_label("A rules file").set_input_files(Path(download.value.path()))
    host.click("button", "Load the file")
    expect(desk_page.get_by_label("Points to win")).to_have_value("350")
    host.save("house rules")
    assert plans_of(ours.event)[0].rules == PRESETS["jokers"]


@pytest.mark.full
def test_tie_breaks_are_reordered_by_keyboard_and_not_lost_by_a_stray_click(open_page, director, night):
    jokers = night("jokers")
    page = open_page(f"/desk/{jokers.slug}/settings/stages/", user=director, size=browsers.PHONE)
    page.get_by_role("button", name="Move up: Average points").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("link", name="Table rules").click()
    assert asked.value.message == "Leave without saving your changes?"
    Host(page).save("format and clock")
    assert plans_of(jokers.event)[0].options.tie_breaks[3:6] == ("points", "head-to-head", "margin")


def test_long_names_wrap_on_a_phone(open_page, director, night):
    slug = night(name="W" * 80).slug
    SavedRules.objects.create(name="M" * 60, rules=PRESETS["jokers"].as_dict())
    page = open_page(user=director, size=browsers.PHONE)
    for path in ("/events/", f"/desk/{slug}/settings/house-rules/"):
        page.goto(path)
        assert not scrolls_sideways(page), path


@pytest.mark.full
def test_a_host_on_a_phone_sees_what_fits_and_switches_rules_on_and_off(open_page, director):
    page = open_page("/events/new/", user=director, size=browsers.PHONE, timezone_id="America/Chicago")
    expect(page.locator(".zone summary")).to_contain_text("Central Time (Chicago) Change")
    page.get_by_label("About how many teams?").fill("6")
    expect(page.get_by_role("heading", name="Best fit for 6 teams")).to_be_visible()
    assert not scrolls_sideways(page)
    use_format(page, "Jokers")
    nil = page.get_by_label("A nil is worth")
    expect(nil).to_be_hidden()
    page.get_by_role("switch", name="Do you play nil?").check()
    nil.fill("50")
    page.get_by_role("switch", name="Does the first hand bid itself?").uncheck()
    page.get_by_role("switch", name="Do you play ten for 200?").uncheck()
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Accept these rules").click()
    expect(page.get_by_text("The rules are confirmed.")).to_be_visible()
    changes = {"nil_points": 50, "first_hand_bids_itself": False, "ten_bid_points": None}
    assert plans_of(Event.objects.get())[0].rules == replace(PRESETS["jokers"], **changes)
