"""Where a finished game's teams go next. Every idle table asks this, so it never loads the standings."""

from django.db.models import Q

from scoring import SIDES
from tournament.domain.stages.values import Bracket, ByeKind, Kind
from tournament.models import Bye, Entrant, Event, Game, Team
from tournament.queries.games import games_of
from tournament.queries.plans import options_of

RESTS = {ByeKind.BYE: "A bye", ByeKind.SITS_OUT: "Sitting this round out", ByeKind.WALKOVER: "A walkover"}


def onward(event: Event, game: Game) -> dict[str, dict[str, str]]:
    """For each side: `text`, and `against` once the next opponent is known."""
    theirs = Q(a__in=game.team_ids) | Q(b__in=game.team_ids)
    coming = list(games_of(event).filter(theirs, status__in=Game.OPEN))
    answers: dict[str, dict[str, str]] = {}
    for side in SIDES:
        team = game.team(side)
        games = [each for each in coming if team.pk in each.team_ids]
        if following := min(games, key=lambda each: each.table_id is None, default=None):
            opponent = following.b if following.a == team else following.a
            answers[side] = {"text": str(following.table or "Waiting for a table"), "against": opponent.name}
        else:
            answers[side] = {"text": _with_no_game(event, game, side)}
    return answers


def _with_no_game(event: Event, game: Game, side: str) -> str:
    team = game.team(side)
    if event.champion_id == team.pk:
        return "Champions!"
    if event.finished_at or team.withdrawn:
        return "Thank you for playing"
    if _is_out(game, side) or _missed_the_cut(game, team):
        return "Out. Thank you for playing"
    if game.bracket == Bracket.THIRD_PLACE:
        return "Third place"
    byes = Bye.objects.filter(team=team, draw__gt=game.draw_id, draw__published_at__isnull=False)
    bye = byes.last()
    return RESTS[ByeKind(bye.kind)] if bye else "Wait for the next draw"


def _is_out(game: Game, side: str) -> bool:
    stage = game.stage
    if not stage.eliminates or game.status == Game.Status.VOID or side == (game.went_on or game.winner):
        return False
    if stage.kind == Kind.DOUBLE_KNOCKOUT:
        return game.bracket == Bracket.LOSERS
    return not (game.depth == "semi-finals" and options_of(stage).third_place)


def _missed_the_cut(game: Game, team: Team) -> bool:
    later = Entrant.objects.filter(
        stage__event=game.event_id, stage__number__gt=game.stage.number, stage__started_at__isnull=False
    )
    return not game.stage.eliminates and later.exists() and not later.filter(team=team).exists()
