"""The sweep and the backups: Celery's work while it is running, and otherwise the web process's own."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from tournament.infra import clock_watch, redis_link, worker
from tournament.services.games import clock_jumps
from tournament.services.games.sweep import sweep
from tournament.services.host import backups

_BACKING_UP = "spadework:backing-up"


def sweep_as_worker() -> None:
    _look_at_the_clock()
    sweep()
    worker.mark_running()


def back_up() -> None:
    """One process at a time, or each would find the same backup due."""
    if redis_link.ask(lambda redis: not redis.set(_BACKING_UP, 1, nx=True, ex=300)):
        return
    try:
        backups.keep_up()
    finally:
        redis_link.ask(lambda redis: redis.delete(_BACKING_UP))


def sweep_if_no_worker() -> None:
    _look_at_the_clock()
    if not worker.is_running():
        sweep()


def back_up_if_no_worker() -> None:
    if not worker.is_running():
        back_up()


def _look_at_the_clock() -> None:
    watch, now, running = _watch(), timezone.now(), clock_watch.seconds_running()
    if leap := watch.leap(now, running):
        clock_jumps.note(leap, now)
    # Only now, so that a leap which could not be written down is found again.
    watch.look(now, running)


@cache
def _watch() -> clock_watch.ClockWatch:
    alone = connection.vendor == "sqlite" and not settings.REDIS_URL
    return clock_watch.ClockWatch(Path(settings.DATA_DIR) / "last-running" if alone else None)
