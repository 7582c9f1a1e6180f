"""Disqualifying a team, and undoing that."""

from functools import partial

from django.db import transaction

from scoring import Forfeit, Refusal
from tournament.models import Game, Team
from tournament.queries.games import GameSheet, later_games, load_game, load_sheet
from tournament.queries.lineups import games_of_team
from tournament.queries.teams import drawn_teams
from tournament.services.change import Change
from tournament.services.draw import draws, progress
from tournament.services.games import corrections, entries
from tournament.services.teams import attendance

MAX_REASON = 200


def disqualify(change: Change, team: Team, reason: str) -> None:
    """The team forfeits its game and leaves, is placed last, and wins nothing.

    The reason goes only into the log, which is for staff.
    """
    team.refresh_from_db()
    if team.disqualified_at:
        return
    if not drawn_teams(change.event).filter(pk=team.pk).exists():
        raise Refusal("not_drawn", f"{team} have not been drawn. Check them out or remove them instead.")
    if not 0 < len(reason.strip()) <= MAX_REASON:
        raise Refusal("bad_input", f"Give the reason, in up to {MAX_REASON} characters.")
    change.update(team, disqualified_at=change.now, withdrew_first=team.withdrawn)
    draws.discard(change, f"{team} were disqualified.")
    change.log("disqualified", f"{team} are disqualified.", team=team, why=reason.strip())
    attendance.mark(change, team, withdrawn=True)
    for game in games_of_team(team).filter(status=Game.Status.PENDING).exclude(ended_by=""):
        _forfeit_disputed(change, game, team)
    attendance.forfeit_games(change, team, "Disqualified.")


def _forfeit_disputed(change: Change, game: Game, team: Team) -> None:
    """Insert a forfeit before the entry that ended the game, which counts again if it is removed."""
    game.status, game.judge_called_at = Game.Status.PLAYING, None
    game.finished_at, game.held_by_conflict = None, False
    sheet, forfeit = load_sheet(game), Forfeit("a" if game.a == team else "b")
    entries.add(change, sheet, forfeit, index=len(sheet.counted) - 1, why="Disqualified.")


def undo(change: Change, team: Team) -> None:
    """Undo a disqualification. The team plays on unless it had already withdrawn."""
    team.refresh_from_db()
    if not team.disqualified_at:
        return
    games = games_of_team(team).filter(status__in=Game.LIVE, finished_at=team.disqualified_at)
    forfeited = games.filter(a=team, forfeited="a") | games.filter(b=team, forfeited="b")
    stays_out = team.withdrew_first
    draws.discard(change, f"{team} are no longer disqualified.")
    but = ", but they had already withdrawn" if stays_out else ""
    change.log("disqualified", f"{team} are no longer disqualified{but}.", team=team)
    for game in [] if stays_out else forfeited.order_by("pk"):
        if not _reopen(change, game):
            sentence = f"The forfeit in {game} stands, since later games were drawn on it."
            change.log("disqualified", f"{sentence} A director can remove it on that game's page.", game=game)
    change.update(team, disqualified_at=None, withdrew_first=False)
    if not stays_out:
        attendance.reinstate(change, team)
    progress.advance(change)


def _reopen(change: Change, game: Game) -> bool:
    """Take the forfeit off the game's sheet, unless that would disturb another game."""
    if later_games(game).exists():
        return False
    logged, choice = len(change.lines), ""
    while True:
        try:
            with transaction.atomic():
                fresh = load_game(change.event, game.pk)
                corrections.correct(change, fresh, partial(_without_forfeit, change), choice=choice)
            return True
        except corrections.NeedsChoice as asked:
            # The savepoint has put the database back, but not what `change` holds in memory.
            del change.lines[logged:]
            change.correcting = False
            change.event.refresh_from_db()
            if choice or asked.impact.games or asked.impact.cut_undone:
                return False
            choice = "replay"


def _without_forfeit(change: Change, sheet: GameSheet) -> GameSheet:
    return entries.remove(change, sheet, len(sheet.counted) - 1, why="The disqualification was undone.")
