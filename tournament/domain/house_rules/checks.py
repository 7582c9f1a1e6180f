"""Rules that the scorer could apply, but that no host can have meant."""

from collections.abc import Iterator

from scoring import Rules
from tournament.domain.forecast.lengths import MOST_HANDS, trials
from tournament.domain.stages.formats import Timing
from tournament.domain.words import count


def problems(rules: Rules, timing: Timing) -> list[str]:
    """Each says why, and what to change. A setting that merely has nothing to act on is no problem."""
    return [*_contradictions(rules), *_endless(rules, timing)]


def _contradictions(rules: Rules) -> Iterator[str]:
    if rules.floor is not None and rules.floor >= 0:
        yield f"Teams start on 0, so both would be out at {rules.floor} or lower. Use a score below 0."
    if rules.blind_min_bid is not None and rules.blind_min_bid < rules.min_bid:
        yield (
            f"The lowest blind bid ({rules.blind_min_bid}) is under the lowest team bid ({rules.min_bid}), "
            "so nobody could bid it. Raise it, or leave it empty."
        )
    if (
        rules.sets_to_lose
        and rules.sets_in_a_row_to_lose
        and rules.sets_in_a_row_to_lose > rules.sets_to_lose
    ):
        yield (
            f"A team is out after {count(rules.sets_to_lose, 'set')} in all, so it could never have "
            f"{rules.sets_in_a_row_to_lose} in a row. Change one of the two."
        )
    if rules.ten_bid_points is not None and rules.ten_bid_points < 100:
        yield (
            f"A made bid of ten would score {rules.ten_bid_points}, less than the usual 100. "
            "Raise it, or leave it empty."
        )
    if rules.blind_nil_points is not None and rules.blind_nil_points < (rules.nil_points or 0):
        yield (
            f"A blind nil ({rules.blind_nil_points}) would be worth less than a nil ({rules.nil_points}). "
            "Raise it, or leave it empty."
        )


def _endless(rules: Rules, timing: Timing) -> Iterator[str]:
    if timing.minutes or timing.ends or rules.max_hands:
        return
    cure = "a limit on hands, or a clock"
    sets_end_it = rules.min_bid > 0 and (rules.sets_to_lose or rules.sets_in_a_row_to_lose)
    if rules.target is None and not sets_end_it:
        yield f"Nothing is sure to end a game, so it could go on forever. Give it points to win, {cure}."
    elif rules.target is not None and trials(rules).going_nowhere:
        yield (
            f"A game could go on forever: in most trial games both teams were below 0 after {MOST_HANDS} "
            f"hands. Ease the lowest bid or the penalties, or give it {cure}."
        )
