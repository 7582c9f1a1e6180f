"""Combines a format with a set of house rules."""

from dataclasses import replace

from scoring import PRESETS, Rules
from tournament.domain.house_rules.labels import differences
from tournament.domain.house_rules.scopes import Plans
from tournament.domain.stages.formats import FORMATS, USUAL_STAGE_MINUTES, StagePlan
from tournament.domain.stages.options import OPTIONS, Options
from tournament.domain.words import time_of_day

_SIZED_BY_FORMAT = {"cut", "pools"}


def nearest_preset(rules: Rules) -> str:
    """The name of the preset that differs least from these rules."""
    return min(PRESETS, key=lambda name: len(differences(PRESETS[name], rules)))


def with_an_end(plan: StagePlan) -> StagePlan:
    """Give open play a default length if it has no stop, and clear the length of any other stage."""
    if not plan.traits.queue:
        return replace(plan, timing=replace(plan.timing, stage_minutes=None, opens=None))
    minutes = USUAL_STAGE_MINUTES if plan.has_no_end else plan.timing.stage_minutes
    return replace(plan, timing=replace(plan.timing, stage_minutes=minutes))


def in_format(format: str, plans: Plans, teams: int) -> list[StagePlan]:
    """The stages of `format`, each with the rules, clock and options of its counterpart in `plans`."""
    stages = []
    for stage in FORMATS[format].stages:
        like = _counterpart(stage, plans)
        source = like or plans[0]
        timing = replace(source.timing, stop=like.timing.stop if like else None)
        shared = (set(stage.traits.options) & set(source.traits.options)) - _SIZED_BY_FORMAT
        options = replace(stage.options, **{name: getattr(source.options, name) for name in shared})
        options = pooled(options, teams) if "pools" in stage.traits.options else options
        by_round = dict(source.round_rules) if stage.traits.eliminates else {}
        if stage.traits.lives != 2:
            by_round.pop("losers", None)
        stage = replace(stage, rules=source.rules, round_rules=by_round, options=options, timing=timing)
        stages.append(with_an_end(stage))
    return stages


def left_behind(plans: Plans, stages: Plans) -> list[str]:
    """The settings of `plans` that have no place in `stages`, which `in_format` made from them."""
    lost = []
    for plan in plans:
        heir = _counterpart(plan, stages)
        names = [name for name in plan.traits.options if name not in _SIZED_BY_FORMAT]
        chosen = [name for name in names if getattr(plan.options, name) != getattr(Options(), name)]
        own = [OPTIONS[name].label for name in chosen if heir is None or name not in heir.traits.options]
        if "losers" in plan.round_rules and not (heir and "losers" in heir.round_rules):
            own.append("The losers' bracket's rules")
        if heir is None:
            own += differences(stages[0].rules, plan.rules)
            if plan.timing.minutes not in (None, stages[0].timing.minutes):
                own.append(f"Minutes for a game: {plan.timing.minutes}")
            if plan.timing.stop:
                own.append(f"The {time_of_day(plan.timing.stop)} stop")
        lost += [f"{setting} ({plan.name})" for setting in own]
    return lost


def _counterpart(stage: StagePlan, others: Plans) -> StagePlan | None:
    """The first of `others` that is the same sort of stage: a knockout, or qualifying games."""
    return next((other for other in others if other.traits.eliminates == stage.traits.eliminates), None)


def pooled(options: Options, teams: int) -> Options:
    """Split the field into pools of about four, with a cut large enough for every pool's winner."""
    pools = max(teams // 4, 1)
    return replace(options, pools=pools, cut=max(options.cut or 0, 1 << (pools - 1).bit_length()))
