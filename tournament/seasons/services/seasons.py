"""Creating a season and choosing its events. Each change is logged in them, which updates their pages."""

from contextlib import ExitStack
from dataclasses import asdict
from decimal import Decimal

from django.contrib.auth.models import User
from django.db.models import QuerySet

from scoring import Refusal
from tournament.models import Event
from tournament.queries.copies import copy_among
from tournament.seasons.models import Season, SeasonNight
from tournament.seasons.rules import wording
from tournament.seasons.rules.values import MOST_NIGHTS, Scheme
from tournament.seasons.services import matching
from tournament.services.event.events import free_slug
from tournament.services.lock import exclusive, writing

LOG_KIND = "season"


def run_by(user: User) -> QuerySet[Season]:
    return Season.objects.all() if user.is_superuser else Season.objects.filter(owner=user)


def create(user: User, name: str, scheme: Scheme) -> Season:
    with exclusive():
        return Season.objects.create(slug=free_slug(name, Season), name=name, owner=user, **asdict(scheme))


def set_scheme(user: User, season: Season, name: str, scheme: Scheme) -> None:
    """Change the name and scoring. The slug stays, because it may be printed."""
    if (name, scheme) != (season.name, season.scheme):
        with exclusive():
            Season.objects.filter(pk=season.pk).update(name=name, **asdict(scheme))
            _tell_all(user, season, f"The season is changed. {name}: {wording.summary(scheme)}.")


def add(user: User, season: Season, *events: Event, championship: bool = False) -> None:
    with ExitStack() as locks:
        in_order = sorted(events, key=lambda event: event.pk)
        changes = [locks.enter_context(writing(event, user.get_username())) for event in in_order]
        if earlier := SeasonNight.objects.filter(event__in=events).first():
            raise Refusal("in_a_season", f"{earlier.event} is already in the season {earlier.season}.")
        counted = list(Event.objects.filter(season_night__season=season).only("name", "created_at"))
        if len(counted) + len(events) > MOST_NIGHTS:
            raise Refusal("too_many_nights", f"A season takes {MOST_NIGHTS} events at most.")
        for change in changes:
            if copy := copy_among(change.event, counted):
                raise Refusal(
                    "counted_already",
                    f"That is a copy of {copy}, which {season} has already. Take that one out first.",
                )
            counted.append(change.event)
            season.nights.create(event=change.event, championship=championship)
            part = "the championship" if championship else "a night"
            change.log(LOG_KIND, f"{change.event} is {part} of the season {season}.")
        matching.match(changes)


def set_weight(user: User, season: Season, event: int, weight: Decimal) -> None:
    with exclusive():
        if season.nights.filter(event=event).exclude(weight=weight).update(weight=weight):
            with writing(event, user.get_username()) as change:
                told = "as a usual night" if weight == 1 else wording.weight(weight)
                change.log(LOG_KIND, f"{change.event} counts {told} in the season {season}.")


def remove(user: User, season: Season, event_id: int) -> Event:
    with exclusive():
        if not Event.objects.filter(pk=event_id, season_night__season=season).exists():
            raise Refusal("not_in_season", "That event is no longer in this season.")
        with writing(event_id, user.get_username()) as change:
            season.nights.filter(event=event_id).delete()
            change.log(LOG_KIND, f"{change.event} is taken out of the season {season}.")
    return change.event


def delete(user: User, season: Season) -> None:
    """Delete the season, but not its events."""
    with exclusive():
        _tell_all(user, season, f"The season {season} is deleted.")
        season.delete()


def _tell_all(user: User, season: Season, sentence: str) -> None:
    for event_id in season.nights.order_by("event").values_list("event", flat=True):
        with writing(event_id, user.get_username()) as change:
            change.log(LOG_KIND, sentence)
