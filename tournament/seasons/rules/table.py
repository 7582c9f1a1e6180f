"""A season's table: each one's best nights added up, in order, with the reason for every place."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby

from tournament.domain.namesakes import told_apart
from tournament.domain.rosters.names import key
from tournament.domain.scrubbing import STAND_IN
from tournament.seasons.rules.same_team import first_ids
from tournament.seasons.rules.scores import counts_yet, scores
from tournament.seasons.rules.values import Night, Person, Ranks, Scheme, Score, SeasonStanding, Step, Why

Earned = tuple[str, str, tuple[Person, ...], Score]
"""A line's id, name and players, with one night's score."""


def table(scheme: Scheme, nights: Sequence[Night]) -> tuple[SeasonStanding, ...]:
    """Best first. Those who share a place are in the order of their names."""
    found: dict[str, list[Score]] = defaultdict(list)
    lineups: dict[str, list[tuple[Person, ...]]] = defaultdict(list)
    names: dict[str, str] = {}
    for line, name, players, earned in _earned(scheme, nights):
        found[line].append(earned)
        # One director may have erased a player whom another's later night still names.
        if scheme.ranks is Ranks.PLAYERS and names.get(line, "").startswith(STAND_IN):
            continue
        lineups[line].append(players)
        names[line] = name
    lines = [_added_up(scheme, line, names[line], _usual(lineups[line]), found[line]) for line in found]
    lines.sort(key=lambda line: (-line.total, -line.wins, key(line.name), line.id))
    return tuple(_placed(_labeled(lines)))


def _labeled(lines: Sequence[SeasonStanding]) -> list[SeasonStanding]:
    """A name that two lines have gets the player's latest partner, or the team's players."""

    def hint(line: SeasonStanding) -> str:
        if [line.id] != [player.id for player in line.players]:
            return " & ".join(map(str, line.players))
        return next((f"with {partner}" for partner in line.scores[-1].players), "")

    # Any numbers follow the order of first nights, so that they do not change with the places.
    by_age = sorted(lines, key=lambda line: (line.scores[0].night, line.id))
    labels = dict(zip((x.id for x in by_age), told_apart([(x.name, hint(x)) for x in by_age]), strict=True))
    return [replace(line, label=labels[line.id]) for line in lines]


def _earned(scheme: Scheme, nights: Sequence[Night]) -> Iterator[Earned]:
    nights = [night if counts_yet(scheme, night) else Night() for night in nights]
    first = first_ids(nights) if scheme.ranks is Ranks.TEAMS else {}
    for number, night in enumerate(nights, 1):
        for team, player, score in scores(scheme, number, night):
            if player:
                yield player.id, player.name, (player,), score
            else:
                yield str(first[team.id]), team.name, team.players, score


def _usual(lineups: Sequence[tuple[Person, ...]]) -> tuple[Person, ...]:
    ids = [frozenset(player.id for player in lineup) for lineup in lineups]
    nights = Counter(filter(None, ids))
    return lineups[max(range(len(ids)), key=lambda at: (nights[ids[at]], at))]


def _added_up(
    scheme: Scheme, line: str, name: str, players: tuple[Person, ...], scores: Sequence[Score]
) -> SeasonStanding:
    """Total one standing. Someone who played for two teams in a night has two scores for that night."""
    by_night: dict[int, Decimal] = defaultdict(Decimal)
    for each in scores:
        by_night[each.night] += each.value
    best = set(sorted(by_night, key=lambda night: (-by_night[night], night))[: scheme.best_nights])
    return SeasonStanding(
        line,
        name,
        players,
        tuple(each if each.night in best else replace(each, counted=False) for each in scores),
        total=sum((by_night[night] for night in best), Decimal()),
        wins=sum(max(0, each.wins) for each in scores),
        losses=sum(each.losses for each in scores),
    )


def _figures(line: SeasonStanding) -> tuple[Decimal, Decimal]:
    """The standing's figure for each `Step`. Playing can only raise them, so losses are not among them."""
    return line.total, Decimal(line.wins)


def _placed(lines: Sequence[SeasonStanding]) -> Iterator[SeasonStanding]:
    """Add places and reasons.

    Each is compared with the next, or with the one above if last or tied on total.
    """
    start = 0
    for _, group in groupby(lines, _figures):
        tied = list(group)
        end = start + len(tied)
        looks_up = end == len(lines) or (start > 0 and lines[start - 1].total == tied[0].total)
        rival = start - 1 if looks_up else end
        why = _compared(tied[0], lines[rival], ahead=not looks_up) if rival >= 0 else None
        for line in tied:
            other = next((each.label for each in tied if each is not line), "")
            yield replace(line, place=start + 1, sharing=len(tied), tied_with=other, why=why)
        start = end


def _compared(line: SeasonStanding, rival: SeasonStanding, *, ahead: bool) -> Why:
    steps = zip(Step, _figures(line), _figures(rival), strict=True)
    return next(Why(step, rival.label, ahead, own, theirs) for step, own, theirs in steps if own != theirs)
