import pytest

from tests.harness.stage_hall import Hall
from tournament.domain.stages.values import Bracket, Kind


def hall(teams, seed=0):
    return Hall(Kind.DOUBLE_KNOCKOUT, teams, seed)


def up_to_the_final(teams):
    night = hall(teams)
    while "Final" not in {new.round_name for new in night.draft().pairings}:
        night.play_round(min)
    return night


@pytest.mark.parametrize("teams", range(2, 65))
def test_laws(teams):
    night = hall(teams, seed=teams).play_out()
    champion, *others = night.standings
    assert {row.losses for row in others} == {2}
    assert len(night.games) == 2 * teams - 2 + champion.losses
    assert champion.losses == ("Second final" in night.names.values())
    assert len(set(night.names.values())) == len(night.names)
    assert {bye.round for bye in night.stage.byes} <= {1}
    assert night.champions == [getattr(night.games[-1], night.games[-1].winner)]
    assert sum(plan.games for plan in night.format.outline(hall(teams).stage)) == 2 * teams - 2


@pytest.mark.parametrize("seed", range(10))
def test_no_loser_of_seven_waits_for_ever_on_a_bye(seed):
    night = hall(7, seed)
    night.publish()
    while night.unfinished:
        night.finish(night.rng.choice(night.unfinished))
        night.publish()
    assert night.format.is_over(night.stage)
    assert len([game for game in night.games if game.bracket == Bracket.LOSERS]) == 5


@pytest.mark.parametrize("teams", [2, 3, 8])
def test_it_never_ends_while_the_runner_up_has_one_loss(teams):
    night = up_to_the_final(teams)
    night.play_round(max)
    assert not night.format.is_over(night.stage)
    assert sorted(night.champions) == [1, 2]
    night.play_round(max)
    assert (night.champions, len(night.games)) == ([2], 2 * teams - 1)


def test_there_is_no_second_final_when_the_unbeaten_team_wins():
    night = up_to_the_final(4)
    night.play_round(min)
    assert night.format.is_over(night.stage)
    assert night.format.bracket(night.stage)[-1].round_name == "Final"


def test_correcting_the_final_takes_away_the_second():
    night = up_to_the_final(4).play_out(max)
    second = night.games[-1]
    assert night.overturn(night.games[-2]).games == {second.id}
    assert night.champions == [1]


@pytest.mark.parametrize("teams", [8, 16, 32, 64])
def test_the_first_drops_are_crossed_so_that_none_is_a_rematch(teams):
    for seed in range(3):
        night = hall(teams, seed).play_out()
        early = [frozenset((game.a, game.b)) for game in night.games if game.round <= 4]
        assert len(set(early)) == len(early)
