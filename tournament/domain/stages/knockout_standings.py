"""A knockout's standings and situations, both from how far each team has got."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from math import inf

from tournament.domain.stages.interface import StageKind
from tournament.domain.stages.places import places_filled
from tournament.domain.stages.ranking import Ranked
from tournament.domain.stages.situations import Awaits, Situation, State, at_the_tables
from tournament.domain.stages.standings import figures, overruled
from tournament.domain.stages.tallies import tally
from tournament.domain.stages.values import StageSoFar, StandingsRow, TeamId
from tournament.domain.words import place_name

OUT = Situation(State.OUT)
CHAMPION = Situation(State.CHAMPION, place=1)
ADVANCES = Situation(State.WAITING, Awaits.NEXT_STAGE)
RUNNER_UP = Situation(State.PLACED, place=2)


@dataclass(frozen=True)
class Run:
    """How far a team has got."""

    round: float
    reached: str
    situation: Situation = OUT
    won_last: bool = False
    """The team won in that round, which ranks it above the teams that lost there."""
    in_final: bool = False
    for_third: bool = False
    by_ruling: bool = False

    @property
    def goes_on(self) -> bool:
        return self.situation.state == State.CHAMPION or not (self.situation.finished or self.for_third)

    @property
    def advances(self) -> bool:
        return self.situation.awaits == Awaits.NEXT_STAGE

    @property
    def level(self) -> tuple[float, bool]:
        """Sort key: equal levels share a place. A team yet to play for third is above a rival that left."""
        ahead = self.won_last or (self.for_third and not self.situation.finished)
        return (inf, self.advances and self.won_last) if self.goes_on else (self.round, ahead)


class Elimination(StageKind):
    """A kind of stage that puts teams out, and ranks them by the round that they reached."""

    @abstractmethod
    def runs(self, stage: StageSoFar) -> Mapping[TeamId, Run]: ...

    def standings(self, stage: StageSoFar) -> list[StandingsRow]:
        records, runs = tally(stage), self._runs(stage)
        reasons = {ruling.team: ruling.reason for ruling in stage.rulings}
        rows: list[StandingsRow] = []
        for place, ranked in _places(stage, runs):
            entrant, run = ranked.entrant, runs[ranked.entrant.team]
            reached = place_name(place) if run.for_third and run.situation.finished else run.reached
            reached = "Advances" if run.advances else reached
            row = StandingsRow(
                entrant.team,
                place,
                *figures(records[entrant.team]),
                why=ranked.why,
                goes_on=run.goes_on,
                reached="Champion" if run.situation.state == State.CHAMPION else reached,
                ruling=reasons.get(entrant.team, ""),
                withdrawn=entrant.withdrawn,
                disqualified=entrant.disqualified,
                note="Bought back after a loss." if entrant.buy_back and entrant.buy_back.taken else "",
                credits=tuple(records[entrant.team].credits),
            )
            rows.append(row)
        return rows

    def situations(self, stage: StageSoFar) -> Mapping[TeamId, Situation]:
        runs = self._runs(stage)
        # A place is certain once every team that is still in has got further.
        unfinished = [run for run in runs.values() if not run.situation.finished]
        open_from = min((run.round for run in unfinished if run.goes_on), default=inf)
        third_is_open = any(run.for_third for run in unfinished)

        place_of = {ranked.entrant.team: place for place, ranked in _places(stage, runs)}
        sharing = Counter(place_of.values())

        def between_games(team: TeamId, run: Run) -> Situation:
            situation = replace(run.situation, by_ruling=run.by_ruling)
            certain = run.round < open_from and not (run.for_third and third_is_open)
            if situation.state == State.OUT and certain:
                placed = (run.in_final or run.for_third) and sharing[place_of[team]] == 1
                return replace(situation, state=State.PLACED if placed else State.OUT, place=place_of[team])
            return situation

        return at_the_tables(stage, {team: between_games(team, run) for team, run in runs.items()})

    def _runs(self, stage: StageSoFar) -> Mapping[TeamId, Run]:
        return stage.memoize((Run, self), lambda: _after_disqualifications(stage, self.runs(stage)))


def _after_disqualifications(stage: StageSoFar, runs: Mapping[TeamId, Run]) -> Mapping[TeamId, Run]:
    """Rank disqualified teams last. A vacated title passes to the next team, unless that is a tie."""
    last = [entrant.team for entrant in stage.entrants if entrant.placed_last]
    if not last:
        return runs
    after = {**runs, **dict.fromkeys(last, Run(-1, "Disqualified"))}
    best = max(run.level for run in after.values())
    heir, *tied = (team for team, run in after.items() if run.level == best)
    vacated = any(
        runs[team].level > best and (runs[team].in_final or runs[team].situation.state == State.CHAMPION)
        for team in last
    )
    if vacated and not tied and heir not in last and _played_to_the_end(stage, heir, runs[heir]):
        after[heir] = replace(runs[heir], situation=CHAMPION)
    return after


def _played_to_the_end(stage: StageSoFar, team: TeamId, run: Run) -> bool:
    """Whether the team finished its run without forfeiting its last game or leaving early."""
    game = next((game for game in reversed(stage.games) if team in (game.a, game.b)), None)
    if game is None or not run.situation.finished:
        return False
    side = "a" if game.a == team else "b"
    return run.won_last or (game.winner != side and game.forfeited not in (side, "both"))


def _places(stage: StageSoFar, runs: Mapping[TeamId, Run]) -> list[tuple[int, Ranked]]:
    level = {team: run.level for team, run in runs.items()}
    by_seed = sorted(stage.entrants, key=lambda entrant: entrant.seed)
    entrants = sorted(by_seed, key=lambda entrant: level[entrant.team], reverse=True)
    order, on_level = [Ranked(entrant) for entrant in entrants], Counter(level.values())
    for ranked, below in zip(order, entrants[1:], strict=False):
        team = ranked.entrant.team
        ranked.why = _why_further(runs[team], shared=on_level[level[team]] > 1)
        if below.placed_last and runs[team].situation.finished and not runs[team].goes_on:
            ranked.why = (
                "" if ranked.entrant.placed_last else f"above a disqualified team ({runs[team].reached})"
            )
    for last in order[-1:]:
        if on_level[level[last.entrant.team]] > 1 and not last.entrant.placed_last:
            last.why = _why_further(runs[last.entrant.team], shared=True)
    order = overruled(order, stage.rulings)

    ruled = {ruling.team for ruling in stage.rulings}

    def tie(ranked: Ranked) -> object:
        return team if (team := ranked.entrant.team) in ruled else level[team]

    groups = [list(group) for _, group in groupby(order, tie)]
    filled = places_filled(map(len, groups), first_is_won=any(run.goes_on for run in runs.values()))
    return [(places.start, ranked) for places, group in zip(filled, groups, strict=True) for ranked in group]


def _why_further(run: Run, *, shared: bool) -> str:
    if run.advances:
        return "advances to the next stage"
    if run.situation.awaits == Awaits.BUY_BACK:
        return "may buy back"
    if run.situation.awaits == Awaits.THIRD_UNLESS_BOUGHT_BACK:
        return "plays for third place if nobody buys back"
    if run.goes_on:
        return "the champion" if run.situation.finished else "still in"
    if run.for_third and not run.situation.finished:
        return "plays for third place"
    if run.situation.above_the_line is False:
        return "won, but two teams won by wider margins"
    if shared:
        return f"shares the place: out in the same round ({run.reached})"
    if run.won_last:
        return "won the third-place game" if run.for_third else f"won its last game ({run.reached})"
    return f"went further than the teams below ({run.reached})"
