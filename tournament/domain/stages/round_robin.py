"""Round robin: everyone in a pool plays everyone else, in the order of the circle method."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from tournament.domain.stages import rounds
from tournament.domain.stages.interface import Traits
from tournament.domain.stages.matching import Pair
from tournament.domain.stages.options import Options
from tournament.domain.stages.situations import Situation, on_record
from tournament.domain.stages.standings import by_record
from tournament.domain.stages.values import (
    Bracket,
    Bye,
    ByeKind,
    Draw,
    Entrant,
    Pairing,
    RoundPlan,
    Row,
    Series,
    StageSoFar,
    Stale,
    TeamId,
)
from tournament.domain.words import count

traits = Traits(
    lives=None,
    at_random=False,
    rematches=False,
    extra_games=False,
    options=("pools", "cut", "tie_breaks"),
    shape=lambda options: count(options.pools, "pool"),
    rules=("With an odd number of teams, each sits out once. That is not a win.",),
)


def enter(teams: Sequence[Entrant], options: Options) -> list[Entrant]:
    """Snake seeding, into no more pools than leave two teams in each."""
    pools = min(options.pools, len(teams) // 2)
    seeded = rounds.seeded_in_order(teams)
    if pools < 2:
        return seeded
    snake = [*range(1, pools + 1), *range(pools, 0, -1)]
    return [replace(team, pool=snake[index % len(snake)]) for index, team in enumerate(seeded)]


def admit(stage: StageSoFar, team: Entrant) -> Entrant | None:
    """A late team joins the smallest pool, and makes up at the end the games that it missed."""
    entrant = rounds.newcomer(stage, team)
    pools = _pools(stage)
    if not rounds.find(stage, team.team):
        if stage.stopped:
            return None
        here = set(rounds.present(stage))
        smallest = min(pools, key=lambda pool: len(here.intersection(pools[pool])), default=None)
        entrant = replace(entrant, pool=smallest)
    sits_out = any(bye.team in pools[entrant.pool] for bye in rounds.open_byes(stage))
    return replace(entrant, joins_round=rounds.latest_round(stage) + (not sits_out))


def draw(stage: StageSoFar, rng: Random) -> Draw:
    if stage.stopped:
        return Draw()
    latest, busy = rounds.latest_round(stage), rounds.busy(stage)
    if latest:
        later = {entrant.team for entrant in stage.entrants if entrant.joins_round > latest}
        rest = _draw_round(stage, latest, busy | later | rounds.placed(stage)[latest])
        if rest or busy:
            return rest
    return _draw_round(stage, latest + 1, set())


def is_over(stage: StageSoFar) -> bool:
    return not rounds.busy(stage) and (
        stage.stopped or not any(any(pool.values()) for pool in _games_owed(stage))
    )


def standings(stage: StageSoFar) -> list[Row]:
    return by_record(stage, over=is_over(stage))


def situations(stage: StageSoFar) -> dict[TeamId, Situation]:
    left = {team: games for pool in _games_owed(stage) for team, games in pool.items()}
    return on_record(stage, standings(stage), left, over=is_over(stage))


def outline(stage: StageSoFar) -> list[RoundPlan]:
    games = Counter(game.round for game in stage.games)
    latest = rounds.latest_round(stage)
    for owed in [] if stage.stopped else _games_owed(stage):
        left = sum(owed.values()) // 2
        if left:
            needed = max(*owed.values(), -(-left // (len(owed) // 2)))
            games.update(latest + 1 + game % needed for game in range(left))
    return [RoundPlan(number, rounds.round_name(number), games[number]) for number in sorted(games)]


def bracket(stage: StageSoFar) -> list[Series]:
    return []


def stale(before: StageSoFar, after: StageSoFar) -> Stale:
    """No pairing rests on a result, so only a team that sits out can be affected, by a newcomer."""
    pools, met = _pools(after), rounds.meetings(after)
    byes = set()
    for entrant in rounds.arrivals(before, after):
        unmet = set(pools[entrant.pool]) - met[entrant.team].keys()
        byes.update([bye for bye in rounds.open_byes(after) if bye.team in unmet][:1])
    return Stale(byes=frozenset(byes))


def _pools(stage: StageSoFar) -> defaultdict[int | None, list[TeamId]]:
    pools = defaultdict(list)
    for entrant in sorted(stage.entrants, key=lambda entrant: entrant.seed):
        pools[entrant.pool].append(entrant.team)
    return pools


def _games_owed(stage: StageSoFar) -> list[dict[TeamId, int]]:
    """For each pool, how many of its teams each one has yet to meet."""
    here, met = set(rounds.present(stage)), rounds.meetings(stage)
    pools = [here.intersection(pool) for pool in _pools(stage).values()]
    return [{team: len(pool) - 1 - len(pool & met[team].keys()) for team in pool} for pool in pools]


def _draw_round(stage: StageSoFar, number: int, taken: set[TeamId]) -> Draw:
    """The circle's pairs for this round. Teams that they leave idle play any game still owed."""
    here, met = set(rounds.present(stage)), rounds.meetings(stage)
    name = rounds.round_name(number)
    pairings: list[Pairing] = []
    byes: list[Bye] = []
    for pool, teams in _pools(stage).items():
        available = here.intersection(teams) - taken
        idle = set(available)
        for a, b in _circle(teams, number):
            if len(idle) < 2:
                break
            if a in idle and b in idle and b not in met[a]:
                idle -= {a, b}
                pairings.append(Pairing(a, b, number, name, Bracket.POOL, pool))
        if idle != available:
            byes += [Bye(team, number, ByeKind.SITS_OUT, round_name=name) for team in teams if team in idle]
    return Draw(tuple(pairings), tuple(byes))


def _circle(teams: Sequence[TeamId], first_round: int) -> Iterator[Pair]:
    """Every pair once, round by round from this one. The last seat of an odd pool is empty."""
    turning = len(teams) - 1 + len(teams) % 2
    for number in range(first_round - 1, first_round - 1 + turning):
        if len(teams) > turning:
            yield teams[number % turning], teams[turning]
        for step in range(1, turning // 2 + 1):
            upper, lower = sorted(((number + step) % turning, (number - step) % turning))
            yield teams[upper], teams[lower]
