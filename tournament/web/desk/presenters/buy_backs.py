"""The desk's list of buy-backs: whom to ask, and what has been answered."""

from dataclasses import dataclass

from tournament import hooks
from tournament.agenda.event_progress import EventProgress
from tournament.domain.stages.buy_back_offers import Offer
from tournament.domain.stages.buy_backs import price_of
from tournament.models import Event


@dataclass(frozen=True)
class BuyBacks:
    price: str
    open: list[Offer]
    """Offers that can be answered or taken back, in an order that an answer does not change."""
    sold: list[Offer]
    refunds: list[str]
    """Refunds for unpriced buy-backs undone since the last draw. The ledger has the priced ones."""
    methods: tuple[str, ...]
    """The ways to pay the price besides cash."""


def buy_backs(progress: EventProgress) -> BuyBacks | None:
    sells = progress.played.options.buy_back
    # A correction can take play back from the stage that sold them to an earlier one.
    if not (sells or progress.played.options.cut):
        return None
    found = progress.offers if sells else []
    price = price_of(progress.played.options)
    shown = BuyBacks(
        price,
        [offer for offer in found if offer.open],
        [offer for offer in found if offer.taken],
        progress.memoize("refunds", lambda: _refunds(progress.event)),
        progress.memoize("methods", lambda: hooks.fees.charges(progress.event).methods) if price else (),
    )
    return shown if shown.open or shown.sold or shown.refunds else None


def _refunds(event: Event) -> list[str]:
    last_draw = event.log.filter(kind="published").values_list("pk", flat=True).last() or 0
    canceled = event.log.filter(kind="buy-back-canceled", pk__gt=last_draw)
    return [line.sentence for line in canceled.exclude(team_a__in=hooks.fees.paid_to_buy_back(event))]
