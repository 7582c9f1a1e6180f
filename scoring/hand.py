"""What one hand is worth to each side, line by line."""

from dataclasses import dataclass
from typing import Literal

from scoring.bids import bids_itself, check_hand
from scoring.entries import Hand, Play, Side, Sides, other
from scoring.rules import Rules
from scoring.state import GameState

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")


@dataclass(frozen=True)
class Line:
    kind: Literal["renege", "made", "set", "nil", "failed_nil", "bags", "bag_penalty"]
    text: str
    points: int = 0

    def __str__(self) -> str:
        return f"{self.text}: {self.points:+d}." if self.points else f"{self.text}."


@dataclass(frozen=True)
class SideScore:
    lines: tuple[Line, ...]
    bags: int
    """The side's bag count after the hand."""

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def was_set(self) -> bool:
        return any(line.kind == "set" for line in self.lines)

    @property
    def explanation(self) -> str:
        return " ".join(str(line) for line in self.lines)


def score_hand(rules: Rules, state: GameState, hand: Hand) -> Sides[SideScore]:
    """Score a hand played from `state`, or refuse it."""
    check_hand(rules, state, hand)
    return Sides(_score_side(rules, state, hand, "a"), _score_side(rules, state, hand, "b"))


def _score_side(rules: Rules, state: GameState, hand: Hand, side: Side) -> SideScore:
    play, opponents = hand[side], hand[other(side)]
    books, lines = _after_reneges(rules, play, opponents)
    self_bid = bids_itself(rules, state)
    bid = max(books, rules.min_bid) if self_bid else _bid_as_scored(rules, play)

    nil_books = 0 if rules.failed_nil_books == "help" else sum(nil.books for nil in play.nils)
    toward_bid = max(books - nil_books, 0)
    made = toward_bid >= bid
    if rules.renege == "set" and (play.reneges or opponents.reneges):
        made = not play.reneges

    if len(play.nils) < 2 or not made:
        text = _contract(play, bid, toward_bid, self_bid=self_bid, moved=toward_bid != play.books)
        ten_bid = None if self_bid else ten_bid_value(rules, bid)
        lines.append(_made(rules, text, bid, ten_bid, play) if made else _set(rules, text, bid, ten_bid))
    lines += _nils(rules, play)

    new_bags = nil_books if rules.failed_nil_books == "bags" else 0
    if made and not self_bid:
        new_bags += max((toward_bid if rules.renege_moves_bags else play.books - nil_books) - bid, 0)
    bags, bag_lines = _bags(rules, state[side].bags, new_bags)
    return SideScore((*lines, *bag_lines), bags)


def _after_reneges(rules: Rules, play: Play, opponents: Play) -> tuple[int, list[Line]]:
    if rules.renege == "set":
        if play.reneges:
            return play.books, [Line("renege", "A renege is a set")]
        if opponents.reneges:
            return play.books, [Line("renege", "The other team reneged, so the bid is made")]
        return play.books, []
    lost = min(play.reneges * rules.renege_books, play.books)
    gained = min(opponents.reneges * rules.renege_books, opponents.books) if rules.renege_transfers else 0
    lines = []
    if play.reneges:
        lines.append(Line("renege", f"{counted(play.reneges, 'renege')}: {counted(lost, 'book')} lost"))
    if gained:
        lines.append(Line("renege", f"The other team reneged: {counted(gained, 'book')} gained"))
    return play.books - lost + gained, lines


def _bid_as_scored(rules: Rules, play: Play) -> int:
    bid = play.bid or 0
    return min(bid, 10) if rules.bids_over_ten_count_as_ten and rules.ten_bid_points is not None else bid


def ten_bid_value(rules: Rules, bid: int) -> int | None:
    if rules.ten_bid_points is None or bid < 10:
        return None
    return rules.ten_bid_points + (bid - 10) * rules.ten_bid_extra


def _contract(play: Play, bid: int, toward_bid: int, *, self_bid: bool, moved: bool) -> str:
    took = f"took {play.books}" + (f", counts as {toward_bid}" if moved else "")
    if self_bid:
        return f"First hand, {took}" + (f", under the lowest bid of {bid}" if toward_bid < bid else "")
    as_ten = "" if bid == play.bid else " (as 10)"
    return f"{'Blind' if play.blind else 'Bid'} {play.bid}{as_ten}, {took}"


def _made(rules: Rules, text: str, bid: int, ten_bid: int | None, play: Play) -> Line:
    if ten_bid is None:
        points = bid * (20 if play.blind else 10)
    elif not play.blind:
        points = ten_bid
    else:
        points = 2 * ten_bid if rules.blind_doubles_ten_bid else max(20 * bid, ten_bid)
    return Line("made", text, points)


def _set(rules: Rules, text: str, bid: int, ten_bid: int | None) -> Line:
    flat = None if ten_bid is None else rules.ten_bid_set_points
    return Line("set", f"{text}, set", -(rules.set_points * bid if flat is None else flat))


def _nils(rules: Rules, play: Play) -> list[Line]:
    lines = []
    for nil in play.nils:
        name = "Blind nil" if nil.blind else "Nil"
        points = (rules.blind_nil_points if nil.blind else rules.nil_points) or 0
        if nil.books:
            lines.append(Line("failed_nil", f"{name} took {counted(nil.books, 'book')}", -points))
        else:
            lines.append(Line("nil", f"{name} made", points))
    return lines


def _bags(rules: Rules, before: int, new: int) -> tuple[int, list[Line]]:
    count = before + new
    lines = [Line("bags", counted(new, "bag"), new * rules.overbook_points)] if new else []
    limit = rules.bag_limit
    if limit is None or count < limit:
        return count, lines
    times, left = divmod(count, limit) if rules.bags_carry else (1, 0)
    text = f"{_ORDINALS[limit - 1]} bag" if limit <= len(_ORDINALS) else f"{limit} bags reached"
    if times > 1:
        text += ", twice" if times == 2 else f", {times} times"
    return left, [*lines, Line("bag_penalty", text, -times * rules.bag_penalty)]


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"
