import asyncio
from contextlib import ExitStack

import pytest

from tournament.infra import gathering, rush


@pytest.fixture
def clock(monkeypatch):
    """Waiting moves it on, so that no test sleeps."""

    class Clock:
        now = 100.0

        def wait(self, seconds):
            self.now += seconds + 1e-9

    made = Clock()
    monkeypatch.setattr(gathering, "time", made)
    made.monotonic = made.thread_time = lambda: made.now
    return made


@pytest.fixture
def gatherer(clock, monkeypatch):
    made = gathering.Gatherer()
    made.attend(True)
    monkeypatch.setattr(made._changed, "wait", clock.wait)
    return made


@pytest.fixture
def queue():
    with ExitStack() as waiting:
        for _ in range(rush.QUEUE + 1):
            waiting.enter_context(rush.tablet_waiting())
        yield waiting


def test_one_games_own_writes_and_another_events_results_are_no_crowd(gatherer, clock):
    assert not any([gatherer.is_crowded(1, 10), gatherer.is_crowded(1, 10), gatherer.is_crowded(2, 20)])
    assert gatherer.is_crowded(1, 11)
    clock.wait(gathering.CROWDED_WITHIN)
    assert not gatherer.is_crowded(1, 12)


def test_many_results_are_one_piece_of_work_which_then_rests(gatherer, clock):
    done = []

    def work(event):
        done.append((event, round(clock.now, 2)))
        clock.wait(0.2)

    for results in (128, 1):
        for _ in range(results):
            gatherer.add(7)
        gatherer.work_once(work)
    assert done == [(7, 100.05), (7, 100.85)]
    assert not gatherer.will_do(7)


def test_the_work_waits_for_a_rush_but_not_forever(gatherer, clock, queue):
    assert gatherer.is_crowded(1, 10)
    gatherer.add(1)
    gatherer.work_once(lambda _: None)
    assert round(clock.now - 100, 2) == rush.LONGEST_WAIT


def test_work_that_fails_is_left_to_the_sweep(gatherer):
    gatherer.add(1)
    with pytest.raises(ZeroDivisionError):
        gatherer.work_once(lambda _: 1 / 0)
    assert not gatherer.will_do(1)


def test_screens_wait_until_the_tables_have_been_answered(queue):
    async def paint():
        waiting = asyncio.create_task(rush.give_way())
        await asyncio.sleep(0)
        assert not waiting.done()
        queue.close()
        await waiting

    asyncio.run(paint())
    assert not rush.is_on()
