"""Work that is done again and again beside the requests."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import close_old_connections, connection

logger = logging.getLogger(__name__)


@contextmanager
def repeating(name: str, chore: Callable[[], object], seconds: float) -> Iterator[None]:
    """Run `chore` on a thread of its own until the block ends. A failure is logged once, and it goes on."""
    stop = threading.Event()

    def repeat() -> None:
        last_failure = ""
        while not stop.wait(seconds):
            try:
                close_old_connections()
                chore()
                last_failure = ""
            except Exception as error:
                if repr(error) != last_failure:
                    logger.exception("The %s failed, and will be tried again.", name)
                last_failure = repr(error)
        connection.close()

    thread = threading.Thread(target=repeat, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=2)
