"""The sweep rests while nothing is written and nothing is due, and is never late for it."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.harness.events import hand
from tournament.infra import notify
from tournament.infra.clock_watch import Leap
from tournament.models import Event, Game
from tournament.server.resting import Resting
from tournament.services.event import screens
from tournament.services.games import clock_jumps
from tournament.services.games.sweep import LONGEST_REST, next_due, sweep

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL is always swept.")


def rest_until_something_happens(night):
    """Sweep only when `next_due` says so, having checked that a moment earlier there was nothing to do."""
    revision = night.event.revision
    for _ in range(40):
        due = next_due(night.now)
        if due > night.now:
            sweep(due - timedelta(microseconds=1))
            assert night.event.revision == revision
        night.now = due
        sweep(due)
        if night.event.revision != revision:
            return night.now
    return None


def test_it_wakes_for_the_horn_and_for_the_end_of_the_grace(simulated):
    night = simulated("ace-high", 2, timing={"minutes": 22, "grace_minutes": 7})
    game, began = night.draw()[0], night.now
    night.enter(game, hand(8, 8, 5))
    assert rest_until_something_happens(night) == began + timedelta(minutes=22)
    assert night.game(game).time_up
    assert rest_until_something_happens(night) == began + timedelta(minutes=29)
    assert night.game(game).status == Game.Status.FINISHED
    assert rest_until_something_happens(night) == began + timedelta(minutes=32)
    assert night.game(game).settled_at


def test_it_wakes_at_the_stop_for_a_game_that_never_had_a_table(simulated):
    night = simulated("jokers", 4, table_limit=1, timing={"minutes": None})
    night.draw()
    assert rest_until_something_happens(night) == night.stage.stop_at
    assert night.event.games.filter(status=Game.Status.VOID).count() == 1


@on_sqlite
def test_it_reads_no_game_of_a_past_event(simulated):
    finished, given_up = simulated("seeded", 4), simulated("ace-high", 4, timing={"minutes": 20})
    finished.finish()
    tied, _ = given_up.draw()
    given_up.enter(tied, hand(8, 8, 5), hand(5, 5, 8))
    given_up.wait(days=7)
    assert len(given_up.open_games()) == 2
    with CaptureQueriesContext(connection) as captured:
        sweep(given_up.now)
        assert next_due(given_up.now) == given_up.now + LONGEST_REST
    assert len(captured) <= 11
    for query in captured.captured_queries:
        plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall()
        assert "SCAN tournament_game" not in str(plan)


@on_sqlite
def test_a_job_rests_until_a_write_its_time_or_a_clock_set_back(transactional_db, event, monkeypatch):
    began, runs = timezone.now(), []
    job = Resting(lambda: runs.append(1), lambda now: now + timedelta(minutes=1))

    def runs_in(*seconds):
        runs.clear()
        for second in seconds:
            monkeypatch.setattr(timezone, "now", lambda second=second: began + timedelta(seconds=second))
            thread.submit(job).result()
        return len(runs)

    with ThreadPoolExecutor(1) as thread:
        assert runs_in(0, 1) == 2
        assert runs_in(2, 30, 60) == 0
        assert runs_in(61, 62) == 1
        assert runs_in(5, 6) == 1
        event.do(screens.announce, "Supper")
        assert runs_in(7, 8) == 2

        monkeypatch.setattr(notify, "STILL_AFTER", -1)
        Event.objects.update(announcement="Written by a command")
        assert runs_in(9) == 0
        monkeypatch.setattr(notify, "STILL_POLL", 0)
        assert runs_in(10) == 1
        thread.submit(lambda: connection.close()).result()


@on_sqlite
def test_the_horn_is_on_time_after_the_clock_is_set_back_during_a_rest(
    transactional_db, simulated, monkeypatch
):
    night = simulated("ace-high", 2, timing={"minutes": 4})
    game, job = night.draw()[0], Resting(sweep, next_due)
    monkeypatch.setattr(timezone, "now", lambda: night.now)
    job()
    job()
    # Three minutes into the game it goes back by two, and the sweep's own thread writes that down.
    night.now += timedelta(minutes=1)
    clock_jumps.note(Leap(timedelta(minutes=-2), timedelta(minutes=-2)), night.now)
    job()
    night.now += timedelta(minutes=1)
    job()
    assert night.game(game).time_up
