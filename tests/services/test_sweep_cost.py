"""The sweep runs every second, so it must not grow with the events that are stored."""

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.harness.events import hand
from tournament.services.games.sweep import Lookout, sweep


def test_it_reads_no_game_of_a_past_event(simulated):
    finished, given_up = simulated("seeded", 4), simulated("ace-high", 4, timing={"minutes": 20})
    finished.finish()
    tied, _ = given_up.draw()
    given_up.enter(tied, hand(8, 8, 5), hand(5, 5, 8))
    given_up.wait(days=7)
    assert len(given_up.open_games()) == 2
    with CaptureQueriesContext(connection) as captured:
        sweep(given_up.now)
    assert len(captured) <= 5
    for query in captured.captured_queries if connection.vendor == "sqlite" else ():
        plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall()
        assert "SCAN tournament_game" not in str(plan)


def test_the_lookout_searches_seldom_and_is_never_late_for_the_horn(simulated):
    night, lookout = simulated("seeded", 2, timing={"minutes": 1}), Lookout()
    night.draw()
    with CaptureQueriesContext(connection) as captured:
        near = [lookout.deadline_is_near(night.now + timedelta(seconds=s)) for s in range(3, 53)]
    assert (any(near), len(captured)) == (False, 20)
    near = [s for s in range(53, 61) if lookout.deadline_is_near(night.now + timedelta(seconds=s))]
    assert near == [58, 59, 60]


def test_the_lookout_searches_again_when_the_computers_clock_is_set_back(simulated):
    night, lookout = simulated("seeded", 2, timing={"minutes": 1}), Lookout()
    assert not lookout.deadline_is_near(night.now + timedelta(hours=1))
    night.draw()
    assert lookout.deadline_is_near(night.now + timedelta(minutes=1))
