"""One exchange with a table's device: each operation gets an answer for good, and the device gets the game.

An operation has a transaction to itself. A refusal undoes it, and a second one keeps it for the desk.
"""

import logging
from dataclasses import dataclass
from datetime import datetime

from django.db import InterfaceError, OperationalError
from django.db.models import BigIntegerField, CharField, Exists, OuterRef, UUIDField
from django.utils import timezone

from scoring import Refusal
from tournament.domain.tablet_protocol import Envelope, Prompt, SyncRequest, read_operation
from tournament.domain.tablet_replies import Answer, SendAgain, Synced
from tournament.models import Device, Event, Game, Operation
from tournament.queries import tablet_view
from tournament.queries.games import GameSheet, games_of, load_sheet
from tournament.queries.prepared import Blank, Prepared
from tournament.services.lock import Change, writing
from tournament.services.tablet import devices, operations

logger = logging.getLogger(__name__)

MOST_OPEN = 500
"""How much one device can leave for the desk. More waits in its outbox until that has been settled."""

# One query both loads an operation's game and asks whether the operation has been here before.
_GAME = Prepared(
    lambda: (
        tablet_view.published_games()
        .filter(event=Blank(0, BigIntegerField()), uuid=Blank(1, UUIDField()))
        .annotate(
            id_is_taken=Exists(Operation.objects.filter(event=OuterRef("event"), key=Blank(2, CharField())))
        )
    )
)


@dataclass(frozen=True)
class _Answer:
    row: Operation
    sheet: GameSheet | None = None


def exchange(device: Device, report: SyncRequest, now: datetime | None = None) -> Synced | SendAgain:
    """The reply to a sync. `now` is for a simulated clock."""
    if _has_lost(device, str(report.after or "")):
        return SendAgain()
    answers = [_receive(device, report, sent, now) for sent in report.operations]
    now = now or timezone.now()
    written = answers[-1].sheet if answers else None
    games = tablet_view.games_for(device, report.watching, report.previous, written)
    seat = _seat(device, report, games, now)
    devices.note(device, now, **_presence(report), **seat)
    stamp, view = tablet_view.unless_held(device, games, now, report.stamp, written)
    said = [Answer(outcome=each.row.outcome, reason=each.row.reason) for each in answers]
    return Synced(answers=said, stamp=stamp, view=view)


def _has_lost(device: Device, key: str) -> bool:
    """Whether something that was answered is no longer here, as after going back to a backup."""
    if not key or key == device.last_operation:
        return False
    return not Operation.objects.filter(event=device.table.event_id, key=key).exists()


def _presence(report: SyncRequest) -> dict[str, object]:
    return {"asleep": report.asleep, "waiting": report.waiting, "left": report.left}


def _seat(device: Device, report: SyncRequest, games: list[Game], now: datetime) -> dict[str, object]:
    """A phone is tied to the first game that it sees. Until that is over, it can become a tablet."""
    if tablet_view.released(device, games, now) or device.table.event.hidden:
        return {}
    if not (device.is_phone if report.phone is None else report.phone):
        return {"is_phone": False, "game_uuid": None}
    live = [game.uuid for game in games if not tablet_view.is_done(game, now)]
    return {"is_phone": True, "game_uuid": device.game_uuid or (live[-1] if live else None)}


def _receive(device: Device, report: SyncRequest, sent: Envelope, now: datetime | None) -> _Answer:
    event, who = device.table.event_id, str(device)
    try:
        with writing(event, who, now=now) as change:
            change.quiet = True
            answer = _apply(change, device, report, sent)
    except Refusal as refusal:
        reason = refusal.message
    except (OperationalError, InterfaceError, Event.DoesNotExist):
        raise
    except Exception:
        # Left unanswered it would be sent for ever, with every later hand stuck behind it.
        logger.exception("An operation from %s could not be applied.", who)
        reason = "Spadework could not apply this. The server's window has the details."
    else:
        device.table.event = change.event
        return answer
    with writing(event, who, now=now) as change:
        change.quiet = True
        return _answered_before(change, sent) or _keep(change, device, report, sent, reason)


def _answered_before(change: Change, sent: Envelope) -> _Answer | None:
    rows = Operation.objects.filter(event=change.event, key=sent.key).order_by()
    return next((_Answer(row) for row in rows if row.text == sent.text), None)


def _apply(change: Change, device: Device, report: SyncRequest, sent: Envelope) -> _Answer:
    operation = read_operation(sent.text)
    game = _GAME.first(change.event.pk, operation.game, str(operation.id))
    if game is None or vars(game)["id_is_taken"]:
        if answer := _answered_before(change, sent):
            return answer
        if game is not None:
            raise Refusal("id_reused", "Two different entries arrived under one id.")
    else:
        game.event = change.event
    sheet = load_sheet(game) if game else None
    obstacle = _obstacle(device, game)
    if sheet and operations.is_done(sheet, operation):
        operations.check_no_conflict(device, operation)
        sheet = None
    elif obstacle and not isinstance(operation, Prompt):
        raise Refusal("not_this_device", obstacle)
    else:
        sheet = operations.apply(change, device, sheet, operation) if sheet and not obstacle else None
    outcome = Operation.Outcome.APPLIED if sheet else Operation.Outcome.MOOT
    return _Answer(_record(change, device, report, sent, outcome), sheet)


def _obstacle(device: Device, game: Game | None) -> str:
    """Why this device cannot write to this game, if it cannot."""
    if game is None:
        return "This game is no longer in the draw."
    if game.status == Game.Status.VOID:
        return f"This game is void. {game.void_because}".strip()
    if device.retired:
        return "This came from a device that has the table's old code."
    if game.table_id != device.table_id:
        return f"This game is no longer at {device.table}."
    if device.is_phone and device.game_uuid not in (None, game.uuid):
        return "This came from a phone that was scoring another game."
    return ""


def _keep(change: Change, device: Device, report: SyncRequest, sent: Envelope, reason: str) -> _Answer:
    if device.operations.filter(open=True).count() >= MOST_OPEN:
        raise Refusal(
            "too_many_conflicts", "The desk must settle this device's conflicts before it takes more."
        )
    row = _record(change, device, report, sent, Operation.Outcome.KEPT, reason)
    game = games_of(change.event).filter(uuid=row.game_uuid).first() if row.game_uuid else None
    sentence = f"{device} sent something that is kept for the desk. {reason}"
    change.log("conflict", sentence, game=game, table=device.table)
    return _Answer(row)


def _record(
    change: Change, device: Device, report: SyncRequest, sent: Envelope, outcome: str, reason: str = ""
) -> Operation:
    row = Operation.objects.create(
        event=change.event,
        device=device,
        key=sent.key,
        game_uuid=sent.game,
        text=sent.text,
        at=change.now,
        by=change.who,
        outcome=outcome,
        reason=reason[:300],
        open=outcome == Operation.Outcome.KEPT,
    )
    active = {"active_at": change.now} if outcome == Operation.Outcome.APPLIED else {}
    devices.record(device, last_seen=change.now, last_operation=row.key, **active, **_presence(report))
    return row
