"""All that is published about an event, held so that a saved hand costs one small read."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from tournament.models import Event, Game, Team


class Layout:
    """What a hand does not change. Each part is read when it is first wanted."""

    def __init__(self, event: Event, games: Mapping[int, Game], now: datetime) -> None:
        self.event = event
        self.read_at = now
        self.games_of_team: dict[int, list[int]] = defaultdict(list)
        self.games_at_table: dict[int | None, list[int]] = defaultdict(list)
        for game in games.values():
            self.games_of_team[game.a_id].append(game.pk)
            self.games_of_team[game.b_id].append(game.pk)
            self.games_at_table[game.table_id].append(game.pk)

    @cached_property
    def teams(self) -> dict[int, Team]:
        return {team.pk: team for team in self.event.teams.defer("contact", "paid")}

    @cached_property
    def tables(self) -> dict[int, tuple[int, str]]:
        return {
            pk: (number, name) for pk, number, name in self.event.tables.values_list("pk", "number", "name")
        }


@dataclass(frozen=True, eq=False)
class Room:
    event: Event
    games: Mapping[int, Game]
    """Published and not void, in the order of their drawing."""
    layout: Layout

    def games_of(self, team_id: int) -> list[Game]:
        return [self.games[pk] for pk in self.layout.games_of_team.get(team_id, ())]


def load_room(event: Event, now: datetime) -> Room:
    # No transaction holds these reads together, since on SQLite that would take the write lock. The games
    # come first, so whatever is read later is no older, and `catch_up` sees any game that has fallen behind.
    games = {game.pk: game for game in Game.objects.filter(event=event, status__in=Game.LIVE)}
    return Room(event, games, Layout(event, games, now))


def catch_up(room: Room, event: Event) -> Room | None:
    """The room at this later row of its event, or None if more has happened than play at the tables."""
    since = room.event.revision
    if event.revision < since or _heading(event) != _heading(room.event):
        return None
    if event.revision == since:
        return room
    played = {game.pk: game for game in Game.objects.filter(event=event, revision__gt=since)}
    explained = {game.revision for game in played.values() if game.revision <= event.revision}
    if len(explained) < event.revision - since:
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
