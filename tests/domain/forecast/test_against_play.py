"""The forecast takes short cuts. Whole events played through the real services show what they cost."""

from datetime import UTC, datetime
from statistics import mean

import pytest

from tournament.domain.forecast.event_forecast import forecast, stages_ahead
from tournament.domain.forecast.hall import Hall
from tournament.domain.stages.formats import FORMATS
from tournament.simulation.simulated_event import SimulatedEvent
from tournament.web.setup.forecast_outlook import MINUTE

START = datetime(2026, 3, 14, 18, tzinfo=UTC)


@pytest.mark.full
@pytest.mark.parametrize(("teams", "tables"), [(7, None), (8, 2)])
@pytest.mark.parametrize("format", FORMATS)
def test_the_likely_finish_is_within_a_fifth_of_played_events(db, format, teams, tables):
    stages = FORMATS[format].stages
    played = [SimulatedEvent(format, stages, teams, tables, START, seed).play() for seed in range(5)]
    took = mean((event.finished_at - START) / MINUTE for event in played)
    likely = forecast(stages_ahead(stages, teams, START.time()), Hall(tables)).ends.likely
    print(f"{format}, {teams} teams, tables {tables}: forecast {likely:.0f}, played {took:.0f} minutes")
    assert likely == pytest.approx(took, rel=0.2)
