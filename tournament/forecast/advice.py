"""A forecast as times of day and warnings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import time

from scoring.hand import counted
from tournament.forecast.hall import Hall
from tournament.forecast.night import DAY, Forecast, Span, StageAhead, forecast, minutes_until
from tournament.formats.values import Kind


def time_of_day(moment: time) -> str:
    return f"{moment.hour % 12 or 12}:{moment.minute:02d} {'am' if moment.hour < 12 else 'pm'}"


@dataclass(frozen=True)
class Evening:
    start: time
    closes: time | None = None

    def about(self, minutes: float) -> str:
        """The time of day so many minutes in, to the nearest five."""
        days, minute = divmod(5 * round((self.start.hour * 60 + self.start.minute + minutes) / 5), DAY)
        said = time_of_day(time(*divmod(minute, 60)))
        if minutes < DAY // 2 or not days:
            return said
        return f"{said} the next day" if days == 1 else f"{said}, {days} days later"

    def between(self, span: Span) -> str:
        early, late = self.about(span.early), self.about(span.late)
        return f"about {late}" if early == late else f"{early} to {late}"


def warnings(night: Forecast, evening: Evening) -> Iterator[str]:
    for each in night.stages:
        plan, stop = each.stage.plan, each.stage.stop
        if stop is None or plan.timing.stop is None or not each.matches:
            continue
        its_stop = f"its {time_of_day(plan.timing.stop)} stop"
        if stop <= 0 and not each.stage.so_far.games:
            yield f"{plan.name} would start after {its_stop}."
        elif stop > 0 and (runs := _runs_past(each.needs, stop)):
            lost = f", with about {counted(each.unplayed, 'game')} unplayed" if each.unplayed else ""
            yield f"{plan.name} {runs} past {its_stop}{lost}."
    if evening.closes and (runs := _runs_past(night.ends, minutes_until(evening.start, evening.closes))):
        yield f"Play {runs} past {time_of_day(evening.closes)}, when the hall closes."


def rolling_advice(night: Forecast, hall: Hall, evening: Evening) -> str:
    """Rolling play is recommended when the rounds of winners play winners would not fit before the stop."""
    first = night.stages[0]
    plan, stop = first.stage.plan, first.stage.stop
    if plan.kind is not Kind.WINNERS_PLAY_WINNERS or plan.options.rolling or stop is None:
        return ""
    if not 0 < stop < first.needs.likely:
        return ""
    rolled = forecast(_rolling(first.stage), hall).stages[0]
    return (
        f"Rolling play is recommended: teams sit down as soon as they are free, so {plan.name} would need "
        f"until about {evening.about(rolled.needs.likely)} instead of {evening.about(first.needs.likely)}."
    )


def _rolling(stage: StageAhead) -> Sequence[StageAhead]:
    return [replace(stage, plan=replace(stage.plan, options=replace(stage.plan.options, rolling=True)))]


def _runs_past(span: Span, limit: float) -> str:
    if span.likely > limit:
        return "is likely to run"
    return "may run" if span.late > limit else ""
