"""Who played each game of an event, and for each team."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db.models import Q, QuerySet

from tournament.domain.likeness import alike
from tournament.models import Event, Game, Member, Team
from tournament.queries.devices import contact
from tournament.queries.games import games_of


class Lineups:
    """One query for a whole event. A `Member` has `player`, the id that lasts, and `name`."""

    def __init__(self, event: Event) -> None:
        self._members: dict[int, list[Member]] = defaultdict(list)
        self._teams: dict[int, Team] = {}
        for member in Member.objects.filter(team__event=event).select_related("team"):
            self._members[member.team_id].append(member)
            self._teams[member.team_id] = member.team

    def members(self, team_id: int) -> list[Member]:
        """Alternates too, whether or not they have played."""
        return self._members.get(team_id, [])

    def seated(self, team_id: int) -> list[Member]:
        """Those who play its next game."""
        return _seated(self.members(team_id))

    def in_game(self, team_id: int, game: Game) -> list[Member]:
        return lineup_of(self._teams[team_id], self.members(team_id), game) if team_id in self._teams else []


def lineup_of(team: Team, members: Iterable[Member], game: Game) -> list[Member]:
    """Those of a team's members who had this game."""
    earlier = team.lineup_kept_for(game)
    if earlier is None:
        return _seated(members)
    by_number = {one.number: one for one in members}
    return [by_number[one["number"]] for one in earlier["players"]]


def _seated(members: Iterable[Member]) -> list[Member]:
    return sorted((one for one in members if one.seat), key=lambda one: one.seat)


def games_of_team(team: Team) -> QuerySet[Game]:
    """Void games too, since one can be restored."""
    return games_of(team.event).filter(Q(a=team) | Q(b=team)).exclude(status=Game.Status.DRAFT)


def may_have_begun(event: Event, game: Game, now: datetime) -> bool:
    """Nothing is entered, but its table is on paper or out of touch, and so would not have said."""
    if game.status != Game.Status.READY:
        return False
    device = contact(event, now).get(game.table_id or 0)
    return (event.on_paper and game.started_at is not None) or bool(device and device.may_hold_hands)


def may_be_substitutes(team: Team, typed: Sequence[str]) -> list[str]:
    """The names that look like no correction of a player's, on a team that has played."""
    replaced = [name for name in team.players if not any(alike(name, new) for new in typed)]
    new = [name for name in typed if not any(alike(name, known) for known in team.players)]
    return new if new and replaced and any(game.begun for game in games_of_team(team)) else []
