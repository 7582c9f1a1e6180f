"""Any format takes any house rules."""

from collections.abc import Sequence
from dataclasses import replace

from scoring import PRESETS, Rules
from tournament.domain.house_rules.labels import differences
from tournament.domain.stages.formats import FORMATS, StagePlan
from tournament.domain.stages.options import Options


def nearest_preset(rules: Rules) -> str:
    """The sheet that these rules most likely began as."""
    return min(PRESETS, key=lambda name: len(differences(PRESETS[name], rules)))


def format_with_rules(format: str, rules: Rules) -> list[StagePlan]:
    """The horn's rule belongs to a sheet rather than to a format, so it comes with the rules."""
    stages = FORMATS[format].stages
    if rules == stages[0].rules:
        return list(stages)
    counts = nearest_preset(rules) != "jokers"
    return [
        replace(stage, rules=rules, timing=replace(stage.timing, dealt_hand_counts=counts))
        for stage in stages
    ]


def in_format(format: str, plans: Sequence[StagePlan], teams: int) -> list[StagePlan]:
    """Another format, with an event's house rules and, where it has one, its game clock."""
    stages = []
    for number, stage in enumerate(FORMATS[format].stages):
        like = plans[min(number, len(plans) - 1)]
        timing = replace(
            like.timing, minutes=like.timing.minutes or stage.timing.minutes, stop=stage.timing.stop
        )
        by_round = plans[-1].round_rules if stage.traits.eliminates else {}
        options = _pooled(stage.options, teams) if "pools" in stage.traits.options else stage.options
        stages.append(replace(stage, rules=like.rules, round_rules=by_round, options=options, timing=timing))
    return stages


def _pooled(options: Options, teams: int) -> Options:
    """One big pool would take days: pools of about four, and a knockout with room for each winner."""
    pools = max(teams // 4, 1)
    return replace(options, pools=pools, cut=max(options.cut or 0, 1 << (pools - 1).bit_length()))
