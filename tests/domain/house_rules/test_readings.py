from dataclasses import replace

import pytest

from scoring import PRESETS, describe
from tournament.domain.house_rules.readings import readings
from tournament.domain.house_rules.stage_words import describe_stage
from tournament.domain.stages.formats import FORMATS

BOTH_SHEETS = {"bags_carry", "ten_bid_extra", "renege_moves_bags"}
ACE_HIGH = BOTH_SHEETS | {"bids_over_ten_count_as_ten", "blind_doubles_ten_bid"}
JOKERS = BOTH_SHEETS | {"overbook_points", "ten_bid_set_points", "renege_transfers"}
QUALIFYING = {"rolling", "bye_counts_as_win", "tie_breaks", "four_game_semis", "dealt_hand_counts"}
THE_STOP = {"leader_wins_at_stop", "last_start_minutes", "min_hands_at_stop"}


def format_with_rules(format, rules):
    return [replace(stage, rules=rules) for stage in FORMATS[format].stages]


@pytest.mark.parametrize(
    ("format", "preset", "asked"),
    [
        ("ace-high", "ace-high", ACE_HIGH | {"dealt_hand_counts", "top_scorer_after_every_bye"}),
        ("jokers", "jokers", JOKERS | QUALIFYING | THE_STOP),
        ("round-robin", "ace-high", ACE_HIGH | {"tie_breaks", "dealt_hand_counts"}),
        ("double", "jokers", JOKERS | {"dealt_hand_counts"}),
        ("seeded", "standard", {"dealt_hand_counts"}),
    ],
)
def test_an_event_is_asked_what_concerns_it_with_its_own_answers_on_offer(format, preset, asked):
    plans = format_with_rules(format, PRESETS[preset])
    assert {reading.name for reading in readings(plans)} == asked
    assert all(reading.value(plans) in reading.answers for reading in readings(plans))


@pytest.mark.parametrize("format", ["ace-high", "jokers"])
def test_every_answer_is_kept_and_is_stated_on_the_rules_sheet(format):
    plans = FORMATS[format].stages
    for reading in readings(plans):
        sheets = set()
        for value in reading.answers:
            answered = reading.answered(plans, value)
            assert reading.value(answered) == value
            sheets.add(tuple((describe(plan.rules), describe_stage(plan)) for plan in answered))
        assert len(sheets) == len(reading.answers), reading.name


def test_a_setting_with_nothing_to_act_on_is_not_asked():
    plans = format_with_rules("seeded", replace(PRESETS["ace-high"], ten_bid_points=None, renege="set"))
    assert [reading.name for reading in readings(plans)] == ["dealt_hand_counts", "bags_carry"]
