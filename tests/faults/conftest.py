import pytest

from tests.harness.tablets import ENDLESS


@pytest.fixture
def endless(night):
    """A round of four games that no hand will end."""
    tonight = night("ace-high", 8, rules=ENDLESS)
    tonight.draw()
    return tonight
