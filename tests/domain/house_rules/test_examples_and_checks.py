from dataclasses import replace
from datetime import time
from random import Random

import pytest

from scoring import PRESETS, Refusal, Rules
from scoring.rules import RANGES
from tests.harness.score_sheets import VALUES
from tournament.domain.house_rules.checks import oddities, problems
from tournament.domain.house_rules.examples import examples
from tournament.domain.house_rules.labels import LABELS
from tournament.domain.stages.formats import Timing

EVERYTHING_ON = Rules(first_hand_bids_itself=True, nil_points=100, blind_nil_points=200, boston_wins=True)


def test_every_setting_has_a_label_and_an_example():
    assert set(LABELS) == set(examples(Rules())) == set(Rules().as_dict())


@pytest.mark.parametrize("setting", LABELS)
def test_an_example_changes_with_its_own_setting(setting):
    shown = {examples(replace(EVERYTHING_ON, **{setting: value}))[setting] for value in VALUES[setting][:2]}
    assert len(shown) == 2


def test_examples_are_the_scorers_own_words():
    worked = examples(PRESETS["ace-high"])
    assert worked["target"] == "On 460. Bid 5, took 5: +50. Now 510 to 62. The team wins."
    assert worked["bag_penalty"] == "Holding 8 bags. Bid 5, took 8: +50. 3 bags: +3. Tenth bag: -100."
    assert worked["nil_points"] == "These rules have no nil."


def test_any_rules_that_can_be_typed_have_examples():
    rng, tried = Random(1), 0
    for _ in range(250):
        values = {name: rng.choice([*each, *RANGES.get(name, ())]) for name, each in VALUES.items()}
        try:
            rules = Rules(**values)
        except Refusal:
            continue
        tried += 1
        assert all(text.endswith(".") for text in examples(rules).values()), values
    assert tried > 60


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"target": None}, "go on forever"),
        ({"target": None, "boston_wins": True, "floor": -200}, "go on forever"),
        ({"target": None, "sets_to_lose": 2, "min_bid": 0}, "go on forever"),
        ({"min_bid": 9, "blind_min_bid": None}, "both teams were below 0"),
        ({"bag_limit": 1}, "both teams were below 0"),
    ],
)
def test_a_game_that_cannot_end_is_refused_with_its_reason(changes, says):
    (problem,) = problems(Rules(**changes), Timing())
    assert says in problem


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"blind_max_bid": 5}, "no blind bid that a team could make"),
        ({"max_bid": 10, "thirteen_bid_points": 300}, "nobody may bid 13"),
        ({"bids_over_ten_count_as_ten": True, "thirteen_bid_points": 300}, "never used"),
        ({"thirteen_bid_points": 20}, "less than a bid of ten (200)"),
        ({"thirteen_bid_points": 300, "boston_points": 250}, "never scores its own value"),
        ({"boston_must_be_bid": True}, "does not win the game at all"),
        ({"first_hand_min_books": 7}, "one is out on the first hand"),
        ({"max_hands": 4, "min_hands": 4}, "time could never end one"),
        ({"floor": 200}, "Use a score below 0"),
        ({"blind_min_bid": 3}, "under the lowest team bid (4)"),
        ({"sets_to_lose": 2, "sets_in_a_row_to_lose": 3}, "could never have 3 in a row"),
        ({"ten_bid_points": 20}, "less than the usual 100"),
        ({"nil_points": 100, "blind_nil_points": 50}, "worth less than a nil"),
    ],
)
def test_an_odd_value_gets_a_warning_and_is_not_refused(changes, says):
    (warning,) = oddities(Rules(**changes))
    assert says in warning
    assert problems(Rules(**changes), Timing()) == []


@pytest.mark.parametrize(
    ("rules", "timing"),
    [
        *((rules, Timing()) for rules in PRESETS.values()),
        (Rules(target=None), Timing(minutes=30)),
        (Rules(target=None), Timing(stop=time(20))),
        (Rules(target=None, max_hands=4), Timing()),
        (Rules(target=None, sets_to_lose=3), Timing()),
        (Rules(target=5000), Timing()),
        (Rules(first_hand_set_loses=True, ten_bid_points=None, ten_bid_set_points=200), Timing()),
    ],
)
def test_odd_but_playable_rules_are_allowed(rules, timing):
    assert problems(rules, timing) == []
