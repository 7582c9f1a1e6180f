"""Telling apart two people of one name who are at one event."""

from collections import defaultdict
from collections.abc import Iterable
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
    labels = {one: one.name for one in ordered}
    for alike in _sharing_a_name(ordered):
        last = _last_partners(alike)
        hints = [last.get(one) or _partner_among(ordered, one) for one in alike]
        for turn, (one, hint) in enumerate(zip(alike, hints, strict=True), 1):
            is_own = hint and hints.count(hint) == 1
            labels[one] += f" ({hint if is_own else f'signed up {ordinal(turn)}'})"
    return labels


def labels_by_last_partner(people: Iterable[Member]) -> dict[Member, str]:
    """For a list that shows tonight's partners itself. It has only the namesakes who have played before."""
    last = _last_partners([one for alike in _sharing_a_name(people) for one in alike])
    return {one: f"{one.name} ({hint})" for one, hint in last.items()}


def _last_partners(people: list[Member]) -> dict[Member, str]:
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


def _sharing_a_name(people: Iterable[Member]) -> list[list[Member]]:
    by_name = defaultdict(list)
    for one in people:
        by_name[key(one.name)].append(one)
    return [alike for name, alike in by_name.items() if name and len(alike) > 1]


def _partner_among(people: list[Member], one: Member) -> str:
    partners = (x for x in people if one.team_id and x.team_id == one.team_id and x != one and x.name)
    return next((f"with {partner}" for partner in partners), "")
