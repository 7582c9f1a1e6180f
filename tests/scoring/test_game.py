"""Which ending decides a game."""

import pytest

from tests.harness.score_sheets import at, game, hand, side

A_SET = hand((7, 6), (7, 7))
BOTH_SET = hand((7, 6), (8, 7))
BOTH_MAKE = hand((6, 6), (7, 7))
BOSTON = hand((6, 13), (4, 0))
TIME = {"kind": "time"}


def penalty(which, points):
    return {"kind": "penalty", "side": which, "points": points}


@pytest.mark.parametrize(
    ("entries", "start", "rules", "outcome"),
    [
        ([{"kind": "forfeit", "side": "both"}], None, {}, (None, "forfeit")),
        ([{"kind": "result", "winner": "b"}], at(400, 0), {}, ("b", "result")),
        ([BOSTON], at(0, 900), {"boston_wins": True, "target": 800}, ("a", "boston")),
        ([hand(side(6, 13, reneges=1), (4, 0))], None, {"boston_wins": True}, (None, None)),
        ([hand((6, 11), side(4, 2, reneges=1))], None, {"boston_wins": True}, (None, None)),
        ([A_SET], at(900, 0), {"sets_to_lose": 1}, ("b", "sets")),
        ([A_SET, BOTH_MAKE, A_SET], None, {"sets_in_a_row_to_lose": 2}, (None, None)),
        ([A_SET, BOTH_MAKE, A_SET, A_SET], None, {"sets_in_a_row_to_lose": 2}, ("b", "sets")),
        ([A_SET], at({"sets_in_a_row": 1}, 0), {"sets_in_a_row_to_lose": 2}, ("b", "sets")),
        (
            [hand((None, 3), (None, 10))],
            None,
            {"preset": "jokers", "first_hand_set_loses": True},
            ("b", "sets"),
        ),
        ([A_SET], None, {"first_hand_set_loses": True}, (None, None)),
        ([A_SET], at(-130, 0), {"floor": -200}, ("b", "floor")),
        ([A_SET], at(-129, 0), {"floor": -200}, (None, None)),
        ([penalty("b", 75)], at(0, -150), {"floor": -200}, ("a", "floor")),
        ([A_SET], at(-150, 0), {"floor": -200, "sets_to_lose": 1}, ("b", "sets")),
        ([BOTH_SET], at({"sets": 1}, -150), {"floor": -200, "sets_to_lose": 2}, ("a", "floor")),
        ([BOTH_MAKE], at(440, 0), {"max_hands": 4}, ("a", "target")),
        ([BOTH_MAKE], at(9000, 0), {"target": None}, (None, None)),
        ([BOTH_MAKE], at(10, 0), {"max_hands": 4}, (None, None)),
        ([BOTH_MAKE, BOTH_MAKE], at(10, 0), {"max_hands": 4}, ("b", "hands")),
        ([TIME, BOTH_MAKE], at(0, 0), {"max_hands": 4}, ("b", "hands")),
        ([TIME, penalty("b", 10)], at(50, 50), {}, ("a", "time")),
    ],
)
def test_the_first_ending_that_applies_decides(entries, start, rules, outcome):
    state = game(*entries, start=start, **rules)
    assert (state.winner, state.ended_by) == outcome


def test_two_sides_that_are_out_and_level_stay_out_and_play_on():
    rules = {"sets_in_a_row_to_lose": 1}
    assert not game(BOTH_SET, start=at(0, 10), **rules).over
    state = game(BOTH_SET, BOTH_MAKE, start=at(0, 10), **rules)
    assert (state.winner, state.ended_by) == ("b", "sets")


def test_a_boston_is_still_scored():
    state = game(BOSTON, boston_wins=True)
    assert (state.a.score, state.a.bags, state.b.score) == (67, 7, -40)


def test_a_result_replaces_the_scores_only_if_it_gives_them():
    known = game({"kind": "result", "winner": "a", "score": {"a": 0, "b": -20}}, start=at(30, 40))
    unknown = game({"kind": "result", "winner": "a"}, start=at(30, 40))
    assert (known.a.score, known.b.score, unknown.a.score, unknown.b.score) == (0, -20, 30, 40)
