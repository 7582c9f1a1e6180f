"""Run it for me: makes the director's presses when `agenda.automatic` says that they are due."""

import logging
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from scoring import Refusal
from tournament.agenda.automatic import Plan, plan
from tournament.agenda.event_progress import EventProgress, read_progress
from tournament.models import Event
from tournament.queries.games import load_game
from tournament.services.change import Change
from tournament.services.draw import countdown, draws
from tournament.services.games import clock
from tournament.services.lock import writing

logger = logging.getLogger(__name__)

WHO = "Automatic (Run it for me)"


class _Rest(NamedTuple):
    """An event had nothing due at this cache token, and the time alone brings nothing before `until`."""

    cache_token: int
    since: datetime
    until: datetime


_resting: dict[int, _Rest] = {}
"""Only saves work: with it, an abandoned event is read once, and not every second."""


def run_all(now: datetime | None = None) -> None:
    """The sweep calls this. It takes an event's lock only if there is something to write."""
    instant = now or timezone.now()
    running = Event.objects.filter(runs_itself=True, on_hold=False, finished_at=None)
    tokens = dict(running.values_list("pk", "cache_token"))
    for event_id in _resting.keys() - tokens.keys():
        del _resting[event_id]
    for event_id, token in tokens.items():
        rest = _resting.get(event_id)
        if rest and rest.cache_token == token and rest.since <= instant < rest.until:
            continue
        try:
            _run(event_id, now)
        except Event.DoesNotExist:
            continue
        except Exception:
            # One event's fault must not stop the others.
            logger.exception("Run it for me failed in event %s.", event_id)


def step(change: Change) -> None:
    """Do whatever is due. It decides under the lock, so a second process finds nothing left to do."""
    planned = _plan(change)
    for game, starts in planned.clocks.items():
        if starts <= change.now:
            clock.start(change, load_game(change.event, game.pk) if game.waited else None)
    ends = change.event.countdown_ends
    if planned.countdown is None:
        countdown.set_end(change, None)
    elif ends is None:
        countdown.set_end(change, change.now + planned.countdown)
    elif ends <= change.now:
        _draw(change)


def go_now(change: Change) -> None:
    """End the countdown early. This passes nothing that the countdown would have waited for."""
    planned = _plan(change)
    if planned.waits_for:
        raise Refusal("not_due", f"Nothing was drawn. It is waiting for {planned.waits_for}.")
    if planned.countdown is None:
        raise Refusal("not_due", "That countdown is over. This is how things stand now.")
    _draw(change)


def start_all_over(now: datetime) -> None:
    """After a restart, a sleep or a change of the clock, the room has not seen the countdown end."""
    counting = Event.objects.filter(runs_itself=True, finished_at=None, countdown_ends__isnull=False)
    for event_id in counting.values_list("pk", flat=True):
        with suppress(Event.DoesNotExist), writing(event_id, WHO, now=now, quiet=True) as change:
            countdown.start_over(change)


def _plan(change: Change) -> Plan:
    return plan(read_progress(change.event, change.now))


def _draw(change: Change) -> None:
    draft = draws.draft(change)
    if draft and not draws.raises_a_question(change, draft):
        draws.publish(change, draft.pk)
    countdown.start_over(change)


def _run(event_id: int, now: datetime | None) -> None:
    progress = read_progress(Event.objects.get(pk=event_id), now or timezone.now())
    if until := _idle_until(progress):
        _resting[event_id] = _Rest(progress.event.cache_token, progress.now, until)
        return
    try:
        with writing(event_id, WHO, now=now, quiet=True) as change:
            step(change)
    except Refusal as refusal:
        with writing(event_id, WHO, now=now) as change:
            countdown.hold(change, refusal.message)


def _idle_until(progress: EventProgress) -> datetime | None:
    """The next instant at which the time alone may bring something to do. None if something is due now."""
    planned, ends, snapshot = plan(progress), progress.event.countdown_ends, progress.snapshot
    due = [*planned.clocks.values(), *filter(None, [ends])]
    if (planned.countdown is None) != (ends is None) or any(instant <= progress.now for instant in due):
        return None
    lapses = (game.call_lapses_at for game in (*snapshot.games.values(), *snapshot.void_games))
    return min([snapshot.expires_at, *due, *(at for at in lapses if at and at > progress.now)])
