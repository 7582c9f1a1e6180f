"""Operations that wait: behind one that is kept for the desk, or for hands that another device holds."""

from collections import defaultdict
from datetime import datetime
from uuid import UUID

from django.db.models import Q

from scoring import Refusal
from tournament.domain import tablet_protocol as protocol
from tournament.models import Device, Operation
from tournament.queries.devices import dealing_at
from tournament.queries.games import GameSheet, load_sheet, published_games
from tournament.services.change import Change
from tournament.services.draw import follow_up, progress
from tournament.services.games import summary
from tournament.services.lock import writing
from tournament.services.tablet import operations

Ahead = dict[str, bool]
"""Maps the ids of the request's earlier operations, in order, to whether each was kept just now."""


def check_nothing_ahead(
    change: Change, device: Device, sheet: GameSheet, operation: protocol.Operation, ahead: Ahead
) -> None:
    """Refuse an operation that follows a kept one, so that the desk sees the device's whole version.

    Once a device has heard the answer it shows the desk's sheet, and its table can play on from that.
    """
    kept = change.event.operations.filter(
        Q(device=device) | Q(key__in=list(ahead)), game_uuid=operation.game, outcome__in=Operation.HELD
    )
    if any(_waits_behind(change, row, operation, sheet, ahead) for row in kept):
        raise Refusal("follows", "This follows something that was kept for the desk, and waits with it.")


def outcome_of(refusal: Refusal) -> str:
    return Operation.Outcome.EARLY if refusal.code == operations.HAND_MISSING else Operation.Outcome.KEPT


def apply_early(event_id: int, game: UUID | None, now: datetime | None) -> bool:
    """Apply the operations that were waiting for earlier hands and now fit. True if any did."""
    applied = False
    with writing(event_id, "", now=now, quiet=True) as held:
        queues: dict[Device, list[Operation]] = defaultdict(list)
        for row in held.event.operations.filter(game_uuid=game, open=True).select_related("device__table"):
            if row.device:
                queues[row.device].append(row)
        # One device's hands can be just what another's were waiting for.
        while any(_apply_queue(device, rows, now) for device, rows in queues.items()):
            applied = True
        if applied and game:
            _release_held_game(event_id, game, now)
    return applied


def _release_held_game(event_id: int, uuid: UUID, now: datetime | None) -> None:
    """Finish a game that was held for waiting operations, if they have all been applied."""
    with writing(event_id, follow_up.WHO, now=now, quiet=True) as change:
        if game := published_games().filter(event=event_id, uuid=uuid, held_by_conflict=True).first():
            summary.finish(change, game, stands=False)
            progress.advance(change)


def _waits_behind(
    change: Change, row: Operation, operation: protocol.Operation, sheet: GameSheet, ahead: Ahead
) -> bool:
    # A casual game has no desk to wait for.
    is_open = row.open and not change.event.casual
    # A row from the future was dated by a clock that has been put back since.
    made_before = ahead.get(row.key) or operations.instant(operation.at) <= row.at <= change.now
    unheard = made_before or row.key in ahead
    match operation:
        case protocol.CallJudge():
            return False
        case protocol.AddHand() | protocol.LockBids():
            return (is_open and made_before) or ((is_open or unheard) and not _fits(operation, sheet))
        case protocol.CallTime():
            # It carries no scores, so nothing shows whose sheet it would end.
            return is_open or unheard
        case protocol.Confirm():
            return is_open
    return is_open and unheard


def _fits(operation: protocol.AddHand | protocol.LockBids, sheet: GameSheet) -> bool:
    return operation.scores.pair == (sheet.state.a.score, sheet.state.b.score)


def _apply_queue(device: Device, rows: list[Operation], now: datetime | None) -> bool:
    """Apply one device's open rows in order, until one is refused. True if any was applied."""
    if not rows or rows[0].outcome != Operation.Outcome.EARLY:
        return False
    waiting = len(rows)
    while rows:
        try:
            with operations.faults_refused(device):
                _apply_row(device, rows[0], now)
        except Refusal as refusal:
            rows[0].outcome, rows[0].reason = outcome_of(refusal), refusal.message[:300]
            rows[0].save(update_fields=["outcome", "reason"])
            break
        rows.pop(0)
    return len(rows) < waiting


def _apply_row(device: Device, row: Operation, now: datetime | None) -> None:
    operation = protocol.read_operation(row.text)
    with writing(row.event_id, row.by, now=now) as change:
        game = published_games().get(event=change.event, uuid=operation.game)
        game.event = change.event
        sheet = load_sheet(game)
        next_hand = sheet.state.hands + 1 - protocol.hands_moved(operation, dealing_at(game))
        if isinstance(operation, protocol.AddHand) and operation.hand == next_hand:
            since = device.operations.filter(
                game_uuid=game.uuid, outcome=Operation.Outcome.APPLIED, pk__gt=row.pk
            )
            if not _fits(operation, sheet) and since.exists():
                raise Refusal(
                    "played_on", f"The table played on while its hand {operation.hand} was waiting."
                )
        # Left open, it would count as another version of the sheet that it is going into.
        Operation.objects.filter(pk=row.pk).update(open=False)
        done = operations.apply(change, device, sheet, operation)
        row.outcome = Operation.Outcome.APPLIED if done else Operation.Outcome.MOOT
        row.reason, row.open = "", False
        row.save(update_fields=["outcome", "reason", "open"])
