"""A stateful property test: seeded mishaps are thrown at every format, and the laws hold after each."""

from random import Random

import pytest

from tests.harness.mishaps import SET_UPS, Mishaps
from tests.harness.seeds import seeded
from tournament.queries.stages import draft_of

USUAL = ["ace-high", "jokers", "seeded, buy-backs", "pools, then double", "open play"]


@pytest.mark.parametrize(("name", "seed"), seeded(SET_UPS, 31, usual=USUAL))
def test_the_event_can_always_be_finished(simulated, name, seed):
    rng = Random(f"{name} {seed}")
    format, changes = SET_UPS[name]
    night = simulated(format, rng.randint(3, 6 if format == "round-robin" else 9), seed=seed, **changes)
    mishaps = Mishaps(night, rng)
    for _ in range(50):
        mishaps.one()
        mishaps.check()
    mishaps.check_summaries()
    for _ in range(400):
        if not mishaps.follow_the_desk():
            break
    mishaps.check()
    mishaps.check_summaries()
    assert night.event.finished_at is not None
    assert not night.open_games()
    assert draft_of(night.event) is None
