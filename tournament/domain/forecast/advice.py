"""A forecast as times of day and warnings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import time

from tournament.domain.forecast.event_forecast import (
    DAY,
    Forecast,
    Span,
    StageForecast,
    forecast,
    minutes_until,
)
from tournament.domain.forecast.hall import Hall
from tournament.domain.words import count, time_of_day

_NEXT_DAY = " the next day"


@dataclass(frozen=True)
class Evening:
    start: time
    closes: time | None = None
    began: time | None = None
    """When play began, if before `start`. After midnight, this shows that 11 pm is in the past."""

    def minutes_to(self, moment: time) -> int:
        began = self.began or self.start
        return minutes_until(began, moment) - minutes_until(began, self.start) % DAY

    def about(self, minutes: float) -> str:
        """The time of day `minutes` after the start, to the nearest five minutes."""
        days, minute = divmod(5 * round((self.start.hour * 60 + self.start.minute + minutes) / 5), DAY)
        said = time_of_day(time(*divmod(minute, 60)))
        if minutes < DAY // 2 or not days:
            return said
        return said + _NEXT_DAY if days == 1 else f"{said}, {days} days later"

    def between(self, span: Span) -> str:
        early, late = self.about(span.early), self.about(span.late)
        if early == late:
            return f"about {late}"
        return f"{early.removesuffix(_NEXT_DAY) if late.endswith(_NEXT_DAY) else early} to {late}"


def warnings(night: Forecast, evening: Evening) -> Iterator[str]:
    for each in night.stages:
        plan, stop = each.stage.plan, each.stage.stop
        if stop is None or plan.timing.stop is None or not each.matches:
            continue
        its_stop = f"its {time_of_day(plan.timing.stop)} stop"
        if stop <= 0 and not each.stage.so_far.games:
            yield f"{plan.name} would start after {its_stop}."
        elif stop > 0 and (runs := _runs_past(each.needs, stop)):
            lost = f", with about {count(each.unplayed, 'game')} unplayed" if each.unplayed else ""
            yield f"{plan.name} {runs} past {its_stop}{lost}."
    if evening.closes and (runs := _runs_past(night.ends, evening.minutes_to(evening.closes))):
        yield f"Play {runs} past {time_of_day(evening.closes)}, when the hall closes."


def should_roll(first: StageForecast) -> bool:
    """Whether to advise rolling play, because the rounds still to draw would overrun the stop."""
    plan, stop = first.stage.plan, first.stage.stop
    waits = plan.traits.could_roll(plan.options)
    to_draw = any(match.game is None and match.round > 1 for match in first.matches)
    return waits and to_draw and stop is not None and 0 < stop < first.needs.likely


def rolling_advice(night: Forecast, hall: Hall, evening: Evening) -> str:
    first = night.stages[0]
    if not should_roll(first):
        return ""
    plan = replace(first.stage.plan, options=replace(first.stage.plan.options, rolling=True))
    rolled = forecast([replace(first.stage, plan=plan)], hall).stages[0]
    sooner, later = evening.about(rolled.needs.likely), evening.about(first.needs.likely)
    advice = "To save time, seat teams as they finish"
    if rolled.needs.likely > first.needs.likely or sooner == later:
        return f"{advice}."
    return f"{advice}: {plan.name} would need until about {sooner} instead of {later}."


def _runs_past(span: Span, limit: float) -> str:
    if span.likely > limit:
        return "is likely to run"
    return "may run" if span.late > limit else ""
