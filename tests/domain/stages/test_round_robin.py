from collections import Counter
from itertools import combinations

import pytest

from tests.harness.stage_hall import Hall
from tournament.domain.stages.values import ByeKind, Kind


def hall(teams, **options):
    return Hall(Kind.ROUND_ROBIN, teams, **options)


def play_quickly(night):
    """Side a wins every game, a round at a time."""
    while draw := night.publish():
        night.finish_all()
        playing = [team for new in draw.pairings for team in (new.a, new.b)] + [bye.team for bye in draw.byes]
        assert len(playing) == len(set(playing))
    assert night.format.is_over(night.stage)
    return sorted(tuple(sorted((game.a, game.b))) for game in night.games)


@pytest.mark.parametrize("teams", range(2, 65))
def test_laws(teams):
    night = hall(teams)
    expected = night.format.outline(night.stage)
    assert play_quickly(night) == list(combinations(range(1, teams + 1), 2))
    assert len(night.names) == teams - 1 + teams % 2
    assert sorted(bye.team for bye in night.stage.byes) == list(range(1, teams + 1)) * (teams % 2)
    assert {bye.kind for bye in night.stage.byes} <= {ByeKind.SITS_OUT}
    assert {row.games for row in night.standings} == {teams - 1}
    assert night.format.outline(night.stage) == expected


@pytest.mark.parametrize("teams", range(2, 65))
def test_each_pool_is_a_round_robin(teams):
    night = hall(teams, pools=2 + teams % 5)
    pool_of = {entrant.team: entrant.pool for entrant in night.stage.entrants}
    sizes = Counter(pool_of.values()).values()
    assert min(sizes) >= max(2, max(sizes) - 1)
    assert play_quickly(night) == [(a, b) for a, b in combinations(pool_of, 2) if pool_of[a] == pool_of[b]]


def test_pools_are_filled_by_snake_seeding():
    assert [entrant.pool for entrant in hall(8, pools=3).stage.entrants] == [1, 2, 3, 3, 2, 1, 1, 2]


def test_the_best_of_each_pool_go_on_and_a_leaver_is_replaced_from_its_own_pool():
    night = hall(10, pools=2, cut=4).play_out(min)
    assert {row.team: (row.pool, row.pool_place) for row in night.standings if row.goes_on} == {
        1: (1, 1),
        2: (2, 1),
        3: (2, 2),
        4: (1, 2),
    }
    night.withdraw(2)
    assert sorted(night.champions) == [1, 3, 4, 6]


@pytest.mark.parametrize("teams", [4, 5])
def test_a_late_team_makes_up_its_games(teams):
    night = hall(teams)
    night.play_round()
    night.publish()
    night.admit(teams + 1)
    assert len(night.publish().pairings) == teams % 2
    night.finish_all()
    assert play_quickly(night) == list(combinations(range(1, teams + 2), 2))


def test_a_correction_redraws_nothing():
    night = hall(6).play_out()
    assert not night.overturn(night.games[0])
