from dataclasses import replace
from random import Random

import pytest

from scoring import PRESETS, GameState, Refusal, Rules, apply
from tournament.domain.simulated_players import next_hand


def play(rules, rng, most_hands=200):
    steps, state = [], GameState()
    while not state.over and len(steps) < most_hands:
        steps.append(apply(rules, state, next_hand(rules, state, rng)))
        state = steps[-1].state
    return steps


def test_every_hand_is_legal_whatever_the_rules():
    rng = Random(1)
    for _ in range(600):
        rules = replace(
            PRESETS["standard"],
            min_bid=rng.randint(0, 13),
            min_total_bid=rng.choice([None, rng.randint(0, 26)]),
            first_hand_bids_itself=rng.random() < 0.5,
            blind_min_bid=rng.choice([None, rng.randint(0, 13)]),
            blind_deficit=rng.choice([0, 50, 300]),
            nil_points=rng.choice([None, 100]),
            blind_nil_points=rng.choice([None, 200]),
        )
        assert play(rules, rng, most_hands=10)


@pytest.mark.parametrize("preset", PRESETS)
def test_games_end_in_a_believable_number_of_hands(preset):
    rng = Random(2)
    games = [play(PRESETS[preset], rng) for _ in range(200)]
    assert all(steps[-1].state.over for steps in games)
    assert 4 < sum(map(len, games)) / len(games) < 14


def test_every_hand_is_legal_under_any_limits_on_bids():
    rng, tried = Random(4), 0
    for _ in range(600):
        names = ("min_bid", "max_bid", "blind_min_bid", "blind_max_bid", "barred_bid", "min_total_bid")
        try:
            rules = Rules(**{name: rng.randint(0, 13) for name in names}, blind_deficit=0, usual_foul_books=3)
        except Refusal:
            continue
        tried += bool(play(rules, rng, most_hands=10))
    assert tried > 200


def test_players_are_set_go_blind_go_nil_and_renege():
    rng = Random(3)
    rules = replace(PRESETS["standard"], blind_min_bid=6)
    steps = [step for _ in range(100) for step in play(rules, rng)]
    plays = [step.entry.a for step in steps]
    assert 0.08 < sum(step.scored.a.was_set for step in steps) / len(steps) < 0.25
    assert any(each.blind for each in plays)
    assert any(each.reneges for each in plays)
    assert {nil.blind for each in plays for nil in each.nils} == {True, False}
