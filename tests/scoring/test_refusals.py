import pickle

import pytest

from scoring import PRESETS, Refusal, Rules, read_rules, read_sheet
from tests.harness.score_sheets import at, game, hand, nil, side

NIL = {"preset": "standard"}
JOKERS = {"preset": "jokers"}


def refusal(call, *args, **kwargs):
    with pytest.raises(Refusal) as caught:
        call(*args, **kwargs)
    return caught.value


@pytest.mark.parametrize(
    ("a", "rules", "code", "says"),
    [
        ((5, 6), {}, "books_not_13", "add up to 12, not 13"),
        ((None, 7), {}, "bid_missing", "need a bid"),
        ((5, 7), JOKERS, "bid_not_expected", "only the books"),
        ((3, 7), {}, "bid_too_low", "lowest bid is 4, not 3"),
        (side(0, 7, nils=[nil()]), NIL, "bid_too_low", "lowest bid is 1, not 0"),
        (side(5, 7, blind=True), {"blind_deficit": 0}, "bid_too_low", "lowest blind bid is 6"),
        ((14, 7), {}, "bid_too_high", "not 14"),
        ((4, 7), {"min_total_bid": 11}, "bids_total_too_low", "add up to 10"),
        (side(6, 7, blind=True), NIL, "blind_not_allowed", "no blind team bid"),
        (side(6, 7, blind=True, nils=[nil()]), {"nil_points": 50}, "blind_not_allowed", "same hand"),
        (side(4, 7, nils=[nil()]), {}, "nil_not_allowed", "no nil"),
        (side(4, 7, nils=[nil(0, True)]), {"nil_points": 50}, "nil_not_allowed", "no blind nil"),
        (side(6, 7, blind=True), {}, "not_far_enough_behind", "100 behind"),
        (side(4, 7, nils=[nil(0, True)]), NIL, "not_far_enough_behind", "is not behind"),
        (side(4, 7, nils=[nil(8)]), NIL, "bad_input", "took only 7"),
        (side(4, 7, nils=[nil(), nil(7)]), NIL, "bad_input", "bid is 0, not 4"),
        (side(0, 7, nils=[nil(), nil(6)]), NIL, "bad_input", "the team's 7"),
        (side(0, 7, nils=[nil(), nil(), nil(7)]), NIL, "bad_input", "at most two nils"),
        (side(4, 7, reneges=-1), {}, "bad_input", '"reneges" must be from 0'),
        (("5", 7), {}, "bad_input", "whole number, not '5'"),
        ((True, 7), {}, "bad_input", "not true"),
        ((5.5, 7), {}, "bad_input", "not 5.5"),
        (side(6, 7, blind=1), {}, "bad_input", "true or false"),
        ({"bid": 5}, {}, "bad_input", 'needs "books"'),
    ],
)
def test_a_hand_is_refused_with_its_cause(a, rules, code, says):
    refused = refusal(game, {"kind": "penalty", "side": "a", "points": 0}, hand(a, (6, 6)), **rules)
    assert (refused.code, refused.entry) == (code, 2)
    assert says in refused.message


@pytest.mark.parametrize("extra", [{"blind": True}, {"nils": [nil()]}])
def test_a_hand_that_bids_itself_takes_no_blind_or_nil(extra):
    assert refusal(game, hand(side(None, 7, **extra), (None, 6)), **JOKERS).code == "bid_not_expected"


def test_a_blind_needs_no_deficit_if_it_stands_or_the_rules_ask_none():
    blind = side(6, 7, blind=True)
    assert game(hand(blind, (6, 6), stands=True), start=at(50, 0)).a.score == 171
    assert game(hand(blind, (6, 6)), start=at(50, 0), blind_deficit=0).a.score == 171


@pytest.mark.parametrize("entry", [hand((6, 6), (7, 7)), {"kind": "time"}, {"kind": "result", "winner": "b"}])
def test_nothing_follows_the_end(entry):
    refused = refusal(game, {"kind": "forfeit", "side": "b"}, entry)
    assert (refused.code, refused.entry) == ("game_over", 2)


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({"preset": "whist"}, "no preset 'whist'"),
        ({"preset": ["jokers"]}, "no preset a list"),
        ({"targett": 300}, "Did you mean target?"),
        ({"target": 0}, "from 1 to"),
        ({"target": True}, "not true"),
        ({"target": 10**400}, "such a large number"),
        ({"min_bid": None}, "not null"),
        ({"min_bid": 14}, "from 0 to 13"),
        ({"bag_limit": 0}, "bag_limit"),
        ({"bags_carry": 1}, "true or false"),
        ({"renege": "fine"}, '"books" or "set"'),
        ({"floor": 500}, "below the target"),
        ([], "must be an object"),
    ],
)
def test_senseless_rules_are_refused(rules, says):
    refused = refusal(read_sheet, {"rules": rules, "entries": []})
    assert (refused.code, refused.entry) == ("bad_rules", None)
    assert says in refused.message


@pytest.mark.parametrize(
    ("sheet", "entry"),
    [
        ([], None),
        ({}, None),
        ({"entries": {}}, None),
        ({"entries": [], "start": {"a": {"bags": -1}}}, None),
        ({"entries": [None]}, 1),
        ({"entries": [{"kind": "nap"}]}, 1),
        ({"entries": [{"kind": "penalty", "side": "both", "points": 5}]}, 1),
        ({"entries": [{"kind": "penalty", "side": "a", "points": -5}]}, 1),
        ({"entries": [{"kind": "result", "winner": "a", "score": {"a": 1}}]}, 1),
    ],
)
def test_a_malformed_sheet_is_bad_input(sheet, entry):
    refused = refusal(read_sheet, sheet)
    assert (refused.code, refused.entry) == ("bad_input", entry)


def test_only_unknown_keys_inside_entries_are_warned_of():
    sheet = read_sheet({"name": "Final", "entries": [hand(side(6, 6, renege=1), (7, 7))]})
    assert sheet.warnings == ("Entry 1: Side a has an unknown key 'renege'.",)


def test_a_refusal_survives_being_sent_between_processes():
    copy = pickle.loads(pickle.dumps(Refusal("game_over", "Over.", 3)))
    assert (copy.code, str(copy), copy.entry) == ("game_over", "Over.", 3)


@pytest.mark.parametrize(
    ("preset", "values"),
    [
        ("ace-high", "500 - - 4 - n n 10 - - 1 10 100 y 200 10 n - 6 100 n - - bags books 2 y y n 75"),
        ("jokers", "350 - - 4 - y n 10 2 - 0 10 100 y 200 0 n - - 100 n - - bags books 3 n y n -"),
        ("standard", "500 - - 1 - n n 10 - - 1 10 100 y - 0 n - - 100 n 100 200 bags books 3 y y n -"),
    ],
)
def test_the_presets_never_change(preset, values):
    unusual = "13 13 - - - - - n n - - score - -"
    short = {"None": "-", "True": "y", "False": "n"}
    settings = (str(value) for value in read_rules({"preset": preset}).as_dict().values())
    assert " ".join(short.get(value, value) for value in settings) == f"{values} {unusual}"


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({"max_bid": 3}, "No team could bid: the lowest is 4, the highest is 3."),
        ({"max_bid": 4, "barred_bid": 4}, "the highest is 4, and 4 is barred."),
        ({"max_bid": 6, "barred_bid": 6, "min_total_bid": 11}, "at most 5 could never add up to 11"),
    ],
)
def test_rules_under_which_no_hand_can_be_bid_are_refused(rules, says):
    with pytest.raises(Refusal, match=says) as refused:
        read_rules(rules)
    assert refused.value.code == "bad_rules"


def test_no_preset_means_ace_high():
    assert read_rules({}) == Rules() == PRESETS["ace-high"]
