import pytest

from scoring import PRESETS, GameState, Hand, Nil, Play
from tournament.domain.paper_sheets import read_hand, read_rows


@pytest.mark.parametrize(
    ("cells", "a", "b"),
    [
        (("5", "7", "6", ""), Play(7, 5), Play(6, 6)),
        (("5", "", "6", "9"), Play(4, 5), Play(9, 6)),
        (("", "10", "", ""), Play(10), Play(3)),
        (("6B", " 7r", "b10", "rr"), Play(7, 6, True, reneges=1), Play(6, 10, True, reneges=2)),
        (("4n", "5n2", "4+bn", ""), Play(5, 4, nils=(Nil(2),)), Play(8, 4, nils=(Nil(0, True),))),
        (("nn", "1n0n1", "9", ""), Play(1, 0, nils=(Nil(0), Nil(1))), Play(12, 9)),
    ],
)
def test_cells_are_read_as_a_hand(cells, a, b):
    assert read_hand(cells) == Hand(a, b)


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        (("5", "", "6", ""), "Give the books of at least one team."),
        (("5x", "7", "6", ""), "“5x” is not a bid."),
        (("5 6", "7", "6", ""), "The highest bid is 13, not 56."),
        (("5", "²", "6", ""), "“²” is not a number of books."),
        (("5", "7n1", "6", ""), "“7n1” gives books to a nil that was not bid."),
        (("5", "7", "6", "5"), "The books add up to 12, not 13."),
        (("5", "14", "6", ""), "The books add up to 14, not 13."),
    ],
)
def test_a_bad_row_names_its_fault_and_stops_the_totals(cells, problem):
    bad, following = read_rows(PRESETS["ace-high"], GameState(), [cells, ("5", "7", "6", "")])
    assert (bad.problem, following.step) == (problem, None)


def test_a_gap_is_not_passed_over():
    rows = read_rows(PRESETS["ace-high"], GameState(), [("", "", "", ""), ("5", "7", "6", "")])
    assert rows[1].problem == "The row above is empty. Close the gap."
