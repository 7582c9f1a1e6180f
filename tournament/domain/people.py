"""Which players of different events may be one person. Nothing here decides it: the host does."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import combinations, islice
from uuid import UUID

from tournament.domain.likeness import look_alikes
from tournament.domain.rosters.names import key

MOST_PAIRS = 60
"""How many suggested matches are shown at once."""


@dataclass(frozen=True)
class Appearance:
    """A person on one team."""

    member: int
    name: str
    event: int
    event_name: str
    day: date
    team: int
    team_name: str
    teammates: tuple[str, ...]
    seated: bool
    holds_a_seat: bool
    """They were entered with the team and still play for it, so they cannot be on another."""


@dataclass(frozen=True)
class Person:
    id: UUID
    appearances: tuple[Appearance, ...]
    """The earliest first."""
    apart_from: frozenset[UUID] = frozenset()
    erased: bool = False

    @property
    def latest(self) -> Appearance:
        return self.appearances[-1]

    @property
    def name(self) -> str:
        return self.latest.name

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(key(each.name) for each in self.appearances)

    @cached_property
    def events(self) -> frozenset[int]:
        return frozenset(each.event for each in self.appearances)


@dataclass(frozen=True)
class Match:
    """People who may be one person. The last is the one that the host is asked about."""

    people: tuple[Person, ...]

    @property
    def newcomer(self) -> Person:
        return self.people[-1]

    @property
    def known(self) -> tuple[Person, ...]:
        return self.people[:-1]

    @property
    def ids(self) -> str:
        return ",".join(str(person.id) for person in self.people)


@dataclass(frozen=True)
class Offers:
    exact: list[Match]
    """Everyone who has one name, where nothing shows that they are more than one person."""
    likely: list[Match]
    """Pairs, each of which needs an answer of its own."""
    more: bool = False
    """`exact` is only a page of them."""

    def __len__(self) -> int:
        return len(self.exact) + len(self.likely)

    @property
    def exact_ids(self) -> str:
        return " ".join(match.ids for match in self.exact)

    def about_team(self, team: int) -> "Offers":
        def is_theirs(match: Match) -> bool:
            return any(each.team == team for person in match.people for each in person.appearances)

        return Offers(list(filter(is_theirs, self.exact)), list(filter(is_theirs, self.likely)))


def met(one: Person, other: Person) -> Appearance | None:
    """An appearance that proves the two are different people: both on one team, or both entered."""
    if one.events.isdisjoint(other.events):
        return None
    for ours in one.appearances:
        for theirs in other.appearances:
            both_entered = ours.event == theirs.event and ours.holds_a_seat and theirs.holds_a_seat
            if ours.team == theirs.team or both_entered:
                return ours
    return None


def may_be_one(one: Person, other: Person) -> bool:
    return other.id not in one.apart_from and one.id not in other.apart_from and not met(one, other)


def offers(people: Sequence[Person], event: int | None = None) -> Offers:
    """Suggest matches among `people`, in order of first appearance. `event` limits it to its newcomers."""

    def is_asked(person: Person) -> bool:
        return event is None or person.events == {event}

    named = [person for person in people if not person.erased]
    exact = list(_exact(named, is_asked))
    return Offers(exact, list(islice(_likely(named, is_asked, exact), MOST_PAIRS)))


def _places_by_name(people: Sequence[Person]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for place, person in enumerate(people):
        for name in person.names:
            found[name].append(place)
    return found


def _exact(people: Sequence[Person], is_asked: Callable[[Person], bool]) -> Iterator[Match]:
    by_name, taken = _places_by_name(people), set[UUID]()
    for group in ([people[at] for at in by_name[name]] for name in sorted(by_name) if len(by_name[name]) > 1):
        ids = {person.id for person in group}
        clear = taken.isdisjoint(ids) and all(may_be_one(*pair) for pair in combinations(group, 2))
        if clear and any(map(is_asked, group)):
            taken |= ids
            yield Match(tuple(sorted(group, key=is_asked)))


def _likely(
    people: Sequence[Person], is_asked: Callable[[Person], bool], exact: list[Match]
) -> Iterator[Match]:
    # One of an exact match stands for all of it, so that a misspelling is not offered once for each night.
    spoken_for = {person.id for match in exact for person in match.people[1:]}
    people = [person for person in people if person.id not in spoken_for]
    by_name = _places_by_name(people)
    like = look_alikes((name for person in people if is_asked(person) for name in person.names), by_name)
    for place, person in reversed(list(enumerate(people))):
        if not is_asked(person):
            continue
        places = {each for name in person.names for other in like[name] for each in by_name[other]}
        for other_place in sorted(places, reverse=True):
            other = people[other_place]
            if (other_place < place or not is_asked(other)) and may_be_one(person, other):
                yield Match((other, person))
