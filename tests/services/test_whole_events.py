import pytest

from tournament.domain.stages.formats import FORMATS


@pytest.mark.parametrize("teams", [2, 3, 7])
@pytest.mark.parametrize("format", FORMATS)
def test_the_team_that_wins_every_game_is_the_champion(simulated, format, teams):
    night = simulated(format, teams)
    assert night.finish().seed == 1
    assert night.log()[-1] == "Cut Throats are the champions."
