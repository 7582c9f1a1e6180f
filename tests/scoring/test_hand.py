"""Each setting's effect on one hand, with the explanation that the table reads."""

import pytest

from tests.harness.score_sheets import at, explained, game, hand, nil, side

BEHIND = at(0, 100)
NIL = {"preset": "standard"}


def us(bid, books, **more):
    """A hand in which the other side bids 4 and takes the rest."""
    return hand(side(bid, books, **more), (4, 13 - books))


def bags(count):
    return at({"bags": count}, 0)


def check(entry, start, rules, points, words):
    before = start["a"].get("score", 0) if start else 0
    assert game(entry, start=start, **rules).a.score - before == points
    assert explained(entry, start, **rules)[0] == words


@pytest.mark.parametrize(
    ("entry", "rules", "points", "words"),
    [
        (us(5, 5), {}, 50, "Bid 5, took 5: +50."),
        (us(5, 4), {}, -50, "Bid 5, took 4, set: -50."),
        (us(5, 4), {"set_points": 0}, 0, "Bid 5, took 4, set."),
        (us(5, 4), {"set_points": 20}, -100, "Bid 5, took 4, set: -100."),
        (us(10, 11), {}, 201, "Bid 10, took 11: +200. 1 bag: +1."),
        (us(10, 10), {"ten_bid_points": None}, 100, "Bid 10, took 10: +100."),
        (us(13, 13), {}, 230, "Bid 13, took 13: +230."),
        (us(11, 11), {"ten_bid_extra": 1}, 201, "Bid 11, took 11: +201."),
        (us(11, 10), {}, -110, "Bid 11, took 10, set: -110."),
        (us(12, 11), {"bids_over_ten_count_as_ten": True}, 201, "Bid 12 (as 10), took 11: +200. 1 bag: +1."),
        (us(12, 9), {"bids_over_ten_count_as_ten": True}, -100, "Bid 12 (as 10), took 9, set: -100."),
        (us(11, 10), {**NIL, "bids_over_ten_count_as_ten": True}, -110, "Bid 11, took 10, set: -110."),
        (us(11, 9), {"ten_bid_set_points": 200}, -200, "Bid 11, took 9, set: -200."),
        (us(9, 8), {"ten_bid_set_points": 200}, -90, "Bid 9, took 8, set: -90."),
        (us(10, 9), {**NIL, "ten_bid_set_points": 200}, -100, "Bid 10, took 9, set: -100."),
    ],
)
def test_made_and_set(entry, rules, points, words):
    check(entry, None, rules, points, words)


@pytest.mark.parametrize(
    ("before", "rules", "points", "left", "words"),
    [
        (7, {}, -47, 0, "3 bags: +3. Tenth bag: -100."),
        (9, {}, -47, 2, "3 bags: +3. Tenth bag: -100."),
        (9, {"bags_carry": False}, -47, 0, "3 bags: +3. Tenth bag: -100."),
        (9, {"bag_limit": None}, 53, 12, "3 bags: +3."),
        (0, {"overbook_points": 0}, 50, 3, "3 bags."),
        (0, {"overbook_points": -10}, 20, 3, "3 bags: -30."),
        (3, {"bag_limit": 5, "bag_penalty": 50}, 3, 1, "3 bags: +3. Fifth bag: -50."),
        (1, {"bag_limit": 2}, -147, 0, "3 bags: +3. Second bag, twice: -200."),
        (1, {"bag_limit": 2, "bags_carry": False}, -47, 0, "3 bags: +3. Second bag: -100."),
        (0, {"bag_limit": 1}, -247, 0, "3 bags: +3. First bag, 3 times: -300."),
        (11, {"bag_limit": 12}, -47, 2, "3 bags: +3. 12 bags reached: -100."),
    ],
)
def test_bags(before, rules, points, left, words):
    check(us(5, 8), bags(before), rules, points, f"Bid 5, took 8: +50. {words}")
    assert game(us(5, 8), start=bags(before), **rules).a.bags == left


@pytest.mark.parametrize(
    ("bid", "books", "rules", "points"),
    [
        (6, 8, {}, 122),
        (7, 6, {}, -70),
        (10, 10, {}, 200),
        (11, 11, {}, 220),
        (10, 10, {"ten_bid_points": 300}, 300),
        (11, 11, {"blind_doubles_ten_bid": True}, 420),
        (10, 10, {"blind_doubles_ten_bid": True, "ten_bid_points": None}, 200),
        (12, 12, {"bids_over_ten_count_as_ten": True}, 202),
        (10, 9, {"ten_bid_set_points": 150}, -150),
    ],
)
def test_blind_bids(bid, books, rules, points):
    assert game(us(bid, books, blind=True), start=BEHIND, **rules).a.score == points
    assert explained(us(bid, books, blind=True), BEHIND, **rules)[0].startswith(f"Blind {bid}")


FAILED = "Nil took 2 books: -100."


@pytest.mark.parametrize(
    ("entry", "reading", "points", "words"),
    [
        (us(4, 4, nils=[nil()]), "bags", 140, "Bid 4, took 4: +40. Nil made: +100."),
        (us(4, 3, nils=[nil(0, True)]), "bags", 160, "Bid 4, took 3, set: -40. Blind nil made: +200."),
        (
            us(4, 5, nils=[nil(2)]),
            "bags",
            -138,
            f"Bid 4, took 5, counts as 3, set: -40. {FAILED} 2 bags: +2.",
        ),
        (us(4, 5, nils=[nil(2)]), "help", -59, f"Bid 4, took 5: +40. {FAILED} 1 bag: +1."),
        (us(4, 6, nils=[nil(2)]), "ignored", -60, f"Bid 4, took 6, counts as 4: +40. {FAILED}"),
        (us(0, 2, nils=[nil(), nil(2)]), "bags", 2, f"Nil made: +100. {FAILED} 2 bags: +2."),
        (us(0, 2, nils=[nil(), nil(2)]), "ignored", 0, f"Nil made: +100. {FAILED}"),
    ],
)
def test_nil(entry, reading, points, words):
    check(entry, BEHIND, {**NIL, "failed_nil_books": reading}, points, words)


def test_a_failed_nil_is_not_a_set():
    assert game(us(4, 6, nils=[nil(1)]), **NIL).a.sets == 0


@pytest.mark.parametrize(
    ("entry", "rules", "scores"),
    [
        (hand(side(6, 7, reneges=1), (6, 6)), {}, (-60, 62)),
        (hand(side(6, 7, reneges=1), (6, 6)), {"renege_transfers": False}, (-60, 60)),
        (hand(side(6, 7, reneges=1), (7, 6)), {"renege_moves_bags": False}, (-60, 70)),
        (hand(side(4, 8, reneges=1), (5, 5)), {"renege_moves_bags": False}, (44, 50)),
        (hand(side(4, 9, reneges=2), (8, 4)), {}, (41, 80)),
        (hand(side(4, 1, reneges=1), (13, 12)), {"renege_books": 3}, (-40, 230)),
        (hand(side(7, 7, reneges=1), side(6, 6, reneges=1)), {}, (70, 60)),
        (hand(side(4, 9, reneges=1), (7, 4)), {"renege": "set"}, (-40, 70)),
        (hand(side(7, 7, reneges=1), side(6, 6, reneges=1)), {"renege": "set"}, (-70, -60)),
        (hand(side(4, 9, reneges=1), side(4, 4, nils=[nil(2)])), {**NIL, "renege": "set"}, (-40, -58)),
    ],
)
def test_reneges(entry, rules, scores):
    state = game(entry, **rules)
    assert (state.a.score, state.b.score) == scores


def test_a_renege_is_explained_to_both_sides():
    entry = hand(side(6, 7, reneges=1), (8, 6))
    assert explained(entry) == (
        "1 renege: 2 books lost. Bid 6, took 7, counts as 5, set: -60.",
        "The other team reneged: 2 books gained. Bid 8, took 6, counts as 8: +80.",
    )
    assert explained(entry, renege="set") == (
        "A renege is a set. Bid 6, took 7, set: -60.",
        "The other team reneged, so the bid is made. Bid 8, took 6: +80.",
    )


def test_a_hand_that_bids_itself_has_no_bonus_and_no_bags():
    first = hand((None, 10), (None, 3))
    assert explained(first, preset="jokers", ten_bid_set_points=500) == (
        "First hand, took 10: +100.",
        "First hand, took 3, under the lowest bid of 4, set: -40.",
    )
    assert game(first, preset="jokers").a.bags == 0
