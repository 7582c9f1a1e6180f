"""Short ways to write game sheets, and random rules and games for the property tests."""

import json
from pathlib import Path
from random import Random

from scoring import Refusal, Rules, apply, read_entry, read_sheet, replay, steps, write_start
from scoring.state import GameState, Tally

CASES_FILE = Path(__file__).parent.parent / "cases" / "scoring.jsonl"
CASES, UNUSUAL_CASES = (
    [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    for file in (CASES_FILE, CASES_FILE.with_name("unusual-rules.jsonl"))
)

VALUES = {
    "target": [500, 150, 300, None],
    "floor": [None, -200, -50],
    "max_hands": [None, 1, 4],
    "min_bid": [4, 0, 1, 5],
    "min_total_bid": [None, 11],
    "first_hand_bids_itself": [False, True],
    "first_hand_set_loses": [False, True],
    "set_points": [10, 0, 20],
    "sets_to_lose": [None, 1, 3],
    "sets_in_a_row_to_lose": [None, 2],
    "overbook_points": [1, 0, -10],
    "bag_limit": [10, None, 1, 5, 12],
    "bag_penalty": [100, 50],
    "bags_carry": [True, False],
    "ten_bid_points": [200, None, 120, 300],
    "ten_bid_extra": [10, 0, 1],
    "bids_over_ten_count_as_ten": [False, True],
    "ten_bid_set_points": [None, 200, 0],
    "blind_min_bid": [6, None, 7],
    "blind_deficit": [100, 0],
    "blind_doubles_ten_bid": [False, True],
    "nil_points": [None, 100, 50],
    "blind_nil_points": [None, 200],
    "failed_nil_books": ["bags", "help", "ignored"],
    "renege": ["books", "set"],
    "renege_books": [2, 0, 3],
    "renege_transfers": [True, False],
    "renege_moves_bags": [True, False],
    "boston_wins": [False, True],
    "cheating_points": [75, None],
    "max_bid": [13, 11],
    "blind_max_bid": [13, 7],
    "barred_bid": [None, 9],
    "blind_set_points": [None, 20],
    "thirteen_bid_points": [None, 400],
    "blind_thirteen_points": [None, 350],
    "boston_points": [None, 250],
    "boston_must_be_bid": [False, True],
    "double_bid_is_set": [False, True],
    "reneges_to_lose": [None, 2, 4],
    "first_hand_min_books": [None, 2],
    "both_at_target": ["score", "bid"],
    "min_hands": [None, 3],
    "usual_foul_books": [None, 3],
}


def named_parts(answer, expected):
    """An unusual case names only the counts that it is about."""
    return {
        key: {count: value[count] for count in expected[key]} if key in "ab" and key in expected else value
        for key, value in answer.items()
    }


def side(bid, books, **more):
    return {"bid": bid, "books": books, **more}


def hand(a, b, **more):
    """Each side is `(bid, books)` or the result of `side`."""
    a, b = (side(*each) if isinstance(each, tuple) else each for each in (a, b))
    return {"kind": "hand", "a": a, "b": b, **more}


def nil(books=0, blind=False):
    return {"books": books, "blind": blind}


def at(a, b, hands=3):
    """A start. Each side is a score or a whole tally."""
    a, b = ({"score": each} if isinstance(each, int) else each for each in (a, b))
    return {"hands": hands, "a": a, "b": b}


def game(*entries, start=None, **rules):
    sheet = read_sheet({"rules": rules, "start": start, "entries": list(entries)})
    return replay(sheet.rules, sheet.entries, sheet.start)


def explained(entry, start=None, **rules):
    sheet = read_sheet({"rules": rules, "start": start, "entries": [entry]})
    scored = next(steps(sheet.rules, sheet.entries, sheet.start)).scored
    return scored.a.explanation, scored.b.explanation


def random_sheet(seed):
    """A legal sheet under random rules, far wilder than real play so that rare settings meet."""
    rng = Random(seed)
    rules = Rules(**{name: rng.choice(values) for name, values in VALUES.items()})
    start = GameState()
    if rng.random() < 0.3:
        a, b = (Tally(rng.randrange(-40, 140, 10), rng.randrange(rules.bag_limit or 20)) for _ in "ab")
        start = GameState(a, b, hands=rng.randrange(2))
    state, entries = start, []
    while not state.over and len(entries) < 12:
        entry = _random_entry(rng, rules.first_hand_bids_itself and not state.hands)
        try:
            state = apply(rules, state, read_entry(entry)).state
        except Refusal:
            continue
        entries.append(entry)
    return {"rules": rules.as_dict(), "start": write_start(start), "entries": entries}


def _random_entry(rng, bids_itself):
    if rng.random() < 0.04:
        return rng.choice(
            [
                {"kind": "time"},
                {"kind": "penalty", "side": rng.choice("ab"), "points": rng.choice([10, 75])},
                {"kind": "bonus", "side": rng.choice("ab"), "points": rng.choice([30, 200])},
                {"kind": "forfeit", "side": rng.choice(["a", "b", "both"])},
                {"kind": "result", "winner": rng.choice("ab")},
            ]
        )
    books = rng.randint(0, 13)
    return hand(_random_side(rng, books, bids_itself), _random_side(rng, 13 - books, bids_itself))


def _random_side(rng, books, bids_itself):
    reneges = rng.choice([0] * 8 + [1, 2])
    foul_books = rng.choice([0] * 12 + [1, 3])
    if bids_itself:
        return {"books": books, "reneges": reneges, "foul_books": foul_books}
    first = rng.choice([0, rng.randint(0, books)])
    nils = [nil(first, rng.random() < 0.3), nil(books - first)][: rng.choice([0, 0, 0, 1, 2])]
    bid = 0 if len(nils) == 2 else max(books + rng.randint(-4, 1), rng.randint(0, 5))
    return side(bid, books, blind=rng.random() < 0.2, nils=nils, reneges=reneges, foul_books=foul_books)
