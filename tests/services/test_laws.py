"""In every format: the bye rule is kept, each prize goes out once, and no title is given over a conflict."""

from random import Random

import pytest

from tests.harness.laws import Laws
from tests.harness.mishaps import SET_UPS
from tournament.domain.stages.formats import FORMATS

QUICK = {"ace-high": 2, "jokers": 1}
"""How many seeds each format gets without --full."""


def cases():
    for name in SET_UPS:
        for seed in range(40 if name == "ace-high" else 12):
            yield pytest.param(name, seed, marks=[pytest.mark.full] * (seed >= QUICK.get(name, 0)))


def test_every_format_is_tried():
    assert {format for format, _ in SET_UPS.values()} == set(FORMATS)


@pytest.mark.parametrize(("name", "seed"), list(cases()))
def test_the_laws_hold(simulated, name, seed):
    rng = Random(f"{name} {seed}")
    format, changes = SET_UPS[name]
    teams = rng.choice([5, 6, 10, 11]) if format == "ace-high" else rng.randint(3, 6)
    night = simulated(format, teams, seed=seed, **changes)
    laws = Laws(night, rng)

    def finish():
        assert any(not laws.follow_the_desk() for _ in range(400)), "the event cannot be finished"
        laws.check()

    for _ in range(30):
        laws.one()
    finish()
    # Most of these laws are about the end, so the event is shaken again there.
    for step in rng.sample([laws.disagree, laws.disagree, laws.settle, laws.correct, laws.disqualify], 5):
        laws.attempt(step)
    finish()
    laws.attempt(laws.both_forfeit_the_last_game)
    finish()
    laws.check_summaries()
