"""Whether tablets are queueing for this process, as they do at the horn. What can wait then lets them by.

Python runs one thread at a time, so a screen that is being painted holds up every hand.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

QUEUE = 16
"""More requests from tablets than this, all unanswered, are a rush."""
LONGEST_WAIT = 3.0
"""Seconds. Nothing gives way for longer. The horn of 128 tables takes up to about this."""
LOOK_SECONDS = 0.02

_unanswered = 0


@contextmanager
def tablet_waiting() -> Iterator[None]:
    """Only the event loop may call this."""
    global _unanswered
    _unanswered += 1
    try:
        yield
    finally:
        _unanswered -= 1


def is_on() -> bool:
    return _unanswered > QUEUE


async def give_way() -> None:
    until = time.monotonic() + LONGEST_WAIT
    while is_on() and time.monotonic() < until:
        await asyncio.sleep(LOOK_SECONDS)
