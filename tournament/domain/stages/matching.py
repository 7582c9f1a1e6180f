"""Pairs a field: everyone plays, with the fewest rematches, and then the closest records."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby

import networkx

from tournament.domain.stages.values import TeamId

Pair = tuple[TeamId, TeamId]


@dataclass(frozen=True)
class History:
    wins: Mapping[TeamId, int]
    met: Mapping[TeamId, Counter[TeamId]]

    def rematches(self, pairs: Sequence[Pair]) -> int:
        return sum(self.met[a][b] for a, b in pairs)

    def spread(self, pairs: Sequence[Pair]) -> int:
        return sum((self.wins[a] - self.wins[b]) ** 2 for a, b in pairs)


def pair_off(teams: Sequence[TeamId], history: History) -> list[Pair]:
    """Pair an even field. Among equal pairings the order of `teams` decides, so shuffle them first."""
    order = sorted(teams, key=lambda team: -history.wins[team])
    # No pairing has a smaller spread than that of neighbors in this order.
    neighbors = list(zip(order[::2], order[1::2], strict=True))
    if not history.rematches(neighbors):
        return neighbors
    settled, core = _pair_large_groups(order, history)
    pairs = _match(core, history, widest_gap=1)
    if (
        len(pairs) * 2 < len(core)
        or history.rematches(pairs)
        or history.spread(pairs) > history.spread(neighbors)
    ):
        pairs = _match(core, history, widest_gap=None)
    position = {team: index for index, team in enumerate(order)}
    pairs = [(a, b) if position[a] < position[b] else (b, a) for a, b in settled + pairs]
    return sorted(pairs, key=lambda pair: position[pair[0]])


def _pair_large_groups(order: Sequence[TeamId], history: History) -> tuple[list[Pair], list[TeamId]]:
    """Pair off the bulk of each large group of equal wins, since matching takes cubic time.

    Teams that have each met at most k others can always be paired afresh if there are 2k + 2 of them.
    That many stay for the matching, and four more to be lent to the groups on either side.
    """
    keep = 2 * max(len(history.met[team]) for team in order) + 6
    settled: list[Pair] = []
    core: list[TeamId] = []
    for _, members in groupby(order, key=lambda team: history.wins[team]):
        group = list(members)
        while len(group) >= keep + 2:
            team = group.pop()
            opponent = next(other for other in reversed(group) if not history.met[team][other])
            group.remove(opponent)
            settled.append((team, opponent))
        core += group
    return settled, core


def _match(teams: Sequence[TeamId], history: History, widest_gap: int | None) -> list[Pair]:
    wins = [history.wins[team] for team in teams]
    rematch_cost = len(teams) * (max(wins) - min(wins)) ** 2 + 1
    graph: networkx.Graph[TeamId] = networkx.Graph()
    for a, b in combinations(teams, 2):
        gap = abs(history.wins[a] - history.wins[b])
        if widest_gap is None or gap <= widest_gap:
            graph.add_edge(a, b, weight=gap**2 + rematch_cost * history.met[a][b])
    return list(networkx.min_weight_matching(graph))


def fresh_pairings(teams: Sequence[TeamId], met: frozenset[frozenset[TeamId]]) -> Iterator[list[Pair]]:
    """Every way to pair a small even field with no rematch."""
    if not teams:
        yield []
        return
    first, *others = teams
    for opponent in others:
        if frozenset((first, opponent)) not in met:
            for rest in fresh_pairings([team for team in others if team != opponent], met):
                yield [(first, opponent), *rest]


def leaves_room(
    teams: Sequence[TeamId], met: frozenset[frozenset[TeamId]], pairs: Sequence[Pair], rounds: int
) -> bool:
    """Whether a small field could play this many more rounds with no rematch after `pairs`."""
    if rounds <= 0:
        return True
    met = met.union(frozenset(pair) for pair in pairs)
    return any(leaves_room(teams, met, later, rounds - 1) for later in fresh_pairings(teams, met))
