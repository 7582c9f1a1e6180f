"""Comparing two copies of one event, by what their logs say has happened to them."""

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from tournament import hooks
from tournament.models import Event, Member

_OF_ONE_COMPUTER = ("loaded", "restored", "staff")
_OF_PLAYERS = "player"


class LogMarks:
    """Hashes of each log line's time and kind, small enough to hold for a whole season.

    The sentences are left out, since erasing a name rewrites them.
    """

    def __init__(self) -> None:
        self.lines = array("q")
        self.about_players = array("q")
        """Lines about matching a player, which change nothing in the earlier events that log them."""

    def add(self, at: datetime, kind: str) -> None:
        if kind not in _OF_ONE_COMPUTER and kind not in hooks.local_log_kinds:
            (self.about_players if kind == _OF_PLAYERS else self.lines).append(hash((at, kind)))


@dataclass(frozen=True)
class History:
    log: LogMarks
    people: int
    """A hash of who is on the teams."""

    @classmethod
    def of_event(cls, event: Event) -> Self:
        log = LogMarks()
        for at, kind in event.log.values_list("at", "kind").iterator():
            log.add(at, kind)
        return cls.of(log, Member.objects.filter(team__event=event))

    @classmethod
    def of(cls, log: LogMarks, members: Iterable[Member]) -> Self:
        named = sorted((member.player, member.name, member.seat) for member in members if member.name)
        return cls(log, hash(tuple(named)))

    def covers(self, other: Self) -> bool:
        """Whether all that has happened to the other copy has happened to this one."""
        unmatched = self.people != other.people and _lacking(self.log.about_players, other.log.about_players)
        return not (unmatched or _lacking(self.log.lines, other.log.lines))

    def in_common(self, other: Self) -> int:
        """How many lines both logs have."""
        return len(other.log.lines) - _lacking(self.log.lines, other.log.lines)


def _lacking(ours: Iterable[int], theirs: Iterable[int]) -> int:
    """How many of their lines we do not have."""
    surplus = Counter(theirs)
    surplus.subtract(mark for mark in ours if mark in surplus)
    return sum(times for times in surplus.values() if times > 0)
