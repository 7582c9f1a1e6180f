"""Comparing two copies of one event, by what their logs say has happened to them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Self
from uuid import UUID

from tournament.models import Event, Member
from tournament.services.seasons import seasons
from tournament.transfer.loading.contents import Contents

Line = tuple[datetime, str]
"""When a line was written, and its kind. An erasure rewrites the sentences."""
_OF_ONE_COMPUTER = ("loaded", "restored", "staff", seasons.LOG_KIND)
_OF_PLAYERS = "player"


@dataclass(frozen=True)
class History:
    lines: Counter[Line]
    about_players: Counter[Line]
    """Matching a regular is logged in each of their earlier nights, though it changes nothing there."""
    people: Counter[tuple[UUID, str, int]]

    @classmethod
    def of_event(cls, event: Event) -> Self:
        return cls._of(event.log.values_list("at", "kind"), Member.objects.filter(team__event=event))

    @classmethod
    def of_export(cls, contents: Contents) -> Self:
        return cls._of(((line.at, line.kind) for line in contents.log), contents.members)

    @classmethod
    def _of(cls, log: Iterable[Line], members: Iterable[Member]) -> Self:
        lines = [line for line in log if line[1] not in _OF_ONE_COMPUTER]
        return cls(
            Counter(line for line in lines if line[1] != _OF_PLAYERS),
            Counter(line for line in lines if line[1] == _OF_PLAYERS),
            Counter((member.player, member.name, member.seat) for member in members),
        )

    def covers(self, other: Self) -> bool:
        """Whether all that has happened to the other copy has happened to this one."""
        same_players = self.people == other.people or other.about_players <= self.about_players
        return same_players and other.lines <= self.lines

    def in_common(self, other: Self) -> int:
        """How many lines both logs have."""
        return (self.lines & other.lines).total()
