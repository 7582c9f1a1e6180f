"""Which hands the rules allow."""

from scoring.entries import SIDES, Hand, Play, Side, other
from scoring.refusals import Refusal
from scoring.rules import BOOKS, Rules
from scoring.state import GameState


def bids_itself(rules: Rules, state: GameState) -> bool:
    return rules.first_hand_bids_itself and state.hands == 0


def may_go_blind(rules: Rules, state: GameState, side: Side) -> bool:
    """Whether the side is far enough behind for whatever blind bids the rules have."""
    return rules.blind_deficit == 0 or state[other(side)].score - state[side].score >= rules.blind_deficit


def blind_too_soon(rules: Rules, state: GameState, hand: Hand) -> Side | None:
    """The first side that bids blind in this hand without being far enough behind."""
    blind = (side for side in SIDES if hand[side].blind or any(nil.blind for nil in hand[side].nils))
    return next((side for side in blind if not may_go_blind(rules, state, side)), None)


def check_hand(rules: Rules, state: GameState, hand: Hand) -> None:
    for side in SIDES:
        _check_counts(hand[side])
    books = hand.a.books + hand.b.books
    if books != BOOKS:
        raise Refusal("books_not_13", f"The books add up to {books}, not 13.")
    check_bids(rules, state, hand)


def check_bids(rules: Rules, state: GameState, hand: Hand) -> None:
    """Check what is known before a card is played. The books are not looked at."""
    if bids_itself(rules, state):
        if any(play.bid is not None or play.blind or play.nils for play in (hand.a, hand.b)):
            raise Refusal("bid_not_expected", "The first hand bids itself: enter only the books.")
        return
    total = sum(_checked_bid(rules, hand[side]) for side in SIDES)
    if rules.min_total_bid is not None and total < rules.min_total_bid:
        raise Refusal(
            "bids_total_too_low",
            f"The two bids add up to {total}. They must add up to at least {rules.min_total_bid}.",
        )
    if not hand.stands and (side := blind_too_soon(rules, state, hand)):
        behind = state[other(side)].score - state[side].score
        where = f"only {behind} behind" if behind > 0 else "not behind"
        raise Refusal(
            "not_far_enough_behind",
            f"A team must be {rules.blind_deficit} behind to bid blind, and this one is {where}.",
        )


def _check_counts(play: Play) -> None:
    if min(play.books, play.reneges, *(nil.books for nil in play.nils)) < 0:
        raise Refusal("bad_input", "Books and reneges cannot be below 0.")
    if play.foul_books < 0:
        raise Refusal("bad_input", "A foul takes books away, so it cannot be below 0.")
    nil_books = sum(nil.books for nil in play.nils)
    if nil_books > play.books:
        raise Refusal("bad_input", f"The nil took {nil_books} books, but its team took only {play.books}.")
    if len(play.nils) == 2 and nil_books != play.books:
        raise Refusal(
            "bad_input", f"Both partners went nil, so their books must add up to the team's {play.books}."
        )


def _checked_bid(rules: Rules, play: Play) -> int:
    if play.bid is None:
        raise Refusal("bid_missing", "Both teams need a bid on this hand.")
    _check_nils(rules, play)
    if play.blind and rules.blind_min_bid is None:
        raise Refusal("blind_not_allowed", "These rules have no blind team bid.")
    if play.blind and play.nils:
        raise Refusal("blind_not_allowed", "A team cannot bid blind and go nil on the same hand.")
    if play.bid > rules.max_bid:
        raise Refusal("bid_too_high", f"The highest bid is {rules.max_bid}, not {play.bid}.")
    if play.blind and play.bid > rules.blind_max_bid:
        raise Refusal("bid_too_high", f"The highest blind bid is {rules.blind_max_bid}, not {play.bid}.")
    if play.blind and play.bid < (rules.blind_min_bid or 0):
        raise Refusal("bid_too_low", f"The lowest blind bid is {rules.blind_min_bid}, not {play.bid}.")
    if play.bid < rules.min_bid and len(play.nils) < 2:
        raise Refusal("bid_too_low", f"The lowest bid is {rules.min_bid}, not {play.bid}.")
    if play.bid == rules.barred_bid and len(play.nils) < 2:
        raise Refusal("bid_barred", f"These rules have no bid of {play.bid}.")
    return play.bid


def _check_nils(rules: Rules, play: Play) -> None:
    if len(play.nils) > 2:
        raise Refusal("bad_input", "A team has two players, so at most two nils.")
    for nil in play.nils:
        if (rules.blind_nil_points if nil.blind else rules.nil_points) is None:
            raise Refusal("nil_not_allowed", f"These rules have no {'blind nil' if nil.blind else 'nil'}.")
    if len(play.nils) == 2 and play.bid != 0:
        raise Refusal("bad_input", f"When both partners go nil the team's bid is 0, not {play.bid}.")
