"""The event's teams as the Teams page shows them, and what a roster would add."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet

from tournament.domain.rosters.checks import only_new
from tournament.domain.rosters.names import key
from tournament.domain.rosters.values import MAX_TEAMS, Listed, Roster
from tournament.domain.words import count
from tournament.models import Entrant, Event, Solo, Team


@dataclass(frozen=True)
class TeamLine:
    team: Team
    drawn: bool
    """It is in a published draw, so it can be withdrawn but not removed or checked out."""
    shared_players: list[str]


@dataclass(frozen=True)
class Roll:
    lines: list[TeamLine]
    solos: list[Solo]
    begun: bool

    @property
    def entered(self) -> list[Team]:
        return [line.team for line in self.lines if not line.team.withdrawn]

    @property
    def checked_in(self) -> int:
        return sum(team.checked_in for team in self.entered)

    @property
    def absent(self) -> int:
        return len(self.entered) - self.checked_in

    @property
    def paid(self) -> int:
        return sum(team.paid for team in self.entered)

    @property
    def late(self) -> int:
        """How many were checked in after play began, and have no place yet."""
        unplaced = (line.team for line in self.lines if self.begun and not line.drawn)
        return sum(team.checked_in and not team.withdrawn for team in unplaced)


def roll_of(event: Event) -> Roll:
    teams, solos = list(event.teams.all()), list(event.solos.all())
    drawn = set(drawn_teams(event).values_list("pk", flat=True))
    people = Counter(person for team in teams if not team.withdrawn for person in set(map(key, team.players)))
    people.update(key(solo.name) for solo in solos)
    lines = [
        TeamLine(team, team.pk in drawn, [player for player in team.players if people[key(player)] > 1])
        for team in teams
    ]
    return Roll(lines, solos, play_has_begun(event))


def play_has_begun(event: Event) -> bool:
    return event.stages.filter(started_at__isnull=False).exists()


def drawn_teams(event: Event) -> QuerySet[Team]:
    entrants = Entrant.objects.filter(stage__event=event, stage__started_at__isnull=False)
    return event.teams.filter(pk__in=entrants.values("team"))


def seats_left(event: Event) -> int:
    """How many more players fit under the cap. A team is two, and a solo player one."""
    teams = event.teams.filter(withdrawn=False).count()
    return 2 * ((event.team_cap or MAX_TEAMS) - teams) - event.solos.count()


def new_in(event: Event, roster: Roster) -> Roster:
    entered = [Listed(team.name, tuple(team.players)) for team in event.teams.all()]
    return only_new(roster, entered, [solo.name for solo in event.solos.all()])


def summed_up(roster: Roster) -> str:
    teams, solos = count(len(roster.teams), "team"), count(len(roster.solos), "solo player")
    if not roster.solos:
        return teams
    return f"{teams} and {solos}" if roster.teams else solos
