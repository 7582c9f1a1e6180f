"""A room that is kept in memory must always show what a fresh reading would."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from tests.harness.events import hand
from tests.harness.mishaps import SET_UPS, Mishaps
from tests.harness.room_scenes import decide, play, room_of
from tournament.models import Event, Screen
from tournament.published.catching_up import catch_up
from tournament.queries.stages import so_far
from tournament.services.draw import draws, tables
from tournament.services.event import screens
from tournament.services.games import clock, results
from tournament.services.teams import attendance
from tournament.web import kept_html
from tournament.web.live import phone, projector
from tournament.web.live.pieces import encode


@pytest.mark.parametrize("teams", [4, 40])
def test_a_hand_costs_two_reads_and_no_standings_whatever_the_field(
    simulated, django_assert_num_queries, teams
):
    night = simulated("jokers", teams)
    game = night.draw()[0]
    room = room_of(night)
    before = projector.pieces(room)
    night.enter(game, hand(None, 7, None))
    event = night.event
    with django_assert_num_queries(2):
        later = catch_up(room, event, night.now)
        after = projector.pieces(later)
    assert {name for name in after if after[name] != before[name]} <= {f"game:{game.pk}", "suits"}
    assert after[f"game:{game.pk}"] == [70, 60, 1]
    assert after["view:standings"] is before["view:standings"]


@pytest.mark.parametrize("format", ["jokers", "seeded", "double", "ace-high"])
def test_a_result_costs_two_reads_and_a_few_rows_drawn_again(simulated, django_assert_num_queries, format):
    night = simulated(format, 32)
    first, game, *others = night.draw()
    night.win(first)
    play(night, 1, others)
    room = room_of(night)
    drawn = [encode(piece) for piece in projector.wanted_pieces(room).values()]
    night.win(game)
    event, rendered = night.event, kept_html.kept.cache_info().misses
    with django_assert_num_queries(2):
        later = projector.wanted_pieces(catch_up(room, event, night.now))
        assert [encode(piece) for piece in later.values()] != drawn
    assert kept_html.kept.cache_info().misses - rendered <= 4


def test_a_changed_result_means_reading_again(simulated):
    night = simulated("ace-high", 4)
    game = night.play_out(night.draw()[0])
    room = room_of(night)
    night.do(results.dispute, game)
    assert catch_up(room, night.event, night.now) is None


def test_a_room_lasts_until_the_time_alone_changes_it(simulated, django_assert_num_queries):
    night = simulated("jokers", 4)
    night.draw()
    room, event, stop = room_of(night), night.event, night.stage.stop_at
    assert projector.pieces(room)["suits"] == "seats"
    with django_assert_num_queries(0):
        assert catch_up(room, event, night.now + timedelta(minutes=4, seconds=59)) is room
        later = catch_up(room, event, night.now + timedelta(minutes=5))
        assert (projector.pieces(later)["suits"], later.layout.current.so_far.stopped) == ("standings", False)
        stopped = catch_up(later, event, stop)
        assert stopped.layout.current.so_far.stopped
        set_back = catch_up(stopped, event, night.now)
        assert (projector.pieces(set_back)["suits"], set_back.layout.current.so_far.stopped) == (
            "seats",
            False,
        )


def without_scores(stage):
    """A layout leaves the scores of open games as they were when it was made."""
    return replace(stage, games=[game if game.finished else (game.id, game.round) for game in stage.games])


def through_mishaps(simulated, name, seed):
    rng, (format, changes) = Random(f"{name} {seed}"), SET_UPS[name]
    night = simulated(format, rng.randint(4, 7), seed=seed, **changes)
    mishaps, room = Mishaps(night, rng), room_of(night)
    for _ in range(40):
        for _ in range(rng.choice([1, 1, 2])):
            mishaps.follow_the_desk() if rng.random() < 0.3 else mishaps.one()
        caught_up, fresh = catch_up(room, night.event, night.now), room_of(night)
        room = caught_up or fresh
        shown = [phone.team_pieces(room, team) for team in room.layout.teams]
        head = projector.pieces(room)
        if caught_up:
            assert shown == [phone.team_pieces(fresh, team) for team in fresh.layout.teams]
            assert all(
                head[key] == piece for key, piece in projector.pieces(fresh).items() if "view:" not in key
            )
            for view in room.layout.started:
                assert without_scores(view.so_far) == without_scores(so_far(view.stage, night.now))


@pytest.mark.parametrize("name", ["jokers, rolling", "seeded, buy-backs", "open play, winner stays"])
def test_no_mishap_leaves_the_room_untrue(simulated, name):
    through_mishaps(simulated, name, 0)


@pytest.mark.full
@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("name", SET_UPS)
def test_no_mishap_leaves_the_room_untrue_in_any_format(simulated, name, seed):
    through_mishaps(simulated, name, seed)


def rename_table(change, game):
    tables.update(change, {game.table_id: tables.Setting("By the door", True, None)})


CHANGES = {
    "a pause": lambda night, game: night.do(clock.pause),
    "a table's name": lambda night, game: night.do(rename_table, game),
    "a withdrawal": lambda night, game: night.do(attendance.withdraw, game.a),
    "a round taken back": lambda night, game: night.do(draws.take_back, game.draw_id),
    "a late team": lambda night, game: night.add_teams(1),
    "a pin": lambda night, game: night.do(screens.set_screen, 1, Screen.View.SEATS, Screen.Theme.LIGHT),
    "a restored backup": lambda night, game: Event.objects.update(revision=1),
}


@pytest.mark.parametrize("change", CHANGES)
def test_anything_but_play_means_reading_again(simulated, change):
    night = simulated("ace-high", 4)
    game = night.draw()[0]
    room = room_of(night)
    CHANGES[change](night, game)
    assert catch_up(room, night.event, night.now) is None


EVENTS = {
    "random knockout": ("ace-high", 5, {"best_of_three": ("final",)}),
    "qualifying and a cut": ("jokers", 5, {"cut": 3}),
    "rolling": ("jokers", 5, {"rolling": True, "cut": 2}),
    "pools": ("round-robin", 6, {"pools": 2}),
    "third place": ("seeded", 5, {"third_place": True}),
    "four-game semi-finals": ("seeded", 8, {"four_game_semis": True}),
    "double": ("double", 5, {}),
    "two teams": ("double", 2, {}),
}


@pytest.mark.parametrize("name", EVENTS)
def test_every_moment_of_every_format_is_shown_as_a_fresh_reading_would_show_it(simulated, name):
    format, teams, options = EVENTS[name]
    night = simulated(format, teams, options=options, table_limit=2)
    room, views, kept = room_of(night), [], 0

    def everything(room):
        return [projector.pieces(room), *(phone.team_pieces(room, team) for team in room.layout.teams)]

    def look():
        nonlocal room, kept
        later = catch_up(room, night.event, night.now)
        room = later or room_of(night)
        shown = everything(room)
        if later:
            kept += 1
            fresh = everything(room_of(night))
            # The projector's views leave the scores to its `game:` pieces.
            assert shown[1:] == fresh[1:]
            assert all(
                shown[0][key] == piece for key, piece in fresh[0].items() if not key.startswith("view:")
            )
        assert all(encode(piece) for pieces in shown for piece in pieces.values())
        assert f"view:{shown[0]['suits']}" in shown[0]
        views.append(shown[0]["suits"])

    look()
    while not night.event.finished_at:
        if not night.open_games():
            night.draw()
            look()
        seated = [game for game in night.open_games() if game.table]
        play(night, 1, seated)
        look()
        decide(night, seated)
        look()
    assert kept
    assert (views[0], views[-2], views[-1]) == ("welcome", "final", "champion")


def test_several_hands_at_one_table_between_readings_need_no_fresh_one(simulated):
    night = simulated("ace-high", 4)
    game = night.draw()[0]
    room = room_of(night)
    night.enter(game, hand(8, 8, 5), hand(8, 8, 5))
    assert catch_up(room, night.event, night.now).games[game.pk].score_a == 160
