from datetime import time, timedelta
from functools import partial
from uuid import uuid4

import pytest
from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils import timezone

from scoring import Time
from tests.harness.events import hand
from tournament.agenda.alerts import attention
from tournament.agenda.event_progress import read_progress
from tournament.agenda.next_step import next_step
from tournament.services.draw import draws, tables
from tournament.services.games import clock, corrections, entries, results
from tournament.services.tablet import devices


def step(night):
    found = next_step(read_progress(night.event, night.now))
    return found.do, found.title, found.button


def alerts(night):
    return [(a.about, a.text, a.remedy) for a in attention(read_progress(night.event, night.now)).alerts]


def url(name, night, game=None):
    return reverse(name, args=[night.slug, *([game.pk] if game else [])])


def post(client, name, night, game=None, query="", **data):
    return client.post(url(name, night, game) + query, {**opened(client, name, night, game, query), **data})


def opened(client, name, night, game, query=""):
    """The hidden fields of a sheet's form, as they are now."""
    context = client.get(url(name, night, game) + query).context if game else None
    form = context.get("form") if context else None
    return {field.name: field.value() for field in form.hidden_fields()} if form else {}


def said(response):
    return [str(message) for message in get_messages(response.wsgi_request)]


def test_the_desk_always_has_one_next_step(simulated):
    night = simulated("ace-high", 0, readings_confirmed=False)
    assert step(night)[0] == "readings"
    type(night.event).objects.update(readings_confirmed=True)
    assert step(night) == ("teams", "Add the teams", "Add the teams")
    night.add_teams(5)
    assert step(night) == ("draw", "5 teams are checked in", "Draw the quarter-finals")
    night.do(draws.draft)
    assert step(night) == ("publish", "Quarter-finals: the draw is ready", "Check and publish")
    games = night.draw(start=False)
    assert step(night) == ("start", "Quarter-finals: teams are finding their tables", "Start the clock")
    night.do(clock.start)
    night.win(games[0])
    assert step(night) == ("wait", "Quarter-finals: 1 of 2 tables finished", "Draw the semi-finals")
    night.finish_round()
    assert step(night) == ("draw", "Quarter-finals: every table has finished", "Draw the semi-finals")
    night.finish()
    assert step(night) == ("results", f"{night.event.champion} are the champions", "See the results")


def test_the_milestones_run_through_the_cut(simulated):
    night = simulated("jokers", 12)
    night.draw()
    night.finish_round()
    marks = read_progress(night.event, night.now).milestones
    assert [mark.name for mark in marks] == [
        *("Check-in", "Round 1", "Round 2", "Round 3", "Quarter-finals", "Semi-finals", "Final")
    ]
    assert [mark.state for mark in marks] == ["done", "done", "now", *["later"] * 4]


def test_after_ten_minutes_with_nothing_entered_the_desk_asks_about_a_no_show(simulated):
    night = simulated(tables_report=False)
    night.enter(night.draw()[1], hand(5, 7, 6))
    night.wait(minutes=9)
    assert alerts(night) == []
    night.wait(minutes=1)
    assert alerts(night) == [("Table 1", "has entered nothing in 10 minutes", "no_show")]


def test_a_table_that_will_report_is_left_alone_until_it_holds_the_room_up(simulated):
    night = simulated("jokers", 8)
    last, *others = night.draw()
    night.wait(minutes=10)
    assert [remedy for *_, remedy in alerts(night)] == ["all_paper"]
    for game in others:
        night.win(game)
        night.wait(minutes=9)
        assert alerts(night) == []
    night.wait(minutes=1)
    assert alerts(night) == [(str(last.table), "has reported no score, 10 minutes after most tables", "game")]


def test_a_device_that_comes_late_to_report_is_no_sign_of_a_no_show(simulated):
    night = simulated("ace-high", 2)
    (game,) = night.draw()
    night.wait(minutes=30)
    device, _ = devices.join(game.table, night.now, phone=True)
    assert alerts(night) == []
    night.wait(minutes=10)
    devices.note(device, night.now)
    assert alerts(night) == [("Table 1", "has entered nothing in 40 minutes", "no_show")]


def test_a_table_that_will_report_has_the_horns_grace(simulated):
    night = simulated("ace-high", 2)
    night.draw()
    night.wait(minutes=49)
    assert alerts(night) == []
    night.wait(minutes=1)
    assert alerts(night) == [("Table 1", "is out of time, and has reported no score", "game")]


def test_before_the_cut_the_desk_lists_teams_left_a_game_short(simulated):
    night = simulated("jokers", 4, options={"cut": 2})
    played, stopped = night.draw()
    night.win(played)
    night.wait(hours=2)
    night.enter(stopped, Time())
    ((about, _, remedy),) = alerts(night)
    assert (step(night)[0], remedy) == ("cut", "extra")
    assert about in (stopped.a.name, stopped.b.name)


@pytest.mark.parametrize("teams", [8, 40])
def test_the_desks_queries_do_not_grow_with_the_event(night, desk, teams, django_assert_max_num_queries):
    night = night("jokers", teams)
    night.draw()
    with django_assert_max_num_queries(46):
        assert desk.get(url("desk", night)).status_code == 200


def test_names_stay_text_on_every_desk_page(night, desk):
    night = night("jokers", ["<script>alert(1)</script>", '"><img src=x>', "Plain"])
    night.do(draws.draft)
    pages = [desk.get(url("draft", night))]
    game = night.enter(night.draw()[0], hand(None, 7, None))
    pages += [desk.get(url(name, night)) for name in ("desk", "desk_games", "desk_standings", "tables")]
    pages += [
        desk.get(url(name, night, game)) for name in ("desk_game", "game_paper", "game_hand", "game_penalty")
    ]
    for page in pages:
        assert page.status_code == 200
        assert b"<script>alert" not in page.content
        assert b"<img src=x" not in page.content


def test_a_draft_says_what_its_queue_costs(night, desk):
    night = night("ace-high", 8)
    night.do(tables.set_limit, 2)
    night.do(draws.draft)
    text = " ".join(desk.get(url("draft", night)).text.split())
    assert "2 games will wait for a free table, which adds about" in text


def test_a_penalty_sent_twice_is_taken_once(night, desk):
    night = night()
    game, once = night.draw()[0], uuid4()
    assert 'value="75"' in desk.get(url("game_penalty", night, game)).text
    for _ in range(2):
        post(desk, "game_penalty", night, game, side="b", points=75, why="Table talk", once=once)
    assert night.game(game).score_b == -75
    assert game.log.get(kind="penalty").why == "Table talk"


def test_a_refused_hand_keeps_what_was_typed(night, desk):
    night = night()
    page = post(desk, "game_hand", night, night.draw()[0], number=1, a_bid=5, a_books=7, b_bid=9, b_books=5)
    assert "The books add up to 12, not 13." in page.text
    assert 'name="b_bid" value="9"' in page.text


def test_a_hand_that_the_table_has_just_entered_is_not_doubled(night, desk):
    night = night()
    game = night.enter(night.draw()[0], hand(5, 7, 6))
    page = post(desk, "game_hand", night, game, number=1, a_bid=5, a_books=7, b_bid=6, b_books=6)
    assert "Hand 1 has just been entered by somebody else." in page.text
    assert night.game(game).hands == 1


def test_a_hand_that_was_skipped_is_put_in_its_place(night, desk):
    night = night()
    game = night.enter(night.draw()[0], hand(5, 7, 6))
    line = f"?line={game.entries.get().uuid}"
    post(desk, "game_insert", night, game, line, number=1, a_bid=4, a_books=4, b_bid=9, b_books=9)
    assert night.sheet(game).entries == [hand(4, 4, 9), hand(5, 7, 6)]


def test_a_game_is_carried_in_midway(night, desk):
    night = night()
    game = night.draw()[0]
    post(desk, "game_carry_in", night, game, hands=4, a_score=137, a_bags=7, b_score=-20, b_sets=1)
    game = night.enter(game, hand(4, 7, 6))
    assert (game.hands, game.score_a, game.score_b, game.entries.get().hand) == (5, 80, 40, 5)


@pytest.mark.parametrize(
    ("data", "winner", "has_scores"),
    [({"a_score": 210, "b_score": 360}, "b", True), ({"winner": "a"}, "a", False)],
)
def test_only_a_final_score_is_recorded(night, desk, data, winner, has_scores):
    night = night()
    game = night.draw()[0]
    post(desk, "game_result", night, game, **data, sure="on")
    assert (night.game(game).winner, night.game(game).has_scores) == (winner, has_scores)


def test_a_paper_sheet_with_one_bad_row_saves_nothing(night, desk):
    night = night()
    game = night.draw()[0]
    cells = {"0-0": "5", "0-1": "7", "0-2": "6", "1-0": "3", "1-1": "7", "1-2": "6"}
    page = post(desk, "game_paper", night, game, hands=0, **cells)
    assert "Hand 2: The lowest bid is 4, not 3." in page.text
    assert night.game(game).hands == 0


def test_a_judge_sees_what_a_correction_reaches_but_cannot_redraw(night, client, judge):
    night = night()
    night.event.staff.create(user=judge, role="judge")
    client.force_login(judge)
    one, two = night.draw()
    night.win(one), night.win(two), night.draw()
    page = post(client, "game_result", night, one, winner="b")
    page = post(
        client, "game_result", night, one, winner="b", choice="redraw", seen=page.context["impact"].token
    )
    assert "Only a director can decide" in page.text
    assert night.game(one).winner == "a"


def test_the_desk_says_which_team_disputes_a_game_if_one_does(desk, event, game):
    pages = f"/desk/{event.slug}/", f"/desk/{event.slug}/games/{game.pk}/"
    event.do(results.dispute, game, "b")
    assert f"has a dispute from {game.b} (" in desk.get(pages[0]).text
    assert f"This game is disputed by <bdi>{game.b}</bdi>." in desk.get(pages[1]).text
    event.do(results.rule, game)
    event.do(results.dispute, game, by_judge=True)
    assert "has a dispute (" in desk.get(pages[0]).text
    assert "This game is disputed." in desk.get(pages[1]).text


def test_a_judge_gives_a_table_its_lost_minutes_back(night, desk):
    night = night()
    game = night.draw()[0]
    night.do(results.dispute, game, "a")
    post(desk, "game_rule", night, game, minutes=6, why="No renege")
    ruled = night.game(game)
    assert (ruled.status, (ruled.deadline - game.deadline).seconds) == ("playing", 360)


@pytest.mark.parametrize(
    ("route", "data", "message"),
    [
        ("clock", {"do": "add", "minutes": "five"}, "Give the minutes as a whole number."),
        ("clock", {"do": "add", "minutes": "9999"}, "Give a number of minutes from 1 to 600."),
        ("move_stop", {"stop": "late"}, "Give the stop as a time of day."),
        ("table_limit", {"limit": "0"}, "The number of tables must be from 1 to 512."),
        ("draw_swap", {"draw": "1"}, "Check exactly two teams to swap them."),
        ("overrule", {"team": "999999"}, "Choose one of this event's teams."),
    ],
)
def test_a_button_that_is_given_nonsense_says_why(night, desk, route, data, message):
    night = night()
    night.draw()
    assert said(post(desk, route, night, **data)) == [message]


def test_the_stop_is_moved_from_a_draft(night, desk):
    night = night("jokers", 4, timing={"stop": time(20, 0)})
    night.do(draws.draft)
    post(desk, "move_stop", night, stage=1, no_stop="")
    assert night.draw()[0].stop_at is None


def test_the_desk_moves_the_qualifying_stop_while_the_cut_is_a_draft(night, desk):
    now = timezone.now()
    night = night("jokers", 8)
    night.draw()
    night.finish_round()
    night.do(clock.set_stop, night.stage, now + timedelta(minutes=5))
    assert night.do(draws.draft).stage.number == 2
    later = (now + timedelta(hours=1)).strftime("%H:%M")
    assert 'name="stage" value="1"' in desk.get(url("desk", night)).text
    post(desk, "move_stop", night, stage=1, stop=later)
    assert [stage.timing["stop"] for stage in night.event.stages.all()] == [later, None]
    assert night.do(draws.draft).stage.number == 1


@pytest.mark.parametrize(("route", "score_a"), [("game_remove", 52), ("game_swap", 120)])
def test_an_edit_made_by_two_judges_at_once_is_made_once(night, desk, route, score_a):
    night = night()
    game = night.enter(night.draw()[0], hand(5, 7, 6), hand(5, 7, 6))
    line = f"?line={game.entries.first().uuid}"
    for form in [opened(desk, route, night, game, line) for _ in range(2)]:
        page = post(desk, route, night, game, line, **form)
    assert "The sheet has changed since you opened this." in page.text
    assert night.game(game).score_a == score_a


def test_a_forfeit_opened_before_the_game_ended_asks_again(night, desk):
    night = night()
    game = night.draw()[0]
    form = opened(desk, "game_forfeit", night, game)
    night.win(game, "a")
    page = post(desk, "game_forfeit", night, game, side="a", **form)
    assert night.game(game).winner == "a"
    post(desk, "game_forfeit", night, game, side="a", basis=page.context["form"]["basis"].value())
    assert night.game(game).winner == "b"


def test_a_final_score_far_past_the_target_is_queried_first(night, desk):
    night = night("jokers")
    game = night.draw()[0]
    page = post(desk, "game_result", night, game, a_score=3500, b_score=120)
    assert "3500 is a lot for a game to 350." in page.text
    assert not night.game(game).winner
    post(desk, "game_result", night, game, a_score=3500, b_score=120, sure="on")
    assert night.game(game).score_a == 3500


def test_calling_time_says_first_that_a_short_game_will_be_void(night, desk):
    night = night("jokers")
    game = night.enter(night.draw()[0], hand(None, 7, None))
    night.do(clock.set_stop, night.stage, timezone.now())
    assert "This game will be void." in desk.get(url("game_time", night, game)).text
    post(desk, "game_time", night, game)
    assert night.game(game).status == "void"
    assert "Won:" not in desk.get(url("desk_game", night, game)).text


def test_the_desk_names_the_teams_left_waiting_by_a_resumed_game(simulated):
    night = simulated("jokers", 8)
    game, *others = night.draw()
    night.play_out(game)
    for other in others:
        night.win(other)
    theirs = {team for g in night.draw() if g.team_ids & game.team_ids for team in (g.a, g.b)} - {
        game.a,
        game.b,
    }
    with night.writing() as change:
        undo = partial(entries.undo_hand, change)
        corrections.correct(change, night.game(game), undo, choice="replay")
    detail = next_step(read_progress(night.event, night.now)).detail
    assert [team.name in detail for team in theirs] == [True, True]


def test_the_desk_names_who_waits_for_a_resumed_game_in_a_bracket_too(simulated):
    night = simulated("seeded", 4)
    one, two = night.draw()
    night.play_out(one), night.win(two)
    night.draw()
    with night.writing() as change:
        corrections.correct(change, night.game(one), partial(entries.undo_hand, change), choice="replay")
    detail = next_step(read_progress(night.event, night.now)).detail
    assert detail == f"A correction reopened {one}. {two.a} are waiting."


def test_the_draw_of_a_final_and_a_third_place_game_is_named_for_the_final(simulated):
    night = simulated("seeded", 4, options={"third_place": True})
    one, two = night.draw()
    night.win(one)
    assert step(night)[::2] == ("wait", "Draw the final")
    night.win(two)
    assert step(night)[::2] == ("draw", "Draw the final")
