"""The waiting list. A free place is reserved for it, and given by the desk, which must tell the team."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Max

from scoring import Refusal
from tournament.domain.words import count
from tournament.models import Member, Team
from tournament.queries.attendance import too_late_to_join
from tournament.queries.teams import seats_left
from tournament.queries.waiting_list import Waiting, waiting_list
from tournament.services.change import Change
from tournament.services.draw import tables
from tournament.services.teams import teams


def set_kept(change: Change, kept: bool) -> None:
    """Turn the waiting list on or off. Those already waiting stay on it."""
    if change.event.waiting_list != kept:
        change.update(change.event, waiting_list=kept)
        change.log("sign-up", f"A full event {'takes a' if kept else 'adds nobody to the'} waiting list.")


def give_place(change: Change, key: str) -> Waiting:
    """Give a waiting entry a place. The desk may pass over those ahead, and the log says so."""
    (entry,) = _find(change, [key])
    if change.event.finished_at:
        raise Refusal("event_over", "The event is over, so nobody can be added.")
    if too_late_to_join(change.event, change.now):
        raise Refusal("too_late", f"The draw has no room for {entry.row} now.")
    if entry.seats > seats_left(change.event):
        raise Refusal("event_full", f"There is no place for {entry.row}. Remove a team, or raise the limit.")
    admit(change, entry.row)
    passed = f", ahead of {count(entry.place - 1, 'other')}" if entry.place > 1 else ""
    team = entry.row if isinstance(entry.row, Team) else None
    change.log("sign-up", f"A place goes to {entry.row}, from the waiting list{passed}.", team=team)
    tables.top_up(change)
    return entry


def admit(change: Change, row: Team | Member) -> None:
    """A team is seeded behind those that have places."""
    if isinstance(row, Team):
        last = change.event.teams.filter(waiting_since=None).aggregate(seed=Max("seed", default=0))
        change.event.teams.filter(pk=row.pk).update(seed=last["seed"] + 1)
    teams.vouch_for(change, [row])


def send_back(change: Change, row: Team | Member, since: datetime) -> None:
    """Put an entry that does not fit on the list, as if it had come then."""
    change.update(row, on_hold=True, waiting_since=since)
    change.log("sign-up", f"There is no place for {row}, who go on the waiting list.")


def take_off(change: Change, keys: Collection[str]) -> list[Waiting]:
    leaving = _find(change, keys)
    teams.remove(change, [each.row for each in leaving if isinstance(each.row, Team)])
    teams.remove_solos(change, [each.row.pk for each in leaving if each.is_solo])
    return leaving


def _find(change: Change, keys: Collection[str]) -> list[Waiting]:
    found = [each for each in waiting_list(change.event) if each.key in keys]
    if not found:
        raise Refusal("not_waiting", "They are no longer on the waiting list.")
    return found
