"""Start, pause, resume and extend the clock, and move the stop, for all games or for one."""

from datetime import datetime, time, timedelta
from math import ceil

from scoring import Refusal, Time
from tournament.domain.stages.formats import NO_END
from tournament.domain.words import count
from tournament.models import Game, Stage
from tournament.queries.clock import clock_of, stop_instant
from tournament.queries.games import games_of, load_sheet
from tournament.queries.plans import timing_of
from tournament.queries.sentences import where
from tournament.queries.stages import draft_of
from tournament.services.change import Change
from tournament.services.draw import draws, progress, seating
from tournament.services.games import entries

MOST_MINUTES = 600


def start(change: Change, game: Game | None = None) -> None:
    """Start the seated games with one deadline. One that waited for a table starts only if named."""
    games = [g for g in _games(change, game) if g.started_at is None and (game or not g.waited)]
    for each in games:
        seating.start_clock(change, each)
        change.save(each)
    if games:
        _log(change, game, "starts")


def pause(change: Change, game: Game | None = None) -> None:
    games = [g for g in _games(change, game) if g.deadline and g.deadline > change.now and not g.paused_at]
    for each in games:
        each.paused_at = change.now
        change.save(each, "paused_at")
    if games:
        _log(change, game, "is paused")


def resume(change: Change, game: Game | None = None) -> None:
    games = [each for each in _games(change, game) if each.paused_at]
    for each in games:
        seating.resume_clock(change, each)
        change.save(each, "deadline", "paused_at")
    if games:
        _log(change, game, "runs again")


def add_time(change: Change, minutes: int, game: Game | None = None, why: str = "") -> None:
    """Add minutes, or take them away. Where the stop is what ends a game, it is the stop that moves."""
    if not 0 < abs(minutes) <= MOST_MINUTES:
        raise Refusal("bad_input", f"Give a number of minutes from 1 to {MOST_MINUTES}.")
    extra, games = timedelta(minutes=minutes), _games(change, game)
    timed = [each for each in games if each.deadline]
    stopping = [each for each in games if clock_of(each, change.now).at_stop and not each.paused_at]
    if not timed and not stopping:
        raise Refusal("no_clock", "No clock is running.")
    for each in timed:
        each.deadline = each.deadline and each.deadline + extra
        if each.paused_at and each.deadline and each.deadline <= each.paused_at:
            each.paused_at = None
        clock_moved(change, each)
    if timed:
        _log(change, game, f"{'gains' if minutes > 0 else 'loses'} {count(abs(minutes), 'minute')}", why)
    if stopping and (stop_at := game.stop_at if game else stopping[0].stage.stop_at):
        set_stop(change, stopping[0].stage, stop_at + extra, game, why)


def move_stop(change: Change, stage: Stage, stop: time | None, game: Game | None = None) -> None:
    """Move a stop to a time of day. None removes it."""
    needs_one = stage.traits.queue and (stage.started_at or not timing_of(stage).stage_minutes)
    if needs_one and stop is None and game is None:
        raise Refusal("no_end", NO_END)
    stop_at = stop_instant(change.event, stop, change.now) if stop else None
    if stage.started_at:
        set_stop(change, stage, stop_at, game)
        return
    change.update(stage, timing={**stage.timing, "stop": stop.isoformat("minutes") if stop else None})
    _log_stop(change, stop_at, None, "")


def set_stop(
    change: Change, stage: Stage, stop_at: datetime | None, game: Game | None = None, why: str = ""
) -> None:
    if game:
        games, leads = [game], {}
    else:
        games = list(games_of(change.event).filter(stage=stage, status__in=Game.OPEN, extra=False))
        if (draft := draft_of(change.event)) and draft.stage != stage:
            draws.discard(change, "The stop moved, so more games may be played before the cut.")
        # A table that was given extra time keeps it.
        leads = {g.pk: g.stop_at - stage.stop_at for g in games if g.stop_at and stage.stop_at}
        change.update(stage, stop_at=stop_at, timing=stage.timing | _as_setting(change, stage, stop_at))
    for each in games:
        each.stop_at = stop_at and stop_at + leads.get(each.pk, timedelta())
        clock_moved(change, each)
    _log_stop(change, stop_at, game, why)
    progress.advance(change)


def _as_setting(change: Change, stage: Stage, stop_at: datetime | None) -> dict[str, object]:
    """The timing setting for this stop. A stage with a length keeps one, for copies of the event."""
    timing = timing_of(stage)
    if stop_at and stage.started_at and timing.stage_minutes and not timing.stop:
        minutes = ceil((stop_at - stage.started_at) / timedelta(minutes=1))
        if 0 < minutes <= MOST_MINUTES:
            return {"stage_minutes": minutes}
    return {"stop": stop_at.astimezone(change.event.zone).time().isoformat("minutes") if stop_at else None}


def _games(change: Change, game: Game | None) -> list[Game]:
    if game is None:
        return list(games_of(change.event).filter(status__in=Game.AT_TABLE))
    if game.status not in Game.AT_TABLE:
        raise Refusal("not_in_play", "This game is not at a table, so it has no clock.")
    return [game]


def clock_moved(change: Change, game: Game) -> None:
    """Save a game whose deadline or stop has moved. If it has time again, its horn is taken back."""
    time_left = not clock_of(game, change.now).time_up
    game.time_up = game.time_up and not time_left
    change.save(game)
    if time_left and game.time_called and game.ended_by in ("", "time"):
        sheet = load_sheet(game)
        kept = [entry for entry in sheet.entries if not isinstance(entry, Time)]
        entries.rewrite(change, sheet, kept, "clock", f"{where(game)} has time again.")


def _log(change: Change, game: Game | None, what: str, why: str = "") -> None:
    whose = f"{where(game)}: the" if game else "The"
    change.log("clock", f"{whose} clock {what}.", game=game, why=why)


def _log_stop(change: Change, stop_at: datetime | None, game: Game | None, why: str) -> None:
    what = f"now stops at {change.event.time_of_day(stop_at)}" if stop_at else "has no stop"
    change.log("clock", f"{where(game) if game else 'Play'} {what}.", game=game, why=why)
