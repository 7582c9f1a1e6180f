"""The players that an account knows: those of the events that it directs."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Count, Exists, IntegerField, Max, Min, OuterRef, QuerySet
from django.db.models.functions import Cast, Lower

from tournament.domain.likeness import is_found_by, look_alikes, words_of
from tournament.domain.people import MOST_PAIRS, Appearance, Offers, Person, offers
from tournament.domain.rosters.names import key
from tournament.infra import listeners
from tournament.models import Event, Member, Staff

MOST_LIKELY = 10
"""Each like name needs an answer of its own, so a page has only a few."""


def directed_by(user: User) -> QuerySet[Event]:
    """Through a tunnel, only those that are online."""
    events = listeners.events().filter(casual=False)
    return events if user.is_superuser else events.filter(staff__user=user, staff__role=Staff.Role.DIRECTOR)


def in_order(events: QuerySet[Event]) -> list[Event]:
    """The earliest first."""
    dated = events.annotate(began=Min("stages__started_at"))
    return sorted(dated, key=lambda event: (event.day, event.created_at, event.pk))


def people_in(events: QuerySet[Event], players: Iterable[UUID]) -> dict[UUID, Person]:
    """These players as the events know them, in order of first appearance. Only their own teams are read."""
    wanted = set(players)
    rows = (
        Member.objects.filter(team__in=Member.objects.filter(player__in=wanted).values("team"))
        .exclude(name="")
        .values_list(
            *("pk", "player", "name", "number", "seat", "apart_from", "erased"),
            *("team", "team__name", "team__withdrawn", "event"),
            named=True,
        )
    )
    by_event, by_team = defaultdict(list), defaultdict(list)
    for row in rows:
        by_team[row.team].append(row)
        if row.player in wanted:
            by_event[row.event].append(row)
    seen: dict[UUID, list[Appearance]] = defaultdict(list)
    apart: dict[UUID, set[UUID]] = defaultdict(set)
    named = set()
    theirs = events.filter(pk__in=list(by_event)).only("name", "date", "created_at", "time_zone")
    for event in in_order(theirs):
        day = event.day
        for row in by_event[event.pk]:
            teammates = tuple(one.name for one in by_team[row.team] if one.seat and one is not row)
            holds_a_seat = row.number <= 2 and bool(row.seat) and not row.team__withdrawn
            where = (event.pk, event.name, day, row.team, row.team__name)
            seen[row.player].append(
                Appearance(row.pk, row.name, *where, teammates, bool(row.seat), holds_a_seat)
            )
            for other in map(UUID, row.apart_from):
                apart[row.player].add(other)
                apart[other].add(row.player)
            if not row.erased:
                named.add(row.player)
    return {
        player: Person(player, tuple(found), frozenset(apart[player]), player not in named)
        for player, found in seen.items()
    }


def players_of(user: User, sought: str = "") -> QuerySet[Member, UUID]:
    """The ids of those whose name has each of these words, by name, with the erased last."""
    members = _members_of(user)
    if words_of(sought):
        members = members.filter(name__in=[name for name in _every_name() if is_found_by(sought, name)])
    ranked = members.values("player").annotate(
        first=Min(Lower("name")), gone=Min(Cast("erased", IntegerField()))
    )
    return ranked.order_by("gone", "first", "player").values_list("player", flat=True)


def offers_to(user: User, event: Event) -> Offers:
    """Suggested matches for the event's new players."""
    events = directed_by(user)
    elsewhere = Member.objects.filter(player=OuterRef("player")).exclude(event=event).exclude(team=None)
    new = event.members.exclude(Exists(elsewhere.filter(Exists(events.filter(pk=OuterRef("event"))))))
    if not (names := set(new.exclude(team=None).exclude(name="").values_list("name", flat=True))):
        return Offers([], [])
    like = look_alikes(names, _every_name())
    return offers(list(people_in(events, _called(set[str]().union(*like.values()))).values()), event.pk)


def offers_among(user: User, players: Iterable[str] | None = None, most_likely: int = MOST_LIKELY) -> Offers:
    """A page of those who may be one person: of these players, given by the hex of their ids, or of all."""
    wanted = None if players is None else set(map(UUID, players))
    members = _members_of(user) if wanted is None else _members_of(user).filter(player__in=wanted)
    names = members.filter(erased=False).values("name").annotate(latest=Max("pk"))
    bearers = dict(names.order_by("-latest").values_list("name", Count("player", distinct=True)))
    like = _alike_among(frozenset(bearers))
    # The names that two players have come first, since one press matches a whole page of those.
    shared = [like[name] for name, number in bearers.items() if number > 1 or _is_respelled(name, like[name])]
    doubtful = shared + [like[name] for name in bearers if len(like[name]) > 1]
    # Most of them may have been answered already, so read more until there is a page.
    size = min(len(shared), 2 * MOST_PAIRS) + 2 * most_likely
    while True:
        called = _called(set[str]().union(*doubtful[:size]))
        found = offers(list(people_in(directed_by(user), called & (wanted or called)).values()))
        more = len(found.exact) > MOST_PAIRS
        if more or size >= len(doubtful) or (size >= len(shared) and len(found.likely) >= most_likely):
            return Offers(found.exact[:MOST_PAIRS], found.likely[:most_likely], more)
        size *= 4


def _is_respelled(name: str, like: set[str]) -> bool:
    """Whether another of these differs from it only as "ann lee" does from "Ann Lee"."""
    return any(other != name and key(other) == key(name) for other in like)


@lru_cache(maxsize=4)
def _alike_among(names: frozenset[str]) -> dict[str, set[str]]:
    return look_alikes(names, names)


def _members_of(user: User) -> QuerySet[Member]:
    return Member.objects.filter(event__in=directed_by(user)).exclude(team=None).exclude(name="")


def _every_name() -> Iterable[str]:
    """Of every account's events, so that only the index of names is read. `people_in` keeps to one's own."""
    return Member.objects.order_by().values_list("name", flat=True).distinct()


def _called(names: Iterable[str]) -> set[UUID]:
    return set(Member.objects.filter(name__in=names).order_by().values_list("player", flat=True).distinct())


def known_beyond(user: User, players: Iterable[UUID]) -> set[UUID]:
    """Those of the players who are also in an event that the user does not direct."""
    theirs = Member.objects.filter(player__in=list(players), event__loading_at=None)
    return set(theirs.exclude(event__in=directed_by(user)).values_list("player", flat=True))


def spellings_of(members: Iterable[Member]) -> set[str]:
    return {name for member in members if not member.erased for name in (member.name, *member.former_names)}
