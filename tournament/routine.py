"""The sweep and the backups: Celery's work while it is running, and otherwise the web process's own."""

from tournament import shared
from tournament.services import backups
from tournament.services.sweep import sweep

SWEEP_SECONDS = 1
BACKUP_SECONDS = 5
"""How often to look whether one is due."""

_WORKER = "spadework:worker-alive"
_BACKING_UP = "spadework:backing-up"


def sweep_as_worker() -> None:
    sweep()
    shared.ask(lambda redis: redis.set(_WORKER, 1, ex=3 * SWEEP_SECONDS))


def worker_is_running() -> bool:
    return bool(shared.ask(lambda redis: redis.exists(_WORKER)))


def back_up() -> None:
    """One process at a time, or each would find the same backup due."""
    if shared.ask(lambda redis: not redis.set(_BACKING_UP, 1, nx=True, ex=300)):
        return
    try:
        backups.keep_up()
    finally:
        shared.ask(lambda redis: redis.delete(_BACKING_UP))


def sweep_if_no_worker() -> None:
    if not worker_is_running():
        sweep()


def back_up_if_no_worker() -> None:
    if not worker_is_running():
        back_up()
