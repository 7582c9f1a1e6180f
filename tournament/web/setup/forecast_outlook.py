"""The forecast from where tonight stands, at tonight's pace."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import inf

from scoring import Refusal
from tournament.domain.forecast.advice import Evening, should_roll, warnings
from tournament.domain.forecast.event_forecast import (
    Forecast,
    StageAhead,
    forecast,
    queue_minutes,
    stages_ahead,
)
from tournament.domain.forecast.hall import Hall
from tournament.domain.simulated_players import MINUTES_A_HAND
from tournament.infra.cache import cached
from tournament.models import Event, Game, Stage
from tournament.published.snapshot import EventSnapshot
from tournament.queries.plans import plan_of
from tournament.queries.stages import so_far

MINUTE = timedelta(minutes=1)
_ASSUMED_HANDS = 6
"""The assumed pace weighs as much as this many real hands, so that one quick table does not swing it."""
_BELIEVABLE = (0.5, 15)
"""Plausible minutes a hand. A game outside this range was typed in afterward, or left idle."""
_DESK_EFFORT = 1_200
"""The desk shows only the likely times, which need fewer runs than a range does."""


@dataclass(frozen=True)
class Pace:
    minutes_a_hand: float
    hands: int
    """How many of tonight's hands the pace is based on."""


def pace_of(event_id: int) -> Pace:
    timed = Game.objects.filter(event=event_id, status__in=Game.LIVE, on_paper=False, start={}, hands__gt=0)
    minutes, hands = 0.0, 0
    for started, seated, last, played in timed.values_list(
        "started_at", "seated_at", "last_entry_at", "hands"
    ):
        began = started or seated
        if began and last and _BELIEVABLE[0] <= (last - began) / MINUTE / played <= _BELIEVABLE[1]:
            minutes, hands = minutes + (last - began) / MINUTE, hands + played
    return Pace((minutes + _ASSUMED_HANDS * MINUTES_A_HAND) / (hands + _ASSUMED_HANDS), hands)


def pace_sentence(snapshot: EventSnapshot, now: datetime) -> str:
    """When the next round starts and the night ends, and any warning. Empty before play and after it."""
    # The desk asks after every hand, and the answer is to the nearest few minutes.
    minute = now.replace(second=0, microsecond=0)
    return cached(
        f"pace:{snapshot.event.pk}", (snapshot.version, minute), lambda: _sentence(snapshot.event, now)
    )


def queue_cost(stage: Stage, games: int, tables: int) -> int:
    """The minutes, to the nearest five, that a round loses because its games outnumber the tables."""
    if games <= tables:
        return 0
    hall = Hall(max(tables, 1), pace_of(stage.event_id).minutes_a_hand)
    return max(5 * round(queue_minutes(plan_of(stage), games, hall) / 5), 5)


def _sentence(event: Event, now: datetime) -> str:
    stages = list(event.stages.all())
    started = [stage.started_at for stage in stages if stage.started_at]
    if not started or event.finished_at:
        return ""
    start, began = (moment.astimezone(event.zone).time() for moment in (now, started[0]))
    evening = Evening(start, event.hall_closes, began)
    pace = pace_of(event.pk)
    ahead = _ahead(stages[len(started) - 1 :], now, evening)
    try:
        night = forecast(ahead, _hall(event, now, pace), effort=_DESK_EFFORT)
    except Refusal:
        return ""
    if not night.games[1]:
        return ""
    opening = "At this pace" if pace.hands else f"At {MINUTES_A_HAND:g} minutes a hand,"
    starts, is_final = _next_round(night, evening)
    last = "the final" if stages[-1].eliminates else "play"
    ends = "ends" if is_final else f"{last} ends"
    times = ", and ".join(filter(None, [starts, f"{ends} about {evening.about(night.ends.likely)}"]))
    said = [f"{opening} {times}.", *warnings(night, evening)]
    if should_roll(night.stages[0]):
        said.append("To save time, seat teams as they finish: see Rules and settings.")
    return " ".join(said)


def _ahead(stages: list[Stage], now: datetime, evening: Evening) -> list[StageAhead]:
    current, *later = stages
    plan, played = plan_of(current), so_far(current, now)
    stop = (current.stop_at - now) / MINUTE if current.stop_at else None
    here = sum(not entrant.withdrawn for entrant in played.entrants)
    going_on = min(here, plan.options.cut or here)
    return [StageAhead(plan, played, stop), *stages_ahead(list(map(plan_of, later)), going_on, evening.start)]


def _hall(event: Event, now: datetime, pace: Pace) -> Hall:
    seated = event.games.filter(status__in=Game.AT_TABLE)
    clocks = {
        game: (deadline - (paused or now)) / MINUTE if deadline else inf
        for game, deadline, paused in seated.values_list("id", "deadline", "paused_at")
    }
    return Hall(event.tables.filter(in_use=True).count() or None, pace.minutes_a_hand, clocks)


def _next_round(night: Forecast, evening: Evening) -> tuple[str, bool]:
    """When the first round with no game yet starts, and whether it is the final.

    Nothing is said if the stop will prevent it, or if it is ready now.
    """
    for each in night.stages:
        stage = each.stage
        begun = {game.round for game in stage.so_far.games}
        cut_off = inf if stage.stop is None or not each.unplayed else stage.stop
        coming = [(start, number) for number, start in each.rounds.items() if number not in begun]
        if coming and min(coming)[0] < cut_off - stage.plan.timing.last_start_minutes:
            start, number = min(coming)
            if start < 1:
                break
            match = next(match for match in each.matches if match.round == number)
            name = match.round_name.lower().replace("third place", "third-place game")
            subject = name if name.startswith("round") else f"the {name}"
            verb = "start" if name.endswith("finals") else "starts"
            return f"{subject} {verb} about {evening.about(start)}", match.depth == "final"
    return "", False
