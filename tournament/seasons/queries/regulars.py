"""The people of a season's other nights: who may come tonight, and who has played with whom."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet

from tournament.domain.namesakes import told_apart
from tournament.domain.partners import PARTNERS_DRAWN, EarlierNights
from tournament.domain.rosters.names import key
from tournament.models import Event, Member, Team
from tournament.published.snapshot import EventSnapshot, alphabetical
from tournament.queries.people import directed_by, in_order
from tournament.queries.teams import labels_in
from tournament.seasons.models import Season, SeasonNight
from tournament.seasons.queries.seasons import season_of
from tournament.seasons.rules.values import Ranks

RECENT_NIGHTS = 12
"""A regular has been at one of the latest nights."""


@dataclass(frozen=True)
class Regulars:
    """One person, or two whose last night was as a team."""

    people: Sequence[Member]
    team: Team | None = None
    come_together: bool = False
    labels: Sequence[str] = ()
    """Their names, with a hint for one that another regular has too."""

    @property
    def row_id(self) -> str:
        """It stays the same when one of a pair is entered, so that an open page keeps the other's check."""
        one = self.people[0]
        return f"team-{one.team_id}" if one.team_id and one.number <= 2 else str(one.pk)

    @property
    def names(self) -> str:
        """What a search finds them by."""
        return " ".join(one.name for one in self.people)

    @property
    def labeled(self) -> list[tuple[Member, str]]:
        return list(zip(self.people, self.labels, strict=True))


def earlier_nights(event: Event) -> EarlierNights | None:
    if not (nights := in_order(_other_nights(event).only("date", "created_at", "time_zone"))):
        return None
    number = {night.pk: number for number, night in enumerate(nights, 1)}
    rows = Member.objects.filter(event__in=number, on_hold=False).exclude(name="")
    pairs, left_over = defaultdict[int, list[UUID]](list), defaultdict[UUID, int](int)
    for night, team, joined, player in rows.values_list("event", "team", "number", "player"):
        if team and joined <= 2:
            pairs[team].append(player)
        else:
            left_over[player] = max(left_over[player], number[night])
    return EarlierNights([(pair[0], pair[1]) for pair in pairs.values() if len(pair) == 2], left_over)


def regulars_for(user: User, event: Event, season: Season) -> list[Regulars]:
    """Those who are not entered yet, from nights that the user directs, since contact details come along."""
    nights = in_order(_other_nights(event).filter(pk__in=directed_by(user)))[-RECENT_NIGHTS:]
    number = {night.pk: number for number, night in enumerate(nights)}
    rows = Member.objects.filter(event__in=nights, on_hold=False).exclude(name="").exclude(team__on_hold=True)
    rows = rows.select_related("team")
    latest = {one.player: one for one in sorted(rows, key=lambda one: number[one.event_id])}
    entered = set(event.members.values_list("player", flat=True))
    by_team = defaultdict(list)
    for one in latest.values():
        if not one.erased and one.player not in entered:
            by_team[one.team if one.team and one.number <= 2 else one].append(one)
    earlier, found = earlier_nights(event), []
    played = [set(pair) for pair in earlier.pairs] if earlier else []
    for people in by_team.values():
        people.sort(key=lambda one: one.number)
        if len(people) == 2 and (team := people[0].team):
            again = played.count({one.player for one in people}) > 1
            named = key(people[0].name) not in key(team.name)
            found.append(Regulars(people, team, again or named or season.ranks == Ranks.TEAMS))
        else:
            found += [Regulars([one]) for one in people]
    found.sort(key=lambda each: (not each.team, alphabetical(each.people[0].name)))
    names = {night.pk: night.name for night in nights}
    starters = {(one.team_id, one.number): one.name for one in rows if one.team_id}

    def hint(one: Member) -> str:
        partner = starters.get((one.team_id or 0, 3 - one.number))
        return f"with {partner}" if partner else names[one.event_id]

    labels = iter(told_apart([(one.name, hint(one)) for each in found for one in each.people]))
    return [replace(each, labels=[next(labels) for _ in each.people]) for each in found]


def partners_are_drawn(snapshot: EventSnapshot) -> bool:
    return snapshot.memoize("partners drawn", snapshot.event.log.filter(kind=PARTNERS_DRAWN).exists)


def odd_players(snapshot: EventSnapshot) -> list[tuple[Member, str]]:
    """Those who have no partner after the draw, each with their name as the door lists it."""
    event = snapshot.event
    solos = list(event.solos.filter(on_hold=False)) if partners_are_drawn(snapshot) else []
    labels = labels_in(event) if solos else {}
    return [(one, labels.get(one, one.name)) for one in solos]


def matched_by_name(nights: QuerySet[SeasonNight]) -> list[Member]:
    """Those who were matched on the latest of these nights that had any, and have not been parted since."""
    ids = nights.exclude(matched=[]).order_by("event").values_list("matched", flat=True).last() or []
    rows = Member.objects.filter(pk__in=ids, erased=False).exclude(team=None)
    found = {one.player: one for one in rows if not one.apart_from}
    return sorted(found.values(), key=lambda one: alphabetical(one.name))


def desk_notice(snapshot: EventSnapshot) -> dict[str, object]:
    if snapshot.event.finished_at:
        return {}
    odd, before_play = odd_players(snapshot), not snapshot.games and season_of(snapshot)
    tonight = SeasonNight.objects.filter(event=snapshot.event)
    return {
        "odd": odd,
        "teams": [team for team in snapshot.listed_teams if not team.withdrawn] if odd else [],
        "matched": snapshot.memoize("matched", lambda: matched_by_name(tonight)) if before_play else [],
        "regulars": not snapshot.teams and before_play,
    }


def _other_nights(event: Event) -> QuerySet[Event]:
    return Event.objects.filter(season_night__season__nights__event=event).exclude(pk=event.pk)
