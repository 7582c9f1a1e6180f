"""Keeping Python's garbage collector from stopping every thread during one large job."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL = gc.get_threshold()


@contextmanager
def no_full_collection() -> Iterator[None]:
    """A full one visits every object: over a second, again and again, for the largest export."""
    gc.set_threshold(*_USUAL[:2], 2**30)
    try:
        yield
    finally:
        gc.set_threshold(*_USUAL)
