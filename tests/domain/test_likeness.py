import pytest

from tournament.domain.likeness import alike
from tournament.domain.scrubbing import Scrubber


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("José Núñez", "jose nunez"),
        ("Lee, Ann", "Ann Lee"),
        ("Ann L.", "Ann Lee"),
        ("A. Lee", "Ann Lee"),
        ("Ann", "Ann Lee"),
        ("Chris Ray", "Christopher Ray"),
        ("Ann Marie Lee", "Ann Lee"),
        ("Marcus Jonhson", "Marcus Johnson"),
        ("D’Andre O'Neil", "DAndre ONeil"),
        ("Bob Ray Jr.", "Bob Ray"),
        ("🂡", "🂡"),
    ],
)
def test_names_that_may_be_one_persons(one, other):
    assert alike(one, other)
    assert alike(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann Smith", "Dan Smith"),
        ("Ann Lee", "Ann Ray"),
        ("Lee", "Ann Lee"),
        ("Bob Ray Jr.", "Bob Ray Sr."),
        ("Player 11", "Player 12"),
        ("🂡", "🂱"),
    ],
)
def test_names_that_are_two_peoples(one, other):
    assert not alike(one, other)
    assert not alike(other, one)


def test_scrubbing_takes_whole_names_and_spares_other_people():
    scrub = Scrubber({"Will": "X", "Ann O'Lee": "Y"}, keep=["Will Ray", "Mary Ann O'Lee"])
    assert scrub("Will will see Willa and Will Ray.") == "X will see Willa and Will Ray."
    assert scrub("ANN  O’LEE's hand, not Mary Ann O'Lee's") == "Y's hand, not Mary Ann O'Lee's"


def test_scrubbing_leaves_what_a_program_reads():
    assert Scrubber({"a": "X"}).within({"side": "a", "teams": {"a": "a"}}) == {
        "side": "a",
        "teams": {"a": "X"},
    }
