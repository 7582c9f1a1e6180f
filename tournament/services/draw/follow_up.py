"""What follows from a result: the next game, a free table, the champion. `progress.advance` does the work.

When many tables finish together it is done once for all of them. The first such result marks the event, in
its own transaction, and the next sweep or any write but a table's does the work before anything else.
"""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q

from tournament.models import Game
from tournament.services.change import Change
from tournament.services.draw import progress

logger = logging.getLogger(__name__)

WHO = "Spadework"


def after_result(change: Change, game: Game) -> None:
    """Advance, now or deferred, after a game at a table finishes, is voided at the stop or is settled."""
    if change.advances_later or change.event.follow_up_from is not None:
        return
    if change.from_table and another_just_ended(change, game):
        change.update(change.event, follow_up_from=change.revision)
    else:
        progress.advance(change)


def another_just_ended(change: Change, game: Game) -> bool:
    since = change.now - timedelta(seconds=settings.BATCH_RESULTS_SECONDS)
    recent = change.event.games.filter(Q(finished_at__gt=since) | Q(settled_at__gt=since))
    return recent.exclude(pk=game.pk).exists()


def catch_up(change: Change) -> None:
    """Run the deferred work, as of the time of the last result. `lock.writing` calls this."""
    event = change.event
    ended = event.games.filter(
        revision__gte=event.follow_up_from or 0, status__in=(Game.Status.FINISHED, Game.Status.VOID)
    )
    # After a restart the clock may be past the stop, and only the desk can say whether that time counts.
    instants = ended.values_list("settled_at", "last_entry_at")
    change.now = max((instant for pair in instants for instant in pair if instant), default=change.now)
    try:
        with transaction.atomic():
            progress.advance(change)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        # Clear the mark anyway, or it would block the desk's writes, which could fix the fault.
        logger.exception("What follows from the results in event %s could not be done.", event.pk)
        change.lines.clear()
        event.refresh_from_db()
    # A new revision makes their tablets ask again where the teams go.
    ended.exclude(status=Game.Status.FINISHED, settled_at=None).update(revision=change.revision)
    change.update(event, follow_up_from=None)
