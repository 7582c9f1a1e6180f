"""A stage's format, standings and clock as plain sentences, written from its plan."""

from collections.abc import Iterator

from scoring import Section
from tournament.domain.stages.double_knockout import FINAL_RULE
from tournament.domain.stages.formats import StagePlan
from tournament.domain.stages.open_play import ARRIVAL_RULE
from tournament.domain.stages.options import OPTIONS
from tournament.domain.words import count, length, time_of_day

_MARGINS = (
    "An opponent's no-show, or a win with no scores, counts by the average winning margin and points.",
    "A team that forfeits takes the margin as it stood or -100, whichever is worse.",
    "A loser's margin is never above 0, and a winner's is never below 0.",
)


def describe_stage(plan: StagePlan) -> tuple[Section, ...]:
    sections = [Section("Format", tuple(_format(plan)))]
    if plan.options.buy_back and "buy_back" in plan.traits.options:
        sections.append(Section("Buy-backs", tuple(_buy_backs(plan))))
    if not plan.traits.eliminates:
        sections.append(Section("Standings", tuple(_standings(plan))))
        sections.append(Section("Margins", _MARGINS))
    return (*sections, Section("The clock", tuple(_clock(plan))))


def _format(plan: StagePlan) -> Iterator[str]:
    cut, traits = plan.options.cut, plan.traits
    unless = ", unless it buys back" if plan.options.buy_back else ""
    for rule in traits.rules:
        if (rule == ARRIVAL_RULE and plan.after_cut) or (rule == FINAL_RULE and cut):
            continue
        yield rule.replace("loses is out", f"loses is out{unless}")
    yield from _options(plan, "Format")
    if cut and traits.eliminates:
        yield f"Play stops when {cut} teams are left, so this stage has no final."
        if traits.at_random:
            yield "Its last round has only the games that are needed. The other teams have byes."
    elif not (cut or traits.eliminates):
        yield "There are no playoffs. The team that is first in the standings at the end is the champion."
        yield "A team that leaves with games still to play cannot be the champion."


def _options(plan: StagePlan, section: str) -> Iterator[str]:
    for name in plan.option_names:
        option = OPTIONS[name]
        applies = option.section == section and (not option.needs or getattr(plan.options, option.needs))
        # Even when it is off, this option says that each round halves the field.
        applies = applies and not (name == "four_game_semis" and plan.options.buy_back)
        if applies and (said := option.says(getattr(plan.options, name))):
            yield said


def _buy_backs(plan: StagePlan) -> Iterator[str]:
    yield from _options(plan, "Buy-backs")
    if plan.traits.at_random:
        yield "A team that buys back joins the next draw, and its second loss puts it out."
        return
    yield "A team that buys back drops to a losers' bracket, and its second loss puts it out."
    yield "A team that declines is out, and its opponent there advances without playing."
    yield "The winners of the two brackets play the final. With no buy-backs, the unbeaten team has won."
    if plan.options.third_place:
        yield "The game for third place is played only if nobody buys back before the winners' final."


def _standings(plan: StagePlan) -> Iterator[str]:
    yield from _options(plan, "Standings")
    if "head-to-head" in plan.options.tie_breaks:
        yield "Head to head is tried again whenever a later tie-break leaves a smaller group tied."
    if plan.traits.ranking_rules:
        yield from plan.traits.ranking_rules(plan.options)


def _clock(plan: StagePlan) -> Iterator[str]:
    timing = plan.timing
    if timing.minutes is None and not timing.ends:
        yield "There is no clock."
        return
    if timing.minutes is not None:
        yield f"A game has {count(timing.minutes, 'minute')}. When they are up, the higher score wins."
    if timing.opens is not None:
        yield f"Play starts at {time_of_day(timing.opens)}."
    if timing.ends:
        then = "the leader wins" if timing.leader_wins_at_stop else "a game still going is void"
        if timing.leader_wins_at_stop and (
            plan.traits.queue or not (plan.options.cut or plan.traits.eliminates)
        ):
            # Here “the leader” alone would be read as the leader of the standings.
            then = "a game still going is won by the team that is ahead"
        when = (
            f"at {time_of_day(timing.stop)}" if timing.stop else f"after {length(timing.stage_minutes or 0)}"
        )
        yield f"Play stops {when}, and {then}."
        if timing.last_start_minutes:
            yield f"No game starts in the last {count(timing.last_start_minutes, 'minute')}."
        if timing.leader_wins_at_stop and timing.min_hands_at_stop:
            yield f"A game with fewer than {count(timing.min_hands_at_stop, 'hand')} at the stop is void."
        if not plan.traits.queue:
            yield "A bye is void if nobody played its round."
    if min_hands := plan.rules.min_hands:
        unless = ", unless the stop makes it void" if timing.ends else ""
        yield f"A game with fewer than {count(min_hands, 'hand')} at the horn plays on to that many{unless}."
    if timing.dealt_hand_counts:
        yield "At the horn, a hand already dealt is finished, and counts."
    else:
        yield "At the horn, only hands already finished count."
