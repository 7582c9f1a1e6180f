"""What the phones, tablets, brackets and results say at the moments where they could disagree."""

import re
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring import Forfeit, Result
from tests.harness.events import hand
from tests.harness.room_scenes import hand_from_table, snapshot_of, text_of, told
from tests.harness.scorekeeper import Scorekeeper
from tournament.published.matchups import matchup
from tournament.published.results import placings
from tournament.services.games import corrections, entries, results
from tournament.services.teams import attendance
from tournament.web.live import projector


def tablet(night, game):
    """What the tablet at a finished game's table says to sides a and b."""
    shown = Scorekeeper(night.game(game)).sync()["view"]["games"][0]
    return [shown["onward"][side]["text"] for side in "ab"]


def places(night):
    return [(each.place, each.reached) for each in placings(snapshot_of(night)).values()]


def page(client, night, name):
    """A public page's text, without a bracket's seeds."""
    return re.sub(r"Seed \d+ ", "", text_of(client.get(f"/e/{night.slug}/{name}/").text))


def overturn(change, game, choice=""):
    edit = partial(corrections.add_ruling, change, entry=Result("b", (300, 500)))
    corrections.correct(change, game, edit, choice=choice)


def test_the_champions_are_known_before_the_third_place_game_ends(night, client):
    tonight = night("seeded", 4, options={"third_place": True})
    tonight.draw()
    tonight.finish_round()
    third, final = tonight.draw()
    assert told(tonight, third.a).endswith("you take third place. If you lose, you take fourth place.")
    tonight.win(final)
    assert told(tonight, final.a).startswith("You are the champions")
    assert tablet(tonight, final) == ["Champions!", "Second place. Thank you for playing"]
    pieces = projector.pieces(snapshot_of(tonight))
    assert pieces["suits"] == "champion"
    assert text_of(pieces["view:champion"]).endswith(
        f"2nd {final.b} Third place, at table 1: {third.a} · {third.b}"
    )
    answer = client.get(f"/api/v1/events/{tonight.slug}").json()
    assert (answer["champion"]["name"], answer["finished"]) == (final.a.name, False)

    tonight.win(third, "b")
    assert tablet(tonight, third) == [
        f"{place} place. Thank you for playing" for place in ("Fourth", "Third")
    ]
    assert told(tonight, third.a).startswith("You take fourth place")
    assert told(tonight, third.b).startswith("You take third place")
    assert places(tonight) == [(1, "Champion"), (2, "Final"), (3, "Third place"), (4, "Fourth place")]
    assert tonight.log().count(f"{final.a} are the champions.") == 1
    assert tonight.log()[-1] == "The event is over."


def test_a_finalist_that_leaves_is_second_and_nobody_expects_to_meet_it(night):
    tonight = night("seeded", 8)
    tonight.draw()
    tonight.finish_round()
    first, second = tonight.draw()
    tonight.win(first)
    tonight.do(attendance.withdraw, first.a)
    assert told(tonight, second.a).endswith(
        "If you win: Final, where you have no opponent. If you lose, you are out."
    )
    tonight.win(second)
    assert places(tonight)[:4] == [(1, "Champion"), (2, "Final"), (3, "Semi-finals"), (3, "Semi-finals")]
    assert placings(snapshot_of(tonight))[first.a_id].place == 2


@pytest.mark.parametrize("format", ["seeded", "ace-high"])
def test_when_both_finalists_forfeit_nobody_is_first(night, format):
    tonight = night(format, 4)
    tonight.draw()
    tonight.finish_round()
    tonight.enter(tonight.draw()[0], Forfeit("both"))
    assert places(tonight) == [(2, "Final"), (2, "Final"), (3, "Semi-finals"), (3, "Semi-finals")]


def test_a_team_in_the_smaller_pool_is_told_its_own_games_left(night):
    tonight = night("round-robin", 9, options={"pools": 2})
    games = tonight.draw()
    small = min((1, 2), key=lambda pool: tonight.stage.entrants.filter(pool=pool).count())
    team = next(game.a for game in games if game.pool == small)
    assert "2 more games after this one." in told(tonight, team)
    while len(snapshot_of(tonight).games_of(team.pk)) < 3:
        for game in tonight.open_games():
            tonight.win(game)
        tonight.draw()
    assert "This is your last game before the cut." in told(tonight, team)
    for game in tonight.open_games():
        tonight.win(game)
    assert told(tonight, team).startswith("Waiting for the cut")


def test_a_bye_in_the_last_round_is_a_line_among_the_games(night):
    tonight = night("jokers", 5, options={"rounds": 1, "cut": 2})
    close, wide = tonight.draw()
    resting = tonight.event.teams.get(byes__isnull=False)
    assert told(tonight, resting).startswith("You have a bye The top 2 advance.")
    tonight.win(close, "a", (350, 300))
    tonight.win(wide, "a", (350, 100))
    assert "Won 1 (counting 1 bye), lost 0 · average margin +150" in told(tonight, resting, "place")
    assert told(tonight, resting, "games") == (
        "Your games Round 1 Won · margin +150 Bye It counts as a win, by the average winning margin."
    )


def test_a_best_of_three_gives_the_series_score(night):
    tonight = night("seeded", 4, options={"best_of_three": ("semi-finals",)})
    game = tonight.draw()[0]
    tonight.win(game)
    assert "Best of 3: you lead 1–0. If you win the series: Final" in told(tonight, game.a)
    assert told(tonight, game.a).endswith("If you lose the series, you are out.")
    assert "Best of 3: you trail 0–1." in told(tonight, game.b)
    tonight.win(tonight.open_games()[-1], "b")
    assert "Best of 3: you are tied 1–1." in told(tonight, game.b)


def test_the_projector_counts_the_games_of_a_best_of_three_final(night):
    tonight = night("seeded", ["Aces", "Kings"], options={"best_of_three": ("final",)})
    tonight.win(tonight.draw()[0], "b")
    shown = text_of(projector.pieces(snapshot_of(tonight))["view:final"])
    assert shown.startswith("Aces 0 games won – Kings 1 game won –")


def test_four_game_semi_finals_go_by_the_margins(night):
    tonight = night("seeded", 8, options={"four_game_semis": True})
    narrow, *others = tonight.draw()
    assert "If you win by one of the two widest margins, you play the final." in told(tonight, narrow.a)
    tonight.win(narrow, "a", (500, 490))
    assert told(tonight, narrow.a).startswith("Waiting on the margins")
    assert tablet(tonight, narrow) == [
        "Wait: the two widest margins play the final",
        "Out. Thank you for playing",
    ]
    for game, lost in zip(others, (400, 300, 200), strict=True):
        tonight.win(game, "a", (500, lost))
    assert told(tonight, narrow.a).endswith("As things stand you are below the line.")
    tonight.draw()
    assert "You are out You reached: Semi-finals. You won, but two teams" in told(tonight, narrow.a)
    assert tablet(tonight, narrow) == ["Out. Thank you for playing"] * 2
    tonight.finish_round()
    assert [place for place, _ in places(tonight)] == [1, 2, 3, 3, 5, 5, 5, 5]


def test_three_teams_have_no_third_place_game_to_wait_for(night):
    tonight = night("seeded", 3, options={"third_place": True})
    (game,) = tonight.draw()
    tonight.win(game)
    assert told(tonight, game.b).startswith("You are out")
    assert tablet(tonight, game)[1] == "Out. Thank you for playing"


@pytest.mark.parametrize("format", ["seeded", "ace-high"])
def test_a_kept_correction_shows_the_real_winner_and_who_went_on(night, desk, format):
    tonight = night(format, 4)
    game, other = tonight.draw()
    tonight.win(game)
    tonight.win(other)
    tonight.enter(tonight.draw()[0], hand(5, 8, 6))
    with pytest.raises(corrections.NeedsChoice) as asked:
        tonight.do(overturn, game)
    assert (asked.value.impact.counts_for, asked.value.impact.real_winner) == (game.a, game.b)
    assert tonight.game(game).went_on == ""

    tonight.do(overturn, game, "keep")
    note = f"{game.a} advanced by a ruling: later games were kept when this was corrected."
    assert f"{game.a} 300 {game.b} won 500 {note}" in page(desk, tonight, "bracket")
    assert "The director ruled on who advanced" in told(tonight, game.b)
    assert f"the draw still counts this game for {game.a}" in told(tonight, game.b, "games")
    api = f"/api/v1/events/{tonight.slug}"
    answer = desk.get(f"{api}/games/{game.pk}").json()
    assert (answer["winner"], answer["went_on"]) == ("b", "a")


def test_after_the_cut_the_place_card_has_the_whole_night(night):
    tonight = night("round-robin", 5)
    tonight.finish()
    assert told(tonight, tonight.event.teams.get(seed=3), "place").startswith(
        "3rd of 5 Semi-finals Won 2, lost 3 in all Round robin · 3rd of 5 Won 2, lost 2"
    )


def test_knockout_standings_keep_the_order_that_their_reasons_were_written_in(night, client):
    tonight = night("seeded", ["A", "B", "Zed", "Yan", "Xi"])
    tonight.finish()
    shown = page(client, tonight, "standings")
    marks = ["Zed", "Shares the place", "Yan", "Xi"]
    assert [shown.index(mark) for mark in marks] == sorted(shown.index(mark) for mark in marks)
    whys = [row.why for row in tonight.standings()]
    assert whys[1:4] == [
        "went further than the teams below (Final)",
        *["shares the place: out in the same round (Semi-finals)"] * 2,
    ]


def test_the_last_team_of_a_knockout_shares_its_place_too(night):
    tonight = night("seeded", ["A", "B", "C", "D"])
    tonight.finish()
    whys = [row.why for row in tonight.standings()]
    assert whys[2:] == ["shares the place: out in the same round (Semi-finals)"] * 2


@pytest.mark.django_db(transaction=True)
def test_an_idle_table_does_not_work_out_the_stage_again_after_a_hand_elsewhere(night):
    tonight = night("seeded", 4)
    done, going = tonight.draw()
    idle = Scorekeeper(done)
    tonight.win(done)
    stamp = idle.sync()["stamp"]
    hand_from_table(tonight, going, hand(5, 8, 6))
    with CaptureQueriesContext(connection) as queries:
        assert "view" not in idle.sync(stamp=stamp)
    assert 0 < len(queries) <= 6
    assert not any("tournament_entrant" in query["sql"] for query in queries)


def test_teams_left_waiting_by_a_resumed_game_are_told_why(simulated):
    night = simulated("seeded", 4)
    one, two = night.draw()
    night.play_out(one), night.win(two)
    night.draw()
    with night.writing() as change:
        corrections.correct(
            change, night.game(one), partial(entries.remove, change, index=6), choice="replay"
        )
    assert f"reopened an earlier game, which {one.a} and {one.b} finish at table 1." in told(night, two.a)
    assert tablet(night, two) == ["Wait: a corrected game is being finished", "Out. Thank you for playing"]
    night.play_out(one)
    assert "reopened" not in told(night, two.a)


def test_a_winner_that_left_before_the_cut_is_not_ahead_of_the_team_that_took_its_place(night):
    tonight = night("jokers", 4, options={"rounds": 1, "cut": 2})
    wide, close = tonight.draw()
    tonight.win(wide, "a", (350, 100))
    tonight.win(close, "a", (350, 300))
    tonight.do(attendance.withdraw, close.a)
    tonight.draw()
    assert told(tonight, close.a, "place") == (
        "3rd of 4 Qualifying Won 1, lost 0 · average margin +50 · withdrawn"
    )


def test_a_team_kept_out_by_a_kept_cut_is_first_below_the_line(night):
    tonight = night("jokers", 4, options={"rounds": 1, "cut": 2})
    game, other = tonight.draw()
    tonight.win(game, "a", (350, 100))
    tonight.win(other, "a", (350, 300))
    tonight.draw()
    tonight.do(overturn, game, "keep")
    assert [each.team for each in placings(snapshot_of(tonight)).values()][2:] == [game.b_id, other.b_id]
    assert told(tonight, game.b).startswith("You missed the cut")
    assert told(tonight, game.b, "place").endswith(f"You are ahead of {other.b}: more wins, 1 to 0.")
    assert ".." not in told(tonight, game.b, "place")


def test_a_team_that_leaves_before_the_third_place_game_is_never_called_third(night):
    tonight = night("seeded", 4, options={"third_place": True})
    first, second = tonight.draw()
    tonight.win(first)
    tonight.do(attendance.withdraw, first.b)
    tonight.win(second)
    assert places(tonight)[2:] == [(3, "Third-place game"), (4, "Fourth place")]
    assert placings(snapshot_of(tonight))[first.b_id].place == 4


def test_a_team_that_sits_out_is_not_told_that_it_sits_out_all_its_games(night):
    tonight = night("round-robin", 3)
    tonight.draw()
    resting = tonight.event.teams.get(byes__isnull=False)
    assert told(tonight, resting).startswith("You sit out You still have 2 more games.")


def test_a_disputed_result_shows_no_running_clock_and_a_true_minus_sign(simulated):
    night = simulated("ace-high", 4)
    game = night.enter(night.draw()[0], Result("a", (510, -40)))
    night.do(results.dispute, game, by_judge=True)
    assert matchup(snapshot_of(night), night.game(game)).timer is None
    assert any("510 to −40" in line for line in night.log())
