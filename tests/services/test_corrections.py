from dataclasses import replace
from datetime import time, timedelta

import pytest

from scoring import Hand, Penalty, Play, Refusal, Result, Time
from tests.harness.events import hand
from tournament.queries.games import games_of
from tournament.queries.plans import plan_of
from tournament.queries.stages import draft_of, standings
from tournament.services.draw import drafts, draws
from tournament.services.event import events
from tournament.services.games import clock, corrections, entries, results
from tournament.services.games.corrections import NeedsChoice
from tournament.services.teams import attendance
from tournament.web.desk.presenters.judging import sheet_rows


def correct(night, game, edit, *args, **answer):
    def work(change, game):
        corrections.correct(change, game, lambda sheet: edit(change, sheet, *args), **answer)

    night.do(work, game)
    return night.game(game)


def overturn(night, game, **answer):
    return correct(night, game, corrections.add_ruling, Result("b", (0, 900)), **answer)


def asked(action, *args):
    with pytest.raises(NeedsChoice) as question:
        action(*args)
    return question.value.impact


def test_a_correction_is_a_new_version_and_the_log_has_both(simulated):
    night = simulated()
    game = night.enter(night.draw()[0], hand(5, 7, 6), hand(7, 7, 6))
    game = correct(night, game, entries.replace, 0, hand(5, 5, 6))
    assert (game.score_a, game.score_b) == (120, 122)
    old, new = game.entries.filter(hand=1)
    assert (old.current, new.current, new.replaces) == (False, True, old.uuid)
    line = game.log.get(kind="correction")
    assert (line.before, line.after) == ([old.data], [new.data])


def test_a_refused_entry_changes_nothing(simulated):
    night = simulated()
    game = night.draw()[0]
    revision, log = night.event.revision, night.log()
    with pytest.raises(Refusal, match="lowest bid is 4"):
        night.enter(game, hand(3, 7, 6))
    assert (night.event.revision, night.log(), game.entries.count()) == (revision, log, 0)


def test_hands_past_a_new_ending_are_kept_and_count_again_if_it_is_undone(simulated):
    night = simulated(rules={"target": 200})
    game = night.enter(night.draw()[0], hand(9, 10, 4), hand(7, 7, 6))
    game = correct(night, game, entries.replace, 0, hand(10, 10, 4))
    assert (game.hands, game.score_a, game.ended_by) == (1, 200, "target")
    assert sheet_rows(night.sheet(game))[1].note == "Does not count: the game had already ended."
    game = correct(night, game, entries.replace, 0, hand(9, 10, 4))
    assert (game.hands, game.score_a, game.status) == (2, 161, "playing")


def test_a_blind_bid_stands_as_played_with_a_note(simulated):
    night = simulated()
    blind = Hand(Play(6, 6, blind=True), Play(7, 7))
    game = night.enter(night.draw()[0], hand(7, 6, 7), blind)
    game = correct(night, game, entries.replace, 0, hand(6, 6, 7))
    row = sheet_rows(night.sheet(game))[1]
    assert (game.score_a, row.line.entry.stands) == (180, True)
    assert "stands as played" in row.note


def test_a_table_cannot_touch_a_result_that_stands(simulated):
    night = simulated()
    game = night.play_out(night.draw()[0])
    night.wait(minutes=3)
    with pytest.raises(Refusal, match="only a judge"), night.writing() as change:
        entries.undo_hand(change, night.sheet(game))


def test_a_penalty_on_a_finished_game_goes_in_before_its_last_hand(simulated):
    night = simulated("ace-high", 2)
    game = night.play_out(night.draw()[0])
    assert night.event.champion == game.a
    game = correct(night, game, corrections.add_ruling, Penalty("a", 75))
    assert (game.score_a, game.hands, game.status, night.event.champion) == (485, 7, "playing", None)


def test_a_changed_result_drops_the_draft_that_was_drawn_on_it(simulated):
    night = simulated()
    one, two = night.draw()
    night.win(one), night.win(two)
    night.do(draws.draft)
    overturn(night, one)
    assert draft_of(night.event) is None
    assert night.draw()[0].team_ids == {one.b_id, two.a_id}


@pytest.fixture(params=["ace-high", "seeded"])
def final(request, simulated):
    """A published final, with the semi-finals that side a won."""
    night = simulated(request.param, 4)
    one, two = night.draw()
    night.play_out(one), night.win(two)
    return night, night.game(one), two, night.draw()[0]


def test_a_game_with_nothing_entered_is_redrawn_after_a_preview(final):
    night, one, two, game = final
    impact = asked(overturn, night, one)
    assert (impact.begun, impact.choices, night.game(one).winner) == ([game], ("keep", "redraw"), "a")
    overturn(night, one, choice="redraw", seen=impact.token)
    assert [(g.status, g.team_ids) for g in night.event.games.all()[2:]] == [("draft", {one.b_id, two.a_id})]


def test_kept_as_played_the_team_that_went_on_stays_in(final):
    night, one, _, game = final
    night.enter(game, hand(5, 7, 6))
    assert asked(overturn, night, one).choices == ("keep", "replay")
    assert overturn(night, one, choice="keep").winner == "b"
    night.win(game, "a" if game.a == one.a else "b")
    assert night.event.champion == one.a
    assert f"The draw still counts {one} for {one.a}: later games were kept" in " ".join(night.log())


def test_replayed_the_new_winner_inherits_nothing(final):
    night, one, two, game = final
    night.play_out(game)
    overturn(night, one, choice="replay")
    assert (night.game(game).status, night.game(game).hands, night.event.champion) == ("void", 7, None)
    (again,) = night.draw()
    assert (again.team_ids, again.hands) == ({one.b_id, two.a_id}, 0)


def test_a_choice_made_on_an_outdated_preview_is_asked_again(simulated):
    night = simulated("jokers", 8)
    first = night.draw()[0]
    for game in night.open_games():
        night.win(game)
    theirs = [game for game in night.draw() if game.team_ids & first.team_ids]
    night.enter(theirs[0], hand(None, 7, None))
    seen = asked(overturn, night, first).token
    night.enter(theirs[1], hand(None, 7, None))
    with pytest.raises(NeedsChoice):
        overturn(night, first, choice="replay", seen=seen)


def test_a_game_that_reopens_after_its_teams_moved_on_can_stand(final):
    night, one, _, game = final
    assert asked(correct, night, one, entries.remove, 6).choices == ("stand", "replay")
    one = correct(night, one, entries.remove, 6, choice="stand")
    assert (one.winner, one.ended_by, one.score_a, night.game(game).status) == ("a", "result", 480, "ready")


def test_or_it_is_resumed(final):
    night, one, _, _ = final
    one = correct(night, one, entries.remove, 6, choice="replay")
    assert (night.open_games(), one.status) == ([one], "playing")


def test_a_new_top_scorer_redraws_the_byes_game(simulated):
    night = simulated("ace-high", 7)
    games = night.draw()
    for game, score in zip(games, (510, 560, 530), strict=True):
        night.win(game, "a", (score, 100))
    rested = night.stage.rounds.get().byes.get().team_id
    night.draw()
    correct(night, games[0], corrections.add_ruling, Result("a", (600, 100)), choice="redraw")
    assert {rested, games[0].a_id} in [game.team_ids for game in games_of(night.event).filter(status="draft")]


@pytest.fixture
def after_the_cut(simulated):
    """Four winners have gone through to semi-finals, which have begun. The fourth seed's win is at stake."""
    night = simulated("jokers", 8, options={"rounds": 1, "cut": 4})
    games = night.draw()
    for game, theirs in zip(games, (0, 100, 200, 300), strict=True):
        night.win(game, "a", (400, theirs))
    semis = [night.enter(game, hand(None, 7, None)) for game in night.draw()]
    return night, games[3], semis


def narrowly(night, game, **answer):
    return correct(night, game, corrections.add_ruling, Result("b", (390, 400)), **answer)


def test_a_changed_cut_replays_only_the_games_that_it_touches(after_the_cut):
    night, game, (touched, other) = after_the_cut
    impact = asked(narrowly, night, game)
    assert (impact.comes_in, impact.drops_out, impact.begun) == ([game.b], [game.a], [touched])
    narrowly(night, game, choice="replay")
    assert [night.game(semi).status for semi in (touched, other)] == ["void", "playing"]
    assert night.draw()[0].team_ids == {touched.a_id, game.b_id}


def test_a_kept_cut_says_so_in_the_standings(after_the_cut):
    night, game, _ = after_the_cut
    narrowly(night, game, choice="keep")
    rows = standings(game.stage, night.now)
    assert {row.team for row in rows if row.goes_on} == set(
        night.stage.entrants.values_list("team", flat=True)
    )
    assert "kept as played" in rows[3].ruling


def test_new_rules_reach_only_the_games_not_started(simulated):
    night = simulated()
    begun, waiting = night.draw()
    night.enter(begun, hand(5, 7, 6))
    plan = plan_of(night.stage)
    said = night.do(events.set_plan, night.stage, replace(plan, rules=replace(plan.rules, target=300)))
    assert [night.game(game).rules["target"] for game in (begun, waiting)] == [500, 300]
    assert "1 game under way will finish under the old rules" in said


def test_a_result_that_a_bye_rests_on_cannot_be_changed_by_way_of_a_dispute(simulated):
    night = simulated("ace-high", 6)
    games = night.draw()
    night.finish_round()
    night.draw()
    night.finish_round()
    for game in games:
        with pytest.raises(Refusal, match="Correct its sheet instead"):
            night.do(results.dispute, game, by_judge=True)


@pytest.mark.parametrize(
    ("played", "refusal"),
    [
        ((hand(6, 7, 6), hand(6, 6, 6), Time(), hand(10, 10, 4)), "before its last hand.* 246 to 81"),
        ((Result("a", (400, 380)),), "cannot change a final score.* 325 to 380"),
    ],
)
def test_a_penalty_that_has_no_place_on_a_finished_sheet_is_refused(simulated, played, refusal):
    night = simulated()
    game = night.enter(night.draw()[0], *played)
    with pytest.raises(Refusal, match=refusal):
        correct(night, game, corrections.add_ruling, Penalty("a", 75))


def test_a_resumed_game_has_the_time_that_it_had_left(simulated):
    night = simulated()
    one, two = night.draw()
    night.wait(minutes=20)
    night.play_out(one), night.win(two)
    night.wait(minutes=30)
    night.draw()
    assert correct(night, one, entries.remove, 6, choice="replay").deadline == night.now + timedelta(
        minutes=25
    )


def test_a_reopened_game_has_the_stop_as_it_is_now(simulated):
    night = simulated("jokers", 4)
    game = night.play_out(night.draw()[0])
    night.do(clock.move_stop, night.stage, time(21, 0))
    night.wait(minutes=125)
    assert correct(night, game, entries.undo_hand).stop_at == night.stage.stop_at


def test_a_game_corrected_down_to_one_hand_at_the_stop_is_void(simulated):
    night = simulated("jokers", 4)
    game = night.enter(night.draw()[0], hand(None, 8, None), hand(8, 8, 5))
    night.wait(hours=2)
    night.enter(game, Time())
    assert correct(night, game, entries.remove, 1).status == "void"


def test_a_correction_that_changes_no_pairing_keeps_a_hand_made_draft(simulated):
    night = simulated("seeded", 8)
    games = [night.win(game) for game in night.draw()]
    draft = night.do(draws.draft)
    night.do(drafts.swap, draft.pk, games[0].a, games[2].a)
    correct(night, games[1], corrections.add_ruling, Result("a", (511, 300)))
    assert draft_of(night.event) == draft


def test_a_corrected_cut_passes_over_a_team_that_has_since_left(after_the_cut):
    night, game, _ = after_the_cut
    night.do(attendance.withdraw, game.b)
    narrowly(night, game)
    assert night.game(game).winner == "b"
    assert night.stage.entrants.filter(team=game.a).exists()


def test_a_result_is_not_disputed_while_its_team_replays_an_earlier_game(simulated):
    night = simulated("round-robin", 4)
    first, other = night.draw()
    night.play_out(first), night.win(other)
    second = [night.win(game) for game in night.draw()]
    correct(night, first, entries.undo_hand, choice="keep")
    for game in second:
        with pytest.raises(Refusal, match="Correct its sheet instead"):
            night.do(results.dispute, game, by_judge=True)


def test_a_reopened_game_waits_for_a_table_whose_result_can_still_be_disputed(simulated):
    night = simulated("league", 4, table_limit=1)
    first, second = night.draw()
    night.win(first)
    night.play_out(second)
    with night.writing() as change:
        corrections.correct(change, night.game(first), lambda sheet: entries.remove(change, sheet, 0))
    assert night.game(first).status == "queued"
    night.do(results.dispute, second, "b")
    night.do(results.rule, second)
    assert (night.game(first).table.number, night.game(second).status) == (1, "finished")
