from datetime import UTC, datetime, time, timedelta

import pytest

from scoring import Refusal, Time
from tests.harness.events import SIX_PM, hand
from tournament.models import Event, Game
from tournament.queries.clock import clock_of, room_clock, stop_instant
from tournament.queries.horn import why_left_open
from tournament.services.draw import draws, rulings, tables
from tournament.services.games import clock, results


def ends(night, game):
    return clock_of(night.game(game), night.now).ends


def after(**time):
    return SIX_PM + timedelta(**time)


def test_games_started_together_share_one_stored_deadline(simulated):
    night = simulated("ace-high", 6)
    games = night.draw(start=False)
    assert {ends(night, game) for game in games} == {None}
    night.wait(minutes=3)
    night.do(clock.start)
    night.wait(minutes=1)
    night.do(clock.start)
    assert {game.deadline for game in night.event.games.all()} == {after(minutes=48)}


def test_a_pause_gives_back_what_it_took(simulated):
    night = simulated()
    game = night.draw()[0]
    night.wait(minutes=5)
    night.do(clock.pause)
    night.wait(hours=1)
    paused = clock_of(night.game(game), night.now)
    assert (paused.time_up, paused.paused_text) == (False, "40:00")
    night.do(clock.resume)
    assert ends(night, game) == after(minutes=105)


def test_time_is_added_for_the_room_or_for_one_table(simulated):
    night = simulated("ace-high", 6)
    one, two, three = night.draw()
    night.do(clock.add_time, 5)
    night.do(clock.add_time, 3, one)
    assert [ends(night, game) for game in (one, two)] == [after(minutes=53), after(minutes=50)]
    assert room_clock(night.open_games(), night.now).ends == ends(night, three)


def test_a_game_that_waited_gets_its_full_time_from_when_its_teams_sit_down(simulated):
    night = simulated()
    night.do(tables.set_limit, 1)
    first, second = night.draw()
    assert (second.status, second.table) == ("queued", None)
    night.wait(minutes=30)
    night.win(first)
    night.do(clock.start)
    assert (night.game(second).table, ends(night, second)) == (first.table, None)
    night.wait(minutes=2)
    night.do(clock.start, second)
    assert ends(night, second) == after(minutes=77)


def test_the_horn_falls_at_its_instant_without_a_sweep(simulated):
    game = simulated().draw()[0]
    assert not clock_of(game, after(minutes=45, microseconds=-1)).time_up
    assert clock_of(game, after(minutes=45)).time_up


def test_the_sweep_closes_a_silent_game_after_the_grace_and_only_once(simulated):
    night = simulated("ace-high", 2)
    game = night.enter(night.draw()[0], hand(5, 7, 6))
    night.wait(minutes=45)
    assert (night.game(game).time_up, night.game(game).status) == (True, "playing")
    night.wait(minutes=5)
    revision = night.event.revision
    night.wait(seconds=0)
    assert (night.game(game).winner, night.game(game).ended_by) == ("b", "time")
    assert night.event.revision == revision
    assert [line.kind for line in game.log.all()].count("horn") == 1


@pytest.mark.parametrize(
    ("entered", "state", "reason"),
    [
        (hand(7, 7, 6), {"on_paper": True}, "is scored on paper"),
        (hand(7, 7, 6), {"bids": {"hand": 2}}, "has bids in and no books"),
        (hand(7, 7, 6), {"status": "pending"}, "is waiting for a judge"),
        (hand(7, 7, 6), {"score_a": 60}, "is tied"),
    ],
)
def test_the_sweep_leaves_a_doubtful_game_for_the_desk(simulated, entered, state, reason):
    night = simulated("ace-high", 2)
    game = night.enter(night.draw()[0], entered)
    Game.objects.update(**state)
    night.wait(hours=2)
    assert not night.game(game).time_called
    assert why_left_open(night.event, [night.game(game)], night.now) == {game.pk: reason}


def test_added_time_takes_back_a_call_of_time_in_a_level_game(simulated):
    night = simulated("ace-high", 2)
    game = night.enter(night.draw()[0], hand(7, 7, 6), hand(6, 6, 7))
    night.wait(minutes=45)
    assert night.enter(game, Time()).time_called
    night.do(clock.add_time, 10, game)
    assert not night.enter(game, hand(7, 7, 6)).ended_by


def test_the_earlier_of_the_deadline_and_the_stop_wins(simulated):
    night = simulated("jokers", 4, timing={"minutes": 45, "stop": time(18, 30)})
    game = night.draw()[0]
    assert ends(night, game) == after(minutes=30)
    night.do(clock.move_stop, night.stage, time(20, 0))
    assert ends(night, game) == after(minutes=45)


def test_one_table_keeps_its_later_stop_when_the_room_moves(simulated):
    night = simulated("jokers", 4)
    one, two = night.draw()
    night.do(clock.add_time, 4, one)
    night.do(clock.add_time, 5)
    assert [ends(night, game) for game in (one, two)] == [after(minutes=129), after(minutes=125)]


def test_at_the_stop_the_leader_wins_and_a_game_of_one_hand_is_void(simulated):
    night = simulated("jokers", 4)
    long, short = night.draw()
    night.enter(long, hand(None, 7, None), hand(7, 7, 6))
    night.enter(short, hand(None, 7, None))
    night.wait(hours=2, minutes=5)
    assert (night.game(long).winner, night.game(long).ended_by) == ("a", "time")
    assert night.game(short).void_because == "It had fewer than 2 hands at the stop."
    assert sorted(row.games for row in night.standings()) == [0, 0, 1, 1]


def test_the_other_reading_voids_whatever_is_unfinished_at_the_stop(simulated):
    night = simulated("jokers", 2, timing={"leader_wins_at_stop": False})
    game = night.enter(night.draw()[0], hand(None, 7, None), hand(7, 7, 6))
    night.wait(hours=2)
    assert night.enter(game, Time()).status == "void"


def test_a_game_void_at_the_stop_comes_back_for_its_paper_hands(simulated):
    night = simulated("jokers", 2)
    game = night.enter(night.draw()[0], hand(None, 7, None))
    night.wait(hours=2, minutes=5)
    night.do(rulings.restore, game)
    assert night.enter(game, hand(7, 7, 6), Time()).winner == "a"


def test_a_bye_in_a_round_that_nobody_played_does_not_count(simulated):
    night = simulated("jokers", 3)
    (game,) = night.draw()
    night.wait(hours=2)
    night.enter(game, Time())
    assert [row.wins for row in night.standings()] == [0, 0, 0]


def test_no_round_starts_in_the_last_fifteen_minutes(simulated):
    night = simulated("jokers", 10)
    night.draw()
    night.finish_round()
    night.wait(minutes=104)
    draft = night.do(draws.draft)
    night.wait(minutes=1)
    with pytest.raises(Refusal, match="No game starts in the last 15 minutes before the 8:00 pm stop"):
        night.do(draws.publish, draft.pk)
    night.do(draws.discard)
    assert {game.round.name for game in night.draw()} == {"Quarter-finals"}


def test_a_stop_that_is_already_past_is_a_question(simulated):
    night = simulated("jokers", 4, now=after(hours=3))
    draft = night.do(draws.draft)
    with pytest.raises(Refusal, match="already past the 8:00 pm stop"):
        night.do(draws.publish, draft.pk)
    night.do(clock.move_stop, draft.stage, time(0, 30))
    night.do(draws.publish, draft.pk)
    assert night.stage.stop_at == after(hours=6, minutes=30)


def test_the_stop_is_by_the_halls_clock_across_a_change_to_summer_time():
    hall = Event(time_zone="America/New_York")
    before_the_change = datetime(2026, 3, 8, 6, 0, tzinfo=UTC)
    assert stop_instant(hall, time(20, 0), before_the_change) == datetime(2026, 3, 9, 0, 0, tzinfo=UTC)


def test_an_unanswered_result_stands_after_three_minutes_and_frees_its_table(simulated):
    night = simulated()
    night.do(tables.set_limit, 1)
    first, second = night.draw()
    night.play_out(first)
    night.wait(minutes=2, seconds=59)
    assert night.game(second).status == "queued"
    night.wait(seconds=1)
    assert night.game(second).status == "ready"
    with pytest.raises(Refusal, match="only a judge"):
        night.do(results.dispute, first, "b")


def test_minutes_given_back_reopen_a_disputed_game_that_ended_on_time(simulated):
    night = simulated()
    game = night.enter(night.draw()[0], hand(5, 7, 6))
    night.wait(minutes=45)
    night.do(results.dispute, night.enter(game, Time()), "a")
    night.do(clock.add_time, 10, game)
    night.do(results.rule, game)
    assert (night.game(game).status, ends(night, game)) == ("playing", after(minutes=55))


def test_a_later_stop_drops_the_draft_of_a_cut_that_it_has_put_off(simulated):
    night = simulated("jokers", 8, options={"rolling": True})
    night.draw()
    night.wait(minutes=110)
    night.finish_round()
    cut = night.do(draws.draft)
    night.do(clock.move_stop, night.stage, time(21, 0))
    with pytest.raises(Refusal, match="published or replaced"):
        night.do(draws.publish, cut.pk)
    assert {game.stage.name for game in night.open_games()} == {"Qualifying"}
