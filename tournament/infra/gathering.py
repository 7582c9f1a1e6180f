"""Gathering the results that crowd in together, so that what follows from them is done once.

This is one process's memory of what is due. The database holds the same, for when the process is killed.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from tournament.infra import rush

CROWDED_WITHIN = 0.1
"""Seconds. Results from two games that come closer together than this are a crowd."""
LULL = 0.05
"""A crowd is over when nothing has come for this long."""
REST = 3
"""The work waits for this many times as long as it last took."""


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
        self._latest: dict[int, tuple[int, float]] = {}
        self._rested_at = 0.0

    def attend(self, attended: bool) -> None:
        with self._changed:
            self.attended = attended
            self._changed.notify_all()

    def is_crowded(self, event: int, game: int) -> bool:
        """Note a game's result, and say whether others have come just before it or are queueing behind it."""
        now = time.monotonic()
        other, at = self._latest.get(event, (game, now))
        self._latest[event] = game, now
        return rush.is_on() or (other != game and now - at < CROWDED_WITHIN)

    def add(self, event: int) -> None:
        with self._changed:
            now = time.monotonic()
            if event not in self._due:
                self._changed.notify_all()
            self._due.setdefault(event, _Due(now, now)).last = now

    def will_do(self, event: int) -> bool:
        return event in self._due

    def work_once(self, work: Callable[[int], None]) -> None:
        """Wait for the next event's turn and do its work, unless `attend(False)` comes first."""
        if (event := self._take()) is None:
            return
        began = time.thread_time()
        try:
            work(event)
        finally:
            self._rested_at = time.monotonic() + REST * (time.thread_time() - began)

    def _take(self) -> int | None:
        with self._changed:
            while self.attended:
                if not self._due:
                    self._changed.wait()
                    continue
                turn, event = min((self._turn(due), event) for event, due in self._due.items())
                if (left := turn - time.monotonic()) <= 0:
                    del self._due[event]
                    return event
                self._changed.wait(left)
        return None

    def _turn(self, due: _Due) -> float:
        quiet = (time.monotonic() if rush.is_on() else due.last) + LULL
        return min(max(quiet, self._rested_at), due.first + rush.LONGEST_WAIT)


results = Gatherer()
