"""Entering teams by typing, editing, a roster or the sign-up page, with no person entered twice."""

from dataclasses import replace
from datetime import datetime, timedelta

from scoring import Refusal
from tournament import hooks
from tournament.domain.identity import Someone, Verdict, who_is_this
from tournament.domain.likeness import alike
from tournament.domain.rosters.names import is_named_after, key
from tournament.domain.rosters.values import Listed, Roster
from tournament.domain.seats import SOMEONE_ELSE, Answers, Question, Seating, label, seating
from tournament.models import Member, Team
from tournament.queries.teams import as_listed, drawn_teams, entries_in, name_for, new_in, seats_left
from tournament.queries.waiting_list import turn_of, waiting_list
from tournament.services.change import Change
from tournament.services.players import members
from tournament.services.teams import check_in, teams

SEATS_FROM_ONE_ADDRESS = 16
"""Sign-ups past these, or past half of the cap, are on hold until the desk accepts them."""
MOST_SEATS_FROM_ONE_ADDRESS = 600


def type_in(change: Change, listed: Listed, answers: Answers, *, checked_in: bool) -> Seating:
    found = seating(listed, entries_in(change.event), answers)
    _refuse_if_known(change, found)
    event, seats = change.event, 1 if listed.is_solo else 2
    # With the list turned off, those still on it keep their turn, but a full event takes nobody.
    may_wait = not event.finished_at and (event.waiting_list or seats <= seats_left(event))
    if may_wait and (since := _waiting_since(change, found, seats)):
        return _enter(change, found, False, teams.Source(on_hold=True, waiting_since=since))
    return _enter(change, found, checked_in)


def edit(change: Change, team: Team, listed: Listed, answers: Answers, method: str = "") -> Seating:
    """A name that was only its players' follows theirs. `method` is how it paid, if it is marked now."""
    respelled = len(listed.players) == 2 and not is_named_after(team.name, listed.players)
    if respelled and listed.name == team.name and not team.has_own_name:
        listed = replace(listed, name=name_for(team, listed.players))
    others = [entry for entry in entries_in(change.event) if entry.is_solo or entry.row != team.pk]
    same_players = sorted(map(key, listed.players)) == sorted(map(key, team.players))
    found = Seating(listed) if same_players else seating(listed, others, answers, settled=team.players)
    _refuse_if_known(change, found)
    if team.waiting_since and (placed := _with_seats(change, found)):
        raise Refusal(
            "has_a_seat",
            f"{placed[0]} has a place, and {team} are on the waiting list. Give them a place first.",
        )
    if not found.questions:
        _ask_about_new_names(team, found, answers)
    change.quiet = bool(found.questions)
    if not found.questions:
        _stop_waiting(change, found.partnered)
        was_paid = hooks.fees.charges(change.event).of(team).paid
        teams.edit(change, team, found.entry)
        if listed.paid != was_paid:
            check_in.set_paid(change, team, listed.paid, method)
    return found


def sign_up(
    change: Change,
    listed: Listed,
    answers: Answers,
    sender: str,
    agreed: str = "",
    may_write: bool | None = None,
) -> Seating:
    """A team or solo player from the public page.

    `sender` stands for the network address, and `agreed` is the text of the terms that they agreed to.
    `may_write` is the answer of the first player, who filled in the page.
    """
    event = change.event
    found = seating(listed, entries_in(event), answers)
    if found.known:
        change.quiet = True
        return found
    if not event.takes_sign_ups:
        raise Refusal("sign_up_closed", "Sign-up has closed. Ask at the desk.")
    if event.terms and agreed != event.terms:
        raise Refusal("terms_not_agreed", "The terms have changed. Read them again, and agree to them.")
    seats = 1 if listed.is_solo else 2
    since = _waiting_since(change, found, seats)
    has_room = seats - len(_with_seats(change, found)) <= seats_left(event, sender)
    if not found.questions and not event.waiting_list and (since or not has_room):
        raise Refusal("event_full", "Sorry, the event is full. Ask at the desk.")
    taken = event.members.filter(signed_up_from=sender).count() + seats
    if taken > MOST_SEATS_FROM_ONE_ADDRESS:
        raise Refusal("too_many_tries", "Too many sign-ups from here are waiting. Ask at the desk.")
    share = min(SEATS_FROM_ONE_ADDRESS, max(2, event.team_cap or SEATS_FROM_ONE_ADDRESS))
    source = teams.Source(sender, bool(since) or taken > share or not has_room, since)
    if event.terms:
        source = source._replace(agreed_at=change.now, agreed_terms=event.terms)
    found = _enter(change, found, False, source)
    if not found.questions and may_write is not None:
        row = found.entry.row
        signer = event.solos.filter(pk=row) if listed.is_solo else event.members.filter(team=row, seat=1)
        signer.update(may_write=may_write)
    return found


def import_roster(
    change: Change, roster: Roster, answers: Answers | None = None, *, checked_in: bool
) -> Roster:
    """Add what the event does not have yet, and return that."""
    new = new_in(change.event, roster, answers or {})
    _stop_waiting(change, new.partnered)
    placed = change.event.solos.filter(pk__in=[each.row for each in new.partnered], on_hold=False).count()
    teams.check_room(change, 2 * len(new.teams) + len(new.solos) - placed)
    teams.add(change, new.teams, checked_in=checked_in)
    teams.add_solos(change, new.solos)
    return Roster(new.teams, new.solos, new.warnings + new.guesses)


def _ask_about_new_names(team: Team, found: Seating, answers: Answers) -> None:
    """Settle whether a name that is typed over another corrects it, if anything hangs on that."""
    names, old_names, own = found.entry.players, set(map(key, team.players)), as_listed(team)
    rows = list(found.entry.members or [0] * len(names))
    replaced = [one for one in team.sat_in(None) if key(one.name) not in map(key, names) and not one.erased]
    for seat, name in enumerate(names, 1):
        if rows[seat - 1] or key(name) in old_names or not replaced:
            continue
        replaced.remove(old := min(replaced, key=lambda one: (not alike(one.name, name), one.seat != seat)))
        elsewhere = list(members.other_nights(old).values_list("name", flat=True))
        answer = answers.get(seat + 2)
        known_as = Someone((old.name, *old.former_names, *elsewhere))
        carried_over = bool(elsewhere) and not drawn_teams(team.event).filter(pk=team.pk).exists()
        verdict = who_is_this(Someone((name,)), known_as, typed_over=True, another_night=carried_over)
        if verdict == Verdict.SAME or answer == label(own):
            rows[seat - 1] = old.pk
        elif answer == SOMEONE_ELSE:
            rows[seat - 1] = members.NEWCOMER
        elif elsewhere or old.contact or old.account_id:
            found.questions.append(Question(seat + 2, name, [own], replaces=old.name))
    found.entry = replace(found.entry, members=tuple(rows))


def _with_seats(change: Change, found: Seating) -> list[Member]:
    """The entry's players who have a seat already, as solo players."""
    return list(change.event.solos.filter(pk__in=[each.row for each in found.partnered], waiting_since=None))


def _waiting_since(change: Change, found: Seating, seats: int) -> datetime | None:
    """The time that would place the entry on the waiting list, or None if it does not belong there.

    A solo player who brings a partner keeps their turn on the list, and never gives up a seat for it.
    """
    if _with_seats(change, found):
        return None
    waiting, own = waiting_list(change.event), {each.row for each in found.partnered}
    turn = next((each for each in waiting if each.is_solo and each.row.pk in own), None)
    ahead = waiting[: turn.place - 1] if turn else waiting
    if seats + sum(each.seats for each in ahead) <= seats_left(change.event):
        return None
    # A laptop's clock can be put back, and nobody may pass those who came earlier.
    return turn.since if turn else max([change.now, *(each.since + timedelta.resolution for each in waiting)])


def _enter(
    change: Change, found: Seating, checked_in: bool, source: teams.Source = teams.THE_DESK
) -> Seating:
    """Add the entry, unless there are questions. Returns the seating, with the new id as `entry.row`."""
    if found.questions:
        change.quiet = True
        return found
    _stop_waiting(change, found.partnered)
    if found.entry.is_solo:
        row = teams.add_solos(change, [found.entry], source)[0].pk
    else:
        row = teams.add(change, [found.entry], checked_in=checked_in, source=source)[0].pk
    return replace(found, entry=replace(found.entry, row=row))


def _refuse_if_known(change: Change, found: Seating) -> None:
    if found.known:
        entry = found.entry
        where = "waiting for a partner" if entry.is_solo else f"entered as {entry.name}"
        if turn_of(change.event, entry.row, is_solo=entry.is_solo):
            where = "on the waiting list"
        names = " & ".join(entry.players)
        raise Refusal("has_a_seat", f"Already {where}: {names}. For a namesake, add an initial.")


def _stop_waiting(change: Change, partnered: list[Listed]) -> None:
    for solo in change.event.solos.filter(pk__in=[entry.row for entry in partnered]):
        change.log("solo", f"{solo} is on a team now, and no longer waiting for a partner.")
