from dataclasses import replace

import pytest

from scoring import Refusal
from tournament.domain.stages import game_limit
from tournament.domain.stages.formats import FORMATS
from tournament.domain.stages.stage_lists import Step
from tournament.domain.stages.values import Kind
from tournament.models import Game
from tournament.queries.house_rules import plans_of
from tournament.services.event import setup, stage_list
from tournament.services.teams import attendance


def with_options(plans, **options):
    first, *later = plans
    return [replace(first, options=replace(first.options, **options)), *later]


@pytest.mark.parametrize(
    ("format", "options"),
    [("ace-high", {}), ("seeded", {}), ("double", {}), ("league", {}), ("round-robin", {"pools": 2})],
)
def test_the_count_is_what_a_night_plays(simulated, format, options):
    night = simulated(format, 7, options=options)
    planned = sum(game_limit.games_planned(plans_of(night.event), 7))
    night.finish()
    second_finals = night.event.games.filter(status=Game.Status.FINISHED).count() - planned
    assert second_finals in ((0, 1) if format == "double" else (0,))


@pytest.mark.parametrize("format", sorted(set(FORMATS) - {"round-robin"}))
def test_every_other_format_takes_the_largest_field(format):
    assert 1023 <= sum(game_limit.games_planned(FORMATS[format].stages, 1024)) <= game_limit.MOST_GAMES


def test_the_largest_pool_has_141_teams():
    game_limit.check(FORMATS["round-robin"].stages, 141)
    with pytest.raises(Refusal, match=r"10,014 games, and the limit is 10,000. Split Round robin into more"):
        game_limit.check(FORMATS["round-robin"].stages, 142)


@pytest.fixture
def _twenty_games(monkeypatch):
    monkeypatch.setattr(game_limit, "MOST_GAMES", 20)


@pytest.mark.usefixtures("_twenty_games")
def test_too_many_are_refused_at_the_first_draw_and_the_advice_mends_it(simulated):
    night = simulated("round-robin", 9)
    with pytest.raises(Refusal, match="With 9 teams this event would have 39 games"):
        night.draw()
    assert not night.stage.entrants.exists()
    night.do(setup.set_plans, with_options(plans_of(night.event), pools=2))
    assert night.draw()


@pytest.mark.usefixtures("_twenty_games")
def test_settings_that_add_too_many_are_refused(simulated):
    night = simulated("league", 8)
    with pytest.raises(Refusal, match=r"24 games.* Give each team fewer games in League night"):
        night.do(setup.set_plans, with_options(plans_of(night.event), rounds=6))
    with pytest.raises(Refusal, match="28 games"):
        night.do(stage_list.set_stages, [Step(Kind.ROUND_ROBIN, None)])
    assert plans_of(night.event)[0].options.rounds == 3


@pytest.mark.usefixtures("_twenty_games")
def test_a_late_team_cannot_take_it_past_the_limit(simulated):
    night = simulated("round-robin", 6)
    night.draw()
    (late,) = night.add_teams(["Latecomers"])
    with pytest.raises(Refusal, match="It can take no more teams"):
        night.do(attendance.admit, late)
    assert night.stage.entrants.count() == 6


def test_an_event_that_is_already_past_it_plays_on(simulated, monkeypatch):
    night = simulated("round-robin", 5)
    night.draw()
    monkeypatch.setattr(game_limit, "MOST_GAMES", 5)
    night.do(setup.set_plans, with_options(plans_of(night.event), cut=2))
    assert night.finish()
