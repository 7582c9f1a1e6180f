"""What each operation from a table does to its game.

Each returns None if there was nothing left to do, and raises a refusal if the desk must look at it.
"""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import singledispatch

import scoring
from scoring import GameState, Hand, Refusal, Tally, Time
from scoring.bids import blind_too_soon, check_bids
from tournament.domain import tablet_protocol as protocol
from tournament.domain.tablet_protocol import LockedBids, Operation, same_hand, swapped
from tournament.models import Device, Game
from tournament.queries.clock import clock_of
from tournament.queries.devices import dealing_at, locked_bids
from tournament.queries.games import GameSheet
from tournament.queries.sentences import where
from tournament.services.games import clock, entries, results
from tournament.services.lock import Change

CLOCK_SLACK = timedelta(seconds=10)


def is_done(sheet: GameSheet, operation: Operation) -> bool:
    """Whether the sheet already says what the operation would have it say, as when two devices agree."""
    match operation:
        case protocol.AddHand() | protocol.FixHand():
            return same_hand(_hand_at(sheet, operation.hand), operation.entry)
        case protocol.UndoHand():
            return _hand_at(sheet, operation.hand) is None
        case protocol.SwapSides():
            return same_hand(_hand_at(sheet, operation.hand), swapped(operation.replaces))
        case protocol.CallTime():
            calls = [line.row.hand for line in sheet.lines if isinstance(line.entry, Time)]
            return operation.hand in calls or (sheet.state.over and sheet.state.hands == operation.hand)
        case protocol.Resume():
            return not any(isinstance(entry, Time) for entry in sheet.entries)
    return False


def check_no_conflict(device: Device, operation: Operation) -> None:
    """What follows a conflict stays with it, so that the desk sees the device's version whole."""
    if device.operations.filter(open=True, game_uuid=operation.game).exists():
        raise Refusal("follows", "This follows something that the desk has yet to settle.")


def apply(change: Change, device: Device, sheet: GameSheet, operation: Operation) -> GameSheet | None:
    """The sheet afterwards, or None if there was nothing left to do."""
    if isinstance(operation, protocol.AddHand):
        _check_same_story(device, sheet, operation)
    return _apply(operation, change, sheet)


@singledispatch
def _apply(operation: Operation, change: Change, sheet: GameSheet) -> GameSheet | None:
    raise NotImplementedError(operation.kind)


@_apply.register
def _seated(operation: protocol.SitDown, change: Change, sheet: GameSheet) -> GameSheet | None:
    game = sheet.game
    if not game.waited or game.started_at or game.seated_at is None or game.status not in Game.AT_TABLE:
        return None
    # A table that was offline has been running its clock since it said so.
    said = _instant(operation.at)
    clock.start(replace(change, now=min(max(said, game.seated_at), change.now)), game)
    return sheet


@_apply.register
def _deal(operation: protocol.Deal, change: Change, sheet: GameSheet) -> GameSheet | None:
    game = sheet.game
    if game.status not in Game.AT_TABLE:
        return None
    _remember(change, game, deal=operation.model_dump(include={*protocol.Dealer.model_fields}))
    if operation.misdeal:
        change.log("misdeal", f"{where(game)}, hand {operation.hand}: a misdeal passes the deal.", game=game)
    return sheet


@_apply.register
def _horn(operation: protocol.BeatHorn, change: Change, sheet: GameSheet) -> GameSheet | None:
    game = sheet.game
    if game.status not in Game.AT_TABLE or operation.hand <= game.hands:
        return None
    _remember(change, game, horn={"hand": operation.hand, "deadline": operation.deadline})
    change.log("horn", f"{where(game)}: hand {operation.hand} beat the horn, and is the last.", game=game)
    return sheet


@_apply.register
def _bids(operation: protocol.LockBids, change: Change, sheet: GameSheet) -> GameSheet | None:
    game, bids = sheet.game, LockedBids.of(operation.hand, operation.unplayed)
    if game.status not in Game.AT_TABLE or sheet.state.over or operation.hand != game.hands + 1:
        return None
    if locked_bids(game) == bids:
        return None
    if locked_bids(game):
        raise Refusal("bids_differ", f"Another device locked different bids for hand {operation.hand}.")
    check_bids(sheet.rules, sheet.state, _as_bid(sheet, sheet.state, operation))
    game.bids = bids.stored()
    if game.status == Game.Status.READY:
        game.status = Game.Status.PLAYING
    change.save(game, "bids", "status")
    return sheet


@_apply.register
def _hand(operation: protocol.AddHand, change: Change, sheet: GameSheet) -> GameSheet | None:
    game, number = sheet.game, operation.hand
    if _hand_at(sheet, number) is not None or number <= sheet.state.hands:
        if game.entries.filter(uuid=operation.id).exists():
            return None
        raise Refusal("hands_differ", f"The desk has a different hand {number}.")
    if sheet.state.over or game.status == Game.Status.FINISHED:
        raise Refusal("game_over", f"Hand {number} arrived after the game was closed.")
    if number > sheet.state.hands + 1:
        raise Refusal("hand_missing", f"Hand {number} arrived, but the desk has no hand {number - 1}.")
    if locked_bids(game) not in (None, LockedBids.of(number, operation.entry)):
        raise Refusal("bids_differ", f"Hand {number} has other bids than those that were locked.")
    game.dealing = {**game.dealing, "undone": None}
    return entries.add(change, sheet, _as_bid(sheet, sheet.state, operation), uuid=operation.id)


@_apply.register
def _fix(operation: protocol.FixHand, change: Change, sheet: GameSheet) -> GameSheet:
    index = _last_hand(sheet, operation)
    line = sheet.lines[index]
    fixed = _as_bid(sheet, line.before, operation)
    if (
        isinstance(line.entry, Hand)
        and line.entry.stands
        and LockedBids.of(0, line.entry) == LockedBids.of(0, fixed)
    ):
        fixed = replace(fixed, stands=True)
    return entries.replace(change, sheet, index, fixed, uuid=operation.id)


@_apply.register
def _undo(operation: protocol.UndoHand, change: Change, sheet: GameSheet) -> GameSheet:
    _last_hand(sheet, operation)
    sheet.game.dealing = {**sheet.game.dealing, "undone": operation.hand}
    return entries.undo_hand(change, sheet)


@_apply.register
def _swap(operation: protocol.SwapSides, change: Change, sheet: GameSheet) -> GameSheet:
    _check_seen(sheet, operation)
    return entries.swap_sides(change, sheet)


@_apply.register
def _time(operation: protocol.CallTime, change: Change, sheet: GameSheet) -> GameSheet:
    game = sheet.game
    ends = clock_of(game, change.now).ends
    heard = _instant(operation.deadline)
    if ends is None or ends > min(heard, change.now) + CLOCK_SLACK:
        raise Refusal("time_left", "The table called time, but by the desk's clock it had longer.")
    if sheet.state.time_called or operation.hand != sheet.state.hands:
        raise Refusal("time_differs", f"The table called time after hand {operation.hand}. The desk differs.")
    game.bids = None
    return entries.add(change, sheet, Time(), uuid=operation.id)


@_apply.register
def _resume(operation: protocol.Resume, change: Change, sheet: GameSheet) -> GameSheet:
    _check_open(sheet)
    if not isinstance(sheet.entries[-1], Time):
        raise Refusal("needs_judge", "A hand has been played since time was called.")
    sheet.game.dealing = {**sheet.game.dealing, "horn": None}
    return entries.remove(change, sheet, len(sheet.lines) - 1)


@_apply.register
def _confirm(operation: protocol.Confirm, change: Change, sheet: GameSheet) -> GameSheet | None:
    game = sheet.game
    # A team agrees to the score that it was shown, and to no other.
    if game.status != Game.Status.FINISHED or (operation.scores.a, operation.scores.b) != (
        game.score_a,
        game.score_b,
    ):
        return None
    results.confirm(change, game, operation.side)
    return sheet


@_apply.register
def _dispute(operation: protocol.Dispute, change: Change, sheet: GameSheet) -> GameSheet:
    results.dispute(change, sheet.game, operation.side)
    return sheet


@_apply.register
def _judge(operation: protocol.CallJudge, change: Change, sheet: GameSheet) -> GameSheet | None:
    settled_at = sheet.game.settled_at
    # The call was made offline, and the desk has dealt with the game since.
    if settled_at and _instant(operation.at) < settled_at - CLOCK_SLACK:
        return None
    results.call_judge(change, sheet.game)
    return sheet


def _instant(milliseconds: int) -> datetime:
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=milliseconds)


def _remember(change: Change, game: Game, **said: object) -> None:
    game.dealing = {**game.dealing, **said}
    change.save(game, "dealing")


def _hand_at(sheet: GameSheet, number: int) -> scoring.Entry | None:
    index = sheet.index_of_hand(number)
    return None if index is None else sheet.lines[index].entry


def _as_bid(
    sheet: GameSheet, before: GameState, operation: protocol.AddHand | protocol.FixHand | protocol.LockBids
) -> Hand:
    """A blind that was legal by the score on the tablet stands, whatever a judge has done meanwhile."""
    hand = operation.unplayed if isinstance(operation, protocol.LockBids) else operation.entry
    seen = GameState(Tally(operation.scores.a), Tally(operation.scores.b))
    legal_then, legal_now = (not blind_too_soon(sheet.rules, state, hand) for state in (seen, before))
    was_locked = before is sheet.state and locked_bids(sheet.game) == LockedBids.of(operation.hand, hand)
    return replace(hand, stands=not legal_now and (legal_then or was_locked))


def _check_same_story(device: Device, sheet: GameSheet, operation: protocol.AddHand) -> None:
    """A judge's penalty explains a different score. These do not, and the hand stays with its own sheet."""
    seen, scores = (operation.scores.a, operation.scores.b), (sheet.state.a.score, sheet.state.b.score)
    if seen == scores or operation.hand != sheet.state.hands + 1:
        return
    if seen == scores[::-1]:
        raise Refusal("sides_swapped", f"Hand {operation.hand} was entered before the sides were swapped.")
    check_no_conflict(device, operation)


def _check_open(sheet: GameSheet) -> None:
    if sheet.game.status == Game.Status.PENDING:
        raise Refusal("needs_judge", "The game is disputed, so only a judge can change it.")


def _check_seen(
    sheet: GameSheet, operation: protocol.FixHand | protocol.UndoHand | protocol.SwapSides
) -> None:
    _check_open(sheet)
    if not same_hand(_hand_at(sheet, operation.hand), operation.replaces):
        raise Refusal("hands_differ", f"The table changed hand {operation.hand}, and so had someone else.")
    if operation.hand != sheet.state.hands:
        raise Refusal("needs_judge", f"Hand {operation.hand} is not the last, so changing it needs a judge.")


def _last_hand(sheet: GameSheet, operation: protocol.FixHand | protocol.UndoHand) -> int:
    _check_seen(sheet, operation)
    index = sheet.index_of_hand(operation.hand)
    if index is None or dealing_at(sheet.game).undone == operation.hand + 1:
        raise Refusal("needs_judge", f"Hand {operation.hand} is not the last, so changing it needs a judge.")
    return index
