"""The desk's notice about money, for events that have any."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest

from tournament.money.previews import rests_on_results
from tournament.money.queries.payouts import money_summary
from tournament.published.snapshot import EventSnapshot
from tournament.services.change import Change


@dataclass(frozen=True)
class MoneyNotice:
    to_put_right: list[str]
    to_pay: int
    """Prize money that has been won and not paid out."""
    fees_to_give_back: int
    """Once the event is over, as to a waiting list that got no places."""


def money_notice(snapshot: EventSnapshot) -> MoneyNotice | None:
    """The notice, cached on the snapshot: whatever changes it also loads a new one."""
    return snapshot.memoize("desk: money", lambda: _money_notice(snapshot))


def _money_notice(snapshot: EventSnapshot) -> MoneyNotice | None:
    event = snapshot.event
    decided = event.champion_id or event.finished_at
    matters = event.ledger.amounts().exists() or event.prizes.exists() if decided else rests_on_results(event)
    if not matters:
        return None
    books = money_summary(snapshot)
    to_pay = sum(payout.to_pay for payout in books.payouts) if decided else 0
    fees = sum(balance.fee.over for balance in books.ledger.balances) if event.finished_at else 0
    return MoneyNotice(books.to_put_right, to_pay, fees) if to_pay or fees or books.to_put_right else None


def say_what_stays(request: HttpRequest, change: Change) -> None:
    """Warn that what removed entries paid is still in the ledger."""
    if any(line.kind == "money" for line in change.lines):
        messages.warning(request, "What they paid stays in the ledger. To give it back, open Money.")
