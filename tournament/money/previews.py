"""Previews a correction's effect on money already paid, by making it and rolling it back."""

from collections.abc import Callable

from django.db import transaction

from scoring import Refusal
from tournament.models import Event
from tournament.money.models import Kind
from tournament.money.queries.ledger import ledger_of
from tournament.money.queries.payouts import MoneySummary
from tournament.money.queries.prizes import PrizeList, prize_list
from tournament.published import snapshot_cache
from tournament.services.change import Change
from tournament.services.lock import exclusive, writing


def rests_on_results(event: Event) -> bool:
    return event.ledger.filter(kind__in=(Kind.BUY_BACK, Kind.PRIZE), struck=False).exists()


def money_upset_by(event: Event, work: Callable[[Change], None]) -> list[str]:
    """Sentences on what would newly have to be put right. There are none if `work` is refused."""
    if not rests_on_results(event):
        return []
    try:
        with exclusive():
            with writing(event, "") as change:
                before = _to_put_right(change.event)
                work(change)
            after = _to_put_right(change.event)
            transaction.set_rollback(True)
    except Refusal:
        return []
    return [sentence for sentence in after if sentence not in before]


def _to_put_right(event: Event) -> list[str]:
    """Loads the snapshot only if a prize has been paid, since every hand typed at the desk runs this."""
    ledger = ledger_of(event)
    prizes = prize_list(snapshot_cache.current(event)) if ledger.prizes_paid else PrizeList()
    return MoneySummary(ledger, prizes).to_put_right
