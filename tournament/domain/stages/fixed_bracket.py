"""Plays any fixed bracket: the seeded knockout and double elimination differ only in their layouts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random

from tournament.domain.stages import bracket_runs, rounds
from tournament.domain.stages.cut_brackets import up_to_the_cut
from tournament.domain.stages.interface import Traits
from tournament.domain.stages.knockout_standings import Elimination, Run
from tournament.domain.stages.layouts import Box, From, Seed, bracket_size
from tournament.domain.stages.options import Options
from tournament.domain.stages.progress import BoxState, Empty, Progress, Seat, walkover
from tournament.domain.stages.seeding import pool_mates_apart
from tournament.domain.stages.series import changed_series
from tournament.domain.stages.values import (
    Bracket,
    Bye,
    Draw,
    Entrant,
    Pairing,
    RoundPlan,
    Series,
    StageSoFar,
    Stale,
    TeamId,
)


@dataclass(eq=False)
class FixedBracket(Elimination):
    whole_layout: Callable[[StageSoFar], list[Box]]
    traits: Traits

    def layout(self, stage: StageSoFar) -> Sequence[Box]:
        boxes = self.whole_layout(stage)
        return up_to_the_cut(boxes, stage, stage.options.cut) if stage.options.cut else boxes

    def enter(self, teams: Sequence[Entrant], options: Options) -> list[Entrant]:
        return rounds.seeded_in_order(pool_mates_apart(teams))

    def admit(self, stage: StageSoFar, team: Entrant) -> Entrant | None:
        entrant = rounds.newcomer(stage, team)
        if rounds.find(stage, team.team):
            return entrant
        if stage.stopped:
            return None
        taken = {other.seed for other in stage.entrants}
        vacant = [seed for seed in range(1, bracket_size(stage) + 1) if seed not in taken]
        if not rounds.latest_round(stage):
            return replace(entrant, seed=vacant[0] if vacant else entrant.seed, joins_round=1)
        for seed in vacant:
            entrant = replace(entrant, seed=seed, joins_round=1)
            if self._has_room(stage, entrant):
                return entrant
        return None

    def draw(self, stage: StageSoFar, rng: Random) -> Draw:
        return _playable(self.follow(stage))

    def is_over(self, stage: StageSoFar) -> bool:
        if rounds.busy(stage):
            return False
        progress = self.follow(stage)
        return not progress.asked and not _playable(progress)

    def runs(self, stage: StageSoFar) -> dict[TeamId, Run]:
        return bracket_runs.runs(self.follow(stage))

    def outline(self, stage: StageSoFar) -> list[RoundPlan]:
        plans = []
        for number, group in groupby(_shown(self.follow(stage)), key=lambda state: state.box.round):
            states = list(group)
            if stage.stopped:
                states = [state for state in states if state.tie.teams]
            if states:
                games = sum(bool(state.tie.games) or not _unplayable(state) for state in states)
                box = states[0].box
                plans.append(
                    RoundPlan(number, box.round_name, games, box.depth, box.bracket == Bracket.THIRD_PLACE)
                )
        return plans

    def bracket(self, stage: StageSoFar) -> list[Series]:
        progress = self.follow(stage)
        boxes = []
        for state in _shown(progress):
            if len(state.tie.teams) == 1 and state.fed[1] == state.seats[0]:
                state = replace(state, seats=state.seats[::-1])
            box, a, b = state.box, progress.slot(state, 0), progress.slot(state, 1)
            bye = not state.tie.games and _unplayable(state)
            empty = set(state.seats) == {Empty.NOBODY}
            series = Series(box.key, box.round, box.round_name, box.bracket, a, b, bye=bye, empty=empty)
            boxes.append(state.tie.fill_in(series, undecided=state.undecided and not bye))
        return boxes

    def stale(self, before: StageSoFar, after: StageSoFar) -> Stale:
        # Leaving and coming back undo nothing, so both readings take the teams as they are now.
        known = {entrant.team for entrant in before.entrants}
        entrants = tuple(team for team in rounds.as_now(before, after) if team.team in known)
        before = replace(before, entrants=entrants)
        old_boxes, new_boxes = self.layout(before), self.layout(after)
        recorded = Progress(after, new_boxes).states
        changed = changed_series(before, after) & recorded.keys()
        stale = Stale(games=frozenset(game.id for key in changed for game in recorded[key].tie.surplus))
        for number in sorted(rounds.placed(after)):
            old = _feeds(Progress(rounds.up_to(before, number), old_boxes), number)
            new = _feeds(Progress(rounds.up_to(rounds.without(after, stale), number), new_boxes), number)
            no_longer_due = _teams_in(old) - _teams_in(new)
            for key, seats in new.items():
                tie = recorded[key].tie
                has_rival = not tie.games and seats != old.get(key) and Empty.BYE not in seats
                if has_rival or no_longer_due.intersection(tie.teams):
                    byes = stale.byes | {tie.bye} if tie.bye else stale.byes
                    stale = Stale(stale.games.union(game.id for game in tie.games), byes)
        return stale

    def follow(self, stage: StageSoFar) -> Progress:
        # Copy the stage: a reference cycle would keep it until the garbage collector runs.
        return stage.memoize((Progress, self), lambda: Progress(replace(stage), self.layout(stage)))

    def _has_room(self, stage: StageSoFar, entrant: Entrant) -> bool:
        """Whether a late team fits: the bye that it would take leads only to boxes not yet drawn."""
        enlarged = replace(stage, entrants=(*stage.entrants, entrant))
        progress = self.follow(enlarged)
        names = {box.round: box.round_name for box in self.layout(stage)}
        affected = set()
        for key, state in progress.states.items():
            box = state.box
            if Seed(entrant.seed) in box.sources:
                affected.add(key)
                rivals = progress.here.intersection(state.teams) - {entrant.team}
                blocked = bool(state.tie.games) or not rivals
            elif affected & box.feeders:
                affected.add(key)
                blocked = bool(state.tie.teams)
            else:
                blocked = False
            if blocked or (state.tie.teams and names.get(box.round) != box.round_name):
                return False
        # The director may have moved the bye's team to another part of the next round.
        return not self.stale(stage, enlarged).games


def _playable(progress: Progress) -> Draw:
    if progress.stage.stopped:
        return Draw()
    busy = rounds.busy(progress.stage)
    pairings: list[Pairing] = []
    byes: list[Bye] = []
    for state in progress.states.values():
        to_play = state.undecided and not state.needless and Empty.WAITING not in state.seats
        if not to_play or busy.intersection(state.teams):
            continue
        staying = [team for team in state.teams if team in progress.here]
        if len(staying) == 1:
            byes.append(walkover(state, staying[0]))
            continue
        box, (a, b) = state.box, staying
        a_from, b_from = (str(source) if isinstance(source, From) else "" for source in box.sources)
        note = "The unbeaten team lost the final, so it is played again." if box.unless_won_by else ""
        pairing = Pairing(a, b, box.round, box.round_name, box.bracket, series=box.key, depth=box.depth)
        pairing = replace(pairing, a_from=a_from, b_from=b_from, note=note)
        pairings.append(state.tie.next_game(pairing) if state.tie.games else pairing)
    return Draw(tuple(pairings), tuple(byes))


def _shown(progress: Progress) -> list[BoxState]:
    """The boxes to display: not those that may be unneeded, nor a losers' bracket with no buy-backs."""
    states = [state for state in progress.states.values() if not state.needless and not _in_doubt(state)]
    lower = (state for state in states if state.box.bracket == Bracket.LOSERS)
    if progress.stage.options.buy_back and not any(state.undecided or state.teams for state in lower):
        return [state for state in states if state.box.bracket != Bracket.LOSERS]
    return states


def _in_doubt(state: BoxState) -> bool:
    return bool(state.box.unless_won_by or state.box.unless_bought_back) and Empty.WAITING in state.seats


def _unplayable(state: BoxState) -> bool:
    return not state.undecided or Empty.BYE in state.seats or Empty.NOBODY in state.seats


def _feeds(progress: Progress, number: int) -> dict[str, tuple[Seat, ...]]:
    return {key: state.fed for key, state in progress.states.items() if state.box.round == number}


def _teams_in(feeds: dict[str, tuple[Seat, ...]]) -> set[TeamId]:
    return {seat for seats in feeds.values() for seat in seats if not isinstance(seat, Empty)}
