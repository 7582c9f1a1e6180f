"""Plays any fixed bracket: the seeded knockout and double elimination differ only in their layouts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random

from tournament.domain.stages import rounds
from tournament.domain.stages.interface import Traits
from tournament.domain.stages.layouts import Box, From, Seed, Source, Widest, bracket_size
from tournament.domain.stages.options import Options
from tournament.domain.stages.progress import Empty, Progress, Seat, State, walkover
from tournament.domain.stages.standings import CHAMPION, Run, by_round_reached
from tournament.domain.stages.ties import changed_series
from tournament.domain.stages.values import (
    Bracket,
    Bye,
    Draw,
    Entrant,
    Pairing,
    RoundPlan,
    Row,
    Series,
    Slot,
    StageSoFar,
    Stale,
    TeamId,
)

WIDEST_LABELS = ("Widest margin", "Second-widest margin", "Third-widest margin", "Fourth-widest margin")


@dataclass(frozen=True)
class FixedBracket:
    layout: Callable[[StageSoFar], list[Box]]
    traits: Traits

    def enter(self, teams: Sequence[Entrant], options: Options) -> list[Entrant]:
        return rounds.seeded_in_order(_pool_mates_apart(teams))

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
        return _playable(self._follow(stage))

    def is_over(self, stage: StageSoFar) -> bool:
        return _is_over(self._follow(stage))

    def standings(self, stage: StageSoFar) -> list[Row]:
        progress = self._follow(stage)
        runs = {entrant.team: Run(0, "") for entrant in stage.entrants}
        for state in progress.states.values():
            box = state.box
            for_third = box.bracket == Bracket.THIRD_PLACE
            for team in state.teams:
                alive = state.undecided and team in progress.here and not for_third
                runs[team] = Run(
                    box.round, box.round_name, alive, won_last=for_third and state.winner == team
                )
            for team in _awaiting_margins(progress, box):
                runs[team] = replace(runs[team], alive=True)
        last = list(progress.states.values())[-1]
        if not isinstance(last.winner, Empty):
            runs[last.winner] = Run(last.box.round + 1, CHAMPION, won_last=True)
        return by_round_reached(stage, runs, over=_is_over(progress))

    def outline(self, stage: StageSoFar) -> list[RoundPlan]:
        plans = []
        for number, group in groupby(_shown(self._follow(stage)), key=lambda state: state.box.round):
            states = list(group)
            if stage.stopped:
                states = [state for state in states if state.tie.teams]
            if states:
                games = sum(bool(state.tie.games) or not _unplayable(state) for state in states)
                plans.append(RoundPlan(number, states[0].box.round_name, games, states[0].box.depth))
        return plans

    def bracket(self, stage: StageSoFar) -> list[Series]:
        progress = self._follow(stage)
        boxes = []
        for state in _shown(progress):
            box, seats = state.box, state.seats
            if len(state.tie.teams) == 1 and state.fed[1] == seats[0]:
                seats = seats[::-1]
            a, b = (_slot(progress, seat, source) for seat, source in zip(seats, box.sources, strict=True))
            series = Series(box.key, box.round, box.round_name, box.bracket, a, b, best_of=state.tie.best_of)
            if not isinstance(state.winner, Empty):
                series = replace(series, winner="a" if state.winner == a.team else "b")
            games = tuple(game.id for game in state.tie.games)
            boxes.append(replace(series, games=games, bye=not games and _unplayable(state)))
        return boxes

    def stale(self, before: StageSoFar, after: StageSoFar) -> Stale:
        # Leaving and coming back undo nothing, so both readings take the teams as they are now.
        known = {entrant.team for entrant in before.entrants}
        before = replace(before, entrants=tuple(team for team in after.entrants if team.team in known))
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

    def _follow(self, stage: StageSoFar) -> Progress:
        return Progress(stage, self.layout(stage))

    def _has_room(self, stage: StageSoFar, entrant: Entrant) -> bool:
        """The bye that the team would take leads only to boxes that nobody has been drawn into."""
        enlarged = replace(stage, entrants=(*stage.entrants, entrant))
        progress = self._follow(enlarged)
        names = {box.round: box.round_name for box in self.layout(stage)}
        affected = set()
        for key, state in progress.states.items():
            box = state.box
            if Seed(entrant.seed) in box.sources:
                affected.add(key)
                blocked = bool(state.tie.games) or not progress.here.intersection(state.teams) - {
                    entrant.team
                }
            elif affected & box.feeders:
                affected.add(key)
                blocked = bool(state.tie.teams)
            else:
                blocked = False
            if blocked or (state.tie.teams and names.get(box.round) != box.round_name):
                return False
        # The director may have moved the bye's team to another part of the next round.
        return not self.stale(stage, enlarged).games


def _pool_mates_apart(teams: Sequence[Entrant]) -> list[Entrant]:
    """Where pool mates would meet first, the lower seed changes places with the nearest that mends it."""
    order = list(teams)
    last = (1 << (len(order) - 1).bit_length()) - 1
    lower_half = range((last + 1) // 2, len(order))
    for place in lower_half:
        pool = order[place].pool
        if pool is None or order[last - place].pool != pool:
            continue
        clear = [other for other in lower_half if pool not in (order[other].pool, order[last - other].pool)]
        if clear:
            _, other = min((abs(other - place), other) for other in clear)
            order[place], order[other] = order[other], order[place]
    return order


def _playable(progress: Progress) -> Draw:
    if progress.stage.stopped:
        return Draw()
    busy = rounds.busy(progress.stage)
    pairings: list[Pairing] = []
    byes: list[Bye] = []
    for state in progress.states.values():
        if not state.undecided or Empty.WAITING in state.seats or busy.intersection(state.teams):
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


def _is_over(progress: Progress) -> bool:
    return not rounds.busy(progress.stage) and not _playable(progress)


def _awaiting_margins(progress: Progress, box: Box) -> Iterator[TeamId]:
    """The winners of four-game semi-finals, while another of the four is still being played."""
    source = box.sources[0]
    if isinstance(source, Widest) and Empty.WAITING in progress.states[box.key].seats:
        for key in source.keys:
            winner = progress.states[key].winner
            if not isinstance(winner, Empty) and winner in progress.here:
                yield winner


def _shown(progress: Progress) -> list[State]:
    """Every box but a second final that is not known to be needed."""
    return [
        state
        for state in progress.states.values()
        if not state.needless and not (state.box.unless_won_by and Empty.WAITING in state.seats)
    ]


def _unplayable(state: State) -> bool:
    return not state.undecided or Empty.BYE in state.seats or Empty.NOBODY in state.seats


def _slot(progress: Progress, seat: Seat, source: Source) -> Slot:
    origin = str(source) if isinstance(source, From) else ""
    if not isinstance(seat, Empty):
        return Slot(seat, source=origin)
    if seat is not Empty.WAITING or isinstance(source, Seed):
        return Slot(None, "Bye" if seat is Empty.BYE else "Walkover", origin)
    if isinstance(source, Widest):
        return Slot(None, WIDEST_LABELS[source.place - 1])
    return Slot(None, f"{source.outcome.capitalize()} of {progress.states[source.key].box.label}", origin)


def _feeds(progress: Progress, number: int) -> dict[str, tuple[Seat, ...]]:
    return {key: state.fed for key, state in progress.states.items() if state.box.round == number}


def _teams_in(feeds: dict[str, tuple[Seat, ...]]) -> set[TeamId]:
    return {seat for seats in feeds.values() for seat in seats if not isinstance(seat, Empty)}
