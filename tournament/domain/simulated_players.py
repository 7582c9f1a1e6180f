"""Believable players: hands that are legal under any rules, for simulations, the demo and the forecast."""

from dataclasses import replace
from random import Random

from scoring import SIDES, GameState, Hand, Nil, Play, Rules, Side, may_go_blind, other
from scoring.bids import bids_itself
from scoring.rules import BOOKS

MINUTES_A_HAND = 4.0
"""From one deal to the next, on average."""

_DEAL_SPREAD = 1.7
"""How far, in books, a team's cards usually are from an even share."""
_PLAY_SPREAD = 0.9
"""How far the books taken usually are from what the cards were worth."""
_CAUTION = 0.8
"""How many books a team bids under what it sees."""
_BLIND_CHANCE = 0.25
_NIL_CHANCE = 0.3
_BLIND_NIL_CHANCE = 0.05
_RENEGE_CHANCE = 0.01


def hand_minutes(rng: Random, average: float = MINUTES_A_HAND) -> float:
    return average * rng.uniform(0.6, 1.4)


def next_hand(rules: Rules, state: GameState, rng: Random) -> Hand:
    share = rng.gauss(BOOKS / 2, _DEAL_SPREAD)
    taken = min(max(round(rng.gauss(share, _PLAY_SPREAD)), 0), BOOKS)
    cards = {"a": (share, taken), "b": (BOOKS - share, BOOKS - taken)}
    a, b = (_play(rules, state, side, *cards[side], rng) for side in SIDES)
    if not bids_itself(rules, state):
        a, b = _raised_to_total(a, b, rules.min_total_bid or 0)
    return Hand(a, b)


def _play(rules: Rules, state: GameState, side: Side, worth: float, books: int, rng: Random) -> Play:
    reneges = int(rng.random() < _RENEGE_CHANCE)
    if bids_itself(rules, state):
        return Play(books, reneges=reneges)
    bid = min(max(round(worth - _CAUTION), rules.min_bid, 1), BOOKS)
    desperate = state[side].score < state[other(side)].score and may_go_blind(rules, state, side)
    if desperate and rules.blind_min_bid is not None and rng.random() < _BLIND_CHANCE:
        return Play(books, max(rules.blind_min_bid, rules.min_bid, 1), blind=True, reneges=reneges)
    nils: tuple[Nil, ...] = ()
    if desperate and rules.blind_nil_points is not None and rng.random() < _BLIND_NIL_CHANCE:
        nils = (Nil(min(rng.choice((0, 1, 2)), books), blind=True),)
    elif rules.nil_points is not None and worth < 5.5 and rng.random() < _NIL_CHANCE:
        nils = (Nil(min(rng.choice((0, 0, 0, 1)), books)),)
    return Play(books, bid, nils=nils, reneges=reneges)


def _raised_to_total(a: Play, b: Play, total: int) -> tuple[Play, Play]:
    """The two teams share the books that the rules make them add."""
    bid_a, bid_b = a.bid or 0, b.bid or 0
    short = total - bid_a - bid_b
    if short <= 0:
        return a, b
    bid_a = min(max(bid_a + (short + (bid_a > bid_b)) // 2, total - BOOKS), BOOKS)
    return replace(a, bid=bid_a), replace(b, bid=total - bid_a)
