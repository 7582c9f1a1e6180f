"""A season for public display. Each night's results are cached, and the table is added up from them."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from django.db.models import QuerySet

from tournament.domain.words import count
from tournament.infra import listeners
from tournament.published.snapshot import EventSnapshot, isolated
from tournament.seasons.models import Season, SeasonNight
from tournament.seasons.queries.nights import Fixture, outcome_of_event
from tournament.seasons.rules import wording
from tournament.seasons.rules.scores import counts_yet
from tournament.seasons.rules.table import table
from tournament.seasons.rules.values import Night, Ranks, Scheme, SeasonStanding


@dataclass(frozen=True)
class SeasonRow:
    """A standing in words. They are made when asked for, since a page shows only part of a long table."""

    scheme: Scheme
    line: SeasonStanding

    @property
    def total(self) -> str:
        return wording.figure(self.line.total)

    @property
    def why(self) -> str:
        return wording.standing(self.scheme, self.line, isolated)

    @cached_property
    def nights(self) -> list[str]:
        return wording.night_by_night(self.line)

    @property
    def names(self) -> str:
        """What a search finds it by."""
        return " ".join([self.line.name, *(player.name for player in self.line.players)])


@dataclass(frozen=True)
class SeasonView:
    name: str
    slug: str
    scheme: Scheme
    nights: list[Fixture]
    championships: list[Fixture]
    results: list[Night]

    @cached_property
    def lines(self) -> tuple[SeasonStanding, ...]:
        return table(self.scheme, self.results)

    @cached_property
    def rows(self) -> list[SeasonRow]:
        return [SeasonRow(self.scheme, line) for line in self.lines]

    @property
    def fixtures(self) -> list[Fixture]:
        return self.nights + self.championships

    @property
    def of_teams(self) -> bool:
        return self.scheme.ranks is Ranks.TEAMS

    @property
    def about(self) -> str:
        """As in "Players by wins · Week 3 counts double · After 3 nights"."""
        told = [f"{each.name} {each.counts}" for each in self.nights if each.counts]
        if len(told) > 2:
            told = [f"{len(told)} nights are weighted"]
        return " · ".join([wording.summary(self.scheme), *told, self.progress])

    @property
    def unit(self) -> str:
        return wording.unit(self.scheme)

    @property
    def rules(self) -> list[str]:
        return wording.rules(self.scheme, weighted=any(each.counts for each in self.nights))

    @property
    def players(self) -> set[str]:
        """The ids of all who have played on its nights."""
        stints = (stint for night in self.results for team in night.teams for stint in team.stints)
        return {player.id for stint in stints for player in stint.players}

    @property
    def provisional(self) -> bool:
        """The table has wins from a night that is still in play."""
        return any(each.teams and not each.over and counts_yet(self.scheme, each) for each in self.results)

    @property
    def progress(self) -> str:
        over = sum(night.over for night in self.results)
        after = f"After {count(over, 'night')}" if over else "No night is over yet"
        if self.provisional:
            return f"{after}, with the wins so far of a night in play" if over else "The wins so far"
        playing = any(night.state == "playing" for night in self.nights)
        return f"{after}. A night in play counts when it is over" if playing else after


def public_seasons() -> QuerySet[Season]:
    """A season's table tells of all of its events, so it is online only while they all are."""
    if not listeners.by_tunnel():
        return Season.objects.all()
    held_back = SeasonNight.objects.exclude(event__in=listeners.events()).values("season")
    return Season.objects.filter(pk__in=SeasonNight.objects.values("season")).exclude(pk__in=held_back)


def listed_seasons() -> QuerySet[Season]:
    """A season is on the public lists once one of its events is."""
    return public_seasons().filter(nights__event__unlisted=False).distinct()


def season_of(snapshot: EventSnapshot) -> Season | None:
    """The event's season. It is safe to cache, since any change to it also writes to the event."""
    return snapshot.memoize("season", lambda: Season.objects.filter(nights__event=snapshot.event.pk).first())


def public_season_of(snapshot: EventSnapshot) -> Season | None:
    pk = snapshot.event.pk
    return snapshot.memoize("public season", lambda: public_seasons().filter(nights__event=pk).first())


def view_of(season: Season) -> SeasonView:
    nights: list[Fixture] = []
    championships, results = [], []
    for fixture, night, is_championship, weight in _by_date(season):
        if is_championship:
            championships.append(replace(fixture, name=fixture.name if fixture.slug else "The championship"))
        else:
            number = len(nights) + 1
            name = fixture.name if fixture.slug else f"Night {number}"
            nights.append(replace(fixture, name=name, number=number, weight=weight))
            results.append(replace(night, weight=weight))
    return SeasonView(season.name, season.slug, season.scheme, nights, championships, results)


def _by_date(season: Season) -> list[tuple[Fixture, Night, bool, Decimal]]:
    rows = season.nights.values_list("event", "event__cache_token", "championship", "weight")
    found = []
    for event, token, is_championship, weight in rows:
        if outcome := outcome_of_event(event, token):
            found.append((*outcome, is_championship, weight))
    return sorted(found, key=lambda each: (each[0].day, each[0].created_at, each[0].event))
