"""A knockout drawn afresh each round, whose one bye then meets the top scorer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count, zip_longest
from math import ceil
from random import Random

from tournament.domain.stages import rounds
from tournament.domain.stages.buy_backs import UPTAKE, on_sale
from tournament.domain.stages.interface import Traits
from tournament.domain.stages.knockout_standings import ADVANCES, CHAMPION, OUT, RUNNER_UP, Elimination, Run
from tournament.domain.stages.options import BUY_BACK_OPTIONS
from tournament.domain.stages.random_rounds import (
    Round,
    finals_bought_back,
    games_to_draw,
    left_after,
    read,
    round_name,
    skipped_rounds,
    top_scorer_pairs,
)
from tournament.domain.stages.series import Tie, changed_series
from tournament.domain.stages.situations import MAY_BUY_BACK, UNLESS_BOUGHT_BACK, Awaits, Situation, State
from tournament.domain.stages.values import (
    Bracket,
    Bye,
    ByeKind,
    Depth,
    Draw,
    Entrant,
    Pairing,
    RoundPlan,
    Series,
    Slot,
    StageSoFar,
    Stale,
    TeamId,
)

TOP_SCORER_NOTES = (
    "The team that had the bye, or came late, meets the top scorer of the round it sat out.",
    "A late team that sat out the last round meets its next highest scorer.",
)
IN_THE_DRAW = Situation(State.WAITING, Awaits.GAME)


class RandomKnockout(Elimination):
    traits = Traits(
        lives=1,
        at_random=True,
        options=("bye_meets_top_scorer", "top_scorer_after_every_bye", "best_of_three", *BUY_BACK_OPTIONS),
        shape=lambda options: "single elimination with a random draw" + " and buy-backs" * options.buy_back,
        rules=(
            "Each round is drawn at random, and a team that loses is out.",
            "An odd number of teams gives one bye, at random among those that have had the fewest.",
            "A late team that sits out a round counts as having had a bye.",
        ),
    )

    def admit(self, stage: StageSoFar, team: Entrant) -> Entrant | None:
        history = read(stage)
        entrant = rounds.newcomer(stage, team)
        if len(history) == 1:
            return replace(entrant, joins_round=1)
        current = history[-2]
        has_opponent = bool(rounds.open_byes(stage) or current.due)
        if rounds.find(stage, team.team):
            passed = any(team.team in played.unplaced for played in history[:-2])
            passed |= any(played.answers.get(team.team, False) is None for played in history[:-2])
            return None if passed or (team.team in current.unplaced and not has_opponent) else entrant
        if stage.stopped or current.depth == "final" or self.is_over(stage):
            return None
        if _reaches_the_cut(stage, history) and not has_opponent:
            return None
        return replace(entrant, joins_round=current.number + (not has_opponent))

    def draw(self, stage: StageSoFar, rng: Random) -> Draw:
        if stage.stopped:
            return Draw()
        *played, upcoming = read(stage)
        busy = rounds.busy(stage)
        earlier_settled = all(earlier.settled for earlier in played[:-1])
        if played and played[-1].due and earlier_settled and not busy.intersection(played[-1].due):
            return _draw_round(stage, played[-1], played[:-1], rng)
        if carried_on := _continue_series(stage, played):
            return carried_on
        if busy or len(upcoming.due) <= (stage.options.cut or 1) or any(each.asked for each in played):
            return Draw()
        return _draw_round(stage, upcoming, played, rng)

    def is_over(self, stage: StageSoFar) -> bool:
        to_play = rounds.busy(stage) or self.draw(stage, Random(0))
        return not (to_play or any(each.asked for each in read(stage)))

    def outline(self, stage: StageSoFar) -> list[RoundPlan]:
        history, cut = read(stage), stage.options.cut
        plans = []
        for each in history[:-1]:
            games = sum(bool(tie.games) for tie in each.ties.values()) + games_to_draw(stage, each)
            plans.append(RoundPlan(each.number, each.name, games, each.depth))
        left, finals = left_after(stage, history), finals_bought_back(history)
        unbeaten = left - sum(any(each.answers.get(team) for each in history) for team in history[-1].due)
        left += round(UPTAKE * sum(_yet_to_answer(each) for each in history[-2:-1]))
        while left > (cut or 1) and not stage.stopped:
            number, games = len(plans) + 1, min(left // 2, left - (cut or 1))
            depth: Depth = "early" if cut else rounds.depth_of(left)
            selling = on_sale(stage.options, number)
            plans.append(RoundPlan(number, round_name(number, depth, finals, selling=selling), games, depth))
            first_losses = unbeaten * games / left if selling and depth != "final" else 0
            unbeaten -= ceil(first_losses)
            left += round(UPTAKE * first_losses) - games
        return plans

    def bracket(self, stage: StageSoFar) -> list[Series]:
        """Only the rounds that have been drawn: nobody knows the later pairings."""
        boxes = []
        for each in read(stage):
            for key, tie in each.ties.items():
                a, b = Slot(tie.teams[0]), Slot(tie.teams[1]) if tie.games else Slot(None, "Bye")
                box = Series(key, each.number, each.name, Bracket.WINNERS, a, b, bye=not tie.games)
                boxes.append(tie.fill_in(box, undecided=not tie.settled))
        return boxes

    def stale(self, before: StageSoFar, after: StageSoFar) -> Stale:
        games: set[int] = set()
        byes = set(rounds.open_byes(after)[: len(rounds.arrivals(before, after))])
        changed = changed_series(before, after)
        now = read(after)
        for old, new, following in zip(read(before), now, now[1:], strict=False):
            for key in changed & new.ties.keys():
                games.update(game.id for game in new.ties[key].surplus)
            ties = _drawn_on_old_results(before, after, old, new, following)
            games.update(game.id for tie in ties for game in tie.games)
            byes.update(tie.bye for tie in ties if tie.bye and tie.bye in after.byes)
            if ties or set(new.winners) - set(old.winners) or _has_new_offer(old, new):
                # Each later round was drawn from the whole field that this one left.
                games.update(game.id for game in after.games if game.round > following.number)
                byes.update(bye for bye in after.byes if bye.round > following.number)
                break
        found = Stale(frozenset(games), frozenset(byes))
        return _with_fair_byes(after, found) if found.games or changed else found

    def runs(self, stage: StageSoFar) -> dict[TeamId, Run]:
        history, over, cut = read(stage), self.is_over(stage), stage.options.cut
        here = set() if over else set(rounds.present(stage))
        last_round = _reaches_the_cut(stage, history)
        asked = [team for each in history for team in each.asked]

        def in_tie(each: Round, tie: Tie, team: TeamId, others_in: bool) -> Situation:
            may_return = asked or each.may_buy_back.intersection(tie.teams) - {team}
            if_won = IN_THE_DRAW if others_in else UNLESS_BOUGHT_BACK if may_return else CHAMPION
            if cut:
                if_won = ADVANCES if last_round and each.number == len(history) - 1 else IN_THE_DRAW
            beaten = RUNNER_UP if each.depth == "final" else OUT
            if_lost = MAY_BUY_BACK if team in each.may_buy_back else beaten
            return replace(IN_THE_DRAW, series=tie.score_of(team), if_won=if_won, if_lost=if_lost)

        runs: dict[TeamId, Run] = {}
        for each in history:
            reached = partial(Run, each.number, each.name, in_final=each.depth == "final")
            out, due = reached(OUT), here.intersection(each.due)
            if each.depth == "final" and each.ties:
                # A team that left before two others played the final is behind both, and was no finalist.
                before = {team: runs[team].reached if team in runs else each.name for team in each.unplaced}
                runs |= {team: Run(each.number - 0.5, name) for team, name in before.items()}
            else:
                runs |= dict.fromkeys(each.unplaced, out)
            runs |= dict.fromkeys(due, reached(IN_THE_DRAW))
            others_in = bool(history[-1].due or each.due or each.unsettled > 1)
            for tie in each.ties.values():
                for team in tie.teams:
                    plays_on = team in here and not tie.settled
                    runs[team] = reached(in_tie(each, tie, team, others_in)) if plays_on else out
        still_in = [team for team, run in runs.items() if not run.situation.finished]
        if asked and len(still_in) == 1:
            runs[still_in[0]] = replace(runs[still_in[0]], situation=UNLESS_BOUGHT_BACK)
        runs |= {team: replace(runs[team], situation=MAY_BUY_BACK) for team in asked}
        if last_round:
            runs |= {team: replace(runs[team], situation=ADVANCES) for team in history[-1].due}
        elif over and not cut and (champion := _champion(history)) is not None:
            runs[champion] = replace(runs[champion], situation=CHAMPION)
        ruled = (tie for each in history for tie in each.ties.values() if tie.by_ruling)
        return runs | {team: replace(runs[team], by_ruling=True) for tie in ruled for team in tie.teams}


def _yet_to_answer(latest: Round) -> float:
    """Roughly how many more of a round's teams will be offered a buy-back. 0 for a final."""
    in_play = (tie for tie in latest.ties.values() if not tie.settled)
    first_losses = sum(len(latest.may_buy_back.intersection(tie.teams)) for tie in in_play) / 2
    return 0 if latest.depth == "final" else first_losses + len(latest.asked)


def _with_fair_byes(stage: StageSoFar, found: Stale) -> Stale:
    """Add the unstarted games of teams that have had fewer byes than the one that would get the next."""
    rest = rounds.without(stage, found)
    *played, _ = read(rest)
    if len(played) < 2 or not played[-1].due:
        return found
    *earlier, current = played
    had = _byes_had(rest)
    most = max((had[bye.team] for bye in _draw_round(rest, current, earlier, Random(0)).byes), default=0)
    fixed = {team for pair in top_scorer_pairs(rest, earlier[-1]) for team in pair}
    for game in (tie.games[0] for tie in current.ties.values() if tie.games):
        if not (game.finished or game.hands) and any(had[team] < most for team in {game.a, game.b} - fixed):
            return _with_fair_byes(stage, replace(found, games=found.games | {game.id}))
    return found


def _has_new_offer(old: Round, new: Round) -> bool:
    """Whether a team that lost in the round now has an unanswered buy-back offer that it had not before."""
    return any(
        taken is None and old.answers.get(team, False) is not None for team, taken in new.answers.items()
    )


def _drawn_on_old_results(
    before: StageSoFar, after: StageSoFar, old: Round, new: Round, following: Round
) -> list[Tie]:
    ties = list(following.ties.values())
    if len(new.ties) < len(old.ties) and set(new.winners) != set(old.winners):
        # A whole tie is to be replayed, and only the latest round can be drawn again.
        return ties
    moved = set(old.through) - set(new.through)
    # Leaving and coming back undo nothing, so both readings take the teams as they are now.
    before = replace(before, entrants=rounds.as_now(before, after))
    for old_pair, new_pair in zip_longest(top_scorer_pairs(before, old), top_scorer_pairs(after, new)):
        if old_pair != new_pair and (not old_pair or any(set(tie.teams) == set(old_pair) for tie in ties)):
            moved.update(old_pair or (), new_pair or ())
    # With one team more or fewer in the round, its bye is no longer needed.
    resized = new.played_out and (len(new.through) != len(old.through) or _has_new_offer(old, new))
    return [tie for tie in ties if moved.intersection(tie.teams) or (resized and not tie.games)]


def _draw_round(stage: StageSoFar, current: Round, earlier: Sequence[Round], rng: Random) -> Draw:
    teams = rng.sample(current.due, len(current.due))
    fixed = top_scorer_pairs(stage, earlier[-1]) if earlier else []
    notes = {pair: TOP_SCORER_NOTES[place > 0] for place, pair in enumerate(fixed) if set(pair) <= set(teams)}
    games = games_to_draw(stage, current)
    pairs = list(notes)[:games]
    teams = [team for team in teams if not any(team in pair for pair in pairs)]
    byes = []
    had = _byes_had(stage)
    for lucky in sorted(teams, key=lambda team: had[team])[: len(current.due) - 2 * games]:
        teams.remove(lucky)
        byes.append(Bye(lucky, current.number, ByeKind.BYE, f"{current.number}.bye", current.name))
    pairs += zip(teams[::2], teams[1::2], strict=True)
    keys = (key for place in count(1) if (key := f"{current.number}.{place}") not in current.ties)
    pairings = [
        replace(_pairing(current, key, *pair), note=notes.get(pair, ""))
        for pair, key in zip(pairs, keys, strict=False)
    ]
    return Draw(tuple(pairings), tuple(byes))


def _byes_had(stage: StageSoFar) -> Counter[TeamId]:
    return Counter([*(bye.team for bye in stage.byes if bye.kind == ByeKind.BYE), *skipped_rounds(stage)])


def _continue_series(stage: StageSoFar, played: Sequence[Round]) -> Draw:
    """The next game of each unsettled best of 3, or its walkover."""
    busy, here = rounds.busy(stage), set(rounds.present(stage))
    pairings, byes = [], []
    for each in played:
        for key, tie in each.ties.items():
            if tie.settled or busy.intersection(tie.teams):
                continue
            staying = [team for team in tie.teams if team in here]
            if len(staying) == 2:
                pairings.append(tie.next_game(_pairing(each, key, *tie.teams)))
            elif staying:
                byes.append(Bye(staying[0], each.number, ByeKind.WALKOVER, key, each.name))
    return Draw(tuple(pairings), tuple(byes))


def _pairing(current: Round, key: str, a: TeamId, b: TeamId) -> Pairing:
    return Pairing(a, b, current.number, current.name, series=key, depth=current.depth)


def _reaches_the_cut(stage: StageSoFar, history: list[Round]) -> bool:
    """Whether the rounds so far leave no more teams than the cut."""
    return stage.options.cut is not None and left_after(stage, history) <= stage.options.cut


def _champion(history: Sequence[Round]) -> TeamId | None:
    *played, upcoming = history
    if played and not played[-1].settled:
        return None
    # A team that has won the final stays champion, though it leaves.
    won_final = played and played[-1].depth == "final" and not upcoming.due
    left = played[-1].winners if won_final else upcoming.due
    return left[0] if len(left) == 1 else None
