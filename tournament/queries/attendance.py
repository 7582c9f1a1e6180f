"""Where a late team could play, and who could stand in for one that has not shown."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Q, QuerySet

from tournament.formats import values
from tournament.formats.values import ByeKind, Kind
from tournament.models import Bye, Game, Stage, Team
from tournament.queries.stages import format_of, so_far


@dataclass(frozen=True)
class LatePlace:
    entrant: values.Entrant
    byes: frozenset[values.Bye]
    """The byes that it does away with."""

    @property
    def how(self) -> str:
        return "take the bye's place" if self.byes else "join the next draw"


def late_teams(stage: Stage) -> QuerySet[Team]:
    """Teams that were checked in after the first draw, and have no place yet."""
    if stage.number > 1 or not stage.started_at:
        return Team.objects.none()
    return Team.objects.filter(event=stage.event_id, checked_in=True, withdrawn=False, entrants=None)


def late_place(stage: Stage, team: Team, now: datetime, lot: int = 0) -> LatePlace | None:
    """Where a late or reinstated team would go; None if play has gone past it."""
    before, kind = so_far(stage, now), format_of(stage)
    others = tuple(entrant for entrant in before.entrants if entrant.team != team.pk)
    if not stage.started_at or (stage.number > 1 and others == before.entrants):
        return None
    entrant = kind.admit(before, values.Entrant(team.pk, team.name, len(others) + 1, lot))
    if entrant is None:
        return None
    after = replace(before, entrants=(*others, entrant))
    return LatePlace(entrant, kind.stale(before, after).byes)


def spare_bye(game: Game) -> Bye | None:
    """The bye in this game's round, if its team is here and free. A fixed bracket has none to spare."""
    if game.stage.kind not in (Kind.RANDOM_KNOCKOUT, Kind.WINNERS_PLAY_WINNERS) or game.number > 1:
        return None
    byes = game.round.byes.filter(kind=ByeKind.BYE, team__withdrawn=False, draw__published_at__isnull=False)
    for bye in byes.select_related("team"):
        theirs = game.stage.games.filter(Q(a=bye.team) | Q(b=bye.team), status__in=Game.LIVE)
        if not theirs.filter(Q(round__number__gte=game.round.number) | Q(status__in=Game.OPEN)).exists():
            return bye
    return None
