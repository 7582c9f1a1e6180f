"""What follows from a table's result, whether it is done at once or left for later."""

import logging
from datetime import time, timedelta
from random import Random
from unittest.mock import patch

import pytest

from scoring import Refusal, write_entry
from tests.harness.crowds import at_table, crowded, win_in_a_crowd
from tests.harness.events import hand
from tests.harness.mishaps import SET_UPS, Mishaps
from tests.harness.scorekeeper import Scorekeeper
from tests.harness.seeds import seeded
from tournament.domain.simulated_players import next_hand
from tournament.infra.clock_watch import Leap
from tournament.models import Game
from tournament.queries.games import load_game, load_sheet
from tournament.services.draw import buy_backs, catch_up, draws, progress
from tournament.services.games import clock_jumps, entries, results
from tournament.services.games.sweep import sweep
from tournament.services.host import backups, restore
from tournament.transfer.export_file import export_file
from tournament.transfer.loading.event import load_event

ONE_HAND = {"target": 50}
WINNING, LOSING, SCORES = hand(8, 8, 5), hand(5, 5, 8), (80, 50)
SERIES = {"best_of_three": ("semi-finals", "final")}


def end(game):
    """A table that has sent its last hand and both confirmations."""
    table = Scorekeeper(game)
    for operation in (table.hand(1, WINNING), table.confirm("a", SCORES), table.confirm("b", SCORES)):
        assert table.send(operation) == ["applied"]
    return table


def onward(table):
    shown = next(game for game in table.view["games"] if game["id"] == str(table.game.uuid))
    return shown["onward"] and [shown["onward"][side]["text"] for side in "ab"]


def counting_draws():
    return patch.object(progress, "advance", wraps=progress.advance)


@pytest.fixture
def behind(night):
    """Two semi-finals of a best of 3. The first game of one stands, and its second is not drawn yet."""
    tonight = night("seeded", 4, options=SERIES, rules=ONE_HAND)
    with crowded():
        tonight.table = end(tonight.draw()[0])
    assert len(tonight.open_games()) == 1
    return tonight


def test_on_a_quiet_night_the_second_confirmations_answer_says_where_to_go(night, settings):
    settings.BATCH_RESULTS_SECONDS = 3600
    game = night("seeded", 8, options={"best_of_three": ("quarter-finals",)}, rules=ONE_HAND).draw()[0]
    assert onward(end(game)) == ["Table 1", "Table 1"]


def test_a_result_just_after_another_is_left_to_the_sweep(night, settings):
    settings.BATCH_RESULTS_SECONDS = 3600
    first, second, *_ = night("seeded", 8, rules=ONE_HAND).draw()
    assert onward(end(first))
    table = end(second)
    assert onward(table) is None
    sweep()
    table.sync()
    assert onward(table) == ["Wait for the next draw", "Out. Thank you for playing"]


def test_a_crowd_of_results_shares_one_draw_and_every_table_then_hears(night):
    tonight = night("open-play", 12, rules=ONE_HAND)
    games = tonight.draw()
    with crowded(), counting_draws() as advance:
        tables = [end(game) for game in games]
        assert (advance.call_count, tonight.open_games()) == (0, [])
        assert [onward(table) for table in tables] == [None] * 6
        catch_up.finish(tonight.id)
    assert (advance.call_count, len(tonight.open_games())) == (1, 6)
    for table in tables:
        # A tablet takes a hint that names a revision which it holds for the echo of its own write.
        assert tonight.game(table.game).revision > table.view["games"][0]["revision"]
        table.sync()
        assert all(text.startswith("Table ") for text in onward(table))
    assert tonight.event.follow_up_from is None


def test_a_table_that_has_been_told_keeps_its_words_while_others_wait(night):
    tonight = night("seeded", 8, rules=ONE_HAND)
    first, second, *_ = tonight.draw()
    told = end(first)
    with crowded():
        assert onward(end(second)) is None
    told.sync()
    assert onward(told) == ["Wait for the next draw", "Out. Thank you for playing"]


def test_the_line_is_served_in_the_same_order_whether_or_not_results_crowd(simulated):
    def seated_after(finish):
        night = simulated("open-play", 11, table_limit=3, options={"winner_stays": 2})
        for game in reversed(night.draw()):
            night.now += timedelta(milliseconds=10)
            finish(night, game)
        catch_up.finish(night.id)
        return sorted((game.table.number, game.a.name, game.b.name) for game in night.open_games())

    one_by_one = seated_after(lambda night, game: night.win(game))
    assert len(one_by_one) == 3
    assert seated_after(win_in_a_crowd) == one_by_one


def test_a_directors_write_comes_after_what_was_left_for_later(behind):
    with behind.writing() as change:
        assert change.event.games.filter(number=2, status=Game.Status.READY).count() == 1
        assert change.told == ""
    assert behind.event.log.get(kind="seated").who == "Spadework"


def test_a_refused_write_leaves_the_work_still_to_do(behind):
    with pytest.raises(Refusal, match="Only the latest draw"):
        behind.do(draws.take_back, 0)
    assert len(behind.open_games()) == 1
    sweep()
    assert len(behind.open_games()) == 2


def test_the_desk_is_never_shown_a_stage_that_is_behind(night, desk):
    tonight = night("seeded", ["Aces", "Kings"], rules=ONE_HAND)
    with crowded():
        end(tonight.draw()[0])
        assert tonight.event.champion is None
        assert "Aces are the champions" in desk.get(f"/desk/{tonight.slug}/").text


def test_an_export_carries_what_was_left_for_later(behind, director):
    loaded = load_event(director, export_file(behind.event)).event
    sweep()
    assert loaded.games.filter(status__in=Game.OPEN).count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_backup_carries_what_was_left_for_later(behind, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    if "sqlite" in settings.DATABASES["default"]["ENGINE"]:
        backup = backups.take(backups.Reason.ASKED)
        sweep()
        restore.restore(backup, "host")
    else:
        sweep()
    assert sorted(game.number for game in behind.open_games()) == [1, 2]


def test_a_long_restart_does_not_void_the_game_that_a_result_had_freed_a_table_for(simulated):
    night = simulated("jokers", 6, table_limit=2, timing={"stop": time(19, 0)})
    win_in_a_crowd(night, night.draw()[0])
    night.now += timedelta(hours=2)
    clock_jumps.note(Leap(timedelta(hours=2), timedelta()), night.now)
    assert [game.status for game in night.open_games()] == [Game.Status.READY] * 2


def test_a_table_that_fixes_a_loss_that_was_bought_back_cancels_the_buy_back(night):
    tonight = night("seeded", 8, options={"buy_back": True}, rules=ONE_HAND)
    game = tonight.draw()[0]
    table = Scorekeeper(game)
    table.send(table.hand(1, WINNING))
    tonight.do(buy_backs.answer, game.b, True)
    assert table.send(table.change("undo", 1, WINNING), table.hand(1, LOSING)) == ["applied"] * 2
    assert not tonight.stage.entrants.filter(bought_back=True).exists()


def test_a_fault_in_what_follows_does_not_lock_the_desk_out(behind, caplog):
    with patch.object(progress, "_crown", side_effect=ValueError), caplog.at_level(logging.ERROR):
        catch_up.finish(behind.id)
    assert "could not be done" in caplog.text
    assert (behind.event.follow_up_from, len(behind.open_games())) == (None, 1)
    assert not behind.event.log.filter(kind="seated").exists()
    assert len(behind.draw()) == 1


class AtTheTables(Mishaps):
    """Games end by their tables' own hands and confirmations, some in a crowd and some alone."""

    def finish_a_game(self):
        # A discarded draft can leave a bye that the next result would have published, whatever it was.
        self.night.do(progress.advance)
        if self.rng.random() < 0.5:
            self.end(self.any_game(*Game.AT_TABLE), self.check_nothing_was_skipped)
            return
        with crowded():
            for game in self.night.event.games.filter(status__in=Game.AT_TABLE)[: self.rng.randint(1, 3)]:
                self.end(game, lambda: None)
        # Otherwise the next mishap meets the stage while it is behind.
        self.rng.choice([self.check_nothing_was_skipped, self.one])()

    def end(self, game, check):
        with at_table(self.night) as change:
            sheet = load_sheet(load_game(change.event, game.pk))
            while not sheet.state.over and sheet.game.status in Game.AT_TABLE:
                sheet = entries.add(change, sheet, next_hand(sheet.rules, sheet.state, self.rng))
        check()
        for side in self.rng.choice(["ab", "ab", "ab", "a"]):
            with at_table(self.night) as change:
                results.confirm(change, load_game(change.event, game.pk), side)
            check()

    def check_nothing_was_skipped(self):
        with self.night.writing() as change:
            change.quiet = True
            progress.advance(change)
            assert (change.told, change.quiet) == ("", True)

    def check(self):
        """As the desk reads it."""
        catch_up.before_reading(self.night.event)
        super().check()


QUICK = ["seeded, best of 3", "jokers, rolling", "open play, winner stays"]


@pytest.mark.parametrize(("name", "seed"), seeded(SET_UPS, 4, usual=QUICK))
def test_whatever_goes_wrong_nothing_that_should_follow_is_skipped(simulated, name, seed):
    rng = Random(f"{name} {seed}")
    format, changes = SET_UPS[name]
    night = simulated(format, rng.randint(6, 13), seed=seed, rules={"target": 120}, **changes)
    mishaps = AtTheTables(night, rng)
    for _ in range(45):
        mishaps.one()
        mishaps.check()
    mishaps.check_summaries()


def test_a_replay_that_is_remembered_follows_every_change_to_what_is_stored(event, game):
    event.enter(game, WINNING, WINNING)
    assert event.sheet(game).state.a.score == 160
    game.entries.filter(hand=1).update(data=write_entry(LOSING))
    assert [line.step.state.a.score for line in event.sheet(game).lines] == [50, 130]
    Game.objects.filter(pk=game.pk).update(start={"a": {"score": 7}})
    assert event.sheet(game).state.a.score == 137
    Game.objects.filter(pk=game.pk).update(rules={**game.rules, "target": 60})
    assert [bool(line.step) for line in event.sheet(game).lines] == [True, False]
