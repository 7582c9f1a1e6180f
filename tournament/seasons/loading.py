"""Loads a season's file beside whatever of it is already here. Only a copy that adds nothing is deleted."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import IO

from django.contrib.auth.models import User
from django.utils import timezone

from scoring import Refusal
from tournament.models import Event
from tournament.queries.people import directed_by
from tournament.seasons.export import SeasonFile, read
from tournament.seasons.models import Season, SeasonNight
from tournament.seasons.services import replacing, seasons
from tournament.services.event.events import free_slug
from tournament.services.event.unfinished import remove_abandoned
from tournament.services.lock import exclusive
from tournament.transfer.loading import event as loading
from tournament.transfer.loading.history import History

MOST_TABLES_AND_DEVICES = 125_000
"""The limit for one file, as they stay in memory until it is loaded: 120 events of 512 of each."""


class Fate(Enum):
    """What became of one of the file's events."""

    LOADED = auto()
    HERE = auto()
    """A copy here has all that the file's has."""
    REPLACES = auto()
    """The copy here had less, and is deleted."""
    DIFFERS = auto()
    """Each has changes that the other lacks. The season keeps its own, and the file's is unlisted."""
    IN_ANOTHER_SEASON = auto()


@dataclass(frozen=True)
class Arrival:
    """One of the file's events."""

    created_at: datetime
    slug: str
    history: History
    night: SeasonNight
    """Unsaved: how the file counts it."""
    staged: loading.Staged | None
    """None if the whole event was already here."""


@dataclass(frozen=True)
class StagedSeason:
    season: Season
    arrivals: list[Arrival]
    guessed_encoding: str


@dataclass
class LoadedSeason:
    season: Season
    new: bool
    settings_differ: bool
    fates: list[tuple[Event, Fate]] = field(default_factory=list)
    loaded: list[loading.Loaded] = field(default_factory=list)


@contextmanager
def staged(user: User, source: IO[bytes]) -> Iterator[StagedSeason]:
    """Write the events, hidden, and delete them on exit unless `open_season` was called. Hold no lock."""
    file = read(source)
    _season_here(user, file.season)
    with ExitStack() as kept:
        yield StagedSeason(file.season, list(_arrivals(user, file, kept)), file.guessed_encoding)


def open_season(user: User, ready: StagedSeason) -> LoadedSeason:
    with exclusive():
        given, here = ready.season, _season_here(user, ready.season)
        if here is None:
            is_taken = Season.objects.filter(slug=given.slug).exists()
            if not re.fullmatch(r"[a-z0-9][-a-z0-9_]*", given.slug) or is_taken:
                given.slug = free_slug(given.name, Season)
            given.owner = user
            given.save()
        season = here or given
        done = LoadedSeason(season, here is None, (season.name, season.scheme) != (given.name, given.scheme))
        for arrival in ready.arrivals:
            done.fates.append(_place(user, done, arrival, ready.arrivals))
    remove_abandoned(timezone.now())
    return done


def _season_here(user: User, given: Season) -> Season | None:
    here = Season.objects.filter(uuid=given.uuid).first()
    if here and not seasons.run_by(user).filter(pk=here.pk).exists():
        raise Refusal("not_yours", f"{here} is already here, and is someone else's. Ask the host to load it.")
    return here


def _arrivals(user: User, file: SeasonFile, kept: ExitStack) -> Iterator[Arrival]:
    held = 0
    for index, (read_night, night) in enumerate(file.nights):
        with _in_night(index):
            contents = read_night()
            created_at, slug, history = contents.event.created_at, contents.event.slug, contents.history
            is_here = any(theirs.covers(history) for theirs in _copies(user, created_at).values())
            staged = (
                None if is_here else kept.enter_context(loading.staged(contents, who=user.get_username()))
            )
        contents.forget_rows()
        held += len(contents.tables) + len(contents.devices)
        if held > MOST_TABLES_AND_DEVICES:
            too_many = f"This season has over {MOST_TABLES_AND_DEVICES:,} tables and devices."
            raise Refusal("too_large", f"{too_many} Download it without the table codes.")
        yield Arrival(created_at, slug, history, night, staged)


@contextmanager
def _in_night(index: int) -> Iterator[None]:
    """Says which of a season's events a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "interrupted":
            raise
        raise Refusal(refusal.code, f"In nights[{index}].export: {refusal.message}") from None


def _place(user: User, done: LoadedSeason, arrival: Arrival, arrivals: list[Arrival]) -> tuple[Event, Fate]:
    """Decide an arrival's fate, rereading its copies since they may have changed before the lock."""
    season, copies = done.season, _copies(user, arrival.created_at)
    nights = {night.event_id: night for night in SeasonNight.objects.filter(event__in=copies)}
    counted = [each for each in copies if each.pk in nights and nights[each.pk].season_id == season.pk]
    held = _counted_as(arrival, arrivals, {each: copies[each] for each in counted})
    copies = {each: history for each, history in copies.items() if each == held or each not in counted}
    whole = [each for each, history in copies.items() if history.covers(arrival.history)]
    weight = nights[held.pk].weight if held else arrival.night.weight
    done.settings_differ |= weight != arrival.night.weight
    if held in whole:
        return held, Fate.HERE
    if whole:
        event = min(whole, key=lambda each: each.pk in nights)
        if event.pk in nights:
            return event, Fate.IN_ANOTHER_SEASON
    elif not arrival.staged:
        raise Refusal("moved", "One of its events changed here while the file was being read. Try again.")
    free = (each for each in copies if each.slug == arrival.slug and each.pk not in nights)
    old = held or (None if whole else next(free, None))
    if old and (copies[event] if whole else arrival.history).covers(copies[old]):
        replacing.retire(old)
    else:
        old = None
    differs = bool(held and not old)
    if arrival.staged and not whole:
        arrival.staged.contents.event.unlisted |= differs
        done.loaded.append(loading.open_event(user, arrival.staged))
        event = done.loaded[-1].event
    if differs:
        return event, Fate.DIFFERS
    if old:
        replacing.inherit(event, old, contacts=bool(whole) or done.loaded[-1].contacts_left_out)
    seasons.add(user, season, event, championship=arrival.night.championship)
    season.nights.filter(event=event).update(weight=weight)
    return event, Fate.REPLACES if old else Fate.HERE if whole else Fate.LOADED


def _counted_as(arrival: Arrival, arrivals: list[Arrival], counted: dict[Event, History]) -> Event | None:
    """The season's copy of this event. Nights from one export share `created_at`, so compare logs."""
    twins = [each.history for each in arrivals if each.created_at == arrival.created_at]
    common = {event: history.in_common(arrival.history) for event, history in counted.items()}
    closest = [event for event in counted if common[event] == max(map(counted[event].in_common, twins))]
    return max(closest, key=common.__getitem__, default=None)


def _copies(user: User, created_at: datetime) -> dict[Event, History]:
    """The user's copies of an event, found by `created_at` since a name or slug can change."""
    events = directed_by(user).filter(created_at=created_at).order_by("pk")
    return {event: History.of_event(event) for event in events}
