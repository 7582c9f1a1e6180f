"""What a step did to the games in play, found by comparing them before and after it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from hashlib import sha256

from django.db.models import Q

from scoring import Rules
from tournament.models import Event, Game, Stage
from tournament.queries.clock import clock_of, is_stopped
from tournament.queries.devices import contact
from tournament.queries.games import games_of
from tournament.queries.sentences import how_far, outcome, where


class DestructiveEffect(Enum):
    ENDED = "Ends now"
    OUT_OF_TIME = "Time is up at once"
    VOID = "Void, and counts for nothing"
    REMOVED = "Taken out of the draw"
    NEW_RULES = "Changes rules, perhaps midway"
    NO_MORE_DRAWS = "No more games are drawn"


@dataclass(frozen=True)
class Loss:
    harm: DestructiveEffect
    key: int
    what: str
    detail: str


@dataclass(frozen=True)
class DestructiveEffects:
    losses: list[Loss]

    def __bool__(self) -> bool:
        return bool(self.losses)

    @property
    def token(self) -> str:
        """A hash of the affected games, so that a confirmation is never applied to others."""
        return sha256(repr([(loss.harm.name, loss.key) for loss in self.losses]).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Play:
    """An event's open games and stages at one moment."""

    event: Event
    now: datetime
    games: list[Game]
    drawing: list[int]
    """The ids of the stages that have started, and may still draw games."""

    def harm_since(self, *, but: Collection[DestructiveEffect] = ()) -> DestructiveEffects:
        if set(but) == set(DestructiveEffect):
            return DestructiveEffects([])
        after = games_of(self.event).in_bulk([game.pk for game in self.games])
        losses = [loss for game in self.games if (loss := self._loss(game, after.get(game.pk)))]
        losses += self._new_rules(after)
        for stage in Stage.objects.filter(pk__in=self.drawing):
            if is_stopped(stage, self.now):
                detail = "The games played so far decide its standings."
                losses.append(Loss(DestructiveEffect.NO_MORE_DRAWS, stage.pk, stage.name, detail))
        losses.sort(key=lambda loss: list(DestructiveEffect).index(loss.harm))
        return DestructiveEffects([loss for loss in losses if loss.harm not in but])

    def _loss(self, game: Game, after: Game | None) -> Loss | None:
        if after is None:
            return removed(game)
        if after.status == Game.Status.VOID:
            detail = f"{after.void_because} {how_far(after if after.hands else game)}".strip()
            return _of_game(DestructiveEffect.VOID, game, detail)
        if after.ended_by and not game.ended_by:
            return _of_game(DestructiveEffect.ENDED, game, f"{outcome(after)}.")
        had_time = game.status in Game.AT_TABLE and not clock_of(game, self.now).time_up
        if had_time and after.status in Game.AT_TABLE and clock_of(after, self.now).time_up:
            return _of_game(DestructiveEffect.OUT_OF_TIME, game, how_far(game))
        return None

    def _new_rules(self, after: dict[int, Game]) -> list[Loss]:
        """Games whose rules changed while their device is out of touch, so that they may have begun."""
        seated = [game for game in self.games if game.status in Game.AT_TABLE and game.started_at]
        changed = [game for game in seated if Rules(**after.get(game.pk, game).rules) != Rules(**game.rules)]
        devices = contact(self.event, self.now) if changed else {}
        advice = "Nothing is entered. If it has begun on paper, mark it so on its page first."
        silent = (game for game in changed if devices[game.table_id or 0].state != "in-touch")
        return [_of_game(DestructiveEffect.NEW_RULES, game, advice) for game in silent]


def play_in(event: Event, now: datetime, game_id: int | None = None) -> Play:
    """`game_id` is a game to watch even if it has finished."""
    watched = Q(status__in=Game.OPEN) | Q(pk=game_id, status=Game.Status.FINISHED)
    stages = event.stages.filter(started_at__isnull=False)
    drawing = [stage.pk for stage in stages if not is_stopped(stage, now)]
    return Play(event, now, list(games_of(event).filter(watched).order_by("table__number", "pk")), drawing)


def removed(game: Game) -> Loss:
    return _of_game(DestructiveEffect.REMOVED, game, how_far(game))


def _of_game(harm: DestructiveEffect, game: Game, detail: str) -> Loss:
    return Loss(harm, game.pk, f"{where(game)}: {game}" if game.table else str(game), detail)
