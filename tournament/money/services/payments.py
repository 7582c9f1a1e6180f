"""What a director records on the Money page: payments, refunds, prizes paid out and other money."""

from scoring import Refusal
from tournament.domain.words import dollars
from tournament.money.models import Kind, LedgerAccount, LedgerLine
from tournament.money.queries.fees import Payer, fee_settings_of, paid_by
from tournament.money.queries.ledger import Balance, ledger_of
from tournament.money.services import accounts
from tournament.services.change import Change

GONE = "That entry has been paired or removed. Find it in the list again."


def find(change: Change, key: str) -> Balance:
    balance = ledger_of(change.event, change.now).find(key)
    if balance is None:
        raise Refusal("no_such_team", GONE)
    return balance


def collect(
    change: Change, balance: Balance, cents: int, *, seat: int = 0, note: str = "", method: str = ""
) -> None:
    """Toward the fee, and then a buy-back. `seat` is 1 or 2 where it is known which player paid the fee."""
    fee_left = max(0, balance.price - balance.fee.paid)
    most = fee_left + balance.buy_back.owed
    _check_amount(cents, most, f"{balance.name} can pay {dollars(most)} at most. Leave out any change.")
    _record(change, _payer(balance, seat), min(cents, fee_left), Kind.FEE, note, method)
    _record(change, _payer(balance), max(0, cents - fee_left), Kind.BUY_BACK, note, method)


def give_back(
    change: Change, balance: Balance, cents: int, note: str = "", *, seat: int = 0, method: str = ""
) -> None:
    """First what is owed back, then the fee, and last a buy-back that stands.

    `seat` is repaid first or, if the team has paid too much, an alternate who brought a fee along.
    """
    most = balance.paid
    _check_amount(cents, most, f"{balance.name} paid {dollars(most)}, so no more than that can go back.")
    of_fee = min(balance.fee.paid, max(0, cents - balance.buy_back.over))
    extra = list(balance.from_alternates) if balance.fee.over and not seat else []
    first, rest = extra or [_payer(balance, seat)], of_fee
    for account, payer in sorted(balance.payers.items(), key=lambda each: each[1] not in first):
        part = min(rest, paid_by(LedgerAccount(pk=account), Kind.FEE))
        _record(change, payer, -part, Kind.FEE, note, method)
        rest -= part
    _record(change, _payer(balance), of_fee - cents, Kind.BUY_BACK, note, method)


def pay_prize(change: Change, balance: Balance, cents: int, method: str = "") -> None:
    """Record a prize paid out or, if negative, got back."""
    _record(change, _payer(balance), -cents, Kind.PRIZE, method=method)


def set_own_fee(change: Change, balance: Balance, cents: int | None) -> None:
    """Set one entry's fee, such as a discount or a free place. None restores the event's."""
    if balance.holder is None or not fee_settings_of(change.event).fee_cents:
        raise Refusal("no_fee", f"There is no entry fee for {balance.name}.")
    if cents != (balance.account.own_fee_cents if balance.account else None):
        accounts.set_own_fees(change, [(balance.holder, cents)])


def add_other(change: Change, cents: int, note: str, *, in_pot: bool, method: str = "") -> None:
    """Record other money: a raffle or a sponsor's gift or, if negative, a cost."""
    if not cents:
        raise Refusal("bad_input", "The amount must be more than $0.")
    change.event.ledger.create(
        at=change.now, who=change.who, kind=Kind.OTHER, cents=cents, note=note, in_pot=in_pot, method=method
    )
    moved, pot = ("taken in", "It goes into the pot") if cents > 0 else ("spent", "It comes off the pot")
    pot = pot if in_pot else "It does not touch the pot"
    accounts.log(change, None, f"{dollars(abs(cents))} {moved}, for {note}{accounts.by(method)}. {pot}.")


def strike(change: Change, line_id: int) -> None:
    """Strike out a line that was recorded by mistake."""
    line = _standing_line(change, line_id)
    rest = paid_by(line.account, line.kind) - line.cents
    if line.account and (rest > 0 if line.kind == Kind.PRIZE else rest < 0):
        raise Refusal("given_back", "Some of that money has gone back since. Undo that line first.")
    accounts.strike(change, [(ledger_of(change.event).payer_of(line), line)])


def set_method(change: Change, line_id: int, method: str) -> None:
    accounts.check_method(change.event, method)
    ledger, line = ledger_of(change.event), _standing_line(change, line_id)
    change.event.ledger.filter(pk=line.pk).update(method=method)
    what = f"{dollars(abs(line.cents))} ({ledger.title_of(line) or line.note})"
    accounts.log(change, ledger.payer_of(line), f"{what} was paid by {method or 'cash'}.")


def _standing_line(change: Change, line_id: int) -> LedgerLine:
    line = change.event.ledger.amounts().filter(pk=line_id, struck=False).first()
    if line is None:
        raise Refusal("no_such_line", "That line has already been undone.")
    return line


def _check_amount(cents: int, most: int, too_much: str) -> None:
    if cents <= 0:
        raise Refusal("bad_input", "The amount must be more than $0.")
    if cents > most:
        raise Refusal("too_much", too_much)


def _payer(balance: Balance, seat: int = 0) -> Payer:
    seated = balance.team.sat_in(None) if balance.team else []
    payer = next((one for one in seated if one.seat == seat), balance.holder or balance.account)
    assert payer is not None
    return payer


def _record(change: Change, payer: Payer, cents: int, kind: Kind, note: str = "", method: str = "") -> None:
    if cents:
        accounts.check_method(change.event, method)
        accounts.record(change, [(payer, cents)], kind, note, method)
