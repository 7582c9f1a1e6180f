"""Gathering the results that crowd in together, so that what follows from them is done once.

This is one process's memory of what is due. The database holds the same, for when the process is killed.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

CROWDED_WITHIN = 0.1
"""Seconds. Results from two games that come closer together than this are a crowd."""
LULL = 0.05
"""A crowd is over when nothing has come for this long."""
LONGEST_WAIT = 1.0
REST = 3
"""The work waits for this many times as long as it last took, so it has a quarter of a core at most."""


@dataclass
class _Due:
    first: float
    last: float


class Gatherer:
    def __init__(self) -> None:
        self.attended = False
        """A thread is calling `work_once`. With none, nothing may be left for later."""
        self._changed = threading.Condition()
        self._due: dict[int, _Due] = {}
        self._working_on: int | None = None
        self._latest: dict[int, tuple[int, float]] = {}
        self._rested_at = 0.0

    def attend(self, attended: bool) -> None:
        with self._changed:
            self.attended = attended
            self._changed.notify_all()

    def is_crowded(self, event: int, game: int) -> bool:
        """Note a game's result, and say whether another game of its event had one just before."""
        now = time.monotonic()
        other, at = self._latest.get(event, (game, now))
        self._latest[event] = game, now
        return other != game and now - at < CROWDED_WITHIN

    def add(self, event: int) -> None:
        with self._changed:
            now = time.monotonic()
            self._due.setdefault(event, _Due(now, now)).last = now
            self._changed.notify_all()

    def wait_for(self, event: int) -> None:
        """Until what is due now has been done, if this process is about to do it. It may give up first."""
        with self._changed:
            due = self._due.get(event)
            self._changed.wait_for(
                lambda: self._working_on != event and (due is None or self._due.get(event) is not due),
                1.5 * LONGEST_WAIT,
            )

    def work_once(self, work: Callable[[int], None]) -> None:
        """Wait for the next event's turn and do its work, unless `attend(False)` comes first."""
        if (event := self._take()) is None:
            return
        began = time.monotonic()
        try:
            work(event)
        finally:
            with self._changed:
                now = time.monotonic()
                self._working_on, self._rested_at = None, now + REST * (now - began)
                self._changed.notify_all()

    def _take(self) -> int | None:
        with self._changed:
            while self.attended:
                if not self._due:
                    self._changed.wait()
                    continue
                turn, event = min((self._turn(due), event) for event, due in self._due.items())
                if (left := turn - time.monotonic()) <= 0:
                    del self._due[event]
                    self._working_on = event
                    return event
                self._changed.wait(left)
        return None

    def _turn(self, due: _Due) -> float:
        return min(max(due.last + LULL, self._rested_at), due.first + LONGEST_WAIT)


results = Gatherer()
