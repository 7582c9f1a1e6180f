"""Follows the teams through a fixed bracket. What is recorded is the truth; the layout says the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import groupby

from tournament.domain.stages import rounds, tallies
from tournament.domain.stages.layouts import Box, From, Seed, Source, Widest
from tournament.domain.stages.ties import Tie, best_of, games_by_series
from tournament.domain.stages.values import Bracket, Bye, ByeKind, Slot, StageSoFar, TeamId

WIDEST_LABELS = ("Widest margin", "Second-widest margin", "Third-widest margin", "Fourth-widest margin")


class Empty(Enum):
    WAITING = auto()
    """An earlier box is undecided."""
    BYE = auto()
    """No team has this seed."""
    NOBODY = auto()
    """The team that should have come has left, or both forfeited."""


Seat = TeamId | Empty


@dataclass(frozen=True)
class BoxState:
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
        self.states: dict[str, BoxState] = {}
        self._seeds = {entrant.seed: entrant.team for entrant in stage.entrants}
        self._last_round = rounds.last_rounds(stage)
        self._coming: dict[str, int] = {}
        self._ties = self._recorded(boxes)
        self._passed = self._passed_boxes(boxes)
        for _, in_round in groupby(boxes, key=lambda box: box.round):
            self._follow(list(in_round))

    @cached_property
    def fed_by(self) -> dict[Source, BoxState]:
        """The box that each source leads to."""
        return {source: state for state in self.states.values() for source in state.box.sources}

    def slot(self, state: BoxState, index: int) -> Slot:
        """One of a box's two seats, as a bracket shows it."""
        seat, source = state.seats[index], state.box.sources[index]
        winner_of = source.key if isinstance(source, From) and source.outcome == "winner" else ""
        if not isinstance(seat, Empty) and (seat in self.here or state.tie.teams or not state.undecided):
            return Slot(seat, winner_of=winner_of)
        if seat is not Empty.WAITING or isinstance(source, Seed):
            return Slot(None, "Bye" if seat is Empty.BYE else "No opponent", winner_of)
        if isinstance(source, Widest):
            return Slot(None, WIDEST_LABELS[source.place - 1])
        return Slot(None, f"{source.outcome.capitalize()} of {self.states[source.key].box.label}", winner_of)

    def will_fill(self, state: BoxState, index: int) -> bool:
        """Whether a team will take this seat, if no more of them leave."""
        seat, source = state.seats[index], state.box.sources[index]
        if seat is not Empty.WAITING or not isinstance(source, From):
            return seat is Empty.WAITING or seat in self.here
        if source.key not in self._coming:
            self._coming[source.key] = sum(self.will_fill(self.states[source.key], each) for each in (0, 1))
        return self._coming[source.key] >= (1 if source.outcome == "winner" else 2)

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
        fed = {box.key: tuple(self.seat(source) for source in box.sources) for box in boxes}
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
            self.states[box.key] = self._not_begun(BoxState(box, tie, fed[box.key], tuple(seats)))

    def _begun(self, box: Box, tie: Tie, fed: tuple[Seat, ...]) -> BoxState:
        is_bye = tie.bye and tie.bye.kind == ByeKind.BYE
        seats = (*tie.teams, Empty.BYE if is_bye else Empty.NOBODY)[:2]
        playing = any(not game.finished for game in tie.games)
        if not tie.settled and not playing:
            moved_on = [team for team in tie.teams if self._last_round[team] > box.round]
            if moved_on:
                # The round was made a best of 3 after these teams had gone on from it.
                tie = replace(tie, best_of=1, games=tie.games[-1:])
            elif not self.here.intersection(tie.teams) or box.key in self._passed:
                return BoxState(box, tie, fed, seats, Empty.NOBODY, Empty.NOBODY)
        if not tie.settled:
            return BoxState(box, tie, fed, seats)
        winner, loser = (Empty.NOBODY if team is None else team for team in (tie.winner, tie.loser))
        return BoxState(box, tie, fed, seats, winner, loser)

    def _not_begun(self, state: BoxState) -> BoxState:
        box = state.box
        if box.unless_won_by and Empty.WAITING not in state.fed:
            first = self.states[next(iter(box.feeders))]
            if first.loser is Empty.NOBODY or first.loser != self.seat(box.unless_won_by):
                seats = (Empty.NOBODY, Empty.NOBODY)
                return BoxState(box, state.tie, seats, seats, first.winner, Empty.NOBODY, needless=True)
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

    def seat(self, source: Source) -> Seat:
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


def walkover(state: BoxState, team: TeamId) -> Bye:
    kind = ByeKind.BYE if Empty.BYE in state.seats else ByeKind.WALKOVER
    return Bye(team, state.box.round, kind, state.box.key, state.box.round_name)
