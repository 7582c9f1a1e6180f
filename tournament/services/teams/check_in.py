"""The door: signing up, pairing solo players, checking in and paying."""

from collections.abc import Sequence
from itertools import count as counting

from scoring import Refusal
from tournament.domain.rosters.names import key, name_after
from tournament.domain.rosters.values import MAX_CONTACT, MAX_NAME, Listed
from tournament.domain.words import count
from tournament.models import Solo, Team
from tournament.queries.teams import seats_left
from tournament.services.draw import draws
from tournament.services.lock import Change
from tournament.services.teams import teams


def set_checked_in(change: Change, these: Sequence[Team], checked_in: bool) -> None:
    changing = [team for team in these if team.checked_in != checked_in]
    if not changing:
        return
    if not checked_in:
        teams.check_not_drawn(change, changing, "checked out")
    change.event.teams.filter(pk__in=[team.pk for team in changing]).update(checked_in=checked_in)
    for team in changing:
        change.log(
            "check-in", f"{team} are {'checked in' if checked_in else 'no longer checked in'}.", team=team
        )
    draws.field_changed(change)


def set_paid(change: Change, team: Team, paid: bool) -> None:
    if team.paid != paid:
        team.paid = paid
        team.save(update_fields=["paid"])
        teams.log_payment(change, team)


def set_sign_up(change: Change, is_open: bool) -> None:
    if change.event.sign_up_open != is_open:
        change.event.sign_up_open = is_open
        change.event.save(update_fields=["sign_up_open"])
        change.log("sign-up", f"Sign-up is {'open' if is_open else 'closed'}.")


def set_cap(change: Change, cap: int | None) -> None:
    event = change.event
    if cap == event.team_cap:
        return
    if cap is not None and cap < (entered := event.teams.filter(withdrawn=False).count()):
        raise Refusal(
            "cap_too_low", f"There are already {entered} teams. Remove some before capping at {cap}."
        )
    event.team_cap = cap
    event.save(update_fields=["team_cap"])
    change.log(
        "sign-up", f"The event is capped at {count(cap, 'team')}." if cap else "The cap on teams is lifted."
    )


def sign_up(change: Change, listed: Listed) -> None:
    """A team or solo player from the public page. The same form sent twice signs up once."""
    event = change.event
    if _is_signed_up(change, listed):
        change.quiet = True
    elif not event.sign_up_open or event.finished_at:
        raise Refusal("sign_up_closed", "Sign-up has closed. Ask at the desk.")
    elif seats_left(event) < (2 if listed.name else 1):
        raise Refusal("event_full", "Sorry, the event is full. Ask at the desk.")
    elif listed.name:
        teams.add(change, [listed], checked_in=False)
    else:
        teams.add_solos(change, [listed])


def pair_solos(change: Change, solo_ids: Sequence[int], *, checked_in: bool) -> Team:
    pair = list(change.event.solos.filter(pk__in=solo_ids))
    if len(pair) != 2 or len(solo_ids) != 2:
        raise Refusal("not_a_pair", "Choose two of the players who are waiting.")
    return _make_teams(change, pair, checked_in)[0]


def pair_solos_by_lot(change: Change, *, checked_in: bool) -> list[Team]:
    """With an odd number, the last to come goes on waiting."""
    solos = list(change.event.solos.all())
    del solos[len(solos) // 2 * 2 :]
    change.rng.shuffle(solos)
    return _make_teams(change, solos, checked_in)


def remove_solos(change: Change, solo_ids: Sequence[int]) -> None:
    for solo in change.event.solos.filter(pk__in=solo_ids):
        change.log("solo", f"{solo} is no longer waiting for a partner.")
        solo.delete()


def _is_signed_up(change: Change, listed: Listed) -> bool:
    people = set(map(key, listed.players))
    if not listed.name:
        return any({key(solo.name)} == people for solo in change.event.solos.filter(contact=listed.contact))
    return any(
        key(team.name) == key(listed.name) and set(map(key, team.players)) == people
        for team in change.event.teams.all()
    )


def _make_teams(change: Change, solos: list[Solo], checked_in: bool) -> list[Team]:
    taken = {key(team.name) for team in change.event.teams.all()}
    listed = []
    for pair in zip(solos[::2], solos[1::2], strict=True):
        players = tuple(solo.name for solo in pair)
        stem = name_after(players)
        names = (stem if number == 1 else f"{stem[: MAX_NAME - 5]} {number}" for number in counting(1))
        name = next(name for name in names if key(name) not in taken)
        taken.add(key(name))
        contact = ", ".join(solo.contact for solo in pair if solo.contact)
        listed.append(Listed(name, players, contact=contact[:MAX_CONTACT]))
    change.event.solos.filter(pk__in=[solo.pk for solo in solos]).delete()
    return teams.add(change, listed, checked_in=checked_in)
