"""Who has a team's two seats."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import uuid4

from django.db.models import Q, QuerySet

from scoring import Refusal
from tournament import hooks
from tournament.domain.likeness import alike
from tournament.domain.rosters.merging import joined_contacts, own_contacts
from tournament.domain.rosters.names import key
from tournament.domain.rosters.values import Listed
from tournament.models import Event, Member, Team
from tournament.queries.lineups import earlier_lineups, has_played_earlier
from tournament.services.change import Change

MOST_MEMBERS = 20
NEWCOMER = -1
"""In `Listed.members`: someone new, and no correction of whoever has the seat."""
_OF_EVERY_NIGHT = ("name", "former_names", "contact", "may_write", "player", "apart_from")


def first_members(team: Team, names: Sequence[str], **fields: Any) -> list[Member]:
    """Unsaved, for a new team's two seats. Each is a new player, until the host says who they are."""
    return [
        Member(event=team.event, team=team, number=seat, seat=seat, name=name, **fields)
        for seat, name in zip((1, 2), (*names, "", ""), strict=False)
    ]


def enroll(change: Change, teams: Sequence[Team], listed: Iterable[Listed], **fields: Any) -> None:
    """Seat new teams' players. Whoever was waiting for a partner keeps their row."""
    new, waiting = [], change.event.solos.in_bulk()
    for team, given in zip(teams, listed, strict=True):
        seats = first_members(team, given.players, **fields)
        rows, contacts = (*given.members, 0, 0), (*own_contacts(given), "", "")
        for member, row, contact in zip(seats, rows, contacts, strict=False):
            if known := waiting.get(row):
                vars(known).update({name: value for name, value in fields.items() if value})
                known.signed_up_from = member.signed_up_from
                known.contact = joined_contacts([known.contact, contact])
                join(known, team, member.number, member.seat)
            else:
                member.contact = contact
                new.append(member)
    Member.objects.bulk_create(new, batch_size=500)


def join(member: Member, team: Team, number: int, seat: int) -> None:
    """Their place, in the event or on its waiting list, is the team's from now on."""
    member.team, member.number, member.seat = team, number, seat
    member.on_hold, member.waiting_since = False, None
    member.save()


def bring_along(model: Event, pairs: Sequence[tuple[Team, Team]]) -> list[Team]:
    """Copy the members of each pair's first team to the second, which is its copy.

    Those who began the night have their seats back. A substitute may well belong to another team.
    Nobody who was erased comes: their partner waits for another. Returns the teams that are left.
    """
    lineups, copies, kept = earlier_lineups(model), [], []
    for team, copy in pairs:
        starters = lineups[team.pk][0][0] if lineups[team.pk] else [one.number for one in team.sat_in(None)]
        seats = [*starters, *(one.number for one in team.people if one.seat or not one.name)]
        seats = list(dict.fromkeys(seats))[:2]
        if any(one.erased and one.number in seats for one in team.people):
            left = (one for one in team.people if one.number in seats and one.name and not one.erased)
            copies += [returning(one, copy.event) for one in left]
            copy.delete()
            continue
        kept.append(copy)
        copy.seed = len(kept)
        for one in (one for one in team.people if not one.erased):
            seat = seats.index(one.number) + 1 if one.number in seats else Member.BENCH
            copies.append(returning(one, copy.event, team=copy, number=one.number, seat=seat))
    Member.objects.bulk_create(copies, batch_size=500)
    Team.objects.bulk_update(kept, ["seed"], batch_size=500)
    return kept


def returning(member: Member, event: Event, **place: Any) -> Member:
    """Unsaved: the same person at another event. With no `place` on a team, they wait for a partner."""
    return Member(event=event, **place, **{name: getattr(member, name) for name in _OF_EVERY_NIGHT})


def correct(change: Change, team: Team, listed: Listed) -> None:
    """Give the team these players. It is a correction, so it reaches the games already played."""
    everyone, waiting = list(team.members.all()), change.event.solos.in_bulk(listed.members)
    before = sorted((one for one in everyone if one.seat), key=lambda one: one.seat)
    names = dict(zip((1, 2), (*listed.players, "", ""), strict=False))
    typed = [new if new != one.contact else None for one, new in zip(before, listed.contacts, strict=False)]
    known = waiting | {one.pk: one for one in before}
    rows = {seat: row for seat, row in enumerate(listed.members, 1) if row == NEWCOMER or row in known}
    holders = {seat: known.get(row) or Member(event=change.event) for seat, row in rows.items()}
    unclaimed = [one for one in before if one.pk not in rows.values()]
    for seat, name in names.items():
        if seat in holders:
            continue
        if same := next((one for one in unclaimed if key(one.name) == key(name)), None):
            holders[seat] = same
            unclaimed.remove(same)
        elif any(key(one.name) == key(name) for one in everyone if not one.seat):
            raise Refusal(
                "is_an_alternate", f"{name} is an alternate of {team}. To bring them in, make a substitution."
            )
    for seat, name in names.items():
        if seat not in holders and name:
            holders[seat] = min(unclaimed, key=lambda one: (not alike(one.name, name), one.seat != seat))
            unclaimed.remove(holders[seat])
    for seat, name in names.items():
        member = holders.get(seat) or Member(event=change.event)
        if member.team_id is None:
            _take_over(change, team, member, unclaimed.pop(0))
        member.seat = seat
        if seat <= len(typed) and (contact := typed[seat - 1]) is not None:
            member.contact = contact
        rename(member, name, is_them=seat in rows or alike(member.name, name))


def _take_over(change: Change, team: Team, coming: Member, leaving: Member) -> None:
    coming.checked_in, coming.signed_up_from = leaving.checked_in, leaving.signed_up_from
    if stays := has_played_earlier(leaving):
        team.members.filter(pk=leaving.pk).update(seat=Member.BENCH)
    else:
        remove(change, leaving)
    join(coming, team, next_number(team) if stays else leaving.number, leaving.seat)


def remove(change: Change, leaving: Member) -> None:
    hooks.fees.close(change, [leaving])
    change.event.members.filter(pk=leaving.pk).delete()


def unseat(change: Change, member: Member) -> None:
    """They wait for a partner, in the place that their team has. Their seat is left without a name."""
    team = member.team
    assert team is not None
    seat, number = member.seat, member.number
    member.on_hold, member.waiting_since = team.on_hold, team.waiting_since
    member.team, member.number, member.seat = None, 1, Member.BENCH
    member.save()
    if seat:
        team.members.filter(seat=2).update(seat=1)
        join(Member(event=change.event, checked_in=member.checked_in), team, number, 2)


def rename(member: Member, name: str, *, is_them: bool = True) -> None:
    """A correction keeps the person. A name that may be someone else's is cut off from their other nights."""
    if member.name and key(name) != key(member.name):
        # An erased player's ids are on record, and whoever has them is erased again at the next start.
        if is_them and not member.erased:
            member.former_names = sorted({*member.former_names, member.name} - {name})
        else:
            member.uuid, member.player, member.apart_from, member.former_names = uuid4(), uuid4(), [], []
        member.erased = False
    member.name = name
    member.save()


def tell_screens(change: Change, team: Team | None) -> None:
    """Mark the team's games as changed, since they show its names."""
    change.event.games.filter(Q(a=team) | Q(b=team)).update(revision=change.revision)


def next_number(team: Team) -> int:
    """The numbers 1 and 2 stand for those who were entered with the team."""
    return max(2, *team.members.values_list("number", flat=True)) + 1


def other_nights(member: Member) -> QuerySet[Member]:
    return Member.objects.filter(player=member.player, event__loading_at=None).exclude(pk=member.pk)
