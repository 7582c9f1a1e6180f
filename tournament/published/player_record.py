"""A player's nights, partners, record and bidding, from the games that they sat in."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, fields
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from scoring import Hand, Side
from tournament.domain.namesakes import told_apart
from tournament.infra.cache import cached
from tournament.models import Entry, Event, Game, Member
from tournament.published import snapshot_cache
from tournament.published.awards import TeamFigures, add_hands
from tournament.published.front_page import listed_events
from tournament.published.snapshot import EventSnapshot
from tournament.published.team_record import place_of
from tournament.queries.copies import without_copies
from tournament.queries.games import load_sheet
from tournament.queries.people import in_order


@dataclass(frozen=True)
class Record:
    """Bids are the team's: a score sheet does not say which partner bid what, or who went nil."""

    wins: int = 0
    losses: int = 0
    result_only: int = 0
    """Games with no hand entered, such as those on paper."""
    hands: int = 0
    made: int = 0
    exact: int = 0
    bags: int = 0
    blinds: int = 0

    def __add__(self, other: "Record") -> "Record":
        return Record(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    @property
    def games(self) -> int:
        return self.wins + self.losses

    @property
    def bags_a_hand(self) -> float:
        return self.bags / self.hands


@dataclass(frozen=True)
class TeamResults:
    """One team's results in one event. It holds no names, so the cache keeps none after an erasure."""

    drawn: bool
    place: int | None
    of: int
    champion: bool
    games: list[tuple[list[int], Record]]
    """Each with the ids of the members who sat in it."""


@dataclass(frozen=True)
class PlayerNight:
    event: Event
    member: Member
    team: TeamResults
    partners: tuple[Member, ...]
    tally: Record
    played: bool
    """False for an alternate who has stayed on the bench, and for a team that has not sat down."""

    @property
    def in_part(self) -> bool:
        return self.tally.games < len(self.team.games)


@dataclass(frozen=True)
class Partner:
    player: UUID
    name: str
    """With their latest night together, if another partner has the same name."""
    nights: int
    tally: Record


@dataclass(frozen=True)
class PlayerRecord:
    nights: list[PlayerNight]
    """The latest first."""
    partners: list[Partner]

    @property
    def name(self) -> str:
        return self.nights[0].member.name

    @property
    def tally(self) -> Record:
        return sum((night.tally for night in self.nights), Record())

    @property
    def nights_played(self) -> int:
        return len({night.event.pk for night in self.nights if night.played})

    @property
    def titles(self) -> int:
        return sum(night.played and night.team.champion for night in self.nights)


def player_record(player: UUID, events: QuerySet[Event], *, played_only: bool) -> PlayerRecord | None:
    """A player's record over these events. None if the player is in none of them."""
    nights, names = [], {}
    together = defaultdict[UUID, list[Record]](list)
    appearances = list(_appearances(player, events))
    # Where one director has erased them and another has not, the stand-in must not lead to the name.
    erased = [(event, member) for event, member in appearances if member.erased and played_only]
    for event, member in erased or appearances:
        team = _team_night(event, member.team_id or 0)
        with_each, tally = _games_sat_in(member, team)
        # Before its first result, a team that has been drawn is playing with those in its seats.
        starting = bool(member.seat) and not team.games and (team.champion or not event.finished_at)
        played = team.drawn and (starting or tally.games > 0)
        seated = (one for one in _teammates(member) if one.seat and one != member)
        if played or not played_only:
            nights.append(PlayerNight(event, member, team, tuple(with_each or seated), tally, played))
        for partner, shared in with_each.items():
            names[partner.player] = partner.name, event.name
            together[partner.player].append(shared)
    labels = zip(names, told_apart(list(names.values())), strict=True)
    partners = [Partner(one, name, len(together[one]), sum(together[one], Record())) for one, name in labels]
    partners.sort(key=lambda partner: (-partner.tally.games, partner.name))
    return PlayerRecord(nights[::-1], partners) if nights else None


def _appearances(player: UUID, events: QuerySet[Event]) -> Iterator[tuple[Event, Member]]:
    found = Member.objects.filter(player=player, team__event__in=events)
    members = list(found.select_related("team").prefetch_related("team__members"))
    for event in without_copies(in_order(events.filter(pk__in={member.event_id for member in members}))):
        yield from ((event, member) for member in members if member.event_id == event.pk)


def _teammates(member: Member) -> list[Member]:
    """Themselves included."""
    return [one for one in member.team.people if one.name] if member.team else []


def _games_sat_in(member: Member, night: TeamResults) -> tuple[dict[Member, Record], Record]:
    """The member's record with each partner, and in total."""
    with_each: dict[Member, Record] = {}
    total = Record()
    for sat, tally in night.games:
        lineup = [one for one in _teammates(member) if one.pk in sat]
        if member in lineup:
            total += tally
            with_each |= {one: with_each.get(one, Record()) + tally for one in lineup if one != member}
    return with_each, total


def _team_night(event: Event, team: int) -> TeamResults:
    return cached(f"team-night:{team}", event.cache_token, lambda: _read_team_night(event, team))


def _read_team_night(event: Event, team: int) -> TeamResults:
    snapshot = snapshot_cache.current_or_past(event)
    games = [
        game
        for game in snapshot.games_of(team)
        if game.status == Game.Status.FINISHED and (game.hands or not game.forfeited)
    ]
    rows = list(Entry.objects.filter(game__in=games, current=True))
    place = place_of(snapshot, team)
    certain = place is not None and (place.placing.certain or event.finished_at is not None)
    return TeamResults(
        drawn=snapshot.last_stage_of(team) is not None,
        place=place.placing.place if place and certain else None,
        of=place.of if place else 0,
        champion=event.champion_id == team,
        games=[([one.pk for one in snapshot.teams[team].sat_in(x)], _tally(x, team, rows)) for x in games],
    )


def _tally(game: Game, team: int, rows: list[Entry]) -> Record:
    side: Side = "a" if game.a_id == team else "b"
    sheet = load_sheet(game, [row for row in rows if row.game_id == game.pk])
    bids, won = TeamFigures(), game.winner == side
    add_hands(bids, sheet, side)
    has_hands = any(isinstance(line.entry, Hand) for line in sheet.counted)
    return Record(
        int(won), int(not won), int(not has_hands), bids.hands, bids.made, bids.exact, bids.bags, bids.blinds
    )


def regulars_of(snapshot: EventSnapshot, team: int, site_version: str) -> list[Member]:
    """The team's players who are matched with another listed event that they played in."""

    def by_team() -> dict[int, list[Member]]:
        others = listed_events().exclude(pk=snapshot.event.pk)
        known = Member.objects.filter(team__event__in=others, team__entrants__stage__started_at__isnull=False)
        found: dict[int, list[Member]] = {}
        seated = Member.objects.filter(team__event=snapshot.event, seat__gt=0)
        seated = seated.exclude(Exists(Member.objects.filter(player=OuterRef("player"), erased=True)))
        for member in seated.filter(player__in=known.values("player")):
            found.setdefault(member.team_id or 0, []).append(member)
        return found

    return snapshot.memoize(("regulars", site_version), by_team).get(team, [])
