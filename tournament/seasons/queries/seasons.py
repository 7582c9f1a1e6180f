"""A season for public display. Each night's results are cached, and the table is added up from them."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cached_property

from django.db.models import QuerySet

from tournament.domain.words import count
from tournament.infra import listeners
from tournament.published.snapshot import EventSnapshot, isolated
from tournament.seasons.models import Season, SeasonNight
from tournament.seasons.queries.nights import Outcome, outcome_of_event
from tournament.seasons.rules import wording
from tournament.seasons.rules.scores import counts_yet
from tournament.seasons.rules.table import table
from tournament.seasons.rules.values import Night, Ranks, Scheme, SeasonStanding


@dataclass(frozen=True)
class Fixture:
    """One of a season's events."""

    number: int | None
    """From 1, by date. None for a championship."""
    name: str
    slug: str | None
    """None for an unlisted event, whose slug would reveal its name."""
    day: date
    state: str
    """coming, playing or over."""
    champion: str
    event: int
    weight: Decimal

    @property
    def counts(self) -> str:
        """As in "counts double". Empty for a usual night."""
        return f"counts {wording.weight(self.weight)}" if self.number and self.weight != 1 else ""

    @property
    def route(self) -> str:
        return "public_results" if self.state == "over" else "public_event"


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
    nights: tuple[Fixture, ...]
    championships: tuple[Fixture, ...]
    results: tuple[Night, ...]

    @cached_property
    def lines(self) -> tuple[SeasonStanding, ...]:
        return table(self.scheme, self.results)

    @cached_property
    def rows(self) -> list[SeasonRow]:
        return [SeasonRow(self.scheme, line) for line in self.lines]

    @property
    def fixtures(self) -> tuple[Fixture, ...]:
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
        return any(
            night.teams and not night.over and counts_yet(self.scheme, night) for night in self.results
        )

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
    return snapshot.memoize(
        "public season", lambda: public_seasons().filter(nights__event=snapshot.event.pk).first()
    )


def view_of(season: Season) -> SeasonView:
    rows = list(season.nights.values_list("event", "event__cache_token", "championship", "weight"))
    finals = {event for event, _, championship, _ in rows if championship}
    weights = {event: weight for event, _, _, weight in rows}
    outcomes = filter(None, (outcome_of_event(event, token) for event, token, *_ in rows))
    events = sorted(outcomes, key=lambda each: (each.day, each.created_at, each.event))
    nights = [each for each in events if each.event not in finals]
    return SeasonView(
        season.name,
        season.slug,
        season.scheme,
        tuple(_fixture(each, number, weights[each.event]) for number, each in enumerate(nights, 1)),
        tuple(_fixture(each, None, Decimal(1)) for each in events if each.event in finals),
        tuple(replace(each.night, weight=weights[each.event]) for each in nights),
    )


def _fixture(outcome: Outcome, number: int | None, weight: Decimal) -> Fixture:
    unnamed = f"Night {number}" if number else "The championship"
    name, slug = (unnamed, None) if outcome.unlisted else (outcome.name, outcome.slug)
    state = "over" if outcome.night.over else "playing" if outcome.begun else "coming"
    return Fixture(number, name, slug, outcome.day, state, outcome.champion, outcome.event, weight)
