"""Run it for me, on a simulated clock."""

import json
from contextlib import suppress
from datetime import time, timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from scoring import Refusal, Result
from tests.harness.events import hand
from tests.harness.mishaps import SET_UPS, Mishaps
from tests.harness.scorekeeper import Scorekeeper
from tests.harness.seeds import seeded
from tournament.agenda.automatic import for_the_room, plan
from tournament.agenda.event_progress import read_progress
from tournament.infra.clock_watch import ClockWatch, Leap
from tournament.models import Draw, Game
from tournament.queries.draws import can_take_back
from tournament.server import periodic
from tournament.services import lock
from tournament.services.draw import automatic, countdown, draws, tables
from tournament.services.games import clock_jumps, corrections, entries, results
from tournament.services.games.sweep import sweep
from tournament.services.teams import attendance
from tournament.transfer.export_file import export_file
from tournament.transfer.loading.event import load_event


def waits_for(night):
    return plan(read_progress(night.event, night.now)).waits_for


def room(night):
    """What the projector and the phones say, and the seconds left."""
    told = for_the_room(read_progress(night.event, night.now).snapshot)
    return told and (told.caption, told.ends and (told.ends - night.now).total_seconds())


def published(night):
    return Draw.objects.filter(stage__event=night.id, published_at__isnull=False, automatic=False).count()


def stays_put(night):
    before = published(night)
    for _ in range(2):
        night.wait(minutes=4)
    return published(night) == before and night.event.countdown_ends is None


@pytest.fixture
def counting(simulated):
    """A `jokers` night, 40 seconds into the countdown to round 2."""
    night = simulated("jokers", 8, runs_itself=True, options={"cut": 4}, timing={"minutes": 30})
    night.games = night.draw()
    night.finish_round()
    night.wait(seconds=1)
    assert room(night) == ("Next games in", 60)
    night.wait(seconds=40)
    return night


def test_it_counts_down_then_draws_publishes_and_times(counting):
    counting.wait(seconds=19)
    assert counting.open_games() == []
    counting.wait(seconds=1)
    assert [game.started_at for game in counting.open_games()] == [None] * 4
    assert room(counting) == ("The clock starts in", 120)
    counting.wait(seconds=120)
    assert {game.deadline for game in counting.open_games()} == {counting.now + timedelta(minutes=30)}
    lines = counting.event.log.filter(who=automatic.WHO).values_list("kind", flat=True)
    assert (list(lines), room(counting)) == (["draft", "published", *["drawn"] * 4, "clock"], None)


def test_it_is_off_unless_chosen_and_never_makes_the_first_draw(simulated):
    night = simulated("jokers", 8)
    night.do(countdown.switch, True)
    assert (stays_put(night), waits_for(night)) == (True, "you to publish the first draw")
    plain = simulated("jokers", 8)
    plain.draw()
    plain.finish_round()
    assert stays_put(plain)


def test_a_cut_gets_three_minutes(simulated):
    night = simulated("jokers", 8, runs_itself=True, options={"cut": 4, "rounds": 1})
    night.draw()
    night.finish_round()
    night.wait(seconds=1)
    assert room(night) == ("The cut is made in", 180)
    night.wait(seconds=180)
    assert (night.stage.number, len(night.open_games())) == (2, 2)


def test_the_last_result_gets_its_chance_to_be_disputed(simulated):
    night = simulated("ace-high", 4, runs_itself=True)
    first, last = night.draw()
    night.win(first)
    night.play_out(last)
    night.wait(seconds=179)
    assert room(night) == (f"Waiting for {last.table} to confirm", None)
    night.do(results.dispute, last, "b")
    assert (stays_put(night), waits_for(night), room(night)) == (True, f"a ruling at {last.table}", None)
    night.do(results.rule, last)
    night.wait(seconds=1)
    assert room(night) == ("Next games in", 60)


def test_a_call_for_a_judge_holds_it_until_it_is_answered_or_lapses(counting):
    counting.do(results.call_judge, counting.games[0])
    assert (stays_put(counting), waits_for(counting)) == (True, f"a judge at {counting.games[0].table}")
    counting.wait(minutes=2)
    assert room(counting) == ("Next games in", 60)


def test_it_waits_for_a_conflict(simulated):
    night = simulated("ace-high", 4, runs_itself=True)
    first, last = night.draw()
    night.win(first)
    spare = Scorekeeper(last)
    night.win(last)
    assert spare.send(spare.hand(1, hand(5, 6, 6))) == ["kept"]
    assert (stays_put(night), waits_for(night)) == (True, "a conflict to be settled")


def test_it_waits_for_a_late_team(counting):
    (late,) = counting.add_teams(["Stragglers"])
    assert (stays_put(counting), waits_for(counting)) == (True, "a decision on Stragglers, who arrived late")
    with pytest.raises(Refusal, match="waiting for a decision on Stragglers"):
        counting.do(automatic.go_now)
    counting.do(attendance.admit, late)
    counting.wait(seconds=1)
    assert room(counting) == ("Next games in", 60)


def test_it_leaves_a_directors_draft_alone(counting):
    counting.do(draws.draft)
    assert (stays_put(counting), waits_for(counting)) == (True, "you to publish or discard the draft")


def test_it_waits_for_every_buy_back(simulated):
    night = simulated("seeded", 8, runs_itself=True, options={"buy_back": True})
    night.draw()
    night.finish_round()
    night.answer_buy_backs(most=3)
    assert stays_put(night)
    assert waits_for(night).endswith("about buying back")


def test_it_does_not_pass_a_stop_that_costs_a_round(counting):
    counting.now = counting.stage.stop_at
    assert (stays_put(counting), waits_for(counting)) == (True, "you to move the stop, or go on by hand")


def test_it_does_not_pass_a_knockouts_stop(simulated):
    night = simulated("ace-high", 4, runs_itself=True, timing={"stop": time(18, 30)})
    night.draw()
    night.now += timedelta(minutes=31)
    night.finish_round()
    assert (stays_put(night), waits_for(night)) == (True, "you to move the stop, or go on by hand")


def test_it_starts_no_clock_until_a_sleep_is_answered(counting):
    counting.wait(seconds=20)
    counting.now += timedelta(minutes=10)
    clock_jumps.note(Leap(timedelta(minutes=10), timedelta()), counting.now)
    counting.wait(seconds=1)
    assert waits_for(counting) == "an answer about the lost time"
    assert not any(game.started_at for game in counting.open_games())


def reverse_a_result(night):
    game = night.game(night.games[0])
    flipped = Result("b" if game.winner == "a" else "a", (game.score_b, game.score_a))
    night.do(
        lambda change: corrections.correct(change, game, lambda s: entries.replace(change, s, 0, flipped))
    )


@pytest.mark.parametrize(
    "upset",
    [
        reverse_a_result,
        lambda night: night.do(attendance.withdraw, night.games[0].a),
        lambda night: (night.do(countdown.hold), night.do(countdown.resume)),
    ],
    ids=["correction", "withdrawal", "hold"],
)
def test_the_room_gets_a_whole_new_countdown(counting, upset):
    upset(counting)
    counting.wait(seconds=30)
    assert (published(counting), room(counting)) == (1, ("Next games in", 60))


def test_go_now_draws_once_and_taking_it_back_holds(counting):
    counting.do(automatic.go_now)
    with pytest.raises(Refusal, match="countdown is over"):
        counting.do(automatic.go_now)
    counting.do(draws.take_back, can_take_back(counting.stage)[0].pk)
    assert (counting.event.on_hold, stays_put(counting), published(counting)) == (True, True, 1)


def test_a_game_that_waited_for_a_table_gets_its_clock(simulated):
    night = simulated("ace-high", 4, runs_itself=True, timing={"minutes": 20})
    night.do(tables.set_limit, 1)
    first, second = night.draw()
    night.win(first)
    night.wait(seconds=119)
    assert night.game(second).started_at is None
    night.wait(seconds=1)
    assert night.game(second).started_at == night.now


def test_an_abandoned_night_costs_the_sweep_nothing(counting):
    counting.wait(seconds=20)
    for _ in range(5):
        counting.wait(days=1)
    with CaptureQueriesContext(connection) as captured:
        sweep(counting.now + timedelta(seconds=1))
    assert (len(counting.open_games()), len(captured)) == (4, 4)


def test_a_draw_with_nothing_to_choose_is_one_press(simulated):
    night = simulated("seeded", 4, options={"third_place": True})
    assert night.do(draws.draw_next) is not None
    night.draw()
    night.finish_round()
    assert night.do(draws.draw_next) is None
    assert len(night.open_games()) == 2
    assert simulated("ace-high", 3).do(draws.draw_next) is not None, "the bye can be moved"


QUICK = ("jokers", "league", "open play", "seeded, buy-backs")


@pytest.mark.parametrize(("name", "seed"), seeded(SET_UPS, 3, usual=QUICK))
def test_every_format_runs_itself_to_the_end(simulated, monkeypatch, name, seed):
    """The director makes only a first draw, answers what is asked, and meddles during countdowns."""
    rng, (format, changes) = Random(f"{name} {seed}"), SET_UPS[name]
    monkeypatch.setattr(lock, "SystemRandom", lambda: rng)
    night = simulated(format, 6 + seed, runs_itself=True, **changes)
    mishaps, upsets = Mishaps(night, rng), 4
    for _ in range(200):
        event, waiting = night.event, waits_for(night)
        if event.finished_at:
            break
        if upsets and room(night) and rng.random() < 0.5:
            upsets, before, lines = upsets - 1, published(night), len(night.log())
            with suppress(Refusal):
                rng.choice([mishaps.correct, mishaps.withdraw, mishaps.take_back])()
            if done := night.log()[lines:]:
                night.wait(minutes=3)
                assert published(night) <= before, f"it drew with no new countdown after {done}"
        elif event.on_hold:
            night.do(countdown.resume)
        elif waiting.startswith("you to") or "extra game" in waiting:
            assert mishaps.follow_the_desk()
        elif "buying back" in waiting:
            night.answer_buy_backs()
        elif seated := [game for game in night.open_games() if game.status in Game.AT_TABLE]:
            night.wait(minutes=12 if night.stage.traits.queue else 2)
            assert all(night.game(game).started_at for game in seated), "a clock was not started"
            for game in seated:
                if night.game(game).status in Game.AT_TABLE:
                    night.win(game, mishaps.side(), (500 + rng.randrange(60), rng.randrange(490)))
            night.wait(seconds=1)
        else:
            night.wait(minutes=3 if not night.stage.traits.queue else 10)
        mishaps.check()
    assert night.event.finished_at
    assert night.event.champion or night.event.teams.filter(withdrawn=True).exists()


def test_a_loaded_event_keeps_the_switch_and_is_on_hold(counting, director):
    file = export_file(counting.event)
    assert json.loads(file)["event"]["runs_itself"] is True
    copy = load_event(director, file, counting.now).event
    assert (copy.runs_itself, copy.on_hold, copy.countdown_ends) == (True, True, None)


def test_a_restart_starts_the_countdown_over(counting, monkeypatch):
    """The process was down for less than a leap, and comes back just as the old countdown ends."""
    counting.now += timedelta(seconds=25)
    monkeypatch.setattr(timezone, "now", lambda: counting.now)
    watch = ClockWatch(None)
    monkeypatch.setattr(periodic, "_watch", lambda: watch)
    periodic.sweep_if_no_worker()
    assert (published(counting), room(counting)) == (1, ("Next games in", 60))
    counting.now += timedelta(seconds=10)
    periodic.sweep_if_no_worker()
    assert room(counting) == ("Next games in", 50)
