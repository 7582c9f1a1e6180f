"""A stage's format, standings and clock as plain sentences, written from its plan."""

from collections.abc import Iterator, Mapping

from scoring import Section
from tournament.domain.stages.formats import StagePlan, Timing
from tournament.domain.stages.values import Depth, Kind, Options, TieBreak
from tournament.domain.words import count, listed, time_of_day

DEPTHS: Mapping[Depth, str] = {
    "early": "Early rounds",
    "quarter-finals": "Quarter-finals",
    "semi-finals": "Semi-finals",
    "final": "Final",
}
TIE_BREAKS: Mapping[TieBreak, str] = {
    TieBreak.WINS: "most wins",
    TieBreak.LOSSES: "fewest losses",
    TieBreak.HEAD_TO_HEAD: "head to head, when all the tied teams have met",
    TieBreak.MARGIN: "average margin",
    TieBreak.POINTS: "average points",
    TieBreak.OPPONENTS_WINS: "opponents' wins",
}


def describe_stage(plan: StagePlan) -> tuple[Section, ...]:
    sections = [Section("Format", tuple(_format(plan)))]
    if not plan.kind.eliminates:
        sections.append(Section("Standings", tuple(_standings(plan))))
    return (*sections, Section("The clock", tuple(_clock(plan.timing))))


def _format(plan: StagePlan) -> Iterator[str]:
    options = plan.options
    yield from {
        Kind.RANDOM_KNOCKOUT: _random_knockout,
        Kind.WINNERS_PLAY_WINNERS: _winners_play_winners,
        Kind.ROUND_ROBIN: _round_robin,
        Kind.KNOCKOUT: _knockout,
        Kind.DOUBLE_KNOCKOUT: _double_knockout,
    }[plan.kind](options)
    if options.cut is not None:
        yield f"The top {options.cut} go on, or every team if there are no more than that."
    if plan.kind.eliminates and options.best_of_three:
        rounds = [f"the {name.lower()}" for depth, name in DEPTHS.items() if depth in options.best_of_three]
        yield f"It is best of 3 in {listed(rounds)}."


def _random_knockout(options: Options) -> Iterator[str]:
    yield "Each round is drawn afresh at random, and a team that loses is out."
    yield "An odd number of teams gives one bye, by lot among those that have had the fewest."
    which = "a bye" if options.top_scorer_after_every_bye else "the first round's bye"
    yield (
        f"The team that had {which} next meets the winner with the highest score of that round. "
        "Level scores go to the wider margin, then the lot."
    )
    if not options.top_scorer_after_every_bye:
        yield "After a later bye, the team goes into the draw with the others."


def _winners_play_winners(options: Options) -> Iterator[str]:
    yield f"Each team plays up to {count(options.rounds, 'game')}. The first is drawn at random."
    yield "After that, teams meet others with as many wins, with no rematch if it can be avoided."
    if options.rolling:
        yield "Play rolls: two free teams with the same record sit down as soon as there is a table."
    else:
        yield "A round is drawn once the round before it has finished."
    yield "An odd number of teams gives one bye, to a team with the fewest byes and then the fewest wins."


def _round_robin(options: Options) -> Iterator[str]:
    if options.pools > 1:
        yield f"Teams are spread over {options.pools} pools by seed, and play everyone in their pool once."
    else:
        yield "Every team plays every other team once."
    yield "With an odd number, each team sits out once. That is not a win."


def _knockout(options: Options) -> Iterator[str]:
    yield "The bracket is fixed by seed, with the top seeds meeting last. A team that loses is out."
    yield "Any byes go to the top seeds."
    if options.four_game_semis:
        yield "With 8 teams left, the semi-finals are one round of four games."
        yield "The two winners by the widest margin play the final."
    else:
        yield "Each round halves the field: 8 teams, then 4, then the final."
    if options.third_place:
        yield "There is a game for third place."


def _double_knockout(options: Options) -> Iterator[str]:
    yield "A first loss drops a team to the losers' bracket, and a second puts it out."
    yield "The winners of the two brackets play the final. If the unbeaten team loses it, they play again."


def _standings(plan: StagePlan) -> Iterator[str]:
    order = "; ".join(TIE_BREAKS[tie_break] for tie_break in plan.options.tie_breaks)
    yield f"Teams are ranked by: {order}; and last, a lot that is drawn once."
    free = ["an opponent's no-show", "a win recorded without scores"]
    if plan.kind is Kind.WINNERS_PLAY_WINNERS and plan.options.bye_counts_as_win:
        free.insert(0, "a bye")
    elif plan.kind is Kind.WINNERS_PLAY_WINNERS:
        yield "A bye is not a win."
    yield f"{listed(free).capitalize()} each count as a win, by the average winning margin and points."
    yield "A team that forfeits takes the margin as it stood or -100, whichever is worse."


def _clock(timing: Timing) -> Iterator[str]:
    if timing.minutes is None and timing.stop is None:
        yield "There is no clock."
        return
    if timing.minutes is not None:
        yield f"A game has {count(timing.minutes, 'minute')}. When they are up, the higher score wins."
    if timing.stop is not None:
        then = "the leader wins" if timing.leader_wins_at_stop else "a game still going is void"
        yield f"Play stops at {time_of_day(timing.stop)}, and {then}."
        if timing.last_start_minutes:
            yield f"No game starts in the last {count(timing.last_start_minutes, 'minute')}."
        if timing.leader_wins_at_stop and timing.min_hands_at_stop:
            yield f"A game with fewer than {count(timing.min_hands_at_stop, 'hand')} at the stop is void."
        yield "A bye is void if nobody played its round."
    if timing.dealt_hand_counts:
        yield "At the horn, a hand already dealt is finished, and counts."
    else:
        yield "At the horn, only hands already finished count."
