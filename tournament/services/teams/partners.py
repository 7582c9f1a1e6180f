"""Swapping and splitting partners. Each keeps their row, so their money, contact and check-in go along."""

from scoring import Refusal
from tournament import hooks
from tournament.domain.rosters.merging import joined_contacts
from tournament.models import Member, Team, TeamKey
from tournament.queries.teams import free_to_move, name_for
from tournament.services.change import Change
from tournament.services.draw import draws
from tournament.services.teams import keys, teams


def swap(change: Change, one_id: int, other_id: int) -> None:
    """Each takes the other's seat, or waits for a partner. A team named after its players is renamed."""
    pair = list(free_to_move(change.event).filter(pk__in=[one_id, other_id]))
    if len(pair) != 2 or pair[0].team_id == pair[1].team_id:
        raise Refusal("cannot_swap", "Choose two players who are not partners, and have not been drawn.")
    involved = [one.team for one in pair if one.team]
    unnamed = [team for team in involved if not team.has_own_name]
    for team in involved:
        _part(change, team)
    one, other = (change.event.members.filter(pk=each.pk) for each in pair)
    places = [row.values("team", "number", "seat").get() for row in (one, other)]
    one.update(team=None)
    other.update(**places[0])
    one.update(**places[1])
    teams.vouch_for(change, [*involved, *pair])
    keys.take_back(change, TeamKey.objects.filter(team__in=involved))
    for leaving, coming in (pair, pair[::-1]):
        if leaving.team:
            change.log("team", f"{coming} takes the place of {leaving} on {leaving.team}.", team=leaving.team)
    for team in unnamed:
        change.update(team, name=name_for(team, team.players))
    draws.field_changed(change)


def split(change: Change, team: Team) -> list[Member]:
    """The team is no more, and its people wait for partners."""
    teams.check_not_drawn(change, [team], "split")
    if not free_to_move(change.event).filter(team=team).exists():
        raise Refusal("cannot_split", f"{team} cannot be split until it has a place and a named player.")
    people = [one for one in team.people if one.name]
    teams.check_room(change, max(0, len(people) - 2))
    break_up(change, team)
    return people


def break_up(change: Change, team: Team) -> None:
    """Remove the team. Its people wait for partners, in the place that it had."""
    # A first draft refers to the team, so it goes before the team does.
    draws.field_changed(change)
    _part(change, team)
    people = team.members.exclude(name="")
    for one in people:
        change.log("solo", f"{one} leaves {team}, and is waiting for a partner.")
    place = {"on_hold": team.on_hold, "waiting_since": team.waiting_since}
    vouched = {} if team.on_hold else {"signed_up_from": ""}
    people.update(team=None, number=1, seat=Member.BENCH, **place, **vouched)
    for line in change.lines:
        line.team_a = None if line.team_a_id == team.pk else line.team_a
    teams.remove(change, [teams.find(change, team.pk)])


def _part(change: Change, team: Team) -> None:
    """A contact that is the team's goes to the player who has none, or else to both."""
    hooks.partners_parting.send(change, team)
    people = team.sat_in(None)
    for one in [one for one in people if not one.contact] or people:
        change.update(one, contact=joined_contacts([one.contact, team.shared_contact]))
    change.update(team, shared_contact="")
