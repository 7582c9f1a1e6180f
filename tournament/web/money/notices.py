"""What the desk says about money. An event that has none hears nothing."""

from dataclasses import dataclass

from tournament.models import Event
from tournament.published import rooms
from tournament.published.payouts import books_of
from tournament.web.money.previews import rests_on_results


@dataclass(frozen=True)
class MoneyNotice:
    to_put_right: list[str]
    to_pay: int
    """Prize money that has been won and not paid out."""


def money_notice(event: Event) -> MoneyNotice | None:
    if not (rests_on_results(event) or (event.champion_id and event.prizes.exists())):
        return None
    room = rooms.current(event)
    books = room.layout.once("books", lambda: books_of(room))
    to_pay = sum(payout.to_pay for payout in books.payouts) if event.champion_id else 0
    return MoneyNotice(books.to_put_right, to_pay) if to_pay or books.to_put_right else None
