"""House rules as plain sentences. Written from the settings, they cannot disagree with a score."""

from collections.abc import Iterator
from dataclasses import dataclass

from scoring.hand import counted, ten_bid_value
from scoring.rules import Rules


@dataclass(frozen=True)
class Section:
    title: str
    sentences: tuple[str, ...]


def describe(rules: Rules) -> tuple[Section, ...]:
    """All of the rules. A setting with nothing to act on is left out."""
    topics = {
        "Winning": _winning,
        "Bidding": _bidding,
        "Making a bid": _making,
        "Sets": _sets,
        "Bags": _bags,
        "Blind bids and nil": _blinds_and_nils,
        "Reneges and penalties": _reneges,
    }
    return tuple(Section(title, tuple(write(rules))) for title, write in topics.items())


def summarize(rules: Rules) -> str:
    """What a table most needs, in a line for the top of a score sheet."""
    parts = [
        rules.target is not None and f"to {rules.target}",
        rules.max_hands is not None and counted(rules.max_hands, "hand"),
        rules.first_hand_bids_itself and "first hand bids itself",
        f"lowest bid {rules.min_bid}",
        rules.ten_bid_points is not None and f"ten for {rules.ten_bid_points}",
        rules.blind_min_bid is not None and f"blind {_lowest_blind(rules)}",
        rules.nil_points is not None and f"nil {rules.nil_points}",
        rules.blind_nil_points is not None and f"blind nil {rules.blind_nil_points}",
        rules.set_points != 10 and f"a set costs {rules.set_points or 'nothing'}{_a_book(rules)}",
        rules.bag_limit is not None and f"-{rules.bag_penalty} at {counted(rules.bag_limit, 'bag')}",
        rules.sets_to_lose is not None and f"out on {counted(rules.sets_to_lose, 'set')}",
        rules.sets_in_a_row_to_lose is not None and f"out on {rules.sets_in_a_row_to_lose} in a row",
        rules.floor is not None and f"out at {rules.floor}",
        rules.boston_wins and "a Boston wins",
        rules.renege == "set" and "a renege is a set",
    ]
    line = " · ".join(part for part in parts if part)
    return line[0].upper() + line[1:]


def _a_book(rules: Rules) -> str:
    return " a book" if rules.set_points else ""


def _lowest_blind(rules: Rules) -> int:
    return max(rules.blind_min_bid or 0, rules.min_bid)


def _winning(rules: Rules) -> Iterator[str]:
    if rules.target is not None:
        yield f"The first team to {rules.target} wins. If both get there on one hand, the higher score wins."
    if rules.max_hands is not None:
        yield f"After {counted(rules.max_hands, 'hand')} the game ends, and the higher score wins."
    if rules.target is None and rules.max_hands is None:
        yield "There is no score to reach. When time is called, the higher score wins."
    if rules.boston_wins:
        yield "A Boston, all 13 books taken without a renege, wins the game at once."
    if ways_out := list(_ways_out(rules)):
        yield f"A team is out {', or '.join(ways_out)}. It then loses, even if it is ahead."
        yield "If both teams are out, the lower score loses."
    yield "If the scores are tied when the higher would win, play goes on."


def _ways_out(rules: Rules) -> Iterator[str]:
    if rules.sets_to_lose is not None:
        yield f"after {counted(rules.sets_to_lose, 'set')} in a game"
    if rules.sets_in_a_row_to_lose is not None:
        yield f"after {counted(rules.sets_in_a_row_to_lose, 'set')} in a row"
    if rules.first_hand_bids_itself and rules.first_hand_set_loses:
        yield "if it is set on the first hand"
    if rules.floor is not None:
        yield f"if its score is {rules.floor} or lower"


def _bidding(rules: Rules) -> Iterator[str]:
    yield f"A team bids from {rules.min_bid} to 13 books."
    if rules.min_total_bid:
        yield f"The two teams' bids must add up to at least {rules.min_total_bid}."
    if rules.first_hand_bids_itself:
        bonus = "" if rules.ten_bid_points is None else " and no bonus for ten"
        yield f"The first hand bids itself: each book scores 10, with no bags{bonus}."
        if rules.min_bid:
            yield (
                f"Fewer than {counted(rules.min_bid, 'book')} on the first hand is a set, "
                f"as if the team had bid {rules.min_bid}."
            )


def _making(rules: Rules) -> Iterator[str]:
    yield "A team that takes at least its bid scores 10 for each book bid."
    if rules.ten_bid_points is None:
        return
    yield f"A bid of 10 that is made scores {rules.ten_bid_points}."
    if rules.bids_over_ten_count_as_ten:
        yield "A bid of 11, 12 or 13 counts as a bid of 10, so ten books make it."
    elif rules.ten_bid_extra:
        eleven, twelve, thirteen = (ten_bid_value(rules, bid) for bid in (11, 12, 13))
        yield f"A bid of 11 scores {eleven}, 12 scores {twelve} and 13 scores {thirteen}."
        yield "Each of those needs the whole bid."
    else:
        yield f"A bid of 11, 12 or 13 also scores {rules.ten_bid_points}, and needs the whole bid."


def _sets(rules: Rules) -> Iterator[str]:
    cost = f"loses {rules.set_points} for each book bid" if rules.set_points else "scores nothing for the bid"
    yield f"A team that takes fewer books than it bid is set, and {cost}."
    if rules.ten_bid_points is None:
        return
    if rules.ten_bid_set_points is None:
        yield "A failed bid of 10 or more is scored like any other set."
    else:
        yield f"A failed bid of 10 or more loses a flat {rules.ten_bid_set_points} instead."


def _bags(rules: Rules) -> Iterator[str]:
    points = counted(abs(rules.overbook_points), "point") if rules.overbook_points else "nothing"
    verb = "costs" if rules.overbook_points < 0 else "scores"
    yield f"Each book over the bid is a bag, and {verb} {points}."
    if rules.bag_limit is None:
        yield "There is no penalty for collecting bags."
        return
    yield f"Each time a team reaches {counted(rules.bag_limit, 'bag')}, it loses {rules.bag_penalty}."
    yield (
        "Bags left over carry on to the next count." if rules.bags_carry else "Its count then restarts at 0."
    )


def _blinds_and_nils(rules: Rules) -> Iterator[str]:
    when = (
        f"when it is at least {rules.blind_deficit} behind" if rules.blind_deficit else "on any hand it bids"
    )
    if rules.blind_min_bid is None:
        yield "There is no blind team bid."
    else:
        yield f"A team may bid {_lowest_blind(rules)} or more blind {when}."
        yield "A blind bid that is made scores 20 for each book bid. Bags and sets are not doubled."
        if rules.ten_bid_points is not None and rules.blind_doubles_ten_bid:
            yield f"A blind 10 scores {2 * rules.ten_bid_points}, twice what a bid of 10 scores."
        elif rules.ten_bid_points is not None:
            yield f"A blind 10 scores {max(200, rules.ten_bid_points)}: the bonus for ten is not doubled."
    if rules.nil_points is None and rules.blind_nil_points is None:
        yield "There is no nil."
        return
    if rules.nil_points is not None:
        yield f"A nil wins {rules.nil_points} if that player takes no book, and otherwise loses as much."
    if rules.blind_nil_points is None:
        yield "There is no blind nil."
    else:
        yield f"A blind nil wins or loses {rules.blind_nil_points}. A team may call one {when}."
    books = {
        "bags": "are bags, and do not help the partner's bid",
        "help": "count toward the partner's bid",
        "ignored": "count for nothing, neither as bags nor toward the partner's bid",
    }
    yield f"A failed nil is not a set. Its books {books[rules.failed_nil_books]}."


def _reneges(rules: Rules) -> Iterator[str]:
    if rules.renege == "set":
        yield "A team that reneges is set, whatever it took."
        yield "The other team makes its bid, unless it reneged too."
    elif not rules.renege_books:
        yield "A renege costs no books."
    else:
        yield f"Each renege costs {counted(rules.renege_books, 'book')}, or all the team took if fewer."
        yield f"The other team {'gains' if rules.renege_transfers else 'does not gain'} those books."
        if rules.renege_moves_bags:
            yield "Bags are counted after the books have moved."
        else:
            yield "The moved books decide made or set, but bags come from the books really taken."
    if rules.cheating_points:
        yield f"The judge's usual penalty for cheating is {counted(rules.cheating_points, 'point')}."
