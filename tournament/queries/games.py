from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from django.db.models import QuerySet

import scoring
from scoring import GameState, Hand, Refusal, Rules, Step
from tournament.domain.stages.values import Depth
from tournament.models import Entry, Event, Game, Team


@dataclass(frozen=True)
class SheetLine:
    row: Entry
    entry: scoring.Entry
    before: GameState
    step: Step | None
    """None for an entry after the game's end, which is stored but does not count."""


@dataclass(frozen=True)
class GameSheet:
    game: Game
    rules: Rules
    start: GameState
    lines: tuple[SheetLine, ...]
    state: GameState

    @property
    def entries(self) -> list[scoring.Entry]:
        return [line.entry for line in self.lines]

    @property
    def counted(self) -> list[SheetLine]:
        return [line for line in self.lines if line.step]

    @property
    def as_exported(self) -> tuple[GameState, list[SheetLine]]:
        """The result and the lines that give it. Nothing in a void game counts."""
        return (self.start, []) if self.game.status == Game.Status.VOID else (self.state, self.counted)

    def index_of_hand(self, number: int) -> int | None:
        for index, line in enumerate(self.lines):
            if isinstance(line.entry, Hand) and line.row.hand == number:
                return index
        return None

    def state_before(self, index: int) -> GameState:
        return self.lines[index].before if index < len(self.lines) else self.state


def games_of(event: Event) -> QuerySet[Game]:
    """An event's games, with their teams, table, round and stage."""
    return Game.objects.filter(event=event).select_related("a", "b", "table", "round", "stage")


def published_games() -> QuerySet[Game]:
    """All games but drafts, with their teams, table, round and stage."""
    games = Game.objects.select_related("a", "b", "table", "round", "stage")
    return games.exclude(status=Game.Status.DRAFT).order_by()


def load_game(event: Event, game_id: int) -> Game:
    try:
        return games_of(event).get(pk=game_id)
    except Game.DoesNotExist:
        raise Refusal("no_such_game", "That game is no longer in the draw.") from None


def load_sheet(game: Game, rows: Iterable[Entry] | None = None) -> GameSheet:
    """Replay a game. `rows`, its current entries in order, saves the query."""
    rules, start = Rules(**game.rules), scoring.read_start(game.start)
    state, lines = start, []
    for row in game.entries.filter(current=True) if rows is None else rows:
        entry = scoring.read_entry(row.data)
        step = None if state.over else scoring.apply(rules, state, entry)
        lines.append(SheetLine(row, entry, state, step))
        state = step.state if step else state
    return GameSheet(game, rules, start, tuple(lines), state)


def disputed_by(game: Game) -> Team | None:
    """The team that raised a game's open dispute, unless a judge or an unnamed scorer did."""
    line = game.log.filter(kind="disputed").last() if game.disputed else None
    return game.team(line.after) if line and line.after in scoring.SIDES else None


def depth_of(game: Game) -> Depth | None:
    return cast(Depth | None, game.depth or None)


def later_games(game: Game) -> QuerySet[Game]:
    """The games that either of its teams has gone on to."""
    later = games_of(game.event).filter(status__in=Game.LIVE, pk__gt=game.pk)
    return later.filter(a__in=game.team_ids) | later.filter(b__in=game.team_ids)
