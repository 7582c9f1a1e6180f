"""Gives one operation its final answer: applied, moot, or kept for the desk.

Everything that the answer depends on is read, or checked again, under the event's lock.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

from scoring import Refusal
from tournament.domain.tablet_protocol import AddHand, Envelope, LockBids, SyncRequest, read_operation
from tournament.models import Device, Game, Operation
from tournament.queries import compiled
from tournament.queries.conflicts import describe_call, is_in_question, readable
from tournament.queries.games import GameSheet, games_of, load_sheet
from tournament.services.change import Change
from tournament.services.games import holds
from tournament.services.lock import writing
from tournament.services.tablet import devices, operations, waiting

MOST_OPEN = 500
"""Unsettled operations for one table. Any more wait on its devices until these are settled."""
MOST_MOOT = 1000
"""How many operations that changed nothing are stored for a table. The rest are answered all the same."""
MOST_APPLIED = 5000
"""After this many operations, a game takes only bids and hands, which have a limit of their own."""


class ServerLostOperations(Exception):
    """An operation that was answered is missing, as after a restore."""


@dataclass(frozen=True)
class Arrival:
    device: Device
    report: SyncRequest
    sent: Envelope
    ahead: waiting.Ahead
    now: datetime | None

    @property
    def after(self) -> str:
        """The id of the operation that the device made just before."""
        return next(reversed(self.ahead), str(self.report.after or ""))


@dataclass(frozen=True)
class Receipt:
    row: Operation
    sheet: GameSheet | None = None
    """The game as this operation left it, if nothing has followed."""
    just_kept: bool = False


def receive(arrival: Arrival) -> Receipt:
    # Nearly every operation applies cleanly, in one plain transaction.
    with suppress(Refusal):
        return _attempt(arrival)
    # The reason for the refusal may have passed, so retry, and keep it under the same lock if it fails.
    with _writing(arrival):
        devices.reload(arrival.device)
        try:
            return _attempt(arrival)
        except Refusal as refusal:
            with _writing(arrival) as change:
                return _answered_before(change, arrival.sent) or _keep(change, arrival, refusal)


def check_nothing_lost(device: Device, after: str) -> None:
    if after in ("", device.last_operation):
        return
    if not Operation.objects.filter(event=device.table.event_id, key=after).exists():
        raise ServerLostOperations


def presence(report: SyncRequest) -> dict[str, object]:
    return {"asleep": report.asleep, "waiting": report.waiting, "left": report.left}


@contextmanager
def _writing(arrival: Arrival) -> Iterator[Change]:
    device = arrival.device
    with writing(
        device.table.event_id, str(device), now=arrival.now, from_table=True, rows=compiled, quiet=True
    ) as change:
        yield change


def _attempt(arrival: Arrival) -> Receipt:
    """Apply the operation, or undo everything and refuse."""
    device = arrival.device
    with _writing(arrival) as change:
        check_nothing_lost(device, arrival.after)
        with operations.faults_refused(device):
            receipt, others_wait = _apply(change, arrival)
    device.table.event = change.event
    if others_wait and waiting.apply_early(change.event.pk, receipt.row.game_uuid, arrival.now):
        device.table.event.refresh_from_db()
        return Receipt(receipt.row)
    return receipt


def _apply(change: Change, arrival: Arrival) -> tuple[Receipt, bool]:
    """The receipt, and whether the game has kept operations, which may fit now."""
    device, operation = arrival.device, read_operation(arrival.sent.text)
    game = compiled.game_for_operation.first(change.event.pk, operation.game, arrival.sent.key)
    if game is None or vars(game)["id_is_taken"]:
        if receipt := _answered_before(change, arrival.sent):
            return receipt, False
        if game is not None:
            raise Refusal("id_reused", "Two different entries arrived under one id.")
    else:
        game.event = change.event
    sheet = load_sheet(game, compiled.entries(game.pk)) if game else None
    has_kept = game is not None and vars(game)["has_kept"]
    if sheet and has_kept:
        waiting.check_nothing_ahead(change, device, sheet, operation, arrival.ahead)
    clock_started = game and game.started_at
    sheet = operations.apply(change, device, sheet, operation)
    if sheet is None:
        return Receipt(_record_moot(change, arrival)), False
    if not isinstance(operation, AddHand | LockBids) and vars(sheet.game)["applied"] >= MOST_APPLIED:
        raise Refusal("too_many", f"This game has had {MOST_APPLIED:,} entries, and takes only hands now.")
    goes_on = sheet.game.status in (Game.Status.READY, Game.Status.PLAYING)
    change.minor = (
        isinstance(operation, AddHand | LockBids) and goes_on and sheet.game.started_at == clock_started
    )
    row = _record(change, arrival, Operation.Outcome.APPLIED)
    compiled.insert([row])
    return Receipt(row, sheet), has_kept


def _answered_before(change: Change, sent: Envelope) -> Receipt | None:
    same_id = Operation.objects.filter(event=change.event, key=sent.key).order_by()
    return next((Receipt(row) for row in same_id if row.text == sent.text), None)


def _record_moot(change: Change, arrival: Arrival) -> Operation:
    row = _record(change, arrival, Operation.Outcome.MOOT)
    if _count_at_table(arrival.device, outcome=row.outcome) < MOST_MOOT:
        row.save()
    else:
        change.lines.clear()
    return row


def _keep(change: Change, arrival: Arrival, refusal: Refusal) -> Receipt:
    device = arrival.device
    if _count_at_table(device, open=True) >= MOST_OPEN:
        raise Refusal(
            "too_many_conflicts", "The desk must settle this table's conflicts before it takes more."
        )
    row = _record(change, arrival, waiting.outcome_of(refusal))
    game = games_of(change.event).filter(uuid=row.game_uuid).first() if row.game_uuid else None
    closed = game is not None and game.status in (Game.Status.FINISHED, Game.Status.VOID)
    stood = game if game and closed and not is_in_question(game) else None
    row.reason, row.open = refusal.message[:300], True
    row.save()
    calls = "".join(f"{call}. " for sent in readable([row]) if (call := describe_call(game, sent)))
    sentence = f"{device} sent something that is kept for the desk. {calls}{row.reason}"
    change.log("conflict", sentence, game=game, table=device.table)
    if stood and is_in_question(stood):
        holds.question_result(change, stood)
    return Receipt(row, just_kept=True)


def _record(change: Change, arrival: Arrival, outcome: str) -> Operation:
    """Note the operation on its device, and return its unsaved row."""
    device, sent = arrival.device, arrival.sent
    active = {"active_at": change.now} if outcome == Operation.Outcome.APPLIED else {}
    heard = {"last_seen": change.now, "last_operation": sent.key or device.last_operation}
    # The device was read before the lock. This write is also the check that it has not changed since.
    if not devices.record(device, **heard, **active, **presence(arrival.report)):
        raise Refusal("device_changed", "The device changed while this was on its way.")
    return Operation(
        event=change.event,
        device=device,
        key=sent.key,
        game_uuid=sent.game,
        text=sent.text,
        at=change.now,
        by=change.who,
        outcome=outcome,
    )


def _count_at_table(device: Device, **which: object) -> int:
    """Count by table, so that rejoining resets no limit, with retired devices counted apart."""
    return Operation.objects.filter(
        device__table=device.table_id, device__retired=device.retired, **which
    ).count()
