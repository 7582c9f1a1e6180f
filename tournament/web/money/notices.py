"""What the desk says about money. An event that has none hears nothing."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest

from tournament.published.payouts import books_of
from tournament.published.room import Room
from tournament.services.lock import Change
from tournament.web.money.previews import rests_on_results


@dataclass(frozen=True)
class MoneyNotice:
    to_put_right: list[str]
    to_pay: int
    """Prize money that has been won and not paid out."""


def money_notice(room: Room) -> MoneyNotice | None:
    """It moves only with the ledger, a correction, the cut or the champion. Each reads a new room."""
    return room.layout.lasting("desk: money", lambda: _money_notice(room))


def _money_notice(room: Room) -> MoneyNotice | None:
    event = room.event
    if not (rests_on_results(event) or (event.champion_id and event.prizes.exists())):
        return None
    books = books_of(room)
    to_pay = sum(payout.to_pay for payout in books.payouts) if event.champion_id else 0
    return MoneyNotice(books.to_put_right, to_pay) if to_pay or books.to_put_right else None


def say_what_stays(request: HttpRequest, change: Change) -> None:
    """After entries have been removed."""
    if any(line.kind == "money" for line in change.lines):
        messages.warning(request, "What they paid stays in the ledger. To give it back, open Money.")
