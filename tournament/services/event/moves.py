"""Which computer runs an event, when more than one has a copy.

Copies never talk to each other, and a copied data folder is the same in every byte. So the tables' devices
carry the news: `Event.hosted_since` rises on the copy that a device comes to, and the device shows that
number to the copy that it left. A laptop that has only changed its address already has the number.
"""

from scoring import Refusal
from tournament.models import Event, Table
from tournament.services.change import Change
from tournament.services.event.screens import announce

ANNOUNCEMENT = "This event has moved to another computer. Ask the desk for its address."


class EventMoved(Refusal):
    def __init__(self, address: str) -> None:
        super().__init__("moved", f"This event has moved to {address}.")
        self.address = address


def check_is_here(event: Event) -> None:
    if event.moved_to:
        raise EventMoved(event.moved_to)


def host_here(change: Change, later_than: int = 0) -> None:
    """Make this copy the one that devices prefer, even if this computer's clock is behind another's."""
    event = change.event
    if event.announcement == ANNOUNCEMENT:
        announce(change, "")
    now = round(change.now.timestamp() * 1000)
    change.update(event, hosted_since=max(now, event.hosted_since + 1, later_than + 1), moved_to="")


def take_back(change: Change) -> None:
    if not change.event.moved_to:
        raise Refusal("not_moved", "This event is already being run on this computer.")
    change.log("moved", f"{change.event} is run on this computer again.")
    host_here(change)


def note_move(change: Change, table: Table, address: str, hosted_since: int) -> None:
    """Record a device's report that the copy at `address` has run the event since `hosted_since`."""
    event = change.event
    if hosted_since <= event.hosted_since:
        return
    is_news = not event.moved_to
    change.update(event, hosted_since=hosted_since, moved_to=address)
    if is_news:
        change.log("moved", f"A device at {table} says that the event has moved to {address}.", table=table)
        announce(change, ANNOUNCEMENT)


def put_back(event: Event, hosted_since: int, moved_to: str) -> None:
    """After a restore, reapply which computer runs the event."""
    other = "" if event.announcement == ANNOUNCEMENT else event.announcement
    Event.objects.filter(pk=event.pk).update(
        hosted_since=hosted_since, moved_to=moved_to, announcement=ANNOUNCEMENT if moved_to else other
    )
