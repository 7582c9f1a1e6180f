"""The sweep and the backups: Celery's work while it is running, and otherwise the web process's own."""

from tournament.infra import redis_link, worker
from tournament.services.games.sweep import sweep
from tournament.services.host import backups

_BACKING_UP = "spadework:backing-up"


def sweep_as_worker() -> None:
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
    if not worker.is_running():
        sweep()


def back_up_if_no_worker() -> None:
    if not worker.is_running():
        back_up()
