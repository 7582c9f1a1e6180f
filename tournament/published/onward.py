"""Where a finished game's teams go next, for the tablet at its table."""

from datetime import datetime

from django.db.models import BigIntegerField, Exists, OuterRef, Q

from tournament.infra import rush
from tournament.models import Event, Game, LogLine
from tournament.published import rooms, team_status
from tournament.published.room import Room
from tournament.queries.after_results import MANY_GAMES, MANY_TEAMS
from tournament.queries.prepared import Blank, Prepared

_EVENT, _REVISION, _LINE, _A, _B = (Blank(position, BigIntegerField()) for position in range(5))
_NEWS_FOR_TEAMS = Prepared(
    lambda: Event.objects.only("pk").filter(
        Exists(
            Game.objects.filter(
                Q(a=_A) | Q(b=_A) | Q(a=_B) | Q(b=_B), event=OuterRef("pk"), revision__gt=_REVISION
            )
        )
        | Exists(LogLine.objects.filter(event=OuterRef("pk"), pk__gt=_LINE, game=None)),
        pk=_EVENT,
    )
)


def words_for(event: Event, game: Game, now: datetime) -> dict[str, dict[str, str]] | None:
    """None, which has the teams wait at the table, until what follows from their result has been drawn."""
    if event.follow_up_from is not None and game.revision >= event.follow_up_from:
        return None
    room = rooms.latest(event.pk)
    if room is None or not _will_do(room, event, game):
        room = rooms.current(event, now)
    return team_status.onward(room, game)


def _will_do(room: Room, event: Event, game: Game) -> bool:
    """Where results come faster than a stage can be worked out, a room may lack other tables' latest.

    Those can move a team up the line, and the table's stream then has it ask again.
    """
    hurried = rush.is_on() or len(room.layout.teams) > MANY_TEAMS or len(room.games) > MANY_GAMES
    if not hurried or not game.revision <= room.event.revision < event.revision:
        return False
    return not _NEWS_FOR_TEAMS(event.pk, room.event.revision, room.layout.last_line, game.a_id, game.b_id)
