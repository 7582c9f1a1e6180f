"""Checks of house rules: errors where a game cannot end, and warnings for odd values."""

from collections.abc import Iterator

from scoring import Rules
from scoring.hand import made_value
from scoring.rules import BOOKS
from tournament.domain.forecast.lengths import MOST_HANDS, trials
from tournament.domain.stages.formats import Timing
from tournament.domain.words import count


def problems(rules: Rules, timing: Timing) -> list[str]:
    """Why a game might never end, and what to change."""
    if timing.minutes or timing.ends or rules.max_hands:
        return []
    cure = "a limit on hands, or a clock"
    sets_end_it = rules.min_bid > 0 and (rules.sets_to_lose or rules.sets_in_a_row_to_lose)
    if rules.target is None and not sets_end_it:
        return [f"Nothing is sure to end a game, so it could go on forever. Give it points to win, {cure}."]
    if rules.target is not None and trials(rules).going_nowhere:
        return [
            f"A game could go on forever: in most trial games both teams were below 0 after {MOST_HANDS} "
            f"hands. Ease the lowest bid or the penalties, or give it {cure}."
        ]
    return []


def oddities(rules: Rules) -> Iterator[str]:
    """Warnings about values that are playable but probably mistakes."""
    if rules.floor is not None and rules.floor >= 0:
        yield f"Teams start on 0, so both would be out at {rules.floor} or lower. Use a score below 0."
    if rules.blind_min_bid is not None and rules.blind_min_bid < rules.min_bid:
        yield (
            f"The lowest blind bid ({rules.blind_min_bid}) is under the lowest team bid ({rules.min_bid}), "
            "so nobody could bid it. Raise it, or leave it empty."
        )
    if rules.sets_to_lose and (in_a_row := rules.sets_in_a_row_to_lose or 0) > rules.sets_to_lose:
        out = f"A team is out after {count(rules.sets_to_lose, 'set')} in all"
        yield f"{out}, so it could never have {in_a_row} in a row. Change one of the two."
    if rules.ten_bid_points is not None and rules.ten_bid_points < 100:
        yield f"A made bid of ten would score {rules.ten_bid_points}, less than the usual 100."
    if rules.blind_nil_points is not None and rules.blind_nil_points < (rules.nil_points or 0):
        yield f"A blind nil ({rules.blind_nil_points}) would be worth less than a nil ({rules.nil_points})."
    if rules.blind_min_bid is not None and not rules.bids(blind=True):
        yield "The limits on bids leave no blind bid that a team could make."
    if rules.thirteen_bid_points is not None or rules.blind_thirteen_points is not None:
        if BOOKS not in rules.bids():
            yield "A bid of 13 has a value, but nobody may bid 13."
        elif rules.bids_over_ten_count_as_ten and rules.ten_bid_points is not None:
            yield "A bid of 13 has a value, but it counts as a bid of ten, so that value is never used."
    ten = made_value(rules, 10)
    if rules.thirteen_bid_points is not None and rules.thirteen_bid_points < ten:
        yield f"A made bid of 13 would score {rules.thirteen_bid_points}, less than a bid of ten ({ten})."
    if rules.boston_points is not None and rules.boston_points < (rules.thirteen_bid_points or 0):
        yield f"Any Boston scores {rules.boston_points}, so a bid of 13 never scores its own value."
    if rules.boston_must_be_bid and not rules.boston_wins:
        yield "A Boston does not win the game at all, bid or not. Check “A Boston wins the game” too."
    if (rules.first_hand_min_books or 0) > BOOKS // 2:
        yield f"Both teams cannot take {rules.first_hand_min_books} books, so one is out on the first hand."
    if rules.max_hands and (rules.min_hands or 0) >= rules.max_hands:
        yield f"A game has at most {count(rules.max_hands, 'hand')}, so time could never end one."
