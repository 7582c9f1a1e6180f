"""One simulated run of open play, in which games are played until the stop."""

import heapq
from collections.abc import Sequence
from random import Random

from tournament.domain.forecast.hall import CHANGEOVER, Hall, Run, match_minutes
from tournament.domain.forecast.lengths import trials
from tournament.domain.forecast.matches import Match
from tournament.domain.stages.formats import StagePlan

ANOTHER_GAME = Match(1, "", None, (1.0,))


def play_until(
    plan: StagePlan, in_play: Sequence[Match], teams: int, hall: Hall, opens: float, stop: float, rng: Random
) -> Run:
    run, lengths = Run(opens), trials(plan.rules).hands
    last_start = stop - plan.timing.last_start_minutes
    ends = [opens + match_minutes(plan, match, lengths, hall, rng) for match in in_play]
    tables = min(hall.tables or teams, teams // 2)
    free = sorted([end + CHANGEOVER for end in ends] + [opens] * (tables - len(ends)))[:tables]
    # With no team to spare, two that have just met wait for another table to finish.
    nobody_spare = teams == 2 * len(free) > 2
    while free and free[0] < last_start:
        starts = [heapq.heappop(free)]
        if nobody_spare and starts[0] > opens:
            starts = [heapq.heappop(free)] * 2
        for start in (start for start in starts if start < last_start):
            run.starts.append(start)
            ends.append(start + match_minutes(plan, ANOTHER_GAME, lengths, hall, rng))
            heapq.heappush(free, ends[-1] + CHANGEOVER)
    run.ends = max(min(max([last_start if teams > 1 else opens, *ends]), stop), opens)
    return run
