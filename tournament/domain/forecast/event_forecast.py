"""Simulates the rest of an event many times, and gives its times as ranges."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import time
from random import Random
from statistics import median_low

from scoring import Refusal
from tournament.domain.forecast.hall import CHANGEOVER, Hall, Run, play_stage
from tournament.domain.forecast.matches import Match, matches_left, unplayed
from tournament.domain.forecast.open_window import ANOTHER_GAME, play_until
from tournament.domain.stages import rounds
from tournament.domain.stages.formats import USUAL_STAGE_MINUTES, StagePlan
from tournament.domain.stages.game_limit import MOST_GAMES
from tournament.domain.stages.values import StageSoFar

DAY = 24 * 60
_NIGHT_SPREAD = 0.12
"""The fraction by which a whole night's pace can differ from the assumed one."""
_MOST_RUNS = 100
_FEWEST_RUNS = 3


@dataclass(frozen=True)
class Span:
    """A range of times: one run in ten is earlier than `early`, and one in ten later than `late`."""

    early: float
    likely: float
    late: float

    @classmethod
    def of(cls, times: Iterable[float]) -> "Span":
        ordered = sorted(times)
        tenth = len(ordered) // 10
        return cls(ordered[tenth], ordered[len(ordered) // 2], ordered[-1 - tenth])


@dataclass(frozen=True)
class StageAhead:
    plan: StagePlan
    so_far: StageSoFar
    stop: float | None = None
    opens: float = 0
    """The announced start of open play, in minutes from now."""


@dataclass(frozen=True)
class StageForecast:
    stage: StageAhead
    matches: Sequence[Match]
    needs: Span
    """When the stage would end if there were no stop."""
    ends: Span
    unplayed: int
    """How many games the stop is likely to prevent."""
    rounds: dict[int, float]
    """The likely start of each round that has games still to seat."""

    @property
    def games(self) -> tuple[int, int]:
        """The fewest and the most games that the stage may have."""
        certain = sum(match.chances.count(1) for match in self.matches if match.chances[:1] == (1,))
        return certain - self.unplayed, sum(len(match.chances) for match in self.matches) - self.unplayed

    @property
    def fewest_games(self) -> int:
        """The fewest games that any team can get, in a stage that has not begun."""
        plan, teams = self.stage.plan, len(self.stage.so_far.entrants)
        losses = plan.traits.lives
        if losses is None:
            return 2 * self.games[0] // teams
        played = [match for match in self.matches if match.chances]
        if not played or (plan.options.cut and 2 * plan.options.cut > teams):
            return 0  # A team can advance on a bye.
        opening = [match for match in played if match.round == played[0].round]
        # A team with a bye can go out in a later round, which may not be best of 3.
        exits = opening if 2 * len(opening) == teams and losses == 1 else played
        return losses * min(1 if len(match.chances) == 1 else 2 for match in exits)


@dataclass(frozen=True)
class Forecast:
    stages: tuple[StageForecast, ...]

    @property
    def ends(self) -> Span:
        return self.stages[-1].ends

    @property
    def games(self) -> tuple[int, int]:
        return sum(stage.games[0] for stage in self.stages), sum(stage.games[1] for stage in self.stages)

    @property
    def fewest_games(self) -> int:
        field = len(self.stages[0].stage.so_far.entrants)
        return sum(each.fewest_games for each in self.stages if len(each.stage.so_far.entrants) == field)


def minutes_until(start: time, moment: time) -> int:
    """Minutes from `start` to `moment`. As with a stop, a time up to 12 hours ago counts as past."""
    ahead = (moment.hour * 60 + moment.minute - start.hour * 60 - start.minute) % DAY
    return ahead - DAY if ahead >= DAY // 2 and moment < start else ahead


def stages_ahead(plans: Sequence[StagePlan], teams: int, start: time) -> list[StageAhead]:
    stages = []
    for plan in plans:
        stop = minutes_until(start, plan.timing.stop) if plan.timing.stop else None
        opens = minutes_until(start, plan.timing.opens) if plan.timing.opens else 0
        stages.append(StageAhead(plan, unplayed(plan, teams), stop, opens))
        teams = min(teams, plan.options.cut or teams)
    return stages


def forecast(stages: Sequence[StageAhead], hall: Hall, *, effort: int = 8_000) -> Forecast:
    """Simulate the stages. `effort` is roughly the total of matches, so a large field gets fewer runs."""
    matches = [_matches(stage, hall) for stage in stages]
    total = sum(map(len, matches))
    if total > MOST_GAMES:
        raise Refusal("too_large", f"That would be {total:,} games, too many to forecast. Use more pools.")
    count = min(max(effort // (1 + total), _FEWEST_RUNS), _MOST_RUNS)
    # Evenly spaced rather than drawn, so that even a few runs cover slow nights and quick ones.
    paces = [hall.minutes_a_hand * (1 + _NIGHT_SPREAD * (2 * run / (count - 1) - 1)) for run in range(count)]
    rng = Random(0)
    opens = [0.0] * count
    results = []
    for stage, left in zip(stages, matches, strict=True):
        runs = [
            _play(stage, left, replace(hall, minutes_a_hand=pace), start, rng)
            for pace, start in zip(paces, opens, strict=True)
        ]
        ends, unplayed_games = zip(*map(_stopped, [stage] * count, runs, opens), strict=True)
        if stage.plan.traits.queue:
            left = _filled(left, median_low(len(run.starts) for run in runs))
        starts = {
            number: median_low(run.rounds[number] for run in runs if number in run.rounds)
            for number in sorted({number for run in runs for number in run.rounds})
        }
        needs = Span.of(run.ends for run in runs)
        results.append(StageForecast(stage, left, needs, Span.of(ends), median_low(unplayed_games), starts))
        opens = [end + CHANGEOVER for end in ends]
    return Forecast(tuple(results))


def queue_minutes(plan: StagePlan, games: int, hall: Hall) -> float:
    """How much longer a round takes than it would with a table for every game."""
    matches = [ANOTHER_GAME] * games
    queued, at_once = (
        Span.of(play_stage(plan, matches, each, 0, Random(seed)).ends for seed in range(15)).likely
        for each in (hall, replace(hall, tables=None))
    )
    return queued - at_once


def _matches(stage: StageAhead, hall: Hall) -> list[Match]:
    left = matches_left(stage.plan, stage.so_far)
    if not stage.plan.traits.queue:
        return left
    return _filled(left, len(_play(stage, left, hall, 0, Random(0)).starts))


def _filled(matches: Sequence[Match], more: int) -> list[Match]:
    """The matches in play, followed by `more` placeholder games."""
    return [*(match for match in matches if match.game), *[ANOTHER_GAME] * more]


def _play(stage: StageAhead, matches: Sequence[Match], hall: Hall, opens: float, rng: Random) -> Run:
    plan, stop, played = stage.plan, stage.stop, stage.so_far
    if not plan.traits.queue:
        return play_stage(plan, matches, hall, opens, rng)
    opens = max(opens, stage.opens)
    if stop is None or (stop <= opens and not played.games):
        stop = opens + (plan.timing.stage_minutes or USUAL_STAGE_MINUTES)
    teams = 0 if played.stopped else len(rounds.present(played))
    return play_until(plan, [match for match in matches if match.game], teams, hall, opens, stop, rng)


def _stopped(stage: StageAhead, run: Run, opens: float) -> tuple[float, int]:
    """When the run really ends, and how many of its games never start.

    A knockout must find its champion, and a stop that is past before a stage opens is only a question
    for the director, so neither is cut short here.
    """
    stop = stage.stop
    if stop is None or stage.plan.traits.eliminates or (stop <= opens and not stage.so_far.games):
        return run.ends, 0
    last_start = stop - stage.plan.timing.last_start_minutes
    return max(min(run.ends, stop), opens), sum(start >= last_start for start in run.starts)
