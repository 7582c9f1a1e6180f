"""The event's teams as the Door page shows them, and what a roster would add."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Q, QuerySet

from tournament import hooks
from tournament.domain.rosters.names import free_name, key, name_after
from tournament.domain.rosters.values import MAX_TEAMS, Listed, Roster
from tournament.domain.seats import Answers, Entered, NewEntries, on_two_teams, only_new
from tournament.domain.words import count
from tournament.models import Entrant, Event, Member, Team
from tournament.models.teams import TeamQuerySet
from tournament.queries.attendance import too_late_to_join
from tournament.queries.namesakes import labels_of
from tournament.queries.waiting_list import Waiting, due_a_place, in_line, waiting_list


@dataclass(frozen=True)
class PersonLine:
    member: Member
    label: str
    charge: hooks.Charge
    owes: int
    """In cents. 0 if their team owes less than their share, since the rest is then the team's to pay."""


@dataclass(frozen=True)
class TeamLine:
    team: Team
    drawn: bool
    """The team is in a published draw, so it can be withdrawn but not removed or checked out."""
    people: list[PersonLine]
    charge: hooks.Charge

    @property
    def has_namesake(self) -> bool:
        return any(one.label != one.member.name for one in self.people)

    @property
    def rank(self) -> int:
        """At the door: unpaid, then not here, then ready, then withdrawn. Solo players are 0."""
        if self.team.withdrawn:
            return 4
        return 1 if self.charge.owed_cents else 3 if self.team.checked_in else 2


@dataclass(frozen=True)
class Crowd:
    """The sign-ups from an address that has sent so many that some are on hold."""

    sender: str
    names: list[str]
    on_hold: int


@dataclass(frozen=True)
class TeamList:
    lines: list[TeamLine]
    solos: list[PersonLine]
    begun: bool
    waiting: list[Waiting]
    """The waiting list, whose entries are in none of the other lists."""
    fee: str
    """As in "$25 per team". Empty if there is none."""
    methods: tuple[str, ...]
    """The ways to pay besides cash."""
    free_seats: int
    """Seats that can be given to the waiting list."""
    too_late: bool
    """Play has gone too far to admit anyone from the waiting list."""

    @cached_property
    def due(self) -> list[Waiting]:
        return due_a_place(self.waiting, self.free_seats)

    @property
    def sign_ups(self) -> list[Team | Member]:
        rows: list[Team | Member] = [*(line.team for line in self.lines), *(one.member for one in self.solos)]
        return [row for row in rows if row.signed_up_from]

    @property
    def crowds(self) -> list[Crowd]:
        rows = self.sign_ups
        held = Counter(row.signed_up_from for row in rows if row.on_hold)
        return [
            Crowd(sender, [row.name for row in rows if row.signed_up_from == sender], number)
            for sender, number in held.items()
        ]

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
        return sum(line.charge.paid for line in self.lines if not line.team.withdrawn)

    @property
    def late(self) -> int:
        """How many were checked in after play began, and have no place yet."""
        unplaced = (line.team for line in self.lines if self.begun and not line.drawn)
        return sum(team.checked_in and not team.withdrawn for team in unplaced)


def team_list_of(event: Event, now: datetime) -> TeamList:
    teams, solos = list(event.teams.with_members()), list(event.solos.all())
    waiting = in_line(teams, solos)
    teams = [team for team in teams if team.withdrawn or not team.waiting_since]
    solos = [solo for solo in solos if not solo.waiting_since]
    drawn = set(drawn_teams(event).values_list("pk", flat=True))
    everyone = [*solos, *(one for team in teams if not team.withdrawn for one in team.sat_in(None))]
    labels, charges = labels_of(everyone), hooks.fees.charges(event, now)

    def person(one: Member, shared: hooks.Charge | None = None) -> PersonLine:
        charge = charges.of(one)
        owes = charge.owed_cents if charge.owed_cents <= (shared or charge).owed_cents else 0
        return PersonLine(one, labels.get(one, one.name), charge, owes)

    lines = [
        TeamLine(team, team.pk in drawn, [person(one, charge) for one in team.sat_in(None)], charge)
        for team, charge in zip(teams, map(charges.of, teams), strict=True)
    ]
    lines.sort(key=lambda line: (line.rank, key(line.team.name)))
    too_late = bool(waiting) and too_late_to_join(event, now)
    free_seats = seats_left(event) if waiting and not too_late else 0
    alone, begun = list(map(person, solos)), play_has_begun(event)
    return TeamList(lines, alone, begun, waiting, charges.words, charges.methods, free_seats, too_late)


def labels_in(event: Event) -> dict[Member, str]:
    """Everyone at the door, labeled as they are there."""
    return labels_of(with_a_seat(event).filter(waiting_since=None, team__waiting_since=None))


def free_to_move(event: Event) -> QuerySet[Member]:
    """Those who can still change partners: they have a place and a name, and are in no published draw."""
    placed = with_a_seat(event).filter(on_hold=False).exclude(team__on_hold=True)
    return placed.exclude(name="").exclude(team__in=drawn_teams(event)).select_related("team")


def entries_of(event: Event) -> list[Team | Member]:
    """Its teams, and then those who are waiting for a partner."""
    return [*event.teams.with_members(), *event.solos]


def with_a_seat(event: Event) -> QuerySet[Member]:
    """Everyone but alternates and the players of teams that have withdrawn."""
    return event.members.filter(Q(team=None) | Q(seat__gt=0, team__withdrawn=False))


def play_has_begun(event: Event) -> bool:
    return event.stages.filter(started_at__isnull=False).exists()


def drawn_teams(event: Event) -> QuerySet[Team]:
    entrants = Entrant.objects.filter(stage__event=event, stage__started_at__isnull=False)
    return event.teams.filter(pk__in=entrants.values("team"))


def seats_left(event: Event, sender: str = "") -> int:
    """How many more players fit under the cap. Sign-ups on hold count only against their own `sender`."""
    own = Q(signed_up_from=sender, waiting_since=None, team__waiting_since=None) if sender else Q(pk=None)
    counted = Q(team__on_hold=False) | Q(team=None, on_hold=False) | own
    return 2 * (event.team_cap or MAX_TEAMS) - with_a_seat(event).filter(counted).count()


def seats_on_offer(event: Event, sender: str = "") -> int:
    """Seats left for a new sign-up, after allowing for everyone on the waiting list."""
    return seats_left(event, sender) - sum(each.seats for each in waiting_list(event))


def sign_ups_in(event: Event, sender: str = "") -> tuple[TeamQuerySet, QuerySet[Member]]:
    """The sign-ups that the desk has not vouched for, from one address or all. Not the waiting list."""
    people = event.members.filter(Q(signed_up_from=sender) if sender else ~Q(signed_up_from=""))
    teams = event.teams.filter(pk__in=people.exclude(seat=Member.BENCH).values("team"), waiting_since=None)
    return teams, people.filter(team=None, waiting_since=None)


def as_listed(row: Team | Member, charge: hooks.Charge | None = None) -> Entered:
    people, charge = row.sat_in(None) if isinstance(row, Team) else [row], charge or hooks.Charge()
    return Entered(
        row.name if isinstance(row, Team) else "",
        tuple(one.name for one in people),
        row.pk or 0,
        contact=row.contact,
        paid=charge.paid,
        paid_player=charge.paid_player,
        contacts=tuple(one.contact for one in people),
        members=tuple(one.pk or 0 for one in people),
        former_name=tuple(row.former_names) if isinstance(row, Team) else (),
        former_players=tuple(tuple(one.former_names) for one in people),
        withdrawn=isinstance(row, Team) and row.withdrawn,
    )


def entries_in(event: Event) -> list[Listed]:
    """Everyone who has a seat. A withdrawn team's players are free to join another."""
    return [entry for entry in map(as_listed, entries_of(event)) if not entry.withdrawn]


def new_in(event: Event, roster: Roster, answers: Answers) -> NewEntries:
    new = only_new(roster, list(map(as_listed, entries_of(event))), answers)
    seats = 2 * len(new.teams) + len(new.solos) - len(new.partnered)
    due = due_a_place(waiting_list(event), seats_left(event))
    if seats and due and seats > seats_on_offer(event):
        kept_for = f"{due[-1].row}, who are on the waiting list"
        new.warnings.append(f"This takes a place that is being kept for {kept_for}.")
    return new


def seated_twice(event: Event) -> dict[str, list[Listed]]:
    """The names that are on more than one checked-in team, each with its teams."""
    playing = event.teams.with_members().checked_in().filter(withdrawn=False)
    return on_two_teams(list(map(as_listed, playing)))


def summed_up(roster: Roster) -> str:
    teams, solos = count(len(roster.teams), "team"), count(len(roster.solos), "solo player")
    if not roster.solos:
        return teams
    return f"{teams} and {solos}" if roster.teams else solos


def name_for(team: Team, players: Sequence[str]) -> str:
    """The name that these players give a team with none of its own."""
    others = Team.objects.filter(event=team.event_id).exclude(pk=team.pk).values_list("name", flat=True)
    return free_name(name_after(tuple(players)), set(map(key, others)))
