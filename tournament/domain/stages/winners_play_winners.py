"""Winners play winners: a few rounds in which teams meet others with the same number of wins."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from random import Random

from tournament.domain.stages import rounds
from tournament.domain.stages.interface import StageKind, Traits
from tournament.domain.stages.matching import History, Pair
from tournament.domain.stages.pairing import exception, pair_round
from tournament.domain.stages.rolling import early_pairs
from tournament.domain.stages.situations import Situation, on_record
from tournament.domain.stages.tallies import tally
from tournament.domain.stages.values import (
    Bracket,
    Bye,
    Draw,
    Entrant,
    Pairing,
    RoundPlan,
    StageSoFar,
    Stale,
    TeamId,
)
from tournament.domain.words import count


class WinnersPlayWinners(StageKind):
    traits = Traits(
        lives=None,
        at_random=True,
        extra_games=True,
        options=("rounds", "cut", "rolling", "bye_counts_as_win", "tie_breaks"),
        shape=lambda options: f"{count(options.rounds, 'round')} of winners play winners",
        rules=(
            "The first round is drawn at random.",
            "After that, teams meet others with as many wins, with no rematch if it can be avoided.",
            "An odd number of teams gives one bye, to a team with the fewest byes and then the fewest wins.",
        ),
    )

    def admit(self, stage: StageSoFar, team: Entrant) -> Entrant | None:
        latest = rounds.latest_round(stage)
        entrant = replace(rounds.newcomer(stage, team), joins_round=latest + (not rounds.open_byes(stage)))
        if rounds.find(stage, team.team):
            return entrant
        enlarged = replace(stage, entrants=(*stage.entrants, entrant))
        return None if stage.stopped or entrant.joins_round > _round_count(enlarged) else entrant

    def draw(self, stage: StageSoFar, rng: Random) -> Draw:
        if stage.stopped:
            return Draw()
        records = tally(stage)
        history = History({team: record.wins for team, record in records.items()}, rounds.meetings(stage))
        last = _round_count(stage)
        held = rounds.busy(stage)
        pairings: list[Pairing] = []
        byes: list[Bye] = []
        for number, due in _due(stage).items():
            rolling = stage.options.rolling and number > 1
            if not rolling and (pairings or held.intersection(due)):
                break
            ready = [team for team in due if team not in held]
            pairs: list[Pair] = []
            if len(ready) == len(due):
                whole_field = len(due) == len(rounds.present(stage))
                pairs, bye = pair_round(stage, due, history, last - number if whole_field else 0, rng)
                if bye is not None:
                    byes.append(Bye(bye, number, round_name=rounds.round_name(number)))
            else:
                coming = [team for team in due if team in held]
                pairs = early_pairs(ready, coming, number, records, history.met, rng)
            name = rounds.round_name(number)
            pairings += [
                Pairing(*pair, number, name, Bracket.POOL, note=exception(pair, history), automatic=rolling)
                for pair in pairs
            ]
            held.update(due)
        return Draw(tuple(pairings), tuple(byes))

    def is_over(self, stage: StageSoFar) -> bool:
        return not rounds.busy(stage) and (stage.stopped or not _due(stage))

    def situations(self, stage: StageSoFar) -> Mapping[TeamId, Situation]:
        due = _due(stage).values()
        left = Counter(team for teams in due for team in teams)
        in_odd_rounds = {team for teams in due if len(teams) % 2 for team in teams}
        return on_record(stage, self.standings(stage), left, over=self.is_over(stage), may_rest=in_odd_rounds)

    def outline(self, stage: StageSoFar) -> list[RoundPlan]:
        games = Counter(game.round for game in stage.games)
        if not stage.stopped:
            games.update({number: len(due) // 2 for number, due in _due(stage).items()})
        return [RoundPlan(number, rounds.round_name(number), games[number]) for number in sorted(games)]

    def stale(self, before: StageSoFar, after: StageSoFar) -> Stale:
        now = {game.id: game for game in after.games if game.finished}
        changed: dict[TeamId, int] = {}  # The first round after which a team's record is not what it was.
        for game in sorted(before.games, key=lambda game: game.round):
            for side, team in (("a", game.a), ("b", game.b)):
                if game.finished and (
                    game.id not in now or (game.winner == side) != (now[game.id].winner == side)
                ):
                    changed.setdefault(team, game.round)

        games = set()
        for game in sorted(after.games, key=lambda game: game.round):
            if any(changed.get(team, game.round) < game.round for team in (game.a, game.b)):
                games.add(game.id)
                for team in (game.a, game.b):
                    changed[team] = min(changed.get(team, game.round), game.round)
        byes = {bye for bye in after.byes if changed.get(bye.team, bye.round) < bye.round}
        byes.update(rounds.open_byes(after)[: len(rounds.arrivals(before, after))])
        return Stale(frozenset(games), frozenset(byes))


def _round_count(stage: StageSoFar) -> int:
    """The rounds to play: as set, but no more than a round robin of the field would have."""
    field = len(set(rounds.present(stage)).union(*rounds.placed(stage).values()))
    return min(stage.options.rounds, field - 1 + field % 2)


def _due(stage: StageSoFar) -> dict[int, list[TeamId]]:
    """The teams still to be drawn, by round. One team alone has missed its round, and gets no free win."""
    here = rounds.present(stage)
    placed = rounds.placed(stage)
    met = rounds.meetings(stage)
    all_met = all(other in met[team] for team in here for other in here if other != team)
    joins = {entrant.team: entrant.joins_round for entrant in stage.entrants}
    turns = Counter(team for teams in placed.values() for team in teams)
    due = {}
    for number in range(1, _round_count(stage) + 1):
        begun = bool(placed[number])
        if all_met and not begun:
            continue
        teams = [
            team
            for team in here
            if team not in placed[number]
            and turns[team] < stage.options.rounds
            and (joins[team] <= number or not begun)
        ]
        if len(teams) > 1:
            due[number] = teams
            turns.update(teams)
    return due
