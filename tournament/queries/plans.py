"""A stage's row to and from the pure `StagePlan`."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from pydantic import TypeAdapter

from tournament.domain.stages.formats import StagePlan, Timing
from tournament.domain.stages.options import RANKING_EDITION, Options
from tournament.domain.stages.tie_breaks import with_forfeits
from tournament.models import Stage

_PLAN, _OPTIONS, _TIMING = TypeAdapter(StagePlan), TypeAdapter(Options), TypeAdapter(Timing)


def plan_of(stage: Stage) -> StagePlan:
    stored = {field.name: getattr(stage, field.name) for field in fields(StagePlan)}
    return _PLAN.validate_python(stored | {"options": options_of(stage)})


def options_of(stage: Stage) -> Options:
    options = _OPTIONS.validate_python(with_edition(stage.options, begun=stage.started_at is not None))
    return replace(options, tie_breaks=with_forfeits(options.tie_breaks)) if options.revised else options


def with_edition(stored: Mapping[str, object], *, begun: bool) -> dict[str, object]:
    """A stage stores its ranking's edition as it begins. One that began without doing so has the first."""
    return {**stored, "ranking_edition": stored.get("ranking_edition", 1) if begun else RANKING_EDITION}


def timing_of(stage: Stage) -> Timing:
    return _TIMING.validate_python(stage.timing)


def stage_fields(plan: StagePlan) -> dict[str, Any]:
    """The values of a `Stage` row that holds this plan."""
    return dict(_PLAN.dump_python(plan, mode="json"))
