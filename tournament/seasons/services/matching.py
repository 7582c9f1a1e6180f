"""Within a season, one full name on different nights is one person, unless something says otherwise."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from tournament.domain.identity import Someone, Verdict, who_is_this
from tournament.domain.rosters.names import key
from tournament.domain.words import count
from tournament.models import Member
from tournament.seasons.models import SeasonNight
from tournament.services.change import Change

LOG_KIND = "matched"
_NAMING_SOMEONE = {"team", "solo", "player", "substitute"}


@dataclass
class _Player:
    """All that their nights say of them."""

    names: set[str] = field(default_factory=set)
    contacts: set[str] = field(default_factory=set)
    team_contacts: set[str] = field(default_factory=set)
    places: set[tuple[str, int]] = field(default_factory=set)
    """Their teams, and the events that they were entered in. Two who share one are two people."""
    apart_from: set[str] = field(default_factory=set)
    ids: set[str] = field(default_factory=set)

    def add(self, row: Any) -> None:
        self.names |= set(map(key, (row.name, *row.former_names)))
        self.contacts.add(row.contact)
        self.team_contacts.add(row.team__shared_contact or "")
        self.places |= {("team", row.team)} if row.team else set()
        self.places |= {("event", row.event)} if row.number <= 2 else set()
        self.apart_from |= set(row.apart_from)
        self.ids.add(str(row.player))

    def absorb(self, other: "_Player") -> None:
        for fact, values in vars(other).items():
            getattr(self, fact).update(values)

    def as_someone(self, name: str) -> Someone:
        return Someone((name,), ", ".join(self.contacts), team_contact=", ".join(self.team_contacts))

    def is_also(self, other: "_Player", name: str) -> bool:
        if self.places & other.places or self.ids & other.apart_from or other.ids & self.apart_from:
            return False
        return who_is_this(self.as_someone(name), other.as_someone(name), another_night=True) is Verdict.SAME


def after_a_change(change: Change) -> None:
    if change.event.pk and any(line.kind in _NAMING_SOMEONE for line in change.lines):
        match([change])


def match(changes: Sequence[Change]) -> None:
    """Give the newcomers of these nights of one season the ids that they have on its other nights.

    One who is also in some other event is left to the host, since that event would change too.
    """
    nights = {x.event_id: x for x in SeasonNight.objects.filter(event__in=[each.event for each in changes])}
    if not nights:
        return
    named = Member.objects.filter(erased=False).exclude(name="").order_by()
    theirs = named.filter(event__in=nights)
    beyond = Member.objects.filter(player__in=theirs.values("player")).exclude(event__in=nights)
    if not (new := _rows(theirs.exclude(player__in=beyond.values("player")))):
        return
    season = named.filter(event__season_night__season=next(iter(nights.values())).season_id)
    known = _called({key(row.name) for row in new}, season) - {row.player for row in new}
    register = _Register([*_rows(named.filter(player__in=known)), *new], known)
    for change in changes:
        night = nights[change.event.pk]
        if matched := register.enter([row for row in new if row.event == change.event.pk]):
            change.update(night, matched=night.matched + matched)
            players = count(len(matched), "player")
            change.log(LOG_KIND, f"Matched by name with the season's other nights: {players}.")
    for kept, others in register.merged.items():
        Member.objects.filter(player__in=others).update(player=kept)


class _Register:
    """The season's players by name, as nights are added to it."""

    def __init__(self, rows: Sequence[Any], known: set[UUID]) -> None:
        self.people = defaultdict[UUID, _Player](_Player)
        for row in rows:
            self.people[row.player].add(row)
        self.seen, self.by_name = set(known), defaultdict[str, set[UUID]](set)
        self.merged = defaultdict[UUID, list[UUID]](list)
        for player in known:
            self._index(player)

    def enter(self, rows: Sequence[Any]) -> list[int]:
        """One night's members. Returns the ids of those who fit one known player, whom nobody else fits."""
        new = {row.player: row for row in rows if row.player not in self.seen}
        self.seen |= new.keys()
        fitting = {player: self._fitting(player, row.name) for player, row in new.items()}
        claims, matched = Counter(one for found in fitting.values() for one in found), []
        for player, found in fitting.items():
            kept = found[0] if len(found) == 1 and claims[found[0]] == 1 else player
            if kept != player:
                self.people[kept].absorb(self.people[player])
                self.merged[kept].append(player)
                matched.append(new[player].pk)
            self._index(kept)
        return matched

    def _fitting(self, player: UUID, name: str) -> list[UUID]:
        return [one for one in self.by_name[key(name)] if self.people[player].is_also(self.people[one], name)]

    def _index(self, player: UUID) -> None:
        for name in self.people[player].names:
            self.by_name[name].add(player)


def _called(keys: set[str], members: QuerySet[Member]) -> set[UUID]:
    """Those who have, or had, one of these names."""
    spelled = [name for name in members.values_list("name", flat=True).distinct() if key(name) in keys]
    likely = members.filter(Q(name__in=spelled) | ~Q(former_names=[]))
    rows = likely.values_list("player", "name", "former_names").distinct()
    return {player for player, name, former in rows if keys & set(map(key, (name, *former)))}


def _rows(members: QuerySet[Member]) -> list[Any]:
    facts = "pk", "event", "team", "number", "player", "name", "former_names", "contact", "apart_from"
    return list(members.values_list(*facts, "team__shared_contact", named=True))
