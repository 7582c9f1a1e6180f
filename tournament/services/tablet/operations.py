"""What each operation from a table does to its game.

Each returns None if there was nothing left to do, and raises a refusal if the desk must look at it.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import singledispatch

from django.db import InterfaceError, OperationalError

import scoring
from scoring import GameState, Hand, Refusal, Tally, Time
from scoring.bids import blind_too_soon, check_bids
from scoring.game import hands_owed
from tournament.domain import tablet_protocol as protocol
from tournament.domain.final_scores import either_may_have_won, leader_of
from tournament.domain.fouls import swapped
from tournament.domain.tablet_protocol import LockedBids, Operation, as_ruled, hands_moved, same_hand
from tournament.domain.words import points
from tournament.models import Device, Game
from tournament.queries.clock import clock_of, why_void
from tournament.queries.devices import dealing_at, locked_bids, side_of
from tournament.queries.games import GameSheet
from tournament.queries.plans import timing_of
from tournament.queries.sentences import where
from tournament.services.change import Change
from tournament.services.games import clock, entries, results

logger = logging.getLogger(__name__)

CLOCK_SLACK = timedelta(seconds=10)
HAND_MISSING = "hand_missing"


def apply(change: Change, device: Device, sheet: GameSheet | None, operation: Operation) -> GameSheet | None:
    """The sheet afterward, or None if nothing changed. `sheet` is None if its game has gone."""
    dealing = dealing_at(sheet.game) if sheet else protocol.Dealing()
    # Both may have been putting right one mistake, such as a hand that was entered twice.
    if isinstance(operation, protocol.FixHand | protocol.UndoHand) and hands_moved(operation, dealing) < 0:
        raise Refusal("hands_differ", "The table changed its last hand, and the desk had removed a hand.")
    operation = as_ruled(operation, dealing)
    obstacle = _why_blocked(device, sheet.game, operation) if sheet else "This game is no longer in the draw."
    if sheet and not obstacle and lacks_earlier_hands(sheet, operation):
        lacks = f"The desk has no hand {sheet.state.hands + 1} yet."
        raise Refusal(HAND_MISSING, f"{lacks} What came after it goes in when another device sends it.")
    if sheet and _is_done(sheet, operation):
        return None
    if sheet is None or obstacle:
        if isinstance(operation, protocol.Prompt):
            return None
        raise Refusal("not_this_device", obstacle)
    change.quiet = True
    after = _apply(operation, change, sheet)
    return after if change.lines or not change.quiet else None


@contextmanager
def faults_refused(device: Device) -> Iterator[None]:
    """Turn an unexpected error into a refusal, or its operation would block every later hand."""
    try:
        yield
    except (Refusal, OperationalError, InterfaceError):
        raise
    except Exception as error:
        logger.exception("An operation from %s could not be applied.", device)
        raise Refusal("fault", "Spadework could not apply this. Its log file has the details.") from error


def instant(milliseconds: int) -> datetime:
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=milliseconds)


def _why_blocked(device: Device, game: Game, operation: Operation) -> str:
    """Why this device cannot write to this game, if it cannot."""
    if game.status == Game.Status.VOID:
        return f"This game is void. {game.void_because}".strip()
    if device.retired:
        return "This came from a device that has the table's old code, or a key that was taken back."
    if game.table_id != device.table_id:
        return f"This game is no longer at {device.table}."
    if device.is_phone and device.game_uuid not in (None, game.uuid):
        return "This came from a phone that was scoring another game."
    answers = operation.side if isinstance(operation, protocol.Confirm | protocol.Dispute) else None
    if answers and side_of(device, game) not in (None, answers):
        return "This came from the other team's phone, which answers only for its own side."
    return ""


def lacks_earlier_hands(sheet: GameSheet, operation: Operation) -> bool:
    """Whether the operation is ahead of the sheet, as when devices resend out of order after a restore."""
    hands = sheet.state.hands
    match operation:
        case protocol.AddHand() | protocol.LockBids():
            early = operation.hand > hands + 1
        case protocol.CallTime():
            early = operation.hand > hands
        case protocol.FixHand() | protocol.UndoHand() | protocol.SwapSides():
            early = operation.hand > hands and not _ever_held(sheet.game, operation.hand, operation.replaces)
        case _:
            early = False
    return early and not sheet.state.over


def _ever_held(game: Game, number: int, hand: Hand) -> bool:
    return any(same_hand(scoring.read_entry(row.data), hand) for row in game.entries.filter(hand=number))


def _is_done(sheet: GameSheet, operation: Operation) -> bool:
    """Whether the sheet already has the operation's effect, as when two devices agree."""
    match operation:
        case protocol.AddHand() | protocol.FixHand():
            return same_hand(_hand_at(sheet, operation.hand), operation.entry)
        case protocol.UndoHand():
            # A hand that was never here may be in another device's conflict, so the desk must see its undo.
            gone = _hand_at(sheet, operation.hand) is None and operation.hand > sheet.state.hands
            return gone and _ever_held(sheet.game, operation.hand, operation.replaces)
        case protocol.SwapSides():
            return same_hand(_hand_at(sheet, operation.hand), swapped(operation.replaces))
        case protocol.CallTime():
            calls = [line.row.hand for line in sheet.lines if isinstance(line.entry, Time)]
            return operation.hand in calls or (sheet.state.over and sheet.state.hands == operation.hand)
        case protocol.ReportResult():
            game = sheet.game
            agrees = game.score == operation.scores.pair and operation.winner in (None, game.winner)
            return sheet.state.over and agrees
        case protocol.Resume():
            return not any(isinstance(entry, Time) for entry in sheet.entries)
    return False


@singledispatch
def _apply(operation: Operation, change: Change, sheet: GameSheet) -> GameSheet | None:
    raise NotImplementedError(operation.kind)


@_apply.register
def _seated(operation: protocol.SitDown, change: Change, sheet: GameSheet) -> GameSheet | None:
    game = sheet.game
    if not game.waited or game.started_at or game.seated_at is None or game.status not in Game.AT_TABLE:
        return None
    # A table that was offline has been running its clock since it said so.
    said = instant(operation.at)
    clock.start(replace(change, now=min(max(said, game.seated_at), change.now)), game)
    return sheet


@_apply.register
def set_dealer(operation: protocol.Deal, change: Change, sheet: GameSheet) -> GameSheet | None:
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
    if not operation.taken_back:
        _remember(change, game, horn={"hand": operation.hand, "deadline": operation.deadline})
        change.log("horn", f"{where(game)}: hand {operation.hand} beat the horn, and is the last.", game=game)
    elif dealing_at(game).horn:
        _remember(change, game, horn=None)
        change.log("horn", f"{where(game)} takes back that hand {operation.hand} beat the horn.", game=game)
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
    _check_sides(sheet, operation)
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
        if number <= sheet.start.hands:
            raise Refusal("carried_in", f"The desk has already entered hand {number} from paper.")
        raise Refusal("hands_differ", f"The desk has a different hand {number}.")
    if sheet.state.over or game.status == Game.Status.FINISHED:
        raise Refusal("game_over", f"Hand {number} arrived after the game was closed.")
    _check_sides(sheet, operation)
    if locked_bids(game) not in (None, LockedBids.of(number, operation.entry)):
        raise Refusal("bids_differ", f"Hand {number} has other bids than those that were locked.")
    game.dealing = {**game.dealing, "undone": None}
    return entries.add(change, sheet, _as_bid(sheet, sheet.state, operation), uuid=operation.id)


@_apply.register
def _fix(operation: protocol.FixHand, change: Change, sheet: GameSheet) -> GameSheet:
    index = _last_hand(sheet, operation)
    line = sheet.lines[index]
    fixed = _as_bid(sheet, line.before, operation)
    old = line.entry
    if isinstance(old, Hand) and old.stands and LockedBids.of(0, old) == LockedBids.of(0, fixed):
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
    heard = instant(operation.deadline)
    if ends is None or ends > min(heard, change.now) + CLOCK_SLACK:
        raise Refusal("time_left", "The table called time, but by the desk's clock it had longer.")
    if sheet.state.time_called or operation.hand != sheet.state.hands:
        raise Refusal("time_differs", f"The table called time after hand {operation.hand}. The desk differs.")
    if hands_owed(sheet.rules, game.hands) and not why_void(game, change.now):
        # The game must go on, so the hand in play keeps its bids.
        return entries.add(change, sheet, Time(), uuid=operation.id)
    if locked_bids(game) and timing_of(game.stage).dealt_hand_counts:
        reason = f"The table called time, but hand {operation.hand + 1} was dealt: its bids are locked."
        raise Refusal("bids_locked", reason)
    game.bids = None
    return entries.add(change, sheet, Time(), uuid=operation.id)


@_apply.register
def _resume(operation: protocol.Resume, change: Change, sheet: GameSheet) -> GameSheet:
    _check_open(sheet)
    if not isinstance(sheet.entries[-1], Time):
        raise Refusal("needs_judge", "A hand has been played since time was called.")
    return entries.remove(change, sheet, len(sheet.lines) - 1)


@_apply.register
def _result(operation: protocol.ReportResult, change: Change, sheet: GameSheet) -> GameSheet:
    game, result, totals = sheet.game, operation.result, operation.scores.pair
    said = f"The table reported {points(totals[0])} to {points(totals[1])}"
    if not change.event.tables_report:
        raise Refusal("reporting_off", f"{said}, but the host has the desk enter scores kept on paper.")
    if result is None:
        raise Refusal("tied", f"{said}, but a game cannot end in a tie.")
    if result.winner != leader_of(totals) and not either_may_have_won(sheet.rules, totals):
        raise Refusal("not_ahead", f"{said}, but named a winner who is not ahead.")
    fixes = game.reported and operation.corrects is not None and operation.corrects.pair == game.score
    if fixes:
        _check_open(sheet)
    elif sheet.state.over:
        raise Refusal("results_differ", f"{said}, but the game already has another result.")
    elif any(not isinstance(entry, Time) for entry in sheet.entries):
        # A final score would hide whatever these say.
        raise Refusal("has_hands", f"{said}, but hands or rulings have been entered for this game.")
    game.dealing = {**game.dealing, "reported": {"winner": result.winner, **operation.scores.stored()}}
    if fixes:
        return entries.replace(change, sheet, len(sheet.counted) - 1, result, uuid=operation.id)
    return entries.add(change, sheet, result, uuid=operation.id)


@_apply.register
def _confirm(operation: protocol.Confirm, change: Change, sheet: GameSheet) -> GameSheet | None:
    game = sheet.game
    # A team agrees to the score that it was shown, and to no other.
    if game.status != Game.Status.FINISHED or operation.scores.pair != (game.score_a, game.score_b):
        return None
    results.confirm(change, game, operation.side)
    return sheet


@_apply.register
def _dispute(operation: protocol.Dispute, change: Change, sheet: GameSheet) -> GameSheet:
    if sheet.game.is_settled(change.now):
        raise Refusal("stood", "The result stood before this dispute arrived, so only a judge can change it.")
    results.dispute(change, sheet.game, operation.side)
    return sheet


@_apply.register
def _judge(operation: protocol.CallJudge, change: Change, sheet: GameSheet) -> GameSheet | None:
    game = sheet.game
    stood = game.settled_at
    if stood is None or instant(operation.at) >= stood - CLOCK_SLACK:
        results.call_judge(change, game)
        return sheet
    # The call was made offline. It is over if the teams have agreed since, or the desk ended the game.
    if not (game.confirmed_a and game.confirmed_b) and not game.ended_at_the_desk:
        raise Refusal("stood", "The result stood before this call for a judge arrived.")
    change.log("judge-called", f"{where(game)} had called a judge, before its result was settled.", game=game)
    return None


def _remember(change: Change, game: Game, **said: object) -> None:
    if game.dealing != {**game.dealing, **said}:
        game.dealing = {**game.dealing, **said}
        change.save(game, "dealing")


def _hand_at(sheet: GameSheet, number: int) -> scoring.Entry | None:
    index = sheet.index_of_hand(number)
    return None if index is None else sheet.lines[index].entry


def _as_bid(
    sheet: GameSheet, before: GameState, operation: protocol.AddHand | protocol.FixHand | protocol.LockBids
) -> Hand:
    """The operation's hand. A blind that was legal by the tablet's score stands despite corrections."""
    hand = operation.unplayed if isinstance(operation, protocol.LockBids) else operation.entry
    seen = GameState(Tally(operation.scores.a), Tally(operation.scores.b))
    legal_then, legal_now = (not blind_too_soon(sheet.rules, state, hand) for state in (seen, before))
    was_locked = before is sheet.state and locked_bids(sheet.game) == LockedBids.of(operation.hand, hand)
    return replace(hand, stands=not legal_now and (legal_then or was_locked))


def _check_sides(sheet: GameSheet, operation: protocol.AddHand | protocol.LockBids) -> None:
    """Refuse a hand whose scores are the sheet's reversed. Any other difference may be a penalty."""
    seen, scores = operation.scores.pair, (sheet.state.a.score, sheet.state.b.score)
    if seen != scores and seen == scores[::-1]:
        raise Refusal("sides_swapped", f"Hand {operation.hand} was entered before the sides were swapped.")


def _check_open(sheet: GameSheet) -> None:
    if sheet.game.disputed:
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
    # A casual game has no judge, so its table may go back hand by hand.
    went_back = dealing_at(sheet.game).undone == operation.hand + 1 and not sheet.game.event.casual
    if index is None or went_back:
        raise Refusal("needs_judge", f"Hand {operation.hand} is not the last, so changing it needs a judge.")
    return index
