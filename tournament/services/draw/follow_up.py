"""What follows from a table's result: done with it on a quiet night, and otherwise once for many results.

Work that is left for later is marked on the event, in the result's own transaction. Whoever next takes the
lock for anything but a table's operation does it first, so nobody else ever acts on a stage that is behind.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.db import InterfaceError, OperationalError, transaction

from tournament.infra import gathering
from tournament.models import Event, Game
from tournament.queries.after_results import Consequences, consequences
from tournament.services.draw import progress, seating
from tournament.services.lock import Change, writing

logger = logging.getLogger(__name__)

WHO = "Spadework"


def after_result(change: Change, game: Game) -> None:
    """A game at a table has finished or been voided at the stop, or its result has come to stand."""
    if change.advances_later:
        return
    if not change.from_table:
        progress.advance(change)
        return
    event, gatherer = change.event, gathering.results
    crowded = gatherer.attended and gatherer.is_crowded(event.pk, game.pk)
    if event.follow_up_from is None:
        found = consequences([game])
        # Once a result stands its table is told where the teams go, and that reads the whole stage too.
        costly = found.stage_moves or found.queue_moves or game.settled_at or game.void_because
        if not (costly and gatherer.attended and (crowded or found.is_large)):
            _follow(change, found)
            return
        _mark(event, change.revision)
    transaction.on_commit(partial(gatherer.add, event.pk))


def catch_up(change: Change) -> None:
    """Do what was left for later, as of the last result that left it. `lock.writing` calls this."""
    event = change.event
    ended = event.games.filter(
        revision__gte=event.follow_up_from or 0, status__in=(Game.Status.FINISHED, Game.Status.VOID)
    )
    games = list(ended.select_related("stage", "round"))
    try:
        with transaction.atomic():
            _follow_all(change, games)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        # Left marked, it would stop every write by the desk, which is what could put the matter right.
        logger.exception("What follows from the results in event %s could not be done.", event.pk)
        change.lines.clear()
        event.refresh_from_db()
    # A new revision has their tables ask again where the teams go.
    ended.exclude(status=Game.Status.FINISHED, settled_at=None).update(revision=change.revision)
    _mark(event, None)


def finish(event_id: int) -> None:
    """Do whatever an event has left for later."""
    with suppress(Event.DoesNotExist), writing(event_id, WHO) as change:
        change.quiet = True


def finish_abandoned() -> None:
    """Take up what this process is not about to do itself. The one that left it may have been killed."""
    for event_id in events_behind():
        if not gathering.results.will_do(event_id):
            finish(event_id)


def events_behind() -> list[int]:
    return list(Event.objects.filter(follow_up_from__isnull=False).values_list("pk", flat=True))


def before_reading(event: Event) -> None:
    """Bring an event, and this row of it, up to date for the desk."""
    if event.follow_up_from is not None:
        # With the disk full, the desk must still open, to say so.
        with suppress(OperationalError):
            finish(event.pk)
        event.refresh_from_db()


def _follow_all(change: Change, games: Sequence[Game]) -> None:
    # After a restart the clock may be past the stop, and only the desk can say whether that time counts.
    instants = (instant for game in games for instant in (game.settled_at, game.last_entry_at) if instant)
    change.now = max(instants, default=change.now)
    if games:
        _follow(change, consequences(games))
    else:
        progress.advance(change)


def _follow(change: Change, found: Consequences) -> None:
    if found.stage_moves:
        progress.advance(change)
    elif found.queue_moves:
        seating.seat_queue(change)


def _mark(event: Event, revision: int | None) -> None:
    event.follow_up_from = revision
    event.save(update_fields=["follow_up_from"])
