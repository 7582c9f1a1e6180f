"""Telling apart two people of one name who are at one event."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations

from tournament.domain.rosters.names import key
from tournament.domain.words import ordinal
from tournament.infra import listeners
from tournament.models import Member, Team
from tournament.queries.people import in_order


def labels_of(people: Iterable[Member]) -> dict[Member, str]:
    """Their names. A shared one gets their last partner, or else tonight's, or else the order they came in.

    All of it is fit for the public.
    """
    ordered = sorted(people, key=lambda one: one.pk)
    labels, alike = {one: one.name for one in ordered}, _namesakes(ordered)
    hints = _partners(ordered) | _last_partners(alike)
    bearers, turns = Counter((key(one.name), hints.get(one)) for one in alike), Counter[str]()
    for one in alike:
        turns[name := key(one.name)] += 1
        is_own = one in hints and bearers[name, hints[one]] == 1
        hint = hints[one] if is_own else f"signed up {ordinal(turns[name])}"
        labels[one] = f"{one.name} ({hint})"
    return labels


def labels_by_last_partner(people: Sequence[Member]) -> dict[Member, str]:
    """For a list that shows tonight's partners itself. It has only the namesakes who have played before."""
    return {one: f"{one.name} ({hint})" for one, hint in _last_partners(_namesakes(people)).items()}


def _namesakes(people: Sequence[Member]) -> list[Member]:
    names = Counter(key(one.name) for one in people)
    return [one for one in people if one.name and names[key(one.name)] > 1]


def _partners(people: Sequence[Member]) -> dict[Member, str]:
    teams = defaultdict(list)
    for one in people:
        if one.team_id and one.name:
            teams[one.team_id].append(one)
    return {one: f"with {partner}" for team in teams.values() for one, partner in permutations(team, 2)}


def _last_partners(people: Sequence[Member]) -> dict[Member, str]:
    """As in "last with Bob Ray", from the finished events that the public can see."""
    if not people:
        return {}
    theirs = Member.objects.filter(player__in=[one.player for one in people], erased=False)
    played = Team.objects.filter(members__in=theirs).exclude(entrants=None).exclude(event=people[0].event_id)
    on_show = listeners.events().filter(unlisted=False, casual=False).exclude(finished_at=None)
    nights = in_order(on_show.filter(pk__in=played.values("event")).only("date", "created_at", "time_zone"))
    number = {night.pk: number for number, night in enumerate(nights)}
    last = {}
    for team in sorted(played.filter(event__in=number).with_members(), key=lambda x: number[x.event_id]):
        for one, partner in permutations(team.sat_in(None), 2):
            last[one.player] = partner.name
    return {one: f"last with {last[one.player]}" for one in people if one.player in last and not one.erased}
