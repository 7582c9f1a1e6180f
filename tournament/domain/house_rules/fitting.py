"""The formats on offer for a new event: each sized for its field, forecast, and ranked by how it fits."""

from dataclasses import replace

from scoring import Rules
from tournament.domain.forecast.advice import Evening
from tournament.domain.forecast.event_forecast import forecast, stages_ahead
from tournament.domain.forecast.hall import Hall
from tournament.domain.house_rules.combining import nearest_preset, pooled, with_an_end
from tournament.domain.house_rules.scopes import Plans
from tournament.domain.stages.formats import COMPLETE_SHEETS, FORMATS, StagePlan, Timing
from tournament.domain.words import count

_EFFORT = 1_200
"""Only the likely finish is shown, which needs fewer runs than a range does."""


class Fit:
    """A format as it would go for this many teams on this evening."""

    def __init__(self, format: str, plans: Plans, summary: str, teams: int, evening: Evening) -> None:
        self.format, self.title, self.plans, self.summary = format, FORMATS[format].title, plans, summary
        night = forecast(stages_ahead(plans, teams, evening.start), Hall(), effort=_EFFORT)
        by_the_clock = plans[0].traits.queue or night.stages[0].unplayed
        self.fewest_games, self.minutes = night.fewest_games, night.ends.likely
        self.games = f"{'About' if by_the_clock else 'At least'} {count(night.fewest_games, 'game')}"
        self.finish = evening.about(self.minutes)
        closes = evening.closes
        self.runs_late = closes is not None and 5 * round(self.minutes / 5) > evening.minutes_to(closes)


def sized(format: str, rules: Rules, teams: int) -> list[StagePlan]:
    """A format's stages under these rules: untimed, in pools of four, with a cut that leaves some out."""
    timing = Timing(dealt_hand_counts=nearest_preset(rules) != "jokers")
    stages = (replace(one, rules=rules, timing=timing, own_target=False) for one in FORMATS[format].stages)
    first, *later = map(with_an_end, stages)
    options = pooled(first.options, teams) if "pools" in first.traits.options else first.options
    cut = options.cut
    while cut and cut >= teams and cut > 2:
        cut //= 2
    return [replace(first, options=replace(options, cut=cut)), *later]


def sheets(teams: int, evening: Evening) -> list[Fit]:
    """The complete sheets, exactly as they are published."""
    return [Fit(name, FORMATS[name].stages, said, teams, evening) for name, said in COMPLETE_SHEETS.items()]


def best_first(rules: Rules, teams: int, evening: Evening) -> list[Fit]:
    """Those that end in time, by the games that every team is sure of. Then the rest, soonest first."""
    fits = []
    for name, format in FORMATS.items():
        plans = sized(name, rules, teams)
        options = plans[0].options
        pools = f" in {options.pools} pools" * (options.pools > 1)
        fits.append(Fit(name, plans, format.summary.format(cut=options.cut, pools=pools), teams, evening))
    return sorted(fits, key=lambda fit: (1 if fit.runs_late else -fit.fewest_games, fit.minutes))
