"""Follows the teams through a fixed bracket. What is recorded is the truth; the layout says the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby

from tournament.domain.stages import rounds, tallies
from tournament.domain.stages.layouts import Box, From, Seed, Source, Widest
from tournament.domain.stages.ties import Tie, best_of, games_by_series
from tournament.domain.stages.values import Bracket, Bye, ByeKind, StageSoFar, TeamId


class Empty(Enum):
    WAITING = auto()
    """An earlier box is undecided."""
    BYE = auto()
    """No team has this seed."""
    NOBODY = auto()
    """The team that should have come has left, or both forfeited."""


Seat = TeamId | Empty


@dataclass(frozen=True)
class State:
    box: Box
    tie: Tie
    fed: tuple[Seat, ...]
    """What the sources give, whoever the director then put there."""
    seats: tuple[Seat, ...]
    winner: Seat = Empty.WAITING
    loser: Seat = Empty.WAITING
    needless: bool = False
    """The second final, where the unbeaten team won the first."""

    @property
    def teams(self) -> list[TeamId]:
        return [seat for seat in self.seats if not isinstance(seat, Empty)]

    @property
    def undecided(self) -> bool:
        return self.winner is Empty.WAITING


class Progress:
    def __init__(self, stage: StageSoFar, boxes: Sequence[Box]) -> None:
        self.stage = stage
        self.here = set(rounds.present(stage))
        self.states: dict[str, State] = {}
        self._seeds = {entrant.seed: entrant.team for entrant in stage.entrants}
        self._placed = rounds.placed(stage)
        self._last_round = {team: number for number in sorted(self._placed) for team in self._placed[number]}
        self._ties = self._recorded(boxes)
        self._passed = self._passed_boxes(boxes)
        for _, in_round in groupby(boxes, key=lambda box: box.round):
            self._follow(list(in_round))

    def _recorded(self, boxes: Sequence[Box]) -> dict[str, Tie]:
        games, byes = games_by_series(self.stage), {bye.series: bye for bye in self.stage.byes}
        ties = {}
        for box in boxes:
            length = 1 if box.bracket == Bracket.THIRD_PLACE else best_of(self.stage.options, box.depth)
            tie = Tie(games.get(box.key, ()), byes.get(box.key), length)
            ties[box.key] = tie if not tie.bye or tie.bye.team in tie.teams else replace(tie, bye=None)
        return ties

    def _passed_boxes(self, boxes: Sequence[Box]) -> set[str]:
        """The boxes whose winner's next place is already taken."""
        passed = set()
        for box in reversed(boxes):
            if box.key in passed or self._ties[box.key].teams:
                passed |= box.feeders - {
                    source.key
                    for source in box.sources
                    if isinstance(source, From) and source.outcome == "loser" and not box.unless_won_by
                }
        return passed

    def _follow(self, boxes: Sequence[Box]) -> None:
        fed = {box.key: tuple(self._seat(source) for source in box.sources) for box in boxes}
        # A team swapped out of a recorded box takes the place of the one that was swapped in.
        displaced = [
            seat
            for box in boxes
            if self._ties[box.key].teams
            for seat, source in zip(fed[box.key], box.sources, strict=True)
            if not isinstance(seat, Empty) and not self._moved(seat, source)
        ]
        for box in boxes:
            tie = self._ties[box.key]
            if tie.teams:
                self.states[box.key] = self._begun(box, tie, fed[box.key])
                continue
            seats = []
            for seat, source in zip(fed[box.key], box.sources, strict=True):
                if not isinstance(seat, Empty) and self._moved(seat, source):
                    seat = displaced.pop(0) if displaced else Empty.NOBODY
                seats.append(seat)
            self.states[box.key] = self._not_begun(State(box, tie, fed[box.key], tuple(seats)))

    def _begun(self, box: Box, tie: Tie, fed: tuple[Seat, ...]) -> State:
        is_bye = tie.bye and tie.bye.kind == ByeKind.BYE
        seats = (*tie.teams, Empty.BYE if is_bye else Empty.NOBODY)[:2]
        playing = any(not game.finished for game in tie.games)
        if not tie.settled and not playing:
            moved_on = [team for team in tie.teams if self._last_round[team] > box.round]
            if moved_on:
                # The round was made a best of 3 after these teams had gone on from it.
                tie = replace(tie, best_of=1, games=tie.games[-1:])
            elif not self.here.intersection(tie.teams) or box.key in self._passed:
                return State(box, tie, fed, seats, Empty.NOBODY, Empty.NOBODY)
        if not tie.settled:
            return State(box, tie, fed, seats)
        winner, loser = (Empty.NOBODY if team is None else team for team in (tie.winner, tie.loser))
        return State(box, tie, fed, seats, winner, loser)

    def _not_begun(self, state: State) -> State:
        box = state.box
        if box.unless_won_by and Empty.WAITING not in state.fed:
            first = self.states[next(iter(box.feeders))]
            if first.loser is Empty.NOBODY or first.loser != self._seat(box.unless_won_by):
                seats = (Empty.NOBODY, Empty.NOBODY)
                return State(box, state.tie, seats, seats, first.winner, Empty.NOBODY, needless=True)
        abandoned = Empty.WAITING not in state.seats and not self.here.intersection(state.teams)
        if abandoned or box.key in self._passed:
            return replace(state, winner=Empty.NOBODY, loser=Empty.NOBODY)
        return state

    def _moved(self, team: TeamId, source: Source) -> bool:
        """Whether the team has been given a game or a bye since it came out of this source."""
        if isinstance(source, Seed):
            return team in self._last_round
        key = source.key if isinstance(source, From) else source.keys[0]
        return self._last_round.get(team, 0) > self.states[key].box.round

    def _seat(self, source: Source) -> Seat:
        if isinstance(source, Seed):
            return self._seeds.get(source.seed, Empty.BYE)
        if isinstance(source, From):
            state = self.states[source.key]
            return state.winner if source.outcome == "winner" else state.loser
        return self._widest(source)

    def _widest(self, source: Widest) -> Seat:
        states = [self.states[key] for key in source.keys]
        if any(state.undecided for state in states):
            return Empty.WAITING
        average = tallies.par(self.stage)
        seeds = {team: seed for seed, team in self._seeds.items()}
        claims = []
        for state in states:
            team = state.winner
            if isinstance(team, Empty) or not (team in self.here or self._moved(team, source)):
                continue
            credits = [
                tallies.credit(game, "a" if game.a == team else "b", average) for game in state.tie.games
            ]
            margins, points = zip(*credits or [(average.margin, average.points)], strict=True)
            claims.append((-sum(margins) / len(margins), -sum(points) / len(points), seeds[team], team))
        ranked = [claim[-1] for claim in sorted(claims)]
        return ranked[source.place - 1] if source.place <= len(ranked) else Empty.NOBODY


def walkover(state: State, team: TeamId) -> Bye:
    kind = ByeKind.BYE if Empty.BYE in state.seats else ByeKind.WALKOVER
    return Bye(team, state.box.round, kind, state.box.key, state.box.round_name)
