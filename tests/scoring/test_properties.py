"""What must be true under any rules."""

import copy
import json
from collections import Counter
from dataclasses import fields
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import (
    SIDES,
    Refusal,
    Rules,
    read_entry,
    read_sheet,
    replay,
    steps,
    write_entry,
    write_start,
    write_state,
)
from scoring.state import Ending
from tests.harness import by_the_book
from tests.harness.score_sheets import CASES, VALUES, random_sheet


@pytest.fixture(scope="module")
def sheets():
    return [random_sheet(seed) for seed in range(1000)]


def answer(data):
    sheet = read_sheet(data)
    return write_state(replay(sheet.rules, sheet.entries, sheet.start))


def mirrored(value):
    if isinstance(value, dict):
        return {mirrored(key): mirrored(item) for key, item in value.items()}
    if isinstance(value, list):
        return [mirrored(item) for item in value]
    return {"a": "b", "b": "a"}.get(value, value)


def test_the_random_games_vary_every_setting_and_reach_every_ending(sheets):
    assert list(VALUES) == [setting.name for setting in fields(Rules)]
    endings = Counter(answer(data)["ended_by"] for data in sheets)
    assert all(endings[ending] >= 5 for ending in get_args(Ending)), endings


def test_a_second_scorer_agrees(sheets):
    for data in sheets:
        assert answer(data) == by_the_book.answer(data), data


def test_neither_side_is_favoured(sheets):
    for data in sheets:
        assert answer(mirrored(data)) == mirrored(answer(data)), data


def test_each_hand_is_the_sum_of_its_lines_and_leaves_bags_under_the_limit(sheets):
    for sheet in map(read_sheet, sheets):
        before = sheet.start
        for step in steps(sheet.rules, sheet.entries, before):
            for side in SIDES if step.scored else ():
                lines, tally = step.scored[side].lines, step.state[side]
                assert lines
                assert tally.score == before[side].score + sum(line.points for line in lines)
                assert tally.sets == before[side].sets + sum(line.kind == "set" for line in lines)
                assert 0 <= tally.bags < (sheet.rules.bag_limit or 1000)
            before = step.state


def test_a_game_carried_in_midway_ends_the_same(sheets):
    for data in sheets:
        sheet, half = read_sheet(data), len(data["entries"]) // 2
        midway = replay(sheet.rules, sheet.entries[:half], sheet.start)
        if not (midway.time_called or midway.a.out):
            assert answer(
                {**data, "start": write_start(midway), "entries": data["entries"][half:]}
            ) == answer(data)


def test_entries_survive_being_written_as_json(sheets):
    for sheet in map(read_sheet, sheets):
        for entry in sheet.entries:
            assert read_entry(json.loads(json.dumps(write_entry(entry)))) == entry


WORDS = st.sampled_from(["a", "b", "both", "kind", "hand", "time", "bid", "books", "nils", "score", *VALUES])
SCALARS = st.none() | st.booleans() | st.integers() | st.integers(-2, 15) | st.floats() | st.text(max_size=4)
JSON = st.recursive(
    SCALARS | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(CASES), st.integers(0, 10_000), JSON, st.none() | WORDS)
def test_a_damaged_sheet_is_scored_or_refused_and_never_crashes(case, where, junk, new_key):
    data = copy.deepcopy({key: case[key] for key in ("rules", "start", "entries") if key in case})
    spots = list(places(data))
    holder, key = spots[where % len(spots)]
    holder[new_key if new_key and isinstance(holder, dict) else key] = junk
    try:
        assert set(answer(data)) == {"a", "b", "winner", "ended_by"}
    except Refusal as refusal:
        assert refusal.message.endswith((".", "?"))
        assert len(refusal.message) < 200
