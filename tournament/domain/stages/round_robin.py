"""Round robin: everyone in a pool plays everyone else, in the order of the circle method."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf
from random import Random

from tournament.domain.stages import leavers, rounds
from tournament.domain.stages.fixtures import fixtures
from tournament.domain.stages.interface import StageKind, Traits
from tournament.domain.stages.options import Options
from tournament.domain.stages.situations import Situation, on_record
from tournament.domain.stages.values import (
    Bracket,
    Bye,
    ByeKind,
    Draw,
    Entrant,
    Pairing,
    RoundPlan,
    StageSoFar,
    Stale,
    StandingsRow,
    TeamId,
)
from tournament.domain.words import count


def _ranking_rules(options: Options) -> Iterator[str]:
    if options.pools > 1:
        yield "Every pool's winner ranks above every runner-up, and so on."
        yield "Pools of different sizes are compared by share of wins."
        if options.cut:
            yield "A pool's top two go into opposite halves of the playoffs."
    yield (
        "A team that leaves having played under half of its games counts for nobody, and is placed last. "
        "From half on, its other games are forfeits."
    )


class RoundRobin(StageKind):
    traits = Traits(
        lives=None,
        rematches=False,
        extra_games=True,
        options=("pools", "cut", "tie_breaks"),
        shape=lambda options: count(options.pools, "pool"),
        rules=(
            "Each team plays every other team in its pool once.",
            "A game can start as soon as both of its teams are free. If there are too few tables, "
            "the teams that have rested longest go first.",
            "With an odd number of teams, each sits out one round. That is not a win.",
        ),
        ranking_rules=_ranking_rules,
    )

    def enter(self, teams: Sequence[Entrant], options: Options) -> list[Entrant]:
        """Snake seeding, into no more pools than leave two teams in each."""
        pools = min(options.pools, len(teams) // 2)
        seeded = rounds.seeded_in_order(teams)
        if pools < 2:
            return seeded
        snake = [*range(1, pools + 1), *range(pools, 0, -1)]
        return [replace(team, pool=snake[index % len(snake)]) for index, team in enumerate(seeded)]

    def admit(self, stage: StageSoFar, team: Entrant) -> Entrant | None:
        """A late team joins the smallest pool, and makes up at the end the games that it missed."""
        entrant = rounds.newcomer(stage, team)
        pools = _pools(stage)
        if not rounds.find(stage, team.team):
            if stage.stopped:
                return None
            sizes = {pool: sum(not each.withdrawn for each in teams) for pool, teams in pools.items()}
            entrant = replace(entrant, pool=min(sizes, key=sizes.__getitem__, default=None))
        resting = {bye.team for bye in rounds.open_byes(stage)}
        sits_out = any(each.team in resting for each in pools[entrant.pool])
        return replace(entrant, joins_round=rounds.latest_round(stage) + (not sits_out))

    def draw(self, stage: StageSoFar, rng: Random) -> Draw:
        """Each free team's earliest game against another free team, the longest rested first."""
        if stage.stopped:
            return Draw()
        owed, placed = _owed(stage), rounds.placed(stage)
        free = owed.keys() - rounds.busy(stage)
        pairings: list[Pairing] = []
        byes: dict[TeamId, Bye] = {}
        for pool, entrants in _pools(stage).items():
            for each in fixtures(entrants, owed, placed):
                if not any(owed[entrant.team] & free for entrant in entrants if entrant.team in free):
                    break
                name = rounds.round_name(each.round)
                ready = [pair for pair in each.pairs if set(pair) <= free]
                pairings += [Pairing(*pair, each.round, name, Bracket.POOL, pool) for pair in ready]
                free.difference_update(*ready)
                for team in each.sitting_out if ready else ():
                    byes.setdefault(team, Bye(team, each.round, ByeKind.SITS_OUT, round_name=name))
        last_played = _last_played(stage)
        pairings.sort(key=lambda new: sorted((last_played[new.a], last_played[new.b]), reverse=True))
        return Draw(tuple(pairings), tuple(bye for team, bye in byes.items() if team in free))

    def is_over(self, stage: StageSoFar) -> bool:
        return not rounds.busy(stage) and (stage.stopped or not any(_owed(stage).values()))

    def standings(self, stage: StageSoFar) -> list[StandingsRow]:
        return stage.memoize((StandingsRow, self), lambda: leavers.standings(stage, over=self.is_over(stage)))

    def situations(self, stage: StageSoFar) -> Mapping[TeamId, Situation]:
        left = {team: len(others) for team, others in _owed(stage).items()}
        return on_record(stage, self.standings(stage), left, over=self.is_over(stage))

    def outline(self, stage: StageSoFar) -> list[RoundPlan]:
        games = Counter(game.round for game in stage.games)
        owed, placed = _owed(stage), rounds.placed(stage)
        for entrants in [] if stage.stopped else _pools(stage).values():
            games += Counter({each.round: len(each.pairs) for each in fixtures(entrants, owed, placed)})
        return [RoundPlan(number, rounds.round_name(number), games[number]) for number in sorted(games)]

    def stale(self, before: StageSoFar, after: StageSoFar) -> Stale:
        """Only a bye can go stale, when a late team arrives: no pairing depends on a result."""
        owed = _owed(after)
        byes = set()
        for entrant in rounds.arrivals(before, after):
            byes.update([bye for bye in rounds.open_byes(after) if bye.team in owed[entrant.team]][:1])
        return Stale(byes=frozenset(byes))


def _pools(stage: StageSoFar) -> defaultdict[int | None, list[Entrant]]:
    pools = defaultdict(list)
    for entrant in sorted(stage.entrants, key=lambda entrant: entrant.seed):
        pools[entrant.pool].append(entrant)
    return pools


def _owed(stage: StageSoFar) -> dict[TeamId, set[TeamId]]:
    """Maps each team that has not left to the opponents that it has yet to meet."""
    met = rounds.meetings(stage)
    pools = [{each.team for each in pool if not each.withdrawn} for pool in _pools(stage).values()]
    return {team: pool - {team, *met[team]} for pool in pools for team in pool}


def _last_played(stage: StageSoFar) -> Mapping[TeamId, float]:
    """When each team's last game ended."""
    ended: dict[TeamId, float] = defaultdict(lambda: -inf)
    for game in stage.games:
        if game.finished_at:
            ended[game.a] = ended[game.b] = game.finished_at.timestamp()
    return ended
