"""The standings of a stage in which everyone plays on, by record."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from itertools import pairwise

from tournament.domain.stages.ranking import Ranked, Ranking
from tournament.domain.stages.tallies import Tally, tally
from tournament.domain.stages.tie_breaks import TIE_BREAKS, across_uneven_pools
from tournament.domain.stages.values import BonusWins, Entrant, Row, Ruling, StageSoFar, TeamId, bonus_title

STRUCK = "a team that leaves before playing half of its games is placed last"


def by_record(stage: StageSoFar, *, over: bool, struck: Set[TeamId] = frozenset()) -> list[Row]:
    """`struck` are the teams whose games count for nobody."""
    records, options = tally(stage), stage.options
    bonuses: dict[TeamId, list[BonusWins]] = defaultdict(list)
    for bonus in (bonus for bonus in stage.bonuses if bonus.team in records):
        bonuses[bonus.team].append(bonus)
        records[bonus.team].wins += bonus.wins
        records[bonus.team].bonus_wins += bonus.wins
    members: dict[int | None, list[Entrant]] = defaultdict(list)
    for entrant in stage.entrants:
        if entrant.team not in struck:
            members[entrant.pool].append(entrant)
    ranking = Ranking(records, [TIE_BREAKS[key] for key in options.tie_breaks], options.revised)
    pools = [ranking.rank(pool) for pool in members.values()]
    if options.revised and len(set(map(len, pools))) > 1:
        ranking = replace(ranking, order=across_uneven_pools(options.tie_breaks))
    order = pools[0] if len(pools) == 1 else _across_pools(pools, ranking)
    for entrant in (entrant for entrant in stage.entrants if entrant.team in struck):
        if order:
            order[-1].why = STRUCK
        order.append(Ranked(entrant))
    order = overruled(order, stage.rulings)

    present = [ranked.entrant.team for ranked in order if not ranked.entrant.withdrawn]
    going_on = set(present[: options.cut])
    if over and not options.cut:
        order, going_on = _with_champion_first(stage, order, records)
    reasons = {ruling.team: ruling.reason for ruling in stage.rulings}
    placed_in_pool: dict[int | None, int] = defaultdict(int)
    rows = []
    for place, ranked in enumerate(order, 1):
        entrant, record = ranked.entrant, records[ranked.entrant.team]
        placed_in_pool[entrant.pool] += 1
        rows.append(
            Row(
                entrant.team,
                place,
                *figures(record),
                why=ranked.why,
                why_in_pool=ranked.why_in_pool,
                pool=entrant.pool,
                pool_place=placed_in_pool[entrant.pool] if entrant.pool else None,
                goes_on=entrant.team in going_on,
                ruling=reasons.get(entrant.team, ""),
                withdrawn=entrant.withdrawn,
                credits=tuple(record.credits),
                bonus_wins=record.bonus_wins,
                bonus_note=_about(bonuses[entrant.team]),
            )
        )
    return rows


def _with_champion_first(
    stage: StageSoFar, order: list[Ranked], records: Mapping[TeamId, Tally]
) -> tuple[list[Ranked], set[TeamId]]:
    """With no playoff, the best team that played to its end. The random order alone crowns nobody."""
    stayed = [each for each in order if not each.entrant.withdrawn or each.entrant.left_after_play]
    decided = (
        len(order) == 1 or stage.rulings or any(record.games or record.wins for record in records.values())
    )
    if not (stayed and decided):
        return order, set()
    champion = stayed[0]
    if place := order.index(champion):
        order[place - 1].why = "ahead on record" if order[place + 1 :] else ""
        champion.why = "a team that leaves with games to play cannot be the champion"
        order = [champion, *order[:place], *order[place + 1 :]]
    return order, {champion.entrant.team}


def _about(bonuses: Sequence[BonusWins]) -> str:
    """Those with the same reason are added up."""
    totals: dict[tuple[bool, str], int] = defaultdict(int)
    for bonus in bonuses:
        totals[bonus.wins > 0, bonus.reason.rstrip(".")] += bonus.wins
    return " ".join(f"{bonus_title(wins)}: {reason}." for (_, reason), wins in totals.items())


def figures(record: Tally) -> tuple[int, int, int, float, float, int]:
    return record.wins, record.losses, record.games, record.margin, record.points, record.opponents_wins


def _across_pools(pools: Sequence[Sequence[Ranked]], ranking: Ranking) -> list[Ranked]:
    """Every pool's winner, then every runner-up, and so on. A team that has left takes up no place."""
    tiers: dict[int, list[Entrant]] = defaultdict(list)
    in_pool: dict[TeamId, str] = {}
    for pool in pools:
        tier = 0
        for ranked in pool:
            tiers[tier].append(ranked.entrant)
            tier += not ranked.entrant.withdrawn
            in_pool[ranked.entrant.team] = ranked.why
    order: list[Ranked] = []
    for tier in sorted(tiers):
        if order:
            order[-1].why = "placed higher in its pool"
        order += ranking.rank(tiers[tier])
    for ranked in order:
        ranked.why_in_pool = in_pool[ranked.entrant.team]
    return order


def overruled(order: list[Ranked], rulings: Sequence[Ruling]) -> list[Ranked]:
    teams = {ranked.entrant.team: ranked for ranked in order}
    latest = {ruling.team: ruling for ruling in rulings if ruling.team in teams}
    if not latest:
        return order
    result = [ranked for ranked in order if ranked.entrant.team not in latest]
    for ruling in sorted(latest.values(), key=lambda ruling: ruling.place):
        result.insert(ruling.place - 1, teams[ruling.team])

    was_above = {(upper.entrant.team, lower.entrant.team) for upper, lower in pairwise(order)}
    for upper, lower in pairwise(result):
        pair = (upper.entrant.team, lower.entrant.team)
        if ruled := latest.get(pair[0]) or latest.get(pair[1]):
            upper.why = f"the director's ruling: {ruled.reason.removesuffix('.')}"
        elif pair not in was_above:
            upper.why = "ahead before the director's ruling moved the team between them"
    result[-1].why = ""
    return result
