"""The periodic jobs, and the threads that run them. The sweep and the backups are Celery's while it runs."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, close_old_connections, connection
from django.utils import timezone

from scoring import Refusal
from tournament.infra import clock_watch, health, jobs, notify, redis_link, worker
from tournament.services.draw import automatic
from tournament.services.event import unfinished
from tournament.services.games import clock_jumps
from tournament.services.games.sweep import Lookout, sweep
from tournament.services.host import backups

logger = logging.getLogger(__name__)

_BACKING_UP = "spadework:backing-up"
_lookout = Lookout()


def sweep_as_worker() -> None:
    _look_at_the_clock()
    sweep(deadlines=_lookout.deadline_is_near(timezone.now()))
    worker.mark_running()


def back_up() -> None:
    """Run the backup and clean-up in one process at a time, or each would find the same backup due."""
    if redis_link.ask(lambda redis: not redis.set(_BACKING_UP, 1, nx=True, ex=300)):
        return
    try:
        jobs.remove_old()
        unfinished.remove_abandoned(timezone.now())
        backups.keep_up()
    finally:
        redis_link.ask(lambda redis: redis.delete(_BACKING_UP))


def sweep_if_no_worker() -> None:
    _look_at_the_clock()
    if not worker.is_running():
        sweep(deadlines=_lookout.deadline_is_near(timezone.now()))


def back_up_if_no_worker() -> None:
    if not worker.is_running():
        back_up()


def _look_at_the_clock() -> None:
    watch, now, running = _watch(), timezone.now(), clock_watch.seconds_running()
    if leap := watch.leap(now, running):
        clock_jumps.note(leap, now)
    if leap or watch.running is None:
        automatic.start_all_over(now)
    # Last, so that a jump which could not be saved is found again.
    watch.look(now, running)


@cache
def _watch() -> clock_watch.ClockWatch:
    alone = connection.vendor == "sqlite" and not settings.REDIS_URL
    return clock_watch.ClockWatch(Path(settings.DATA_DIR) / "last-running" if alone else None)


class PeriodicJobs:
    """Runs each job on its own thread, so that a long backup never delays the horn."""

    def __init__(self) -> None:
        self.stopping = threading.Event()
        self.threads: list[threading.Thread] = []

    def repeat(
        self, name: str, job: Callable[[], object], seconds: float, at_end: Callable[[], None] | None = None
    ) -> None:
        def run() -> None:
            try:
                self._run(name, job, seconds)
            finally:
                if at_end:
                    at_end()

        thread = threading.Thread(target=run, name=name, daemon=True)
        self.threads.append(thread)
        thread.start()

    def close(self) -> None:
        self.stopping.set()
        for thread in self.threads:
            thread.join(timeout=2)

    def _run(self, name: str, job: Callable[[], object], seconds: float) -> None:
        last_failure = ""
        while not self.stopping.wait(seconds):
            if health.state.closed:
                continue
            try:
                close_old_connections()
                job()
                last_failure = ""
            except Exception as error:
                # Logged once, or a fault that lasts would fill the window.
                if repr(error) != last_failure:
                    surprising = not isinstance(error, Refusal | OperationalError)
                    logger.error(
                        "The %s failed and will be tried again: %s", name, error, exc_info=surprising
                    )
                last_failure = repr(error)
        connection.close()


@contextmanager
def usual_jobs() -> Iterator[PeriodicJobs]:
    periodic = PeriodicJobs()
    periodic.repeat("sweep", sweep_if_no_worker, worker.SWEEP_SECONDS)
    periodic.repeat("backup", back_up_if_no_worker, worker.BACKUP_SECONDS)
    if settings.REDIS_URL:
        periodic.repeat("relay", lambda: notify.relay(lambda: not periodic.stopping.is_set()), 0.2)
    try:
        yield periodic
    finally:
        periodic.close()
