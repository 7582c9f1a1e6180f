"""A stage's row to and from the pure `StagePlan`."""

from dataclasses import asdict
from datetime import time
from typing import Any

from scoring import Rules
from tournament.domain.stages.formats import StagePlan, Timing
from tournament.domain.stages.values import Kind, Options, TieBreak
from tournament.models import Stage


def plan_of(stage: Stage) -> StagePlan:
    round_rules = {depth: Rules(**rules) for depth, rules in stage.round_rules.items()}
    return StagePlan(
        Kind(stage.kind), stage.name, Rules(**stage.rules), options_of(stage), timing_of(stage), round_rules
    )


def options_of(stage: Stage) -> Options:
    stored = dict(stage.options)
    stored["best_of_three"] = tuple(stored.get("best_of_three", ()))
    stored["tie_breaks"] = tuple(TieBreak(name) for name in stored.get("tie_breaks", TieBreak))
    return Options(**stored)


def timing_of(stage: Stage) -> Timing:
    stop = stage.timing.get("stop")
    return Timing(**{**stage.timing, "stop": time.fromisoformat(stop) if stop else None})


def stage_fields(plan: StagePlan) -> dict[str, Any]:
    """The values of a `Stage` row that holds this plan."""
    options, stop = plan.options, plan.timing.stop
    return {
        "kind": plan.kind.value,
        "name": plan.name,
        "rules": plan.rules.as_dict(),
        "round_rules": {depth: rules.as_dict() for depth, rules in plan.round_rules.items()},
        "options": {
            **asdict(options),
            "best_of_three": list(options.best_of_three),
            "tie_breaks": [tie_break.value for tie_break in options.tie_breaks],
        },
        "timing": {**asdict(plan.timing), "stop": stop.isoformat("minutes") if stop else None},
    }
