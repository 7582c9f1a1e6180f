"""One exchange with a table's device: its operations are answered, and it gets its games."""

from datetime import datetime

from django.utils import timezone

from tournament.domain.tablet_protocol import SyncRequest
from tournament.domain.tablet_replies import Answer, SendAgain, Synced
from tournament.models import Device, Game, Operation
from tournament.published import tablet_view
from tournament.services.tablet import devices, receiving


def exchange(device: Device, report: SyncRequest, now: datetime | None = None) -> Synced | SendAgain:
    """The reply to a sync. `now` is for a simulated clock."""
    try:
        answers = _receive_all(device, report, now)
    except receiving.ServerLostOperations:
        return SendAgain()
    now = now or timezone.now()
    written = answers[-1].sheet if answers else None
    games = tablet_view.games_for(device, report.watching, report.previous, written)
    seat = _seat(device, report, games, now)
    devices.note(device, now, **receiving.presence(report), **seat)
    stamp, view = tablet_view.unless_held(device, games, now, report.stamp, written, report.watching)
    return Synced(
        answers=[_answer(each.row) for each in answers],
        settled=_settled(device, report),
        stamp=stamp,
        view=view,
    )


def _settled(device: Device, report: SyncRequest) -> list[str] | None:
    if not report.kept:
        return None
    asked = Operation.objects.filter(event=device.table.event_id, key__in=[str(key) for key in report.kept])
    return list(asked.filter(open=False).values_list("key", flat=True))


def _receive_all(device: Device, report: SyncRequest, now: datetime | None) -> list[receiving.Receipt]:
    if not report.operations:
        # With no lock this can miss a restore, but then nothing is written and the next sync finds it.
        receiving.check_nothing_lost(device, str(report.after or ""))
        _check_elsewhere(device, {str(key) for key in report.elsewhere})
    receipts: list[receiving.Receipt] = []
    for sent in report.operations:
        ahead = {each.row.key: each.just_kept for each in receipts if each.row.key}
        receipts.append(receiving.receive(receiving.Arrival(device, report, sent, ahead, now)))
    return receipts


def _check_elsewhere(device: Device, keys: set[str]) -> None:
    """Raise if operations from a phone's earlier tables are lost, since it no longer syncs with those."""
    event = device.table.event_id
    if keys:
        keys -= set(Operation.objects.filter(event=event, key__in=keys).values_list("key", flat=True))
    # An operation that changed nothing may be known only as its device's last.
    last = Device.objects.filter(table__event=event).values_list("last_operation", flat=True)
    if keys and keys - set(last):
        raise receiving.ServerLostOperations


def _answer(row: Operation) -> Answer:
    outcome = Operation.Outcome.KEPT if row.outcome in Operation.HELD else row.outcome
    return Answer(outcome=outcome, reason=row.reason)


def _seat(device: Device, report: SyncRequest, games: list[Game], now: datetime) -> dict[str, object]:
    """The device's new fields. A phone is tied to its first game, and can become a tablet until it ends."""
    if tablet_view.released(device, games, now) or device.table.event.casual or device.key_id:
        return {}
    if not (device.is_phone if report.phone is None else report.phone):
        return {"is_phone": False, "game_uuid": None}
    live = [game.uuid for game in games if not tablet_view.is_done(game, now)]
    return {"is_phone": True, "game_uuid": device.game_uuid or (live[-1] if live else None)}
