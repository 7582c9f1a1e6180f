"""What phones and the desk are told about a game, and for how long."""

import re
from datetime import timedelta

import pytest

from scoring import Time
from tests.harness.events import hand
from tests.harness.room_scenes import snapshot_of, text_of, told
from tournament.services.games import entries, results
from tournament.web.live.phone import game_pieces, team_pieces

TIED = "Time is up with the score tied, so play goes on."


def past_the_horn(simulated, *hands, **rules):
    night = simulated("seeded", 2, timing={"minutes": 30}, rules=rules)
    (game,) = night.draw()
    night.enter(game, *hands)
    assert "Time is up" not in told(night, game.a, "score")
    night.now += timedelta(minutes=31)  # With no sweep, which a phone must not wait for.
    return night, game


def test_a_phone_says_why_a_tied_game_plays_past_the_horn(simulated):
    night, game = past_the_horn(simulated, hand(7, 7, 6), hand(6, 6, 7))
    assert TIED in told(night, game.a, "score")
    night.enter(game, Time())
    assert TIED in told(night, game.b, "score")
    assert TIED in text_of(game_pieces(snapshot_of(night), night.game(game))["sheet"])
    night.enter(game, hand(7, 7, 6))
    assert "Time is up" not in text_of(game_pieces(snapshot_of(night), night.game(game))["sheet"])


def test_a_phone_says_that_a_game_past_the_horn_still_owes_hands(simulated):
    night, game = past_the_horn(simulated, hand(7, 7, 6), min_hands=3)
    assert "Time is up, but a game must have 3 hands, so play goes on." in told(night, game.a, "score")


def test_the_teams_of_a_reopened_game_are_called_back_to_its_table(simulated):
    night = simulated("seeded", 2)
    (game,) = night.draw()
    night.wait(minutes=5)
    night.enter(game, hand(7, 7, 6))
    assert team_pieces(snapshot_of(night), game.a_id)["seated"]["under_way"]
    night.play_out(game)
    night.wait(minutes=1)
    with night.writing() as change:
        entries.undo_hand(change, night.sheet(game))
    assert not team_pieces(snapshot_of(night), game.a_id)["seated"]["under_way"]


@pytest.fixture
def called(simulated, desk, monkeypatch):
    """A final whose table has called a judge, and a function that says whether the desk shows the call."""
    night = simulated("seeded", 2)
    monkeypatch.setattr("django.utils.timezone.now", lambda: night.now)
    (game,) = night.draw()
    night.do(results.call_judge, game)

    def shown():
        pages = (f"/desk/{night.slug}/", f"/desk/{night.slug}/games/{game.pk}/")
        (answer,) = {"is calling a judge" in desk.get(page).text for page in pages}
        return answer

    night.wait(minutes=20)
    assert shown()
    return night, game, shown


def test_a_call_ends_once_both_teams_confirm_and_can_be_made_again(called):
    night, game, shown = called
    night.play_out(game)
    night.do(results.confirm, game, "a")
    assert shown()
    night.do(results.confirm, game, "b")
    assert not shown()
    night.wait(minutes=1)
    night.do(results.call_judge, game)
    assert shown()
    night.wait(minutes=10)
    assert not shown()


def test_a_call_ends_when_the_desk_enters_the_result(called):
    night, game, shown = called
    night.win(game)
    assert not shown()


def test_an_unanswered_call_lapses_after_its_game_and_does_not_come_back_with_it(called):
    night, game, shown = called
    night.play_out(game)
    night.wait(minutes=9)
    assert shown()
    night.wait(minutes=1)
    assert not shown()
    with night.writing() as change:
        change.correcting = True
        entries.undo_hand(change, night.sheet(game))
    assert night.game(game).status == "playing"
    assert not shown()


def test_no_two_rounds_of_an_event_go_by_one_name(night, desk):
    tonight = night("jokers", 10, options={"rounds": 1, "cut": 10})
    for _ in range(2):
        tonight.draw()
        tonight.finish_round()
    buttons = re.findall(r'href="\?round=\d+"[^>]*>([^<]*)', desk.get(f"/e/{tonight.slug}/games/").text)
    assert buttons == ["Round 1", "Playoffs: Round 1"]
    assert re.findall("<h2>(.*)</h2>", desk.get(f"/desk/{tonight.slug}/games/").text) == buttons[::-1]
