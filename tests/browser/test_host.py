"""The host's warnings, questions and repair page, as a browser shows them."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.harness.room_checks import AXE, faults_of
from tournament.infra import health
from tournament.infra.clock_watch import Leap
from tournament.services.games import clock_jumps
from tournament.services.host import backups


def test_the_desk_asks_about_a_sleep_and_gives_the_time_back(night, desk_page, screenshot):
    tonight = night("ace-high", 8)
    game = tonight.draw()[0]
    desk_page.add_init_script(AXE)
    desk_page.goto(f"/desk/{tonight.slug}/")
    clock_jumps.note(Leap(timedelta(minutes=25), timedelta()), timezone.now())
    question = desk_page.get_by_role("region", name="The computer's clock")
    expect(question).to_contain_text("asleep or stopped for 25 minutes")
    screenshot(desk_page, "host-slept")
    assert faults_of(desk_page) == []
    question.get_by_role("button", name="No, give the time back").click()
    expect(question).to_have_count(0)
    assert tonight.game(game).deadline == game.deadline + timedelta(minutes=25)


@pytest.mark.full
def test_a_damaged_database_is_repaired_from_the_desk(
    night, open_page, server, director, settings, tmp_path, screenshot
):
    settings.DATA_DIR = tmp_path
    tonight = night("ace-high", 8)
    tonight.draw()
    backups.take(backups.Reason.PLAY)
    health.state.damage = health.Fault.DAMAGED
    page = open_page(user=director, on=SimpleNamespace(url=server.loopback_url))
    page.add_init_script(AXE)
    page.goto(f"/desk/{tonight.slug}/")
    for name, role, button in [
        ("warning", "link", "Repair it"),
        ("offer", "button", "Restore this backup"),
        ("done", "link", "Sign in"),
    ]:
        expect(page.get_by_role(role, name=button)).to_be_visible()
        screenshot(page, f"host-repair-{name}")
        assert faults_of(page) == []
        page.get_by_role(role, name=button).click()
    expect(page.get_by_label("Your name")).to_be_visible()
