"""The money that a roster's row stands for. The preview adds it up, and the ledger books it."""

import re
from collections import Counter
from decimal import Decimal

from tournament.domain.rosters.names import is_date, key
from tournament.domain.rosters.values import Listed, Payment, Roster

METHOD = re.compile(
    r"\b(cash ?(app)?|(credit |debit )?card|check|venmo\w*|zelle\w*|paypal|apple pay|online)\b", re.I
)
_PAID = re.compile(
    r"\b(y|yes|yep|true|x|(pre)?paid|pd|received|completed?|cleared|succe\w+|done|full)\b|[✓✔✅☑]|^1$"
)
_UNPAID = re.compile(
    r"\b(n|no(?!\.? ?#?\d)|not|nope|false|unpaid|owe[sd]?|due|will|later|(?<!apple )pay(s|ing)?|maybe|pending"
    r"|await\w+|refund\w*|failed|declined|cancell?ed|left|short|balance)\b|n't\b|[☐❌]"
    r"|^(?!.*(paid|yes)).*\bdoor\b"
)
_IN_PART = re.compile(r"\b(half|part(ial\w*)?|deposit|only|some)\b|^1/2$|[½%€£]|^[-−(]\W*\d")
_SUM = r"((?:\d{1,3},\d{3}|\d{1,5})(?:[.,]\d\d?)?)(?![.,/:-]?\d)"
_DOLLARS = re.compile(rf"(?<![-−(])\$ ?{_SUM}|(?<![\w.,/:#-]){_SUM} ?(?:\$|usd|dollars|bucks)")
_BARE_SUM = re.compile(rf"(?:(?:paid|pd|yes|cash|venmo|zelle|paypal|deposit|usd)[ ,:-]+)*{_SUM}[ ()a-z]*")
NO_MONEY = re.compile(r"refunded|failed|declined|reversed|void(ed)?|denied|charged? ?back", re.I)


def payment_in(text: str) -> int | bool | None:
    """The cents that a cell says were paid, True for "in full", False for "not paid", or else None."""
    text = key(text)
    # "Paid $10, owes $30" states a payment and then a debt.
    first = re.split(r", |;| \(| - | (?=owe|still|but|rest)", text)[0]
    for clause in (first, text):
        found = _DOLLARS.search(clause) or _BARE_SUM.fullmatch(clause)
        if found and clause != "1" and not _UNPAID.search(clause) and not NO_MONEY.search(text):
            number = re.sub(r",(?=\d{3})", "", "".join(filter(None, found.groups())))
            return int(Decimal(number.replace(",", ".")) * 100)
    if _UNPAID.search(text):
        return False
    in_full = _PAID.search(text) or METHOD.search(text) or is_date(text)
    return True if in_full and not _IN_PART.search(text) else None


def under(heading: str, cell: str) -> str:
    """A yes under "Deposit paid" is not the whole fee, so it is read with its heading's word."""
    return f"Deposit: {cell}" if "deposit" in key(heading) and payment_in(cell) is True else cell


def payment(payer: str, marks: list[str], prices: list[str]) -> Payment | None:
    """What one payer's cells say that they paid. A price counts only beside a mark that says so."""
    said = [payment_in(mark) for mark in marks]
    in_full = any(each is True for each in said) and not any(each is False for each in said)
    said += [payment_in(price) for price in prices if in_full]
    cents = max((each for each in said if type(each) is int), default=None)
    found = METHOD.search(" ".join(marks))
    method = re.sub(r"(?<=venmo|zelle).*|^cash ?$", "", found[0].lower()) if found else ""
    return Payment(cents or 0, payer, method.title()) if cents or (in_full and cents is None) else None


def payments_in(row: Listed, fee: int, share: int) -> list[Payment]:
    """The amounts given, and what a bare mark adds: up to the entry's `fee`, or one player's `share`."""
    cents, methods = Counter[str](), {each.payer: each.method for each in row.payments if each.method}
    for each in row.payments:
        cents[each.payer] += each.cents
    if row.paid:
        for payer in filter(None, methods):
            cents[payer] += max(0, min(share - cents[payer], fee - cents.total()))
        cents[""] += max(0, fee - cents.total())
    elif row.paid_player:
        payer = row.players[row.paid_player - 1]
        cents[payer] = max(cents[payer], share)
    return [Payment(paid, who, methods.get(who, methods.get("", ""))) for who, paid in cents.items() if paid]


def collected(roster: Roster, team_fee: int, solo_fee: int) -> int:
    fees = [(team, team_fee) for team in roster.teams] + [(solo, solo_fee) for solo in roster.solos]
    return sum(each.cents for row, fee in fees for each in payments_in(row, fee, solo_fee))
