"""The ledger, and each team's balance, as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from decimal import Decimal

from tournament.models import Event
from tournament.money.models import Kind
from tournament.money.queries.ledger import ledger_of
from tournament.money.queries.payouts import Payout, money_summary
from tournament.money.rules.amounts import decimal
from tournament.published import snapshot_cache

Rows = Iterator[Sequence[str | int | Decimal | datetime | None]]


def ledger_rows(event: Event, now: datetime) -> Rows:
    """The ledger's rows. A struck line's amount has its own column, so that Amount adds up."""
    yield (
        *("Line", "When", "Recorded by", "Team or player", "For", "Note", "Amount", "In hand", "Struck out"),
        *("Payer", "Method"),
    )
    ledger, in_hand = ledger_of(event), 0
    for number, line in enumerate(ledger.lines, 1):
        balance, amount = ledger.of_line(line), decimal(line.cents)
        in_hand += 0 if line.struck else line.cents
        in_pot = line.kind == Kind.OTHER and line.in_pot
        yield (
            *(number, line.at.astimezone(event.zone), line.who, balance.name if balance else ""),
            *(line.get_kind_display() + " (pot)" * in_pot, line.note),
            *(None if line.struck else amount, decimal(in_hand), amount if line.struck else None),
            *(str(ledger.payer_of(line) or ""), line.method or "Cash"),
        )


def balance_rows(event: Event, now: datetime) -> Rows:
    yield (
        *("Team or player", "Status", "Fee due", "Fee paid", "Buy-back due", "Buy-back paid", "Owes"),
        *("Owed back", "Held", "Prize money won", "Prize money paid", "Prizes for", "Things won"),
    )
    books = money_summary(snapshot_cache.current(event, now))
    payouts = {payout.balance.key: payout for payout in books.payouts}
    for each in books.ledger.balances:
        payout = payouts.get(each.key, Payout(each, ()))
        charges = each.fee.due, each.fee.paid, each.buy_back.due, each.buy_back.paid
        amounts = *charges, each.owed, each.owed_back, each.held, payout.cents, each.prizes_paid
        titles = ", ".join(won.title for won in payout.won)
        yield each.name, each.status, *map(decimal, amounts), titles, payout.things
