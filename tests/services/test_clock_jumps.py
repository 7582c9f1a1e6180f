from datetime import timedelta

import pytest

from scoring import Refusal
from tests.harness.events import SIX_PM, hand
from tournament.infra.clock_watch import ClockWatch, Leap
from tournament.models import ClockJump
from tournament.queries.clock import clock_of
from tournament.services.games import clock, clock_jumps

HOURS = timedelta(hours=2)
SECOND = timedelta(seconds=1)


@pytest.fixture
def playing(simulated):
    """A game with 35 minutes left and no device, which the sweep would close once its time is up."""
    night = simulated("ace-high", 4)
    game = night.draw()[0]
    night.enter(game, hand(6, 7, 5))
    night.wait(minutes=10)
    return night, game


def leap(night, span, set_by):
    night.now += span
    clock_jumps.note(Leap(span, set_by), night.now)
    night.wait(seconds=0)


def left(night, game):
    return clock_of(night.game(game), night.now).ends - night.now


@pytest.mark.parametrize(
    ("clock", "running", "on_a_laptop", "on_a_server"),
    [
        (SECOND, 1, None, None),
        (30 * SECOND, 1, None, None),
        (HOURS + SECOND, 1, Leap(HOURS, HOURS), Leap(HOURS, HOURS)),
        (SECOND - HOURS, 1, Leap(-HOURS, -HOURS), Leap(-HOURS, -HOURS)),
        (HOURS, 7200, Leap(HOURS, timedelta()), None),
        (2 * HOURS, 7200, Leap(2 * HOURS, HOURS), None),
    ],
)
def test_the_watch_tells_a_clock_that_was_set_from_a_sleep(
    tmp_path, clock, running, on_a_laptop, on_a_server
):
    for mark, wanted in ((tmp_path / "mark", on_a_laptop), (None, on_a_server)):
        watch = ClockWatch(mark)
        assert watch.leap(SIX_PM, 0) is None
        watch.look(SIX_PM, 0)
        assert watch.leap(SIX_PM + clock, running) == wanted


def test_the_watch_remembers_across_a_restart(tmp_path):
    ClockWatch(tmp_path / "mark").look(SIX_PM, 500)
    watch = ClockWatch(tmp_path / "mark")
    assert watch.leap(SIX_PM + 20 * SECOND, 3) is None
    assert watch.leap(SIX_PM + HOURS, 3) == Leap(HOURS, timedelta())
    assert watch.leap(SIX_PM - HOURS, 3) == Leap(-HOURS, -HOURS)


def test_a_clock_set_two_hours_on_and_back_costs_no_game_a_second(playing, desk):
    night, game = playing
    leap(night, HOURS, HOURS)
    assert (night.game(game).status, left(night, game)) == ("playing", timedelta(minutes=35))
    page = desk.get(f"/desk/{night.slug}/").text
    assert "clock jumped forward 2 hours" in page
    assert "from 6:10 pm to 8:10 pm" in page
    night.wait(minutes=1)
    leap(night, -HOURS, -HOURS)
    assert left(night, game) == timedelta(minutes=34)
    assert "clock jumped" not in desk.get(f"/desk/{night.slug}/").text


def test_the_stop_moves_with_a_clock_that_was_set(simulated):
    night = simulated("jokers", 4)
    game = night.draw()[0]
    had = left(night, game)
    leap(night, 2 * HOURS, 2 * HOURS)
    assert (left(night, game), night.stage.stop_at) == (had, night.game(game).stop_at)


def test_two_processes_that_see_one_leap_give_the_time_once(playing):
    night, game = playing
    leap(night, HOURS, HOURS)
    clock_jumps.note(Leap(HOURS, HOURS), night.now + SECOND)
    assert left(night, game) == timedelta(minutes=35)


def test_after_a_sleep_nothing_is_closed_and_the_desk_can_give_the_time_back(playing, desk):
    night, game = playing
    leap(night, HOURS, timedelta())
    night.wait(minutes=20)
    assert night.game(game).status == "playing"
    assert "asleep or stopped for 2 hours" in desk.get(f"/desk/{night.slug}/").text
    night.do(clock_jumps.answer, time_passed=False)
    assert left(night, game) == timedelta(minutes=15)
    with pytest.raises(Refusal, match="already been settled"):
        night.do(clock_jumps.answer, time_passed=False)


@pytest.mark.parametrize("set_by", [timedelta(), HOURS])
def test_if_the_time_really_passed_the_tables_get_their_grace_from_the_answer(playing, set_by):
    night, game = playing
    leap(night, HOURS, set_by)
    night.do(clock_jumps.answer, time_passed=True)
    night.wait(minutes=4)
    assert (night.game(game).time_up, night.game(game).status) == (True, "playing")
    night.wait(minutes=1)
    assert night.game(game).ended_by == "time"


def test_an_event_with_no_clock_running_is_not_asked(simulated):
    leap(simulated(), HOURS, timedelta())
    assert not ClockJump.objects.exists()


def test_a_game_seated_after_the_leap_is_given_no_time(simulated):
    night = simulated("ace-high", 6, table_limit=2)
    caught, quick, waiting = night.draw()
    leap(night, timedelta(minutes=10), timedelta())
    night.wait(minutes=1)
    night.win(quick)
    night.do(clock.start, waiting)
    night.do(clock_jumps.answer, time_passed=False)
    assert (left(night, caught), left(night, waiting)) == (timedelta(minutes=44), timedelta(minutes=45))


def test_a_question_that_is_ignored_lapses_with_its_round(playing, desk):
    night, _ = playing
    leap(night, timedelta(minutes=10), timedelta())
    night.finish_round()
    night.wait(minutes=1)
    (final,) = night.draw()
    night.wait(minutes=45)
    assert night.game(final).time_up
    assert "asleep" not in desk.get(f"/desk/{night.slug}/").text


def test_a_stop_that_moved_with_the_clock_moves_back_between_rounds(simulated):
    night = simulated("jokers", 4)
    night.draw()
    stop = night.stage.stop_at
    leap(night, HOURS, HOURS)
    night.do(clock_jumps.answer, time_passed=False)
    night.finish_round()
    night.wait(minutes=5)
    assert (night.open_games(), night.stage.stop_at) == ([], stop + HOURS)
    leap(night, -HOURS, -HOURS)
    assert night.stage.stop_at == stop
