from dataclasses import replace
from random import Random

import pytest

from tests.harness.stage_hall import Hall, team
from tournament.domain.stages.kinds import KINDS
from tournament.domain.stages.layouts import seed_order
from tournament.domain.stages.options import Options
from tournament.domain.stages.values import Bracket, ByeKind, Draw, Kind


def hall(teams, seed=0, **options):
    return Hall(Kind.KNOCKOUT, teams, seed, **options)


def pairs(draw):
    return [(new.a, new.b) for new in draw.pairings]


@pytest.mark.parametrize("teams", range(2, 65))
def test_laws(teams):
    night = hall(teams, seed=teams).play_out()
    size = 1 << (teams - 1).bit_length()
    assert len(night.games) == teams - 1
    assert sorted(bye.team for bye in night.stage.byes) == list(range(1, size - teams + 1))
    assert all(a + b == size + 1 for a, b in night.pairs(1))
    assert [row.losses for row in night.standings] == [0] + [1] * (teams - 1)
    assert [row.place for row in night.standings][:8] == [1, 2, 3, 3, 5, 5, 5, 5][:teams]
    assert night.standings[0].reached == "Champion"
    assert hall(teams).play_out(min).pairs(size.bit_length() - 1) == [(1, 2)]
    assert sum(plan.games for plan in night.format.outline(hall(teams).stage)) == teams - 1


@pytest.mark.parametrize("teams", range(2, 65))
def test_laws_of_third_place_and_best_of_three(teams):
    night = hall(teams, seed=teams, third_place=True, best_of_three=("semi-finals", "final")).play_out()
    assert [row.place for row in night.standings][:4] == [1, 2, 3, 4][:teams]
    boxes = [box for box in night.format.bracket(night.stage) if not box.bye]
    assert len(boxes) == teams - 1 + (teams > 3)
    for box in boxes:
        winners = [game.winner for game in night.games if game.id in box.games]
        assert winners[-1] == box.winner
        assert winners.count(box.winner) == (2 if box.round_name in ("Semi-finals", "Final") else 1)


def test_seed_order():
    assert pairs(hall(8).draft()) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert pairs(hall(16).draft()) == [(1, 16), (8, 9), (4, 13), (5, 12), (2, 15), (7, 10), (3, 14), (6, 11)]


def test_no_game_is_seated_before_its_feeders():
    night = hall(8)
    night.publish()
    for game in (night.games[0], night.games[2]):
        night.finish(game, game.a)
    assert not night.draft()
    night.finish(night.games[1], 5)
    (semi,) = night.draft().pairings
    assert (semi.a, semi.b, semi.a_from, semi.round_name) == (1, 5, "winner:1.1", "Semi-finals")


def test_the_bracket_says_who_is_awaited():
    night = hall(7, third_place=True)
    night.publish()
    boxes = {
        box.key: (box.a.team or box.a.label, box.b.team or box.b.label)
        for box in night.format.bracket(night.stage)
    }
    assert boxes["1.1"] == (1, "Bye")
    assert boxes["2.1"] == (1, "Winner of quarter-final 2")
    assert boxes["third"] == ("Loser of semi-final 1", "Loser of semi-final 2")


@pytest.mark.parametrize("pools", [[1, 2, 2, 1], [1, 2, 1, 2], [1, 2, 3, 4, 4, 3, 2, 1], [1, 2, 3, 1, 2, 3]])
def test_pool_mates_are_kept_apart(pools):
    teams = [team(number, pool) for number, pool in enumerate(pools, 1)]
    night = hall(2)
    night.stage = replace(night.stage, entrants=tuple(KINDS[Kind.KNOCKOUT].enter(teams, Options())))
    assert all(pools[a - 1] != pools[b - 1] for a, b in pairs(night.draft()))
    assert [entrant.team for entrant in night.stage.entrants[:2]] == [1, 2]


@pytest.mark.parametrize("pools", range(2, 10))
def test_a_pools_top_two_are_in_opposite_halves(pools):
    rng = Random(pools)
    for cut in [*range(pools, 4 * pools + 1)] * 5:
        came_from = [pool for _ in range(4) for pool in rng.sample(range(1, pools + 1), pools)][:cut]
        teams = [team(number, pool) for number, pool in enumerate(came_from, 1)]
        seeds = {entrant.team: entrant.seed for entrant in KINDS[Kind.KNOCKOUT].enter(teams, Options())}
        order = seed_order(1 << (cut - 1).bit_length())
        assert sorted(seeds.values()) == list(seeds.values()) == list(range(1, cut + 1))
        for pool in range(1, pools + 1):
            top_two = [seeds[each.team] for each in teams if each.pool == pool][:2]
            assert len({seed in order[: len(order) // 2] for seed in top_two}) == len(top_two)
        if cut == 2 * pools:
            assert all(seeds[winner] == winner for winner in range(1, pools + 1))


def test_the_two_widest_margins_of_four_games_play_the_final():
    night = hall(8, four_game_semis=True, third_place=True)
    assert {new.round_name for new in night.publish().pairings} == {"Semi-finals"}
    for game, score in zip(night.games, [(600, 590), (500, 100), (510, 300)], strict=False):
        night.finish(game, game.a, score)
    assert not night.draft()
    assert sorted(night.champions) == [1, 2, 3, 4, 6]
    night.finish(night.games[3], 6, (500, 400))
    assert [(new.a, new.b, new.bracket) for new in night.publish().pairings] == [
        (6, 1, Bracket.THIRD_PLACE),
        (4, 2, Bracket.WINNERS),
    ]
    before = night.stage
    night.finish(night.games[0], 1, (600, 0))
    assert len(night.clear_stale(before).games) == 2
    assert pairs(night.draft()) == [(2, 6), (1, 4)]


def test_four_game_semi_finals_need_eight_teams():
    assert len(hall(7, four_game_semis=True).play_out().games) == 6


def test_the_directors_swap_is_the_truth_even_when_a_game_is_drawn_again():
    night = hall(4)
    first, _ = night.draft().pairings
    night.publish(Draw((replace(first, b=2),)))
    assert pairs(night.draft()) == [(4, 3)]
    assert night.play_out(min).pairs(2) == [(1, 3)]


def test_a_correction_takes_away_only_what_followed_from_it():
    night = hall(8).play_out(min)
    assert night.overturn(night.games[1]).games == {5, 7}
    assert pairs(night.draft()) == [(1, 5)]


def test_a_team_that_went_on_stays_in_when_later_games_are_kept():
    night = hall(4).play_out(min)
    before = night.stage
    night.change(night.games[0], winner="b", went_on="a")
    assert not night.clear_stale(before)
    assert night.champions == [1]


def test_a_correction_that_ends_a_series_sooner_names_its_third_game():
    night = hall(2, best_of_three=("final",))
    for pick in (min, max, max):
        night.play_round(pick)
    assert night.overturn(night.games[1]).games == {3}
    assert night.champions == [1]


def test_when_neither_team_shows_the_next_opponent_walks_over():
    night = hall(4)
    night.publish()
    night.forfeit(night.games[0], "both")
    night.finish(night.games[1], 3)
    assert [(bye.team, bye.kind) for bye in night.publish().byes] == [(3, ByeKind.WALKOVER)]
    assert night.champions == [3]


def test_a_team_that_comes_back_is_in_until_play_has_gone_past_it():
    night = hall(4)
    night.play_round(min)
    night.withdraw(1)
    night.admit(1)
    assert pairs(night.draft()) == [(1, 2)]
    night.withdraw(1)
    night.publish()
    night.admit(1)
    assert (night.format.is_over(night.stage), night.champions) == (True, [2])


def test_a_late_team_takes_a_bye_that_has_not_been_played_on_from():
    night = hall(5)
    night.publish()
    assert pairs(night.publish()) == [(2, 3)]
    assert night.admit(6).seed == 8
    assert pairs(night.publish()) == [(1, 6)]
    assert night.admit(7) is None
