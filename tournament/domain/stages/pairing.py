"""One round of winners play winners: who has the bye, and who meets whom."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tournament.domain.stages import rounds
from tournament.domain.stages.matching import History, Pair, fresh_pairings, leaves_room, pair_off
from tournament.domain.stages.values import StageSoFar, TeamId

SMALL_FIELD = 8
"""Up to this size every pairing can be tried, so a round can be chosen with the later ones in mind."""
NOBODY: TeamId = -1
"""The opponent of the team with the bye."""


def pair_round(
    stage: StageSoFar, teams: Sequence[TeamId], history: History, rounds_after: int, rng: Random
) -> tuple[list[Pair], TeamId | None]:
    shuffled = rng.sample(teams, len(teams))
    candidates = _bye_candidates(stage, shuffled, history) if len(teams) % 2 else []
    if rounds_after and len(teams) <= SMALL_FIELD:
        planned = _planned_ahead(stage, shuffled, candidates, history, rounds_after)
        if planned:
            return planned
    if not candidates:
        return pair_off(shuffled, history), None
    tried = []
    for bye in candidates:
        pairs = pair_off([team for team in shuffled if team != bye], history)
        if not history.rematches(pairs):
            return pairs, bye
        tried.append((pairs, bye))
    return min(tried, key=lambda attempt: history.rematches(attempt[0]))


def exception(pair: Pair, history: History) -> str:
    a, b = pair
    if history.met[a][b]:
        return "They have met before: no pairing of this round avoids a rematch."
    if history.wins[a] != history.wins[b]:
        return (
            f"Their wins differ, {history.wins[a]} to {history.wins[b]}: "
            "this is the closest that pairs everyone without a rematch."
        )
    return ""


def _bye_candidates(stage: StageSoFar, shuffled: Sequence[TeamId], history: History) -> list[TeamId]:
    """The teams with the fewest byes, in the order in which the bye is offered to them."""
    byes = Counter(bye.team for bye in stage.byes)
    fewest = min(byes[team] for team in shuffled)
    turns = Counter(team for teams in rounds.placed(stage).values() for team in teams)
    most_turns = max(turns[team] for team in shuffled)
    # A team that missed a round has few wins for that reason, which must not earn it a free one.
    return sorted(
        (team for team in shuffled if byes[team] == fewest),
        key=lambda team: (turns[team] < most_turns, history.wins[team]),
    )


def _planned_ahead(
    stage: StageSoFar,
    shuffled: Sequence[TeamId],
    candidates: Sequence[TeamId],
    history: History,
    rounds_after: int,
) -> tuple[list[Pair], TeamId | None] | None:
    """The best round that forces no later rematch or second bye.

    Without looking ahead, five or six teams can play a third round that leaves no fourth.
    """
    met = frozenset(
        [frozenset((game.a, game.b)) for game in stage.games]
        + [frozenset((bye.team, NOBODY)) for bye in stage.byes]
    )
    order = sorted(shuffled, key=lambda team: -history.wins[team])
    field = [*order, NOBODY] if candidates else order
    # After withdrawals some rematch may be certain, and a search for a way round it would take minutes.
    unmet = min(
        sum(frozenset((team, other)) not in met for other in field if other != team) for team in field
    )
    rounds_after = min(rounds_after, unmet - 1)
    byes: Sequence[TeamId | None] = candidates or [None]
    for bye in byes:
        sitting_out = [] if bye is None else [(bye, NOBODY)]
        playing = [team for team in order if team != bye]
        for pairs in sorted(fresh_pairings(playing, met), key=history.spread):
            if leaves_room(field, met, pairs + sitting_out, rounds_after):
                return pairs, bye
    return None
