"""Whether results can have any consequence, asked without reading their stage's games."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import BigIntegerField, Exists, OuterRef, QuerySet

from tournament.models import Entrant, Game, Stage
from tournament.queries.plans import options_of
from tournament.queries.prepared import Blank, Prepared

MANY_TEAMS, MANY_GAMES = 128, 500
"""Past either, working a stage out takes too long for a table to wait for."""


def _in_event(*statuses: str) -> QuerySet[Game]:
    return Game.objects.filter(event=OuterRef("event"), status__in=statuses)


_SURROUNDINGS = Prepared(
    lambda: (
        Stage.objects.filter(pk=Blank(0, BigIntegerField()))
        .only("pk")
        .annotate(
            is_large=Exists(Entrant.objects.filter(stage=OuterRef("pk"))[MANY_TEAMS:])
            | Exists(Game.objects.filter(stage=OuterRef("pk"))[MANY_GAMES:]),
            play_goes_on=Exists(_in_event(*Game.OPEN)[1:]),
            has_queue=Exists(_in_event(Game.Status.QUEUED)),
            has_gaps=Exists(Entrant.objects.filter(stage=OuterRef("pk"), left=True))
            | Exists(_in_event(Game.Status.FINISHED).filter(winner="")),
            is_past=Exists(
                Stage.objects.filter(
                    event=OuterRef("event"), number__gt=OuterRef("number"), started_at__isnull=False
                )
            ),
        )
    )
)


@dataclass(frozen=True)
class Consequences:
    stage_moves: bool
    """There may be something to draw, a buy-back to cancel or a champion. In doubt, this is true."""
    queue_moves: bool
    """Games are waiting for a table, or for their teams."""
    is_large: bool


def consequences(games: Sequence[Game]) -> Consequences:
    """Of games that have just finished, come to stand or been voided at the stop."""
    stage, event = games[0].stage, games[0].event
    around = vars(_SURROUNDINGS(stage.pk)[0])
    near_the_end = not around["play_goes_on"] or event.finished_at or event.champion_id
    out_of_turn = around["is_past"] or any(game.resumed or game.stage_id != stage.pk for game in games)
    # The draw reads a result that its table may still undo as a game in play.
    decided = any(game.settled_at or game.status == Game.Status.VOID for game in games)
    moves = (
        near_the_end
        or out_of_turn
        or (decided and stage.traits.draws_by_itself(options_of(stage), has_gaps=around["has_gaps"]))
        or _was_answered(stage, games)
    )
    return Consequences(bool(moves), around["has_queue"], around["is_large"])


def _was_answered(stage: Stage, games: Sequence[Game]) -> bool:
    """A team has answered about buying back a loss in one of these games, which it may now have won."""
    if not options_of(stage).buy_back:
        return False
    teams = {team for game in games for team in game.team_ids}
    first = min(game.round.number for game in games)
    return stage.entrants.filter(team__in=teams, buy_back_round__gte=first).exists()
