"""The time as the room sees it, and how long what was worked out from it stays true."""

from datetime import UTC, datetime, timedelta

from tournament.models import Game
from tournament.queries.clock import Clock, clock_of

_OUT_OF_TURN = timedelta(seconds=2)
"""Threads read the time before they ask, so it may seem to go back this far. Any further, and it was set."""


class Moment:
    """Every question about the time goes through here, so it is known when an answer will next change."""

    def __init__(self, now: datetime) -> None:
        self.now = now
        self.until = datetime.max.replace(tzinfo=UTC)

    def has_passed(self, instant: datetime) -> bool:
        if self.now < instant < self.until:
            self.until = instant
        return self.now >= instant

    def clock_of(self, game: Game) -> Clock:
        clock = clock_of(game, self.now)
        if clock.ends and game.status in Game.AT_TABLE:
            self.has_passed(clock.ends)
        return clock

    def move_to(self, now: datetime) -> bool:
        """False, without moving, if an answer that it has given would be different by then."""
        if not self.now - _OUT_OF_TURN <= now < self.until:
            return False
        self.now = max(self.now, now)
        return True
