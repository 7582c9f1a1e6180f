"""Checking teams in, marking payments, the limit on teams, and pairing solo players."""

from collections.abc import Sequence
from dataclasses import replace

from scoring import Refusal
from tournament import hooks
from tournament.domain import partners
from tournament.domain.rosters.merging import teamed_up
from tournament.domain.rosters.names import free_name, key, name_after
from tournament.domain.words import count
from tournament.models import Member, Team
from tournament.queries.teams import as_listed, with_a_seat
from tournament.services.change import Change
from tournament.services.draw import draws
from tournament.services.teams import teams


def set_checked_in(change: Change, these: Sequence[Team], checked_in: bool) -> None:
    changing = [team for team in these if team.checked_in != checked_in]
    if not changing:
        return
    if not checked_in:
        teams.check_not_drawn(change, changing, "checked out")
    teams.check_room(change, 2 * sum(team.on_hold for team in changing))
    teams.vouch_for(change, changing)
    change.event.members.filter(team__in=changing, seat__gt=0).update(checked_in=checked_in)
    state = "checked in" if checked_in else "no longer checked in"
    for team in changing:
        change.log("check-in", f"{team} are {state}.", team=team)
    draws.field_changed(change)


def set_here(change: Change, person: Member, here: bool) -> None:
    """One person. Their team is checked in once both of its players are."""
    if person.checked_in == here:
        return
    team = person.team
    if team and not here:
        teams.check_not_drawn(change, [team], "checked out")
    was_in = team and team.checked_in
    teams.check_room(change, 2 * team.on_hold if team else person.on_hold)
    teams.vouch_for(change, [team or person])
    change.event.members.filter(pk=person.pk).update(checked_in=here)
    change.log("check-in", f"{person} is {'checked in' if here else 'no longer checked in'}.", team=team)
    if team and team.checked_in != was_in:
        draws.field_changed(change)


def find_person(change: Change, member_id: int) -> Member:
    person = with_a_seat(change.event).filter(pk=member_id).first()
    if person is None:
        raise Refusal("no_such_player", "That player is no longer in this event.")
    return person


def set_paid(change: Change, holder: Team | Member, paid: bool, method: str = "") -> None:
    """A team, or one person, on a team or not."""
    if hooks.fees.charges(change.event).of(holder).paid != paid:
        verb, team = ("are", holder) if isinstance(holder, Team) else ("is", holder.team)
        change.log("paid", f"{holder} {verb} marked as {'paid' if paid else 'not paid'}.", team=team)
        hooks.fees.set_paid(change, holder, paid, method)


def set_cap(change: Change, cap: int | None) -> None:
    event = change.event
    if cap == event.team_cap:
        return
    if cap is not None and cap < (entered := event.teams.filter(withdrawn=False, on_hold=False).count()):
        raise Refusal(
            "cap_too_low", f"There are already {entered} teams. Remove some before setting a limit of {cap}."
        )
    change.update(event, team_cap=cap)
    sentence = f"The event is limited to {count(cap, 'team')}." if cap else "The limit on teams is lifted."
    change.log("sign-up", sentence)


def pair_solos(change: Change, solo_ids: Sequence[int], *, checked_in: bool) -> Team:
    pair = list(change.event.solos.filter(pk__in=solo_ids, waiting_since=None))
    if len(pair) != 2 or len(solo_ids) != 2:
        raise Refusal("not_a_pair", "Choose two of the players who are waiting.")
    return _make_teams(change, pair, checked_in)[0]


def pair_solos_by_lot(change: Change, *, checked_in: bool) -> list[Team]:
    solos = list(change.event.solos.filter(waiting_since=None))
    earlier = next(iter(hooks.earlier_nights.send(change.event)), None)
    pairs = partners.draw([solo.player for solo in solos], earlier, change.rng)
    made = _make_teams(change, [solos[at] for pair in pairs for at in pair], checked_in)
    if made:
        change.log(partners.PARTNERS_DRAWN, f"Partners are drawn for {count(2 * len(made), 'player')}.")
    return made


def _make_teams(change: Change, solos: list[Member], checked_in: bool) -> list[Team]:
    taken = {key(team.name) for team in change.event.teams.all()}
    listed = []
    for one, other in zip(solos[::2], solos[1::2], strict=True):
        team = teamed_up(as_listed(one), as_listed(other))
        taken.add(key(name := free_name(name_after(team.players), taken)))
        listed.append(replace(team, name=name))
    return teams.add(change, listed, checked_in=checked_in)
