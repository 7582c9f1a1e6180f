"""Both versions reach the desk, and one tap settles it."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from scoring import Forfeit, Penalty, Result, Time
from tests.harness.events import hand
from tests.harness.scorekeeper import Scorekeeper, milliseconds
from tournament.models import Game
from tournament.queries.conflicts import conflicts_of
from tournament.queries.devices import open_conflicts
from tournament.services.draw import draws

FIRST, SECOND, OTHER = hand(5, 7, 6), hand(4, 4, 8), hand(5, 6, 6)


@pytest.fixture
def event(night):
    return night("ace-high", 4, rules={"target": 120})


@pytest.fixture
def game(event):
    return event.draw()[0]


def page(client, event):
    return client.get(f"/desk/{event.slug}/conflicts/").text


def tap(client, event, verdict, conflict=None, **fields):
    conflict = conflict or conflicts_of(event.event)[0]
    data = {"verdict": verdict, "token": conflict.token, **fields}
    return client.post(f"/desk/{event.slug}/conflicts/{conflict.id}/", data, follow=True)


@pytest.mark.parametrize(
    ("verdict", "sheet"), [("desk", [FIRST]), ("device", [OTHER]), ("both", [OTHER, FIRST])]
)
def test_two_devices_disagree_on_a_hand(desk, event, game, verdict, sheet):
    table, spare = Scorekeeper(game), Scorekeeper(game)
    table.send(table.hand(1, FIRST))
    assert spare.send(spare.hand(1, OTHER)) == ["kept"]
    assert all(words in page(desk, event) for words in ("bid 5, took 7", "bid 5, took 6", "Count both"))
    tap(desk, event, verdict)
    assert (event.sheet(game).entries, open_conflicts(event.event)) == (sheet, {})
    assert '"books": 6' in str(event.event.log.filter(kind="conflict").last().before)


def test_hands_that_follow_a_conflict_stay_with_it_and_are_settled_together(desk, event, game):
    event.enter(game, FIRST, Penalty("a", 10))
    table = Scorekeeper(game)
    assert table.send(table.hand(1, OTHER), table.hand(2, SECOND, (51, 61))) == ["kept", "kept"]
    assert open_conflicts(event.event) == {game.pk: 1}
    tap(desk, event, "device")
    assert event.sheet(game).entries == [OTHER, Penalty("a", 10), SECOND]


def test_a_kept_hand_that_the_table_undid_is_not_in_its_version(desk, event, game):
    table = Scorekeeper(game)
    event.enter(game, Forfeit("b"))
    table.send(table.hand(1, FIRST), table.hand(2, SECOND, (52, 60)), table.change("undo", 2, SECOND))
    tap(desk, event, "device")
    assert event.sheet(game).entries == [FIRST]


def test_counting_both_never_doubles_a_hand_that_they_agree_on(desk, night):
    event = night("ace-high", 4)
    game = event.enter(event.draw()[0], FIRST, SECOND)
    table = Scorekeeper(game)
    table.send(table.hand(1, OTHER), table.hand(2, SECOND, (51, 61)))
    tap(desk, event, "both")
    assert event.sheet(game).entries == [OTHER, FIRST, SECOND]


@pytest.mark.parametrize("closing", [Forfeit("b"), Result("a"), Time()])
def test_hands_that_arrive_after_the_game_was_closed(desk, event, game, closing):
    table = Scorekeeper(game)
    event.enter(game, FIRST, closing)
    assert table.send(table.hand(2, SECOND, (52, 60))) == ["kept"]
    tap(desk, event, "device")
    game = event.game(game)
    assert (game.score_a, game.score_b, game.winner, game.ended_by) == (92, 141, "b", "target")


def test_a_fix_that_arrives_after_the_director_corrected_the_hand(desk, event, game):
    table = Scorekeeper(game)
    event.enter(game, SECOND)
    assert table.send(table.hand(1, OTHER, replaces=FIRST)) == ["kept"]
    assert event.sheet(game).entries == [SECOND]
    tap(desk, event, "device")
    assert event.sheet(game).entries == [OTHER]


def test_a_late_version_that_changes_the_winner_asks_about_the_next_round(desk, event, game):
    table = Scorekeeper(game)
    event.win(game, "a")
    event.finish_round()
    event.draw()
    table.send(table.hand(1, FIRST), table.hand(2, SECOND, (52, 60)))
    table.sync()
    asked = tap(desk, event, "device")
    assert "This correction reaches other games" in asked.text
    assert (event.game(game).winner, open_conflicts(event.event)) == ("a", {game.pk: 1})
    impact = asked.context["impact"]
    tap(desk, event, "device", choice=impact.choices[-1], seen=impact.token)
    assert (event.game(game).winner, open_conflicts(event.event)) == ("b", {})


def test_hands_for_a_game_that_was_taken_back_are_kept_with_its_teams_names(desk, event, game):
    table = Scorekeeper(game)
    event.do(draws.take_back, game.draw_id)
    assert table.send(table.hand(1, FIRST, teams={"a": "<i>Aces</i>", "b": "Kings \ud800"})) == ["kept"]
    assert open_conflicts(event.event) == {None: 1}
    assert "&lt;i&gt;Aces&lt;/i&gt; bid 5, took 7" in page(desk, event)
    assert "void or gone" in tap(desk, event, "device").text
    tap(desk, event, "desk")
    assert open_conflicts(event.event) == {}


def test_hands_bring_back_a_game_that_was_void_at_the_stop(desk, night):
    event = night("jokers", 4)
    game = event.draw()[0]
    table, stop = Scorekeeper(game), timezone.now() - timedelta(minutes=1)
    Game.objects.filter(pk=game.pk).update(stop_at=stop)
    assert event.enter(game, Time()).status == "void"
    late = (table.hand(1, hand(None, 7, None)), table.hand(2, FIRST, (70, 60)))
    table.send(*late, table.operation("time", hand=2, deadline=milliseconds(stop)))
    tap(desk, event, "device")
    game = event.game(game)
    assert (game.status, game.hands, game.score_a, game.on_paper) == ("playing", 2, 120, False)
    assert game.time_called


def test_the_desk_can_choose_between_two_sets_of_bids(desk, event, game):
    table, spare = Scorekeeper(game), Scorekeeper(game)
    table.send(table.bids(1, FIRST))
    spare.send(spare.bids(1, SECOND))
    assert f"{game.b} bid 8" in page(desk, event)
    tap(desk, event, "device")
    assert table.send(table.hand(1, SECOND)) == ["applied"]


def test_the_desk_settles_only_what_it_has_seen_and_only_once(desk, event, game):
    table = Scorekeeper(game)
    event.enter(game, FIRST)
    table.send(table.hand(1, OTHER))
    (seen,) = conflicts_of(event.event)
    event.enter(game, Penalty("a", 10))
    assert "More has been entered" in tap(desk, event, "both", seen).text
    (seen,) = conflicts_of(event.event)
    tap(desk, event, "both", seen)
    assert "already been settled" in tap(desk, event, "both", seen).text
    assert event.game(game).hands == 2


def test_a_judge_can_settle_and_a_stranger_cannot(event, game, judge, stranger):
    event.event.staff.create(user=judge, role="judge")
    table, client = Scorekeeper(game), Client()
    table.send(table.hand(3, FIRST))
    client.force_login(stranger)
    assert tap(client, event, "device").status_code == 404
    client.force_login(judge)
    tap(client, event, "device")
    assert event.sheet(game).entries == [FIRST]
