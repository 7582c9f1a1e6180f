"""The formats side by side, each with an event's own rules, field and hall."""

from tournament.domain.forecast.advice import Evening, rolling_advice, warnings
from tournament.domain.forecast.event_forecast import forecast, stages_ahead
from tournament.domain.forecast.hall import Hall
from tournament.domain.house_rules.combining import in_format, left_behind
from tournament.domain.house_rules.scopes import Plans
from tournament.domain.stages.formats import FORMATS, StagePlan
from tournament.domain.stages.stage_lists import format_of, list_title
from tournament.domain.words import count, length, time_of_day


class Outlook:
    """How the night would go with these `stages` in place of the event's `plans`."""

    def __init__(
        self, format: str, stages: Plans, plans: Plans, teams: int, hall: Hall, evening: Evening
    ) -> None:
        night = forecast(stages_ahead(stages, teams, evening.start), hall)
        self.format, self.title = format, list_title([stage.kind for stage in stages])
        self.shape = "; then ".join(map(_shape, stages)).capitalize()
        self.games = " to ".join(f"{games:,}" for games in sorted(set(night.games)))
        self.fewest_games, self.finish = night.fewest_games, evening.between(night.ends)
        self.warnings, self.advice = tuple(warnings(night, evening)), rolling_advice(night, hall, evening)
        self.left_behind = left_behind(plans, stages)


def compare(format: str, plans: Plans, teams: int, hall: Hall, evening: Evening) -> list[Outlook]:
    """Forecast the event in every format, its current one first."""
    format = format if format_of(plans) else ""
    formats = {format: plans} | {name: in_format(name, plans, teams) for name in FORMATS if name != format}
    return [Outlook(name, stages, plans, teams, hall, evening) for name, stages in formats.items()]


def _shape(plan: StagePlan) -> str:
    options, timing = plan.options, plan.timing
    parts = [
        plan.traits.shape(options),
        timing.minutes and f"{count(timing.minutes, 'minute')} a game",
        timing.stop and f"until {time_of_day(timing.stop)}",
        not timing.stop and timing.stage_minutes and f"for {length(timing.stage_minutes)}",
        options.cut and f"top {options.cut}",
    ]
    return ", ".join(part for part in parts if part)
