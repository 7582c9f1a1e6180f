"""Bringing sign-ups that another computer took into this event. Nobody leaves it but by a checked removal."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta
from uuid import UUID, uuid4

from scoring import Refusal
from tournament import hooks
from tournament.domain.rosters.names import free_name, key
from tournament.domain.rosters.values import MAX_TEAMS, Listed
from tournament.domain.sign_ups.plan import Plan
from tournament.domain.sign_ups.values import Party, Place, SignUp, Step, StepKind
from tournament.models import Member, SeenSignUp, Team
from tournament.queries.sign_ups import PERSONAL
from tournament.queries.teams import as_listed, seats_left
from tournament.queries.waiting_list import waiting_list
from tournament.services.change import Change
from tournament.services.draw import tables
from tournament.services.players import members
from tournament.services.teams import check_in, partners, teams
from tournament.services.teams.waiting_list import admit, send_back


def bring_in(change: Change, plan: Plan, chosen: Collection[UUID], *, raise_limit: bool) -> int:
    """Do the chosen steps, and remember the file, so that a later one offers only what has changed since.

    Returns how many had a place there, and head the waiting list here.
    """
    event, limit = change.event, change.event.team_cap
    if event.finished_at:
        raise Refusal("event_over", "The event is over, so no sign-ups can be brought in.")
    merge = _Merge(change, plan, [s for s in plan.steps if s.id in chosen and s.kind != StepKind.NOTE])
    # The limit is applied once, when everyone has come and gone.
    event.team_cap = None
    merge.unseat()
    merge.welcome()
    merge.seat()
    merge.update()
    event.team_cap = limit
    unplaced = 0 if raise_limit else merge.hold_back()
    if limit and (short := -seats_left(event)) > 0:
        check_in.set_cap(change, min(MAX_TEAMS, limit + (short + 1) // 2))
    merge.remember(chosen)
    tables.top_up(change)
    change.log("sign-up", "Sign-ups from another computer are brought in.")
    return unplaced


class _Merge:
    """Everyone who moves or arrives waits for a partner first, so the steps can come in any order."""

    def __init__(self, change: Change, plan: Plan, steps: Sequence[Step]) -> None:
        self.change, self.event, self.plan, self.steps = change, change.event, plan, steps
        self.here = {theirs: mine.id for theirs, mine in plan.mine.items()}
        """The uuid here of each of the file's people and teams. It grows as they are added."""
        self.seating = [step.about for step in steps if step.seats]

    def unseat(self) -> None:
        change, event, here = self.change, self.event, self.here
        leaving = [each.id for step in self.steps for each in step.leaving]
        teams.remove(change, list(event.teams.filter(uuid__in=leaving)))
        refilled = {here[entry.id]: entry.team for entry in self.seating if entry.team and entry.id in here}
        bound_for = {here.get(one.id): here.get(entry.id) for entry in self.seating for one in entry.people}
        for team in event.teams.with_members():
            theirs = refilled.get(team.uuid)
            last = self.plan.last(theirs) if theirs and team.players else None
            if theirs and last and last.paid_cents > theirs.cents:
                hooks.partners_parting.send(change, team)
            staying = [one for one in team.seated if bound_for.get(one.uuid) == team.uuid or not one.name]
            moving = {*leaving, *bound_for, *(one.uuid for one in team.seated if theirs)}
            going = [one for one in team.people if one.uuid in moving and one not in staying]
            if team.uuid in self.plan.free and any(one.seat for one in going):
                partners.break_up(change, team)
                continue
            for one in going:
                members.unseat(change, event.members.get(pk=one.pk))
                change.log("solo", f"{one} leaves {team}.")
        teams.remove_solos(change, [one.pk for one in event.solos.filter(uuid__in=leaving)])

    def welcome(self) -> None:
        new = []
        for step in self.steps:
            since, sender = step.about.waiting_since, step.about.signed_up_from
            for one in step.arriving:
                new.append(self._member(one, on_hold=bool(since), waiting_since=since, signed_up_from=sender))
                if not (step.seats and step.about.team):
                    waits = "on the waiting list" if since else "waiting for a partner"
                    self.change.log("solo", f"{one.name} is {waits}.")
        Member.objects.bulk_create(new)

    def seat(self) -> None:
        change, people = self.change, {one.uuid: one for one in self.event.members.all()}
        entered: dict[UUID | None, Team] = {team.uuid: team for team in self.event.teams.all()}
        taken, new = {key(team.name) for team in entered.values()}, list[tuple[SignUp, Listed, bool]]()
        for entry in (entry for entry in self.seating if entry.team):
            pair = [people[self.here[one.id]] for one in entry.people]
            team = entered.get(self.here.get(entry.id))
            taken -= {key(team.name)} if team else set()
            taken.add(key(name := free_name(entry.title, taken)))
            listed = Listed(name, tuple(one.name for one in pair), members=tuple(one.pk for one in pair))
            if team:
                teams.edit(change, team, replace(listed, contact=team.shared_contact))
            else:
                # Whoever has a place never gives it up for bringing a partner.
                waits = bool(entry.waiting_since) and all(one.on_hold for one in pair)
                new.append((entry, replace(listed, contact=entry.head.contact), waits))
        for source in (teams.THE_DESK, teams.Source(on_hold=True, waiting_since=change.now)):
            group = [(entry, listed) for entry, listed, waits in new if waits == source.on_hold]
            made = teams.add(change, [listed for _, listed in group], checked_in=False, source=source)
            for team, (entry, _) in zip(made, group, strict=True):
                since = team.waiting_since and entry.waiting_since
                change.update(team, uuid=self._id_for(entry.head), waiting_since=since)
                team.members.filter(checked_in=False).update(signed_up_from=entry.signed_up_from)
                for number, one in enumerate(entry.alternates, 3):
                    if one.id not in self.plan.home:
                        self._member(one, team=team, number=number).save()

    def update(self) -> None:
        change, rows, marked = self.change, self._rows(), list[Team | Member]()
        for step in self.steps:
            present = [rows[each.id] for each in step.about.parties if each.id in rows]
            if step.gives_place:
                admit(change, _entry_of(rows[step.id]))
                change.log("sign-up", f"A place goes to {step.title}.")
            for update in step.updates:
                party, row = update.theirs, rows.get(update.theirs.id)
                if isinstance(row, Team) and update.facts:
                    teams.edit(change, row, replace(as_listed(row), **update.facts))
                elif isinstance(row, Member) and update.facts:
                    teams.edit_person(change, self.event.members.get(pk=row.pk), **update.facts)
                # What a team paid there is not lost where it could not be seated here.
                payer = row or (present[-1] if present and party is step.about.team else None)
                hooks.fees.follow_sign_up(change, payer, update if row else replace(update, own_fee=None))
                marked += ([row] if row else present * (party is step.about.team)) * update.marked
        hooks.fees.follow_roster(change, marked, [Listed("", paid=True)] * len(marked))

    def hold_back(self) -> int:
        """Put the last comers at the head of the waiting list until the rest fit. Returns how many."""
        rows, held = self._rows(), 0
        head = min([self.change.now, *(each.since for each in waiting_list(self.event))])
        for step in reversed(self.steps):
            is_new = step.gives_place or not self.plan.homes(step.about)
            row = _entry_of(rows[step.id]) if is_new and step.id in rows else None
            if row and not row.on_hold and seats_left(self.event) < 0:
                held += 1
                send_back(self.change, row, head - timedelta(seconds=held))
        return held

    def remember(self, chosen: Collection[UUID]) -> None:
        file, before = self.plan.file, self.plan.seen
        said = {x: before[x]._replace(source=file.source, as_of=file.as_of, place=Place.OUT) for x in before}
        # A payment that was not brought in is offered again.
        undone = (each for step in self.plan.steps if step.id not in chosen for each in step.updates)
        left = {each.theirs.id: each.cents for each in undone if each.cents}
        for entry in self.plan.entries:
            for party in entry.parties:
                last, cents = before.get(party.id), party.cents - left.pop(party.id, 0)
                seen = file.said_of(entry, party, self.here.get(party.id, last.stands_for if last else None))
                contact = last.contact if last and not file.has_contacts else seen.contact
                said[party.id] = seen._replace(contact=contact, paid_cents=cents)
        said[file.NOT_PLAYING] = file.said_of_the_rest(sum(left.values()))
        self.event.seen_sign_ups.filter(source=file.source).delete()
        SeenSignUp.objects.bulk_create(SeenSignUp(event=self.event, **x._asdict()) for x in said.values())

    def _rows(self) -> dict[UUID, Team | Member]:
        """By their ids in the file."""
        rows: list[Team | Member] = [*self.event.members.all(), *self.event.teams.all()]
        by_uuid = {row.uuid: row for row in rows}
        return {theirs: by_uuid[mine] for theirs, mine in self.here.items()}

    def _member(self, one: Party, **fields: object) -> Member:
        player = uuid4() if self.event.members.filter(player=one.player).exists() else one.player
        fields |= {name: vars(one)[name] for name in PERSONAL}
        return Member(event=self.event, uuid=self._id_for(one), player=player, **fields)

    def _id_for(self, theirs: Party) -> UUID:
        return self.here.setdefault(theirs.id, uuid4() if theirs.id in self.plan.home else theirs.id)


def _entry_of(row: Team | Member) -> Team | Member:
    return row.team or row if isinstance(row, Member) else row
