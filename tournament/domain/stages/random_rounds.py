"""Reads the rounds of a random knockout from its record: who was in each, and who came through."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from tournament.domain.stages import rounds
from tournament.domain.stages.buy_backs import answer_of, on_sale
from tournament.domain.stages.series import Tie, advancing, best_of, games_by_series
from tournament.domain.stages.values import Bye, ByeKind, Depth, StageSoFar, TeamId


@dataclass(frozen=True)
class Round:
    number: int
    ties: dict[str, Tie]
    unplaced: list[TeamId]
    """Teams that earned a place in the round but have no game or bye in it, leavers included."""
    due: list[TeamId]
    """The `unplaced` teams that are still to be drawn."""
    depth: Depth
    name: str
    may_buy_back: set[TeamId] = field(default_factory=set)
    """The teams that could buy back a loss in this round."""
    answers: dict[TeamId, bool | None] = field(default_factory=dict)
    """Whether each of those that lost has bought back. None if it has not answered."""
    asked: list[TeamId] = field(default_factory=list)
    """The losers that have not answered, and still can."""

    @property
    def unsettled(self) -> int:
        """How many of its ties are still to be decided."""
        return sum(not tie.settled for tie in self.ties.values())

    @property
    def played_out(self) -> bool:
        return not self.due and all(tie.settled for tie in self.ties.values())

    @property
    def settled(self) -> bool:
        return self.played_out and not self.asked

    @property
    def through(self) -> list[TeamId]:
        """The teams that have earned or bought a place in the next round."""
        return self.winners + [team for team, taken in self.answers.items() if taken]

    @property
    def winners(self) -> list[TeamId]:
        return [tie.winner for tie in self.ties.values() if tie.winner is not None]


def read(stage: StageSoFar) -> list[Round]:
    """The recorded rounds, followed by the next one with the teams that have reached it so far."""
    return stage.memoize(Round, lambda: _read(stage))


def _read(stage: StageSoFar) -> list[Round]:
    latest = rounds.latest_round(stage)
    placed = rounds.placed(stage)
    seen = set().union(*placed.values())
    here = set(rounds.present(stage))
    recorded = _ties_by_round(stage)
    entrants = {entrant.team: entrant for entrant in stage.entrants}
    unseen = sorted((each for each in stage.entrants if each.team not in seen), key=lambda each: each.seed)
    history: list[Round] = []
    beaten: set[TeamId] = set()
    for number in range(1, latest + 2):
        joining = [entrant.team for entrant in unseen if min(entrant.joins_round, latest + 1) == number]
        earned = (history[-1].through if history else []) + joining
        unplaced = [team for team in earned if team not in placed[number]]
        due = [team for team in unplaced if team in here and number >= latest]
        undecided = history[-1].unsettled + len(history[-1].asked) if history else 0
        expected = len(due) + (undecided if number >= latest else 0)
        depth: Depth = "early" if stage.options.cut else rounds.depth_of(2 * len(recorded[number]) + expected)
        ties, length = {}, best_of(stage.options, depth)
        for key, tie in recorded[number].items():
            ties[key] = replace(tie, best_of=length)
            moved_on = placed[number + 1].intersection(tie.teams)
            if moved_on and not ties[key].settled and all(game.finished for game in tie.games):
                # The round was made a best of 3 after this team had gone on from it.
                ties[key] = replace(ties[key], bye=Bye(min(moved_on), number, ByeKind.WALKOVER, key))
        selling = on_sale(stage.options, number)
        may_buy_back = {team for team in placed[number] if team not in beaten} if selling else set()
        losers = [team for tie in ties.values() if (team := tie.loser) is not None] if selling else []
        answers = {team: answer_of(entrants[team], number) for team in losers if team in may_buy_back}
        can_join = here - placed[number + 1] if number >= latest - 1 and not stage.stopped else set()
        asked = [team for team, taken in answers.items() if taken is None and team in can_join]
        beaten.update(losers)
        name = round_name(number, depth, finals_bought_back(history), selling=selling)
        history.append(Round(number, ties, unplaced, due, depth, name, may_buy_back, answers, asked))
    return history


def round_name(number: int, depth: Depth, finals_before: int, *, selling: bool) -> str:
    """The round's name. One whose losers can buy back need not halve the field, so is no semi-final."""
    if depth == "final" and finals_before:
        return f"{'Second' if finals_before == 1 else 'Third'} final"
    return rounds.round_name(number, "early" if selling and depth != "final" else depth)


def finals_bought_back(history: list[Round]) -> int:
    return sum(each.depth == "final" and bool(each.asked or any(each.answers.values())) for each in history)


def games_to_draw(stage: StageSoFar, current: Round) -> int:
    """How many games to draw. The round that reaches a cut has only those needed, and byes for the rest."""
    sending = sum(tie.winner is not None or not tie.settled for tie in current.ties.values())
    too_many = len(current.due) + sending - (stage.options.cut or 0)
    return max(min(len(current.due) // 2, too_many), 0)


def left_after(stage: StageSoFar, history: list[Round]) -> int:
    """How many teams there will be once the rounds on record are over."""
    *played, upcoming = history
    to_come = sum(last.unsettled + len(last.due) - games_to_draw(stage, last) for last in played[-1:])
    return len(upcoming.due) + to_come


def top_scorer_pairs(stage: StageSoFar, played: Round) -> list[tuple[TeamId, TeamId]]:
    """Each team that sat this round out, and the winner whom it must meet in the next.

    The team that had the bye meets the top scorer, and late teams the next best, in order of arrival.
    """
    options = stage.options
    if not options.bye_meets_top_scorer or (played.number > 1 and not options.top_scorer_after_every_bye):
        return []
    eligible = set(rounds.present(stage)) | rounds.placed(stage)[played.number + 1]
    lots = {entrant.team: entrant.lot for entrant in stage.entrants}
    rested = []
    claims = []
    for tie in played.ties.values():
        if tie.winner is None or tie.winner not in eligible:
            continue
        if tie.bye and tie.bye.kind == ByeKind.BYE:
            rested.append(tie.winner)
        for game in tie.games:
            if advancing(game) == tie.winner:
                scores = game.score or (0, 0)
                own, other = scores if game.a == tie.winner else scores[::-1]
                merit = (not game.forfeited, game.score is not None, own, own - other, -lots[tie.winner])
                claims.append((merit, tie.winner))
    rested += [team for team, skipped in skipped_rounds(stage).items() if skipped == played.number]
    scorers = dict.fromkeys(team for _, team in sorted(claims, reverse=True))
    return list(zip((team for team in rested if team in eligible), scorers, strict=False))


def skipped_rounds(stage: StageSoFar) -> dict[TeamId, int]:
    """Maps each late team that missed a round, which counts as a bye, to the last round that it missed."""
    placed, upcoming = rounds.placed(stage), rounds.latest_round(stage) + 1
    skipped = {}
    for entrant in sorted(stage.entrants, key=lambda entrant: entrant.seed):
        if entrant.joins_round > 1:
            drawn_in = [number for number, teams in placed.items() if entrant.team in teams]
            skipped[entrant.team] = min(drawn_in, default=min(entrant.joins_round, upcoming)) - 1
    return {team: number for team, number in skipped.items() if number}


def _ties_by_round(stage: StageSoFar) -> defaultdict[int, dict[str, Tie]]:
    ties: defaultdict[int, dict[str, Tie]] = defaultdict(dict)
    for key, games in games_by_series(stage).items():
        ties[games[0].round][key] = Tie(games, None, 1)
    for bye in stage.byes:
        tie = ties[bye.round].get(bye.series)
        if tie and bye.team in tie.teams:
            ties[bye.round][bye.series] = replace(tie, bye=bye)
        else:
            ties[bye.round][f"{bye.round}.bye.{bye.team}"] = Tie((), bye, 1)
    return ties
