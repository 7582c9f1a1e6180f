"""Reads who is on each team of an export. The team's keys win, as a script may have edited them."""

from functools import partial

from tournament.domain.rosters.merging import unclaimed_contacts
from tournament.models import Member, Team
from tournament.transfer import document as doc
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.faults import Fault, check_unique
from tournament.upgrades.people import fill_seats, member_id


def read_members(part: doc.Team, team: Team, contents: Contents) -> None:
    """An export from before there were members gives new players: a name alone proves nothing."""
    check_unique(part.members, "number", "player")
    read = [(each, each.row(event=team.event, team=team)) for each in part.members]
    members, players = [member for _, member in read], list(filter(None, part.players))
    if sorted((one.seat, one.name) for one in members if one.seat) != list(enumerate(players, 1)):
        if part.earlier_lineups:
            raise Fault(
                part, "differs from the team's members. Load the file unchanged, then correct it", "players"
            )
        members = _still_named(members, players)
    names = {member.number: member.name for member in members}
    for lineup in part.earlier_lineups:
        if any(names.get(one["number"]) != one["name"] for one in lineup["players"]):
            raise Fault(part, "names someone who is not among the team's members", "earlier_lineups")
        contents.lineups |= {
            (part.id, game): [one["number"] for one in lineup["players"]] for game in lineup["games"]
        }
    fill_seats(members, players, partial(Member, event=team.event, team=team))
    team.loaded_members = members
    team.shared_contact = unclaimed_contacts(part.contact or "", (one.contact for one in members))
    given = {id(row): each.uuid for each, row in read}
    for member in members:
        member.uuid = given.get(id(member)) or member_id(team.uuid, member.number)
    for names_of_fact in (["checked_in"], ["signed_up_from"], ["agreed_at", "agreed_terms"]):
        differs = getattr(team, names_of_fact[0]) != getattr(part, names_of_fact[0])
        for member in team.seated:
            if differs or not member.name:
                vars(member).update({name: getattr(part, name) for name in names_of_fact})
    contents.members += members
    contents.registrations += [(part, team), *((each, row) for each, row in read if row in members)]


def _still_named(members: list[Member], players: list[str]) -> list[Member]:
    known = {member.name: member for member in members}
    seated = {seat: known.pop(name) for seat, name in enumerate(players, 1) if name in known}
    for seat, member in seated.items():
        member.seat = seat
    return [*seated.values(), *(member for member in known.values() if not member.seat)]
