"""Adding, changing and removing teams. No contact detail is ever written to the log."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q

from scoring import Refusal
from tournament import hooks
from tournament.domain.rosters.merging import own_contacts, unclaimed_contacts
from tournament.domain.rosters.names import key, name_after
from tournament.domain.rosters.values import MAX_TEAMS, Listed
from tournament.domain.words import count
from tournament.models import Member, Team
from tournament.queries.teams import drawn_teams, play_has_begun, seats_left
from tournament.services.change import Change
from tournament.services.draw import draws, tables
from tournament.services.players import members
from tournament.services.teams import seeds


class Source(NamedTuple):
    """Where an entry came from, in the models' own fields."""

    signed_up_from: str = ""
    on_hold: bool = False
    waiting_since: datetime | None = None
    agreed_at: datetime | None = None
    agreed_terms: str = ""

    @property
    def agreement(self) -> str:
        """A sentence on the terms, for the end of a log line."""
        return " The terms are agreed to." if self.agreed_at else ""


THE_DESK = Source()


def find(change: Change, team_id: int) -> Team:
    team = change.event.teams.filter(pk=team_id).first()
    if team is None:
        raise Refusal("no_such_team", "That team is no longer in this event.")
    return team


def add(
    change: Change, listed: Sequence[Listed], *, checked_in: bool, source: Source = THE_DESK
) -> list[Team]:
    """Add all of them or none. A team with a seed takes that place, unless play has begun."""
    event = change.event
    if not listed:
        return []
    placed = event.solos.filter(pk__in=[row for team in listed for row in team.members], on_hold=False)
    check_room(change, 0 if source.waiting_since else 2 * len(listed) - placed.count())
    entered = list(event.teams.all())
    if len(entered) + len(listed) > MAX_TEAMS:
        raise Refusal("too_many_teams", f"An event takes {MAX_TEAMS:,} teams at most.")
    _check_names(entered, [team.name for team in listed])
    last_seed = max((team.seed for team in entered if not team.waiting_since), default=0)
    fields = source._asdict()
    place = {name: fields.pop(name) for name in ("on_hold", "waiting_since")}
    shared = (unclaimed_contacts(team.contact, own_contacts(team)) for team in listed)
    made = Team.objects.bulk_create(
        Team(event=event, name=team.name, seed=seed, shared_contact=contact, **place)
        for seed, (team, contact) in enumerate(zip(listed, shared, strict=True), last_seed + 1)
    )
    members.enroll(change, made, listed, checked_in=checked_in, **fields)
    if source.on_hold:
        event.members.filter(team__in=made).update(checked_in=False)
    loaded = list(event.teams.with_members().filter(pk__in=[team.pk for team in made]).order_by("pk"))
    for team in loaded:
        done = "on the waiting list" if source.waiting_since else "entered" + " and checked in" * checked_in
        change.log("team", f"{_with_players(team)} are {done}.{source.agreement}", team=team)
    hooks.fees.follow_roster(change, loaded, listed)
    wanted = {team.pk: given.seed for team, given in zip(made, listed, strict=True) if given.seed}
    if wanted and not play_has_begun(event):
        seeds.place(change, wanted)
    if any(team.checked_in for team in loaded):
        draws.field_changed(change)
    else:
        # They are in no draw, so a sign-up from a phone must not throw away the director's draft.
        tables.top_up(change)
    return list(event.teams.filter(pk__in=[team.pk for team in made]).order_by("pk"))


def add_solos(change: Change, listed: Sequence[Listed], source: Source = THE_DESK) -> list[Member]:
    check_room(change, 0 if source.waiting_since else len(listed))
    made = Member.objects.bulk_create(
        Member(event=change.event, name=one.players[0], contact=one.contact, **source._asdict())
        for one in listed
    )
    for solo in made:
        waits = "on the waiting list" if source.waiting_since else "waiting for a partner"
        change.log("solo", f"{solo} is {waits}.{source.agreement}")
    hooks.fees.follow_roster(change, made, listed)
    return made


def remove_solos(change: Change, solo_ids: Sequence[int]) -> None:
    for solo in change.event.solos.filter(pk__in=solo_ids):
        change.log("solo", f"{solo} is no longer waiting for a partner.")
        members.remove(change, solo)


def edit(change: Change, team: Team, listed: Listed) -> None:
    """Its name, players and contact details."""
    _check_names(list(change.event.teams.exclude(pk=team.pk)), [listed.name])
    was, contact, players = _with_players(team), team.contact, team.players
    members.correct(change, team, listed)
    theirs = (*listed.contacts, *(one.contact for one in team.people))
    if key(team.name) != key(listed.name) and key(team.name) != key(name_after(tuple(players))):
        team.former_names = sorted({*team.former_names, team.name} - {listed.name})
    team.name, team.shared_contact = listed.name, unclaimed_contacts(listed.contact, theirs)
    team.save(update_fields=["name", "former_names", "shared_contact"])
    if _with_players(team) != was:
        change.log("team", f"{was} are now {_with_players(team)}.", team=team)
        members.tell_screens(change, team)
    if team.contact != contact:
        change.log("team", f"The contact details of {team} are changed.", team=team)


def edit_person(change: Change, member: Member, **facts: Any) -> None:
    """`facts` are by the names of the member's fields."""
    if (name := facts.pop("name", member.name)) != member.name:
        change.log("player", f"The name of {member} is corrected to {name}.", team=member.team)
        members.tell_screens(change, member.team)
    if facts.get("contact", member.contact) != member.contact:
        change.log("player", f"The contact details of {name} are changed.", team=member.team)
    vars(member).update(facts)
    members.rename(member, name)


def vouch_for(change: Change, entries: Sequence[Team | Member]) -> None:
    """The desk gives these sign-ups places, as if it had entered them."""
    team_ids = [each.pk for each in entries if isinstance(each, Team)]
    people = Q(team__in=team_ids) | Q(pk__in=[each.pk for each in entries if isinstance(each, Member)])
    change.event.teams.filter(pk__in=team_ids).update(on_hold=False, waiting_since=None)
    change.event.members.filter(people).update(signed_up_from="", on_hold=False, waiting_since=None)


def remove(change: Change, leaving: Sequence[Team]) -> None:
    check_not_drawn(change, leaving, "removed")
    if any(team.checked_in for team in leaving):
        # A first draft refers to its teams, so it must be deleted before they can be.
        draws.field_changed(change)
    for team in leaving:
        change.log("team", f"{_with_players(team)} are removed.")
    hooks.fees.close(change, leaving)
    change.event.teams.filter(pk__in=[team.pk for team in leaving]).delete()
    if not play_has_begun(change.event):
        seeds.place(change, {})


def check_not_drawn(change: Change, teams: Sequence[Team], done: str) -> None:
    if team := drawn_teams(change.event).filter(pk__in=[team.pk for team in teams]).first():
        raise Refusal(
            "team_drawn", f"{team} have been drawn, so they cannot be {done}. Withdraw them instead."
        )


def check_room(change: Change, seats: int) -> None:
    event = change.event
    if seats and event.finished_at:
        raise Refusal("event_over", "The event is over, so nobody can be added.")
    if seats > (left := max(seats_left(event), 0)):
        room = f"has room for only {count(left // 2, 'more team')}" if left > 1 else "is full"
        limit = count(event.team_cap, "team") if event.team_cap else f"{MAX_TEAMS:,} teams"
        raise Refusal("event_full", f"The limit is {limit}, and the event {room}. Nobody was added.")


def _check_names(entered: Sequence[Team], names: Sequence[str]) -> None:
    taken = {key(team.name): team.name for team in entered}
    for name in names:
        if key(name) in taken:
            raise Refusal(
                "name_taken", f"There is already a team called {taken[key(name)]}. Choose another name."
            )
        taken[key(name)] = name


def _with_players(team: Team) -> str:
    players = " & ".join(team.players)
    return team.name if players in ("", team.name) else f"{team} ({players})"
