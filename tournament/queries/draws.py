"""Questions about a draw: its rounds' names, whether it may start, and whether it can be taken back."""

from collections.abc import Sequence
from datetime import datetime
from random import Random

from django.db.models import F, Q

from tournament.domain.stages.knockout import has_four_game_semis
from tournament.domain.stages.values import Bracket, ByeKind
from tournament.domain.words import listed
from tournament.models import Draw, Event, Game, Round, Stage, Team
from tournament.queries.clock import planned_stop, too_late_to_start
from tournament.queries.games import depth_of, later_games
from tournament.queries.plans import options_of, timing_of
from tournament.queries.stages import current_stage, draft_of, kind_of, so_far


def rounds_named(draws: Sequence[Draw]) -> str:
    """The rounds that these draws have games or byes in: "Round 2", "Final and Third place"."""
    games, byes = (Round.objects.filter(Q(**{f"{part}__draw__in": draws})) for part in ("games", "byes"))
    return listed([round_.name for round_ in games.distinct() or byes.distinct()])


def leaves_a_choice(draw: Draw) -> bool:
    """Whether a draft has two games or byes that could swap teams. A final has none, nor has open play."""
    games = list(draw.games.filter(number=1).values_list("round", "bracket", "pool"))
    byes = draw.byes.exclude(kind=ByeKind.WALKOVER).filter(round__in=[round_ for round_, *_ in games])
    return not draw.stage.traits.queue and (len(set(games)) < len(games) or byes.exists())


def draft_basis(event: Event, now: datetime) -> object:
    """What the draft would be if it were drawn now, to tell whether a changed result matters to it."""
    draft = draft_of(event)
    if draft is None:
        return None
    stage = current_stage(event)
    played, kind = so_far(stage, now), kind_of(stage)
    if draft.stage == stage:
        return kind.draw(played, Random(draft.seed))
    return kind.is_over(played), [row.team for row in kind.standings(played) if row.goes_on]


def last_draws(stage: Stage) -> list[Draw]:
    """The last draw that the director published, and the automatic ones that followed it."""
    published = stage.draws.filter(published_at__isnull=False)
    last = published.filter(Q(automatic=False) | Q(games__extra=True), games__status__in=Game.LIVE).last()
    return list(published.filter(pk__gte=last.pk)) if last else []


def stop_problem(event: Event, stage: Stage, now: datetime) -> str:
    """Why no game of this stage can start now, as a sentence; empty if one can."""
    timing, stop_at = timing_of(stage), stage.stop_at
    if not stage.started_at:
        stop_at = planned_stop(event, stage, now)
    if stop_at is None or not too_late_to_start(stage, now, stop_at):
        return ""
    stop = event.time_of_day(stop_at)
    if now >= stop_at:
        return f"It is already past the {stop} stop."
    return f"No game starts in the last {timing.last_start_minutes} minutes before the {stop} stop."


def seeks_top_scorer(round_: Round) -> bool:
    """Whether this round's top scorer next meets the team that has its bye."""
    stage = round_.stage
    if "top_scorer_after_every_bye" not in kind_of(stage).traits.options:
        return False
    applies = round_.number == 1 or options_of(stage).top_scorer_after_every_bye
    return applies and round_.byes.filter(kind=ByeKind.BYE).exists()


def goes_by_margins(game: Game) -> bool:
    """Whether the game is one of four semi-finals, whose two widest wins play the final."""
    is_semi_final = (depth_of(game), game.bracket) == ("semi-finals", Bracket.WINNERS)
    return is_semi_final and has_four_game_semis(options_of(game.stage), game.stage.entrants.count())


def passed_over(draw: Draw) -> list[Team]:
    """The winners who could not be this draw's top scorer, because their games have no scores."""
    before = draw.stage.rounds.filter(number__in=draw.games.values(before=F("round__number") - 1))
    rounds = [round_ for round_ in before if seeks_top_scorer(round_)]
    unscored = draw.stage.games.filter(round__in=rounds, status=Game.Status.FINISHED, has_scores=False)
    return [game.team(game.winner) for game in unscored]


def can_take_back(stage: Stage) -> tuple[Draw, str] | None:
    """The last draw and its rounds' names, while none of its games has begun."""
    undone = last_draws(stage)
    games = stage.games.filter(draw__in=undone, status__in=Game.LIVE)
    if not undone or any(game.begun for game in games):
        return None
    return undone[0], rounds_named(undone)


def can_restore(game: Game) -> bool:
    """Whether a game that the stop voided can be brought back, in case it was played on paper."""
    by_the_stop = game.time_called or (game.seated_at is None and not game.begun)
    stopped = game.status == Game.Status.VOID and by_the_stop and not game.stage.eliminates
    if not stopped or game.stage != current_stage(game.event):
        return False
    byes = game.stage.draws.filter(pk__gt=game.draw_id, byes__team__in=game.team_ids)
    return not later_games(game).exists() and not byes.exists()
