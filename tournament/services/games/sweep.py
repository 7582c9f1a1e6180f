"""Announcing the horn, closing silent games and letting results stand. It can run twice, or late."""

import logging
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from scoring import Time
from tournament.models import ClockJump, Device, Event, Game, Stage
from tournament.models.games import CONFIRM_WITHIN
from tournament.queries.clock import cannot_start, clock_of, is_stopped, open_jump
from tournament.queries.devices import IN_TOUCH_WITHIN
from tournament.queries.games import games_of, load_sheet
from tournament.queries.horn import why_left_open
from tournament.queries.plans import timing_of
from tournament.queries.sentences import where
from tournament.services.change import Change
from tournament.services.draw import automatic, catch_up, progress
from tournament.services.games import entries
from tournament.services.lock import writing

logger = logging.getLogger(__name__)

LOOK_AHEAD = timedelta(seconds=5)


class Lookout:
    """Searching for deadlines is most of an idle server's work, so one search covers the next few seconds."""

    searched_at: datetime | None = None
    """When it last found nothing coming."""

    def deadline_is_near(self, now: datetime) -> bool:
        if self.searched_at and self.searched_at <= now < self.searched_at + LOOK_AHEAD:
            return False
        self.searched_at = None if _events_due(now + LOOK_AHEAD) else now
        return self.searched_at is None


def sweep(now: datetime | None = None, *, deadlines: bool = True) -> None:
    """Without `deadlines`, it only follows up results and steps the events that run themselves."""
    catch_up.finish_all()
    for event_id in _events_due(now or timezone.now()) if deadlines else ():
        try:
            with writing(event_id, "The clock", now=now, quiet=True) as change:
                sweep_event(change)
        except Event.DoesNotExist:
            continue
        except Exception:
            # One event's fault must not stop the horn in the others.
            logger.exception("The sweep failed for event %s.", event_id)
    automatic.run_all(now)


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


def _games_past_their_time(now: datetime) -> QuerySet[Game]:
    """Games that may need the sweep. Those sure to be left open, as in an abandoned event, are not read."""
    devices = Device.objects.filter(table=OuterRef("table"))
    heard_from = ~Exists(devices) | Exists(devices.filter(last_seen__gte=now - IN_TOUCH_WITHIN))
    has_a_leader = ~Q(score_a=F("score_b")) & Q(hands__gt=0, bids__isnull=True, judge_called_at=None)
    may_close = Q(heard_from, has_a_leader, time_called=False, on_paper=False, event__on_paper=False)
    past = Q(deadline__lte=now) | Q(stop_at__lte=now)
    out_of_time = Q(past, Q(time_up=False) | may_close, status__in=Game.AT_TABLE)
    unconfirmed = Q(status=Game.Status.FINISHED, finished_at__lte=now - CONFIRM_WITHIN)
    never_seated = Q(status=Game.Status.QUEUED, stop_at__lte=now, last_entry_at=None, on_paper=False)
    # A partial index covers unsettled games. Usually none is found, and then a join would cost more.
    unsettled = Game.objects.filter(settled_at=None, status__in=Game.LIVE, event__loading_at=None).order_by()
    return unsettled.filter(out_of_time | unconfirmed | never_seated).prefetch_related("stage", "event")


def _idle_last_stages() -> QuerySet[Stage]:
    """Last stages that have a stop and no open game, where only the stop can end the event."""
    later = Stage.objects.filter(event=OuterRef("event"), number__gt=OuterRef("number"))
    open_games = Game.objects.filter(event=OuterRef("event"), status__in=Game.OPEN)
    stages = Stage.objects.filter(stop_at__isnull=False, event__finished_at=None, event__loading_at=None)
    return stages.filter(~Exists(later), ~Exists(open_games))


def _events_due(now: datetime) -> set[int]:
    """The events that need a sweep, found without taking the lock."""
    due, overdue = set(), set()
    for game in _games_past_their_time(now):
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


def _needs_horn(game: Game, now: datetime) -> bool:
    return not game.time_up and clock_of(game, now).time_up


def _grace_is_over(game: Game, now: datetime, answered: datetime | None = None) -> bool:
    """The grace runs from the latest of the horn, the table's last word and the answer to a clock jump."""
    ends = clock_of(game, now).ends
    if ends is None or game.time_called:
        return False
    since = max(instant for instant in (ends, game.last_entry_at, game.seated_at, answered) if instant)
    return now >= since + timedelta(minutes=timing_of(game.stage).grace_minutes)


def _jump_answered(event_id: int, now: datetime) -> datetime | None:
    jumps = ClockJump.objects.filter(event=event_id, answered_at__lte=now)
    return jumps.values_list("answered_at", flat=True).first()


def _closable(event: Event, now: datetime) -> list[Game]:
    answered = _jump_answered(event.pk, now)
    games = [
        game
        for game in games_of(event).filter(status__in=Game.AT_TABLE)
        if _grace_is_over(game, now, answered)
    ]
    reasons = why_left_open(event, games, now)
    return [game for game in games if not reasons[game.pk]]
