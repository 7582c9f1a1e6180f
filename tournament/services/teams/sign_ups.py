"""Opening, hiding and clearing sign-ups. An entry is a sign-up until it is checked in, paired or accepted."""

from datetime import timedelta

from scoring import Refusal
from tournament import hooks
from tournament.domain.words import count
from tournament.models import Member, Team
from tournament.queries.teams import seats_on_offer, sign_ups_in
from tournament.queries.waiting_list import waiting_list
from tournament.services.change import Change
from tournament.services.teams import teams
from tournament.services.teams.waiting_list import send_back


def set_open(change: Change, is_open: bool) -> None:
    if change.event.sign_up_open != is_open:
        change.update(change.event, sign_up_open=is_open)
        change.log("sign-up", f"Sign-up is {'open' if is_open else 'closed'}.")


def set_hidden(change: Change, hidden: bool) -> None:
    if change.event.hide_sign_ups != hidden:
        change.update(change.event, hide_sign_ups=hidden)
        state = "hidden until they check in" if hidden else "shown on the screens"
        change.log("sign-up", f"Sign-ups are {state}.")


def accept(change: Change, sender: str) -> int:
    """Give places to the sign-ups from one address. With a waiting list, those who do not fit join it."""
    signed, solos = sign_ups_in(change.event, sender)
    entries: list[Team | Member] = [*signed, *solos]
    held = [(each, 2 if isinstance(each, Team) else 1) for each in entries if each.on_hold]
    if not change.event.waiting_list:
        teams.check_room(change, sum(seats for _, seats in held))
    free = seats_on_offer(change.event)
    since = max([change.now, *(each.since for each in waiting_list(change.event))])
    teams.vouch_for(change, entries)
    for entry, seats in held if change.event.waiting_list else ():
        if (free := free - seats) < 0:
            send_back(change, entry, since := since + timedelta.resolution)
    if not (accepted := len(entries)):
        raise Refusal("no_sign_ups", "Those sign-ups are no longer waiting.")
    change.log("sign-up", f"Accepted {count(accepted, 'sign-up')} from one address.")
    return accepted


def remove(change: Change, sender: str) -> int:
    """Remove the sign-ups from one address, or all of them if `sender` is empty."""
    signed, solos = sign_ups_in(change.event, sender)
    charges = hooks.fees.charges(change.event)

    def stays(entry: Team | Member) -> bool:
        """A flood can share its address with the hall, and the desk has met whoever has paid."""
        return bool(sender and (charges.of(entry).paid or charges.of(entry).payers))

    leaving = [team for team in signed.with_members() if not stays(team)]
    waiting = [solo.pk for solo in solos if not stays(solo)]
    teams.remove(change, leaving)
    teams.remove_solos(change, waiting)
    return len(leaving) + len(waiting)
