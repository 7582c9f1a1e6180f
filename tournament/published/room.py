"""All that is published about an event, held so that a saved hand costs one small read."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import zip_longest
from math import inf
from typing import TypeVar, cast
from unicodedata import combining, normalize

from django.db.models import BigIntegerField, CharField

from tournament.models import Event, Game, LogLine, Round, Screen, Table, Team
from tournament.published.room_stages import StageView
from tournament.queries.prepared import Blank, Prepared

T = TypeVar("T")

_EVENT, _AFTER = Blank(0, BigIntegerField()), Blank(1, BigIntegerField())
_CHANGED_GAMES = Prepared(lambda: Game.objects.filter(event=_EVENT, revision__gt=_AFTER).order_by())
_OTHER_NEWS = Prepared(lambda: LogLine.objects.filter(event=_EVENT, pk__gt=_AFTER, game=None).only("pk")[:1])
"""A line of the log that is about no game."""
_BY_SLUG = Prepared(lambda: Event.objects.filter(slug=Blank(0, CharField())))


class Layout:
    """What a hand does not change. Each part is read when it is first wanted."""

    def __init__(self, event: Event, games: Mapping[int, Game], now: datetime, last_line: int) -> None:
        self.event = event
        self.read_at = now
        self.last_line = last_line
        """The log's newest line when this was read."""
        self.games_of_team: dict[int, list[int]] = defaultdict(list)
        self.games_at_table: dict[int | None, list[int]] = defaultdict(list)
        for game in games.values():
            self.games_of_team[game.a_id].append(game.pk)
            self.games_of_team[game.b_id].append(game.pk)
            self.games_at_table[game.table_id].append(game.pk)
        self._kept: dict[str, object] = {}

    def once(self, name: str, make: Callable[[], T]) -> T:
        """Keep something costly for as long as this layout lasts."""
        if name not in self._kept:
            self._kept[name] = make()
        return cast(T, self._kept[name])

    @cached_property
    def teams(self) -> dict[int, Team]:
        """By name, and without their contact details."""
        teams = self.event.teams.defer("contact", "paid")
        return {team.pk: team for team in sorted(teams, key=lambda team: alphabetical(team.name))}

    @cached_property
    def listed_teams(self) -> list[Team]:
        """Those that the room's lists name: no sign-up that is on hold, or that the director hides."""
        hidden = self.event.hide_sign_ups
        return [
            team for team in self.teams.values() if not (team.on_hold or (hidden and team.signed_up_from))
        ]

    @cached_property
    def tables(self) -> dict[int, Table]:
        """Without their codes."""
        return {table.pk: table for table in self.event.tables.defer("code")}

    @cached_property
    def table_numbers(self) -> dict[int, int]:
        """Each table's id, by its number."""
        return {table.number: pk for pk, table in self.tables.items()}

    @cached_property
    def rounds(self) -> dict[int, Round]:
        return Round.objects.filter(stage__event=self.event).in_bulk()

    @cached_property
    def void_games(self) -> list[Game]:
        return list(Game.objects.filter(event=self.event, status=Game.Status.VOID))

    @cached_property
    def screens(self) -> list[Screen]:
        screens = {screen.number: screen for screen in self.event.screens.all()}
        return list({1: Screen(event=self.event, number=1), **screens}.values())

    @cached_property
    def stages(self) -> list[StageView]:
        stages = list(self.event.stages.all())
        return [StageView(stage, then, self.read_at) for stage, then in zip_longest(stages, stages[1:])]

    @cached_property
    def started(self) -> list[StageView]:
        """A stage that has only a draft has not started."""
        return [view for view in self.stages if view.stage.started_at and view.so_far.entrants]

    @cached_property
    def bought_back(self) -> set[int]:
        entrants = (entrant for view in self.started for entrant in view.so_far.entrants)
        return {entrant.team for entrant in entrants if entrant.buy_back and entrant.buy_back.taken}

    @property
    def current(self) -> StageView | None:
        return self.started[-1] if self.started else None

    def last_stage_of(self, team: int) -> StageView | None:
        return next((view for view in reversed(self.started) if team in view.standing_of), None)


@dataclass(frozen=True, eq=False)
class Room:
    event: Event
    games: Mapping[int, Game]
    """Published and not void, in the order of their drawing."""
    layout: Layout

    def games_of(self, team_id: int) -> list[Game]:
        return [self.games[pk] for pk in self.layout.games_of_team.get(team_id, ())]

    def name(self, team_id: int) -> str:
        return self.layout.teams[team_id].name

    def table_of(self, game: Game) -> Table | None:
        return self.layout.tables.get(game.table_id or 0)

    def round_of(self, game: Game) -> str:
        name = self.layout.rounds[game.round_id].name
        return f"{name}, game {game.number}" if game.number > 1 else name

    @cached_property
    def open_games(self) -> list[Game]:
        """By table, and then the queue in its order."""
        games = [game for game in self.games.values() if game.status in Game.OPEN]
        return sorted(games, key=lambda game: table.number if (table := self.table_of(game)) else inf)


def alphabetical(name: str) -> list[str | int]:
    """A sort key that ignores case and accents, and puts Team 9 before Team 10."""
    plain = "".join(letter for letter in normalize("NFKD", name.casefold()) if not combining(letter))
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"([0-9]+)", plain))]


def isolated(name: str) -> str:
    """A name for the middle of a sentence: right-to-left text in it cannot reorder what is around it."""
    return f"\u2068{name}\u2069"


def event_at(slug: str) -> Event | None:
    return _BY_SLUG.first(slug)


def load_room(event: Event, now: datetime) -> Room:
    # No transaction holds these reads together, since on SQLite that would take the write lock. The log and
    # the games come first, so whatever is read later is no older, and `catch_up` sees what they have missed.
    last_line = LogLine.objects.filter(event=event).values_list("pk", flat=True).last() or 0
    games = {game.pk: game for game in Game.objects.filter(event=event, status__in=Game.LIVE)}
    return Room(event, games, Layout(event, games, now, last_line))


def catch_up(room: Room, event: Event) -> Room | None:
    """The room at this later row of its event, or None if more has happened than play at the tables."""
    since = room.event.revision
    if event.revision < since or _heading(event) != _heading(room.event):
        return None
    if event.revision == since:
        return room
    played = {game.pk: game for game in _CHANGED_GAMES(event.pk, since)}
    if not played or _OTHER_NEWS(event.pk, room.layout.last_line):
        return None
    if any(pk not in room.games or _place(game) != _place(room.games[pk]) for pk, game in played.items()):
        return None
    return replace(room, event=event, games={**room.games, **played})


def _heading(event: Event) -> tuple[object, ...]:
    return event.slug, event.created_at, event.name, event.announcement, event.champion_id, event.finished_at


def _place(game: Game) -> tuple[object, ...]:
    """All of a game that the standings, the bracket or the seating can depend on."""
    in_play = game.status in (Game.Status.READY, Game.Status.PLAYING)
    result = None if in_play else (game.status, game.winner, game.went_on, game.score_a, game.score_b)
    clock = game.deadline, game.stop_at, game.paused_at
    return game.a_id, game.b_id, game.table_id, game.forfeited, game.has_scores, result, clock
