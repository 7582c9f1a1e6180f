"""Work that is done again and again beside the requests."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import OperationalError, close_old_connections, connection

from scoring import Refusal
from tournament.infra import health, notify, worker
from tournament.server import jobs

logger = logging.getLogger(__name__)


class PeriodicJobs:
    """Each has a thread of its own, so that a long backup never makes the horn late."""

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
    periodic.repeat("sweep", jobs.sweep_if_no_worker, worker.SWEEP_SECONDS)
    periodic.repeat("backup", jobs.back_up_if_no_worker, worker.BACKUP_SECONDS)
    if settings.REDIS_URL:
        periodic.repeat("relay", lambda: notify.relay(lambda: not periodic.stopping.is_set()), 0.2)
    try:
        yield periodic
    finally:
        periodic.close()
