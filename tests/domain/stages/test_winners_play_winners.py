from collections import Counter
from dataclasses import replace
from random import Random

import networkx
import pytest

from tests.harness.stage_hall import Hall
from tournament.domain.stages import rounds
from tournament.domain.stages.matching import History, pair_off
from tournament.domain.stages.values import Kind


def hall(teams, seed=0, **options):
    return Hall(Kind.WINNERS_PLAY_WINNERS, teams, seed, **options)


def rematches(night):
    return len(night.games) - len({frozenset((game.a, game.b)) for game in night.games})


def least_spread(teams, history):
    """The answer from the whole graph, with none of the short cuts."""
    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        (a, b, history.spread([(a, b)])) for a in teams for b in teams if a < b and not history.met[a][b]
    )
    return history.spread(networkx.min_weight_matching(graph))


@pytest.mark.parametrize("teams", range(2, 65))
def test_laws(teams):
    night = hall(teams, seed=teams)
    while not night.format.is_over(night.stage):
        wins = {row.team: row.wins for row in night.standings}
        history = History(wins, rounds.meetings(night.stage))
        rested = {bye.team for bye in night.stage.byes}
        draw = night.publish()
        pairs = [(new.a, new.b) for new in draw.pairings]
        playing = [team for pair in pairs for team in pair]
        assert sorted(playing + [bye.team for bye in draw.byes]) == sorted(wins)
        assert len(draw.byes) == teams % 2
        assert history.spread(pairs) == least_spread(playing, history)
        assert all(bool(new.note) == (wins[new.a] != wins[new.b]) for new in draw.pairings)
        for bye in draw.byes:
            assert bye.team not in rested
            assert teams < 7 or wins[bye.team] == min(wins[team] for team in wins.keys() - rested)
        for game in night.unfinished:
            night.finish(game)
    assert len(night.names) == (1 if teams == 2 else 3)
    assert rematches(night) == 0


def test_after_ab_cd_ac_bd_the_only_round_is_ad_bc():
    met = {1: Counter([2, 3]), 2: Counter([1, 4]), 3: Counter([4, 1]), 4: Counter([3, 2])}
    assert pair_off([1, 2, 3, 4], History({1: 2, 2: 1, 3: 1, 4: 0}, met)) == [(1, 4), (2, 3)]


@pytest.mark.parametrize("seed", range(25))
def test_five_teams_in_five_rounds_get_one_bye_each(seed):
    night = hall(5, seed, rounds=5).play_out()
    assert sorted(bye.team for bye in night.stage.byes) == [1, 2, 3, 4, 5]
    assert rematches(night) == 0


@pytest.mark.parametrize("teams", [6, 8, 10, 12])
def test_two_teams_are_never_silently_left_unpaired(teams):
    for seed in range(5):
        night = hall(teams, seed, rounds=20).play_out()
        assert [len(night.round(number)) for number in night.names] == [teams // 2] * (teams - 1)
        assert teams > 8 or rematches(night) == 0


def test_a_large_field_is_paired_as_closely_as_the_whole_graph_allows():
    night = hall(90, rounds=6)
    for _ in range(5):
        night.play_round()
    history = History({row.team: row.wins for row in night.standings}, rounds.meetings(night.stage))
    pairs = [(new.a, new.b) for new in night.draft().pairings]
    assert (len(pairs), history.rematches(pairs)) == (45, 0)
    assert history.spread(pairs) == least_spread(range(1, 91), history)


def test_a_draw_comes_again_from_its_seed():
    night = hall(21)
    night.play_round()
    assert night.format.draw(night.stage, Random(5)) == night.format.draw(night.stage, Random(5))
    assert night.format.draw(night.stage, Random(5)) != night.format.draw(night.stage, Random(6))


def test_a_round_waits_for_the_last_game_of_the_one_before():
    night = hall(8)
    night.publish()
    for game in night.games[1:]:
        night.finish(game)
    assert not night.draft()


@pytest.mark.parametrize("teams", range(2, 65))
def test_rolling_play_strands_nobody(teams):
    night = hall(teams, seed=teams, rolling=True)
    night.publish()
    seated_early = 0
    while night.unfinished:
        night.finish(night.rng.choice(night.unfinished))
        records = {row.team: (row.wins, row.losses) for row in night.standings}
        busy = rounds.busy(night.stage)
        behind = {game.round for game in night.unfinished}
        for new in night.publish().pairings:
            assert new.automatic
            assert not busy & {new.a, new.b}
            if new.round - 1 in behind:
                seated_early += 1
                assert records[new.a] == records[new.b]
    assert night.format.is_over(night.stage)
    assert {row.games for row in night.standings} == {1 if teams == 2 else 3}
    assert rematches(night) == 0
    assert len({bye.team for bye in night.stage.byes}) == len(night.stage.byes) == 3 * (teams % 2)
    assert teams < 12 or seated_early


def test_a_changed_winner_redraws_only_the_next_games_of_its_two_teams():
    night = hall(16)
    night.play_round()
    night.publish()
    game = night.games[0]
    theirs = {night.game_of(game.a).id, night.game_of(game.b).id}
    before = night.stage
    night.change(game, score=(game.score[0] + 1, game.score[1]))
    assert not night.clear_stale(before)
    assert night.overturn(game).games == theirs
    assert [new.note for new in night.draft().pairings] == ["", ""]


def test_a_team_that_comes_back_gets_no_free_wins():
    night = hall(9)
    night.withdraw(9)
    night.play_round()
    night.publish()
    night.admit(9)
    night.play_out()
    assert 9 not in {bye.team for bye in night.stage.byes}
    assert next(row.games for row in night.standings if row.team == 9) == 1


def test_a_late_team_takes_the_place_of_the_bye():
    night = hall(7)
    rested = night.publish().byes[0].team
    night.admit(8)
    assert [{new.a, new.b} for new in night.draft().pairings] == [{rested, 8}]
    assert night.stage.byes == ()


def test_nothing_is_drawn_after_the_stop():
    night = hall(8)
    night.play_round()
    night.stage = replace(night.stage, stopped=True)
    assert not night.draft()
    assert night.format.is_over(night.stage)
    assert night.admit(9) is None


def test_more_rounds_than_the_teams_that_stayed_can_fill():
    night = hall(14, rounds=13)
    night.play_round()
    for number in range(9, 15):
        night.withdraw(number)
    night.play_out()
    met = rounds.meetings(night.stage)
    assert all(met[a][b] for a in range(1, 9) for b in range(1, a))
