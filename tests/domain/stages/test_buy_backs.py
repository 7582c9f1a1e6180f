"""With buy-backs a team leaves on one loss, or on two if it bought back."""

from collections import Counter
from random import Random

import pytest

from tests.harness.stage_hall import Hall
from tournament.domain.stages.buy_back_offers import lapsed
from tournament.domain.stages.situations import Awaits, State
from tournament.domain.stages.values import Bracket, ByeKind, Kind

SEEDED, RANDOM = Kind.KNOCKOUT, Kind.RANDOM_KNOCKOUT
BOTH = pytest.mark.parametrize("kind", [SEEDED, RANDOM])


def situations(hall):
    return hall.format.situations(hall.stage)


def loser(game):
    return game.b if game.winner == "a" else game.a


def places(hall):
    return {row.team: row.place for row in hall.standings}


def check_the_law(kind, teams, seed, watch=True):
    """`watch` also checks what the teams are told after each round, which is slow in a large field."""
    rng = Random(f"{teams} {seed}")
    last_round = rng.choice([None, None, 1, 2, 3])
    hall = Hall(
        kind, teams, seed, buy_back=True, buy_back_rounds=last_round, third_place=rng.random() < 0.5,
        best_of_three=rng.choice([(), (), ("final",), ("semi-finals",)]),
    )  # fmt: skip
    hall.uptake = rng.choice([0, 0.2, 0.5, 0.8, 1])
    done = {}
    while watch and not hall.format.is_over(hall.stage):
        assert hall.publish() or hall.asked, "the stage is stuck"
        said = situations(hall)
        playing = hall.unfinished
        for game in playing:
            hall.finish(game)
        now, asked = situations(hall), hall.asked
        for game in (hall.game_of(each.a) for each in playing):
            if not said[game.a].series:
                assert (said[loser(game)].if_lost.awaits == Awaits.BUY_BACK) == (loser(game) in asked)
        assert {team: now[team].finished for team in done} == done, "a team that was out is back"
        done = {team: True for team, each in now.items() if each.finished}
        hall.answer_all()
    while hall.publish():
        for game in hall.unfinished:
            hall.finish(game)
        hall.answer_all()

    boxes = [box for box in hall.format.bracket(hall.stage) if box.games]
    beaten = [(box.b if box.winner == "a" else box.a).team for box in boxes if box.key != "third"]
    bought = {each.team for each in hall.stage.entrants if each.buy_back and each.buy_back.taken}
    (champion,) = hall.champions
    assert Counter(beaten) == Counter(
        {team: (team != champion) + (team in bought) for team in range(1, teams + 1)}
    )
    upper = [box for box in boxes if box.bracket == Bracket.WINNERS]
    counted = sorted({box.round for box in upper})
    first = {(box.b if box.winner == "a" else box.a).team: box.round for box in reversed(upper)}
    eligible = {team for team, number in first.items() if counted.index(number) < (last_round or 99)}
    assert {each.team for each in hall.stage.entrants if each.buy_back} == eligible
    place = places(hall)
    put_out_by = {
        (box.b if box.winner == "a" else box.a).team: getattr(box, box.winner).team for box in boxes
    }
    assert all(place[by] < place[team] for team, by in put_out_by.items() if team != champion)
    assert list(place.values())[:2] == [1, 2]
    if kind == SEEDED and hall.stage.options.third_place and teams >= 4:
        assert list(place.values()).count(3) == 1


@BOTH
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.full) for n in (1, 2))])
def test_a_team_leaves_on_one_loss_or_two_if_it_bought_back(kind, seed):
    for teams in range(2, 65):
        check_the_law(kind, teams, seed, watch=seed > 0)


@BOTH
def test_the_law_holds_in_small_fields_whatever_is_answered(kind):
    for seed in range(1, 7):
        for teams in range(2, 9):
            check_the_law(kind, teams, seed)


def test_a_random_draw_waits_for_every_answer_and_takes_those_who_pay():
    hall = Hall(RANDOM, 6, buy_back=True)
    hall.play_round()
    first, second, third = hall.asked
    hall.answer(first, True)
    hall.answer(second, False)
    assert not hall.draft() and not hall.format.is_over(hall.stage)
    hall.answer(third, False)
    drawn = {team for game in hall.draft().pairings for team in (game.a, game.b)}
    assert drawn == {1, 2, 3, 4, 5, 6} - {second, third}


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (RANDOM, ["Final", "Second final", "Third final"]),
        (SEEDED, ["Winners' final", "Final", "Second final"]),
    ],
)
def test_two_teams_can_each_buy_back_a_final(kind, names):
    hall = Hall(kind, 2, buy_back=True)
    for winner in (1, 2):
        hall.play_round(lambda a, b, winner=winner: winner)
        assert situations(hall)[winner].awaits == Awaits.TITLE_UNLESS_BOUGHT_BACK
        hall.answer(3 - winner, True)
    hall.play_round(min)
    assert (list(hall.names.values()), hall.champions, hall.asked) == (names, [1], [])


def test_the_opponent_of_a_team_that_declines_walks_over():
    hall = Hall(SEEDED, 4, buy_back=True)
    hall.play_round(min)
    hall.answer(4, True)
    assert situations(hall)[4].awaits == Awaits.GAME_IF_BOUGHT_BACK
    hall.answer(3, False)
    assert [(bye.team, bye.kind) for bye in hall.draft().byes] == [(4, ByeKind.WALKOVER)]
    assert situations(hall)[3].state == State.OUT


def test_with_no_buy_backs_it_is_single_elimination_with_its_third_place_game():
    hall = Hall(SEEDED, 8, buy_back=True, third_place=True)
    hall.uptake = 0
    hall.play_out(min)
    assert (len(hall.games), hall.stage.byes) == (8, ())
    assert places(hall) == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5, 7: 5, 8: 5}
    assert situations(hall)[2].state == State.PLACED
    assert Bracket.LOSERS not in {box.bracket for box in hall.format.bracket(hall.stage)}


def test_a_beaten_semi_finalist_is_not_out_while_it_may_play_for_third():
    hall = Hall(SEEDED, 4, buy_back=True, third_place=True)
    hall.play_round(min)
    hall.answer(3, False)
    assert situations(hall)[3].awaits == Awaits.THIRD_UNLESS_BOUGHT_BACK
    hall.answer(4, True)
    assert situations(hall)[3].state == State.OUT


def test_when_everyone_buys_back_it_is_double_elimination():
    by_choice, double = Hall(SEEDED, 12, buy_back=True), Hall(Kind.DOUBLE_KNOCKOUT, 12)
    by_choice.uptake = 1
    games = [
        {(game.series, game.a, game.b) for game in hall.play_out(min).games} for hall in (by_choice, double)
    ]
    assert games[0] == games[1]
    assert places(by_choice) == places(double)


@BOTH
def test_an_overturned_loss_takes_its_answer_with_it_and_the_new_loser_is_asked(kind):
    hall = Hall(kind, 8, buy_back=True)
    hall.uptake = 1
    hall.play_round()
    hall.answer_all()
    hall.publish()
    game = hall.games[0]
    paid, winner = loser(game), getattr(game, game.winner)
    before = hall.stage
    hall.finish(game, paid)
    assert lapsed(hall.format, hall.stage) == [paid]
    hall.clear_stale(before)
    assert hall.asked == [winner]
    assert hall.game_of(winner).id == game.id
