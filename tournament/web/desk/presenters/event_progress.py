"""How far an event has got, read once for the whole desk."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

from django.db.models import Q

from tournament.domain.stages.buy_back_offers import Offer, offers
from tournament.domain.stages.values import Entrant, RoundPlan, StageSoFar
from tournament.models import Event, Game, Stage
from tournament.queries.games import games_of
from tournament.queries.plans import options_of
from tournament.queries.stages import current_stage, kind_of, so_far


@dataclass(frozen=True)
class Milestone:
    name: str
    state: Literal["done", "now", "later"]


@dataclass(frozen=True)
class EventProgress:
    event: Event
    now: datetime
    stage: Stage
    played: StageSoFar
    checked_in: int
    games: Sequence[Game]
    """Those of the rounds in play, or of the last round if none is."""
    rounds: Sequence[RoundPlan]
    """This stage's, past and expected."""
    later_rounds: Sequence[RoundPlan]
    """Those of the stages to come."""
    earlier_rounds: Sequence[str]

    @property
    def open_games(self) -> list[Game]:
        return [game for game in self.games if game.status in Game.OPEN]

    @cached_property
    def offers(self) -> list[Offer]:
        return offers(kind_of(self.stage), self.played)

    def games_to_draw(self, plan: RoundPlan) -> int:
        return plan.games - sum(game.round == plan.number and game.number == 1 for game in self.played.games)

    @property
    def milestones(self) -> list[Milestone]:
        started = self.stage.started_at is not None
        marks = [Milestone(name, "done") for name in self.earlier_rounds]
        playing = {game.round.number for game in self.open_games}
        for plan in self.rounds:
            done = started and self.games_to_draw(plan) <= 0
            marks.append(
                Milestone(plan.name, "now" if plan.number in playing else "done" if done else "later")
            )
        marks += [Milestone(plan.name, "later") for plan in self.later_rounds]
        upcoming = next((place for place, mark in enumerate(marks) if mark.state == "later"), None)
        if started and not playing and upcoming is not None:
            marks[upcoming] = Milestone(marks[upcoming].name, "now")
        return [Milestone("Check-in", "done" if started else "now"), *marks]


def read_progress(event: Event, now: datetime) -> EventProgress:
    stage = current_stage(event)
    checked_in = event.teams.filter(checked_in=True, withdrawn=False).count()
    played = so_far(stage, now) if stage.started_at else _unplayed(stage, checked_in)
    field, cut = sum(not entrant.withdrawn for entrant in played.entrants), played.options.cut
    later: list[RoundPlan] = []
    for following in event.stages.filter(number__gt=stage.number):
        field = min(field, cut or field)
        later += _outline(following, _unplayed(following, field))
        cut = options_of(following).cut
    earlier = event.games.filter(stage__number__lt=stage.number, status__in=Game.LIVE)
    names = earlier.order_by("stage__number", "round__number").values_list("round", "round__name").distinct()
    return EventProgress(
        event, now, stage, played, checked_in, _games_on_show(event, stage, played),
        _outline(stage, played), later, [name for _, name in names],
    )  # fmt: skip


def _unplayed(stage: Stage, teams: int) -> StageSoFar:
    """The stage as it would start with this many teams."""
    options = options_of(stage)
    field = [Entrant(seed, "", seed, seed) for seed in range(1, teams + 1)]
    return StageSoFar(options, tuple(kind_of(stage).enter(field, options)) if teams > 1 else ())


def _outline(stage: Stage, played: StageSoFar) -> list[RoundPlan]:
    return [plan for plan in kind_of(stage).outline(played) if plan.games] if played.entrants else []


def _games_on_show(event: Event, stage: Stage, played: StageSoFar) -> list[Game]:
    if stage.traits.queue:
        unsettled = Q(status__in=Game.OPEN) | Q(status=Game.Status.FINISHED, settled_at=None)
        void_at_stop = Q(status=Game.Status.VOID, time_called=True)
        shown = games_of(event).filter(unsettled | void_at_stop, stage=stage)
        return sorted(shown, key=lambda game: game.table.number if game.table else 10_000)
    rounds = {game.round for game in played.games if not game.finished}
    rounds = rounds or {game.round for game in played.games[-1:]}
    games = games_of(event).filter(stage=stage, round__number__in=rounds).exclude(status=Game.Status.DRAFT)
    games = games.exclude(status=Game.Status.VOID, time_called=False)
    return sorted(games, key=lambda game: (game.round.number, game.table.number if game.table else 10_000))
