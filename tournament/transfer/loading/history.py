"""Comparing two copies of one event, by what their logs say has happened to them."""

from array import array
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Self

from tournament import hooks
from tournament.models import Event, Member

_OF_ONE_COMPUTER = ("loaded", "restored", "staff")
_OF_PLAYERS = "player"


class History:
    """Hashes of an event's people and of each log line's time and kind, small enough to hold for a season.

    The sentences are left out, since erasing a name rewrites them.
    """

    def __init__(self, members: Iterable[Member] = ()) -> None:
        self.people = hash(tuple(sorted((one.player, one.name, one.seat) for one in members if one.name)))
        self.lines = array("q")
        self.about_players = array("q")
        """Lines about matching a player, which change nothing in the earlier events that log them."""

    @classmethod
    def of_event(cls, event: Event) -> Self:
        history = cls(Member.objects.filter(team__event=event))
        for at, kind in event.log.values_list("at", "kind").iterator():
            history.add(at, kind)
        return history

    def add(self, at: datetime, kind: str) -> None:
        if kind not in _OF_ONE_COMPUTER and kind not in hooks.local_log_kinds:
            (self.about_players if kind == _OF_PLAYERS else self.lines).append(hash((at, kind)))

    def covers(self, other: Self) -> bool:
        """Whether all that has happened to the other copy has happened to this one."""
        unmatched = self.people != other.people and _lacking(self.about_players, other.about_players)
        return not (unmatched or _lacking(self.lines, other.lines))

    def in_common(self, other: Self) -> int:
        """How many lines both logs have."""
        return len(other.lines) - _lacking(self.lines, other.lines)


def _lacking(ours: Iterable[int], theirs: Iterable[int]) -> int:
    """How many of their lines we do not have."""
    surplus = Counter(theirs)
    surplus.subtract(mark for mark in ours if mark in surplus)
    return sum(times for times in surplus.values() if times > 0)
