from collections.abc import Sequence

from scoring import Refusal
from tournament.domain.house_rules import scopes
from tournament.domain.house_rules.combining import with_an_end
from tournament.domain.stages import game_limit
from tournament.domain.stages.stage_lists import Step, arranged, format_of, steps_of
from tournament.domain.words import listed
from tournament.models import Game, Stage
from tournament.queries.house_rules import plans_of
from tournament.queries.plans import stage_fields
from tournament.services.change import Change
from tournament.services.draw import draws, progress
from tournament.services.event import events


def set_stages(change: Change, steps: Sequence[Step]) -> None:
    """Change the stage list. During play, only later stages and a ranked stage's cut can change."""
    event, old = change.event, plans_of(change.event)
    if list(steps) == steps_of(old):
        return
    stages = list(event.stages.all())
    for stage, step in zip(stages, [*steps, *[None] * len(stages)], strict=False):
        _check_it_can_become(stage, step)
    plans = [with_an_end(plan) for plan in arranged(old, steps)]
    plans = game_limit.with_enough_pools(old, plans, events.field_size(event))
    scopes.check(plans)
    events.check_games(event, plans)
    draws.discard(change, "The stages changed.")
    event.stages.filter(number__gt=len(plans)).delete()
    for number, plan in enumerate(plans[len(stages) :], len(stages) + 1):
        event.stages.create(number=number, **stage_fields(plan))
    for stage, plan in zip(stages, plans, strict=False):
        events.set_plan(change, stage, plan)
    change.update(event, format=format_of(plans) or event.format)
    change.log("settings", f"The stages are now: {listed([plan.name for plan in plans])}.")
    progress.advance(change)


def _check_it_can_become(stage: Stage, step: Step | None) -> None:
    if stage.started_at and (step is None or step.kind != stage.kind):
        raise Refusal("stage_begun", f"{stage} has begun, so it cannot be removed or become another kind.")
    if step is None and stage.games.exclude(status=Game.Status.DRAFT).exists():
        raise Refusal("stage_begun", f"{stage} holds the hands of void games, so it cannot be removed.")
