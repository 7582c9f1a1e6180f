from datetime import timedelta

import pytest
import wakepy
from django.utils import timezone

from tests.harness.waiting import until
from tournament.queries.site import in_play
from tournament.server.periodic import PeriodicJobs
from tournament.server.serving.awake import Awake


@pytest.fixture(autouse=True)
def _no_real_desktop(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")


def held():
    return [mode.name for mode in wakepy.global_modes()]


def test_the_screen_is_held_from_the_first_round_to_the_champion(event):
    with Awake() as hold:
        hold.check()
        assert held() == []
        event.draw()
        hold.check()
        hold.check()
        assert held() == ["keep.presenting"]
        event.finish()
        hold.check()
        assert held() == []


def test_an_event_left_unfinished_lets_the_laptop_sleep(event):
    event.draw()
    assert in_play(timezone.now() + timedelta(hours=2))
    assert not in_play(timezone.now() + timedelta(hours=4))


@pytest.mark.filterwarnings("error")
def test_stopping_lets_go(transactional_db, event):
    event.draw()
    periodic, hold = PeriodicJobs(), Awake()
    periodic.repeat("check for play", hold.check, 0.01, at_end=hold.close)
    until(held)
    periodic.close()
    until(lambda: not held())
