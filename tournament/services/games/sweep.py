"""Announcing the horn, closing silent games and letting results stand. It can run twice, or late."""

import logging
from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from scoring import Time
from tournament.models import ClockJump, Event, Game, Stage
from tournament.models.games import CONFIRM_WITHIN
from tournament.queries.clock import cannot_start, clock_of, is_stopped, open_jump
from tournament.queries.games import games_of, load_sheet
from tournament.queries.horn import why_left_open
from tournament.queries.plans import timing_of
from tournament.queries.sentences import where
from tournament.services.draw import follow_up, progress
from tournament.services.games import entries
from tournament.services.lock import Change, writing

logger = logging.getLogger(__name__)


def sweep(now: datetime | None = None) -> None:
    instant = now or timezone.now()
    # The process that left these for later may have been killed.
    for event_id in follow_up.events_behind():
        follow_up.finish(event_id)
    for event_id in _events_due(instant):
        try:
            with writing(event_id, "The clock", now=now) as change:
                change.quiet = True
                sweep_event(change)
        except Event.DoesNotExist:
            continue
        except Exception:
            # One event's fault must not stop the horn in the others.
            logger.exception("The sweep failed for event %s.", event_id)


def sweep_event(change: Change) -> None:
    for game in games_of(change.event).filter(status__in=Game.AT_TABLE):
        if _needs_horn(game, change.now):
            game.time_up = True
            change.save(game, "time_up")
            change.log("horn", f"{where(game)}: time is up.", game=game)
    change.advances_later = True
    for game in _closable(change.event, change.now):
        entries.add(change, load_sheet(game), Time(), why="The table did not answer the horn.")
    progress.advance(change)


def _events_due(now: datetime) -> set[int]:
    """Looked for without the lock, so that a quiet second costs two reads."""
    past = Q(deadline__lte=now) | Q(stop_at__lte=now)
    games = Game.objects.select_related("stage", "event").filter(
        Q(past, status__in=Game.AT_TABLE)
        | Q(status=Game.Status.FINISHED, settled_at=None, finished_at__lte=now - CONFIRM_WITHIN)
        | Q(status=Game.Status.QUEUED, stop_at__lte=now, last_entry_at=None, on_paper=False)
    )
    due, overdue = set(), set()
    for game in games:
        if game.status == Game.Status.QUEUED:
            if cannot_start(game, now):
                due.add(game.event_id)
        elif game.status == Game.Status.FINISHED or _needs_horn(game, now):
            due.add(game.event_id)
        elif _grace_is_over(game, now):
            overdue.add(game.event)
    due |= {event.pk for event in overdue if _closable(event, now)}
    due |= {stage.event_id for stage in _idle_last_stages() if is_stopped(stage, now)}
    return {event for event in due if not ((jump := open_jump(event)) and jump.holds_the_sweep)}


def _idle_last_stages() -> list[Stage]:
    """With no game in play, such as when teams are on a break, only the stop can bring the champion."""
    stages = Stage.objects.filter(stop_at__isnull=False, event__finished_at=None)
    last = stages.exclude(event__stages__number__gt=F("number"))
    return list(last.exclude(event__games__status__in=Game.OPEN))


def _needs_horn(game: Game, now: datetime) -> bool:
    return not game.time_up and clock_of(game, now).time_up


def _grace_is_over(game: Game, now: datetime, answered: datetime | None = None) -> bool:
    """The grace runs from the latest of the horn, the table's last word and the answer to a clock jump."""
    ends = clock_of(game, now).ends
    if ends is None or game.time_called:
        return False
    since = max(instant for instant in (ends, game.last_entry_at, game.seated_at, answered) if instant)
    return now >= since + timedelta(minutes=timing_of(game.stage).grace_minutes)


def _closable(event: Event, now: datetime) -> list[Game]:
    answered = (
        ClockJump.objects.filter(event=event, answered_at__lte=now)
        .values_list("answered_at", flat=True)
        .first()
    )
    games = [
        game
        for game in games_of(event).filter(status__in=Game.AT_TABLE)
        if _grace_is_over(game, now, answered)
    ]
    reasons = why_left_open(event, games, now)
    return [game for game in games if not reasons[game.pk]]
