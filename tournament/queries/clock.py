"""What the stored deadlines mean at a given instant."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from math import ceil

from tournament.domain.words import count
from tournament.models import ClockJump, Event, Game, Stage
from tournament.queries.plans import timing_of


@dataclass(frozen=True)
class Clock:
    ends: datetime | None = None
    """When time runs out. None with no clock, before it starts, and while paused with no stop."""
    at_stop: bool = False
    """`ends` is the stage's stop, not the game's own deadline."""
    paused_with: timedelta | None = None
    """The time that is left, while the clock is paused."""
    time_up: bool = False

    @property
    def ends_ms(self) -> int | None:
        return round(self.ends.timestamp() * 1000) if self.ends else None

    @property
    def paused_text(self) -> str:
        minutes, seconds = divmod(max(ceil((self.paused_with or timedelta()).total_seconds()), 0), 60)
        if (minutes, seconds) > (60, 0):
            return f"{minutes // 60}h {minutes % 60}m"
        return f"{minutes}:{seconds:02d}"


def clock_of(game: Game, now: datetime) -> Clock:
    """The earlier of a game's deadline and its stop. A pause holds the deadline, never the stop."""
    deadline, stop = game.deadline, game.stop_at
    paused_with = None
    if deadline and game.paused_at:
        paused_with, deadline = deadline - game.paused_at, None
    at_stop = stop is not None and (deadline is None or stop <= deadline)
    ends = stop if at_stop else deadline
    time_up = ends is not None and now >= ends
    return Clock(ends, at_stop, None if time_up else paused_with, time_up)


def room_clock(games: Iterable[Game], now: datetime) -> Clock:
    """The clock that most of the games at the tables share."""
    clocks = Counter(clock_of(game, now) for game in games if game.status in Game.AT_TABLE)
    del clocks[Clock()]
    return clocks.most_common(1)[0][0] if clocks else Clock()


def stop_instant(event: Event, stop: time, now: datetime) -> datetime:
    """Tonight's stop. One that is over 12 hours past, like 12:30 am seen at 7 pm, means tomorrow's."""
    today = now.astimezone(event.zone).date()
    instant = datetime.combine(today, stop, event.zone).astimezone(UTC)
    if now - instant > timedelta(hours=12):
        instant = datetime.combine(today + timedelta(days=1), stop, event.zone).astimezone(UTC)
    return instant


def planned_stop(event: Event, stage: Stage, now: datetime) -> datetime | None:
    """The stop that its settings give a stage that has started, or that starts now."""
    timing = timing_of(stage)
    if timing.stop:
        return stop_instant(event, timing.stop, now)
    began = (stage.started_at or now).replace(second=0, microsecond=0)
    return began + timedelta(minutes=timing.stage_minutes) if timing.stage_minutes else None


def too_late_to_start(stage: Stage, now: datetime, stop_at: datetime | None = None) -> bool:
    stop_at = stop_at or stage.stop_at
    return stop_at is not None and now >= stop_at - timedelta(minutes=timing_of(stage).last_start_minutes)


def is_stopped(stage: Stage, now: datetime) -> bool:
    """No more games are drawn. A knockout needs its champion, so there the stop is only a question."""
    return not stage.eliminates and (stage.ended_early or too_late_to_start(stage, now))


def cannot_start(game: Game, now: datetime) -> bool:
    """A game that is still waiting for a table when its stage has stopped."""
    return not (game.begun or game.extra) and is_stopped(game.stage, now)


def why_void(game: Game, now: datetime) -> str:
    """Why the game would be void if time were called on it now; empty if it would count."""
    clock = clock_of(game, now)
    if not (clock.at_stop and clock.time_up) or game.stage.eliminates:
        return ""
    timing = timing_of(game.stage)
    if game.hands < timing.min_hands_at_stop:
        return f"It had fewer than {count(timing.min_hands_at_stop, 'hand')} at the stop."
    return "" if timing.leader_wins_at_stop else "It was not finished at the stop."


def open_jump(event_id: int) -> ClockJump | None:
    """The event's clock jump, until it is answered or every game that it affected has ended."""
    jump = ClockJump.objects.filter(event=event_id).first()
    if jump is None or not (jump.span or jump.given):
        return None
    caught = Game.objects.filter(event=event_id, status__in=Game.OPEN, seated_at__lte=jump.at)
    return jump if caught.exists() else None
