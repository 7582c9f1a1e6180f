"""What a table can make the server store has limits, and no real hand is lost to them."""

import pytest

from scoring import Penalty, Refusal
from tests.harness.events import hand
from tests.harness.scorekeeper import Scorekeeper, post, soon
from tournament.models import Operation
from tournament.queries.conflicts import conflicts_of
from tournament.queries.games import load_sheet
from tournament.services.games import entries, paper_entry
from tournament.services.tablet import devices, receiving

FIRST, SECOND = hand(5, 7, 6), hand(4, 4, 8)


def nothings(table, number):
    return [table.confirm("a", (1, 2)) for _ in range(number)]


@pytest.mark.parametrize("replaced", [False, True])
def test_operations_that_change_nothing_are_answered_but_not_stored_forever(
    event, game, monkeypatch, replaced
):
    monkeypatch.setattr(receiving, "MOST_MOOT", 3)
    table, joined_again = Scorekeeper(game), Scorekeeper(game)
    if replaced:
        event.do(devices.replace_code, game.table)
    sent = nothings(table, 5)
    assert joined_again.send(*nothings(table, 2)) + table.send(*sent) == ["moot"] * 7
    assert Operation.objects.count() == 3
    assert table.send(table.hand(1, FIRST), after=sent[-1]["id"]) == ["kept" if replaced else "applied"]


def test_a_reply_lost_past_that_limit_costs_only_sending_again(event, game, monkeypatch):
    monkeypatch.setattr(receiving, "MOST_MOOT", 0)
    table = Scorekeeper(game)
    (nothing,), saved = nothings(table, 1), table.hand(1, FIRST)
    table.send(nothing, saved)
    assert table.sync(saved, after=nothing["id"])["send_again"]
    assert table.send(nothing, saved) == ["moot", "applied"]
    assert table.send(table.hand(2, SECOND, (52, 60)), after=saved["id"]) == ["applied"]
    assert event.sheet(game).entries == [FIRST, SECOND]


def test_saying_the_same_thing_again_changes_nothing(game):
    table = Scorekeeper(game)
    for fields in ({"kind": "judge"}, {"kind": "deal", "hand": 1, "dealer": 0, "left": 1}):
        assert table.send(table.operation(**fields), table.operation(**fields)) == ["applied", "moot"]


def test_a_game_that_is_flooded_still_takes_its_hands(event, game, monkeypatch):
    monkeypatch.setattr(receiving, "MOST_APPLIED", 2)
    table = Scorekeeper(game)
    deals = [table.operation("deal", hand=number, dealer=0, left=1) for number in (1, 2, 3)]
    assert table.send(*deals) == ["applied", "applied", "kept"]
    assert table.send(table.hand(1, FIRST, at=soon())) == ["applied"]


def test_joining_again_earns_no_more_room_at_the_desk_and_an_old_code_takes_none(event, game, monkeypatch):
    monkeypatch.setattr(receiving, "MOST_OPEN", 2)
    table, again = Scorekeeper(game), Scorekeeper(game)
    table.send(table.operation("dance"), table.operation("dance"))
    refused = post("sync", {"operations": [again.operation("dance")]}, again.token)
    assert refused.json()["error"]["code"] == "too_many_conflicts"
    event.do(devices.replace_code, game.table)
    fresh = Scorekeeper(game)
    assert fresh.send(fresh.operation("dance")) == ["kept"]


def test_a_game_has_a_limit_on_hands_at_every_door(event, game, monkeypatch):
    event.enter(game, FIRST, SECOND)
    # A game that is stored with more than the limit can still be corrected.
    monkeypatch.setattr(entries, "MOST_HANDS", 1)
    table = Scorekeeper(game)
    assert table.send(table.hand(3, FIRST, (92, 141))) == ["kept"]
    assert [sent.entry for sent in conflicts_of(event.event)[0].hands] == [FIRST]
    with pytest.raises(Refusal, match="at most 1 hands"):
        event.enter(game, FIRST)
    with pytest.raises(Refusal, match="at most 1 hands"):
        event.do(paper_entry.key_in, game, 2, [("5", "7", "6", "6")], then_time=False)
    event.enter(game, Penalty("a", 10))
    event.do(lambda change, game: entries.replace(change, load_sheet(game), 1, FIRST), game)
    assert event.sheet(game).entries == [FIRST, FIRST, Penalty("a", 10)]
