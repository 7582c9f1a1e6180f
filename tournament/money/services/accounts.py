"""Writing lines of the ledger. Each is in its payer's account, so a person's money goes where they go."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import cast

from scoring import Refusal
from tournament.domain.rosters.names import key
from tournament.domain.rosters.payments import payments_in
from tournament.domain.rosters.values import MAX_NAME, Listed
from tournament.domain.sign_ups.values import Update
from tournament.domain.words import dollars
from tournament.hooks import Charges
from tournament.models import Event, Member, Team
from tournament.money.models import Kind, LedgerAccount, LedgerLine
from tournament.money.queries.fees import (
    Holder,
    Payer,
    charges_under,
    fee_settings_of,
    paid_by,
    payers_of,
    title_of,
)
from tournament.services.change import Change

_WHAT: dict[str, str] = {Kind.FEE: "the entry fee", Kind.BUY_BACK: "a buy-back", Kind.PRIZE: "a prize"}


def account_of(change: Change, holder: Holder) -> LedgerAccount:
    holder.refresh_from_db(fields=["account"])
    _account_ids(change, [holder])
    return cast(LedgerAccount, holder.account)


def _account_ids(change: Change, payers: Sequence[Payer]) -> list[int | None]:
    """The payers' accounts, creating any that are missing."""
    without = [each for each in payers if not isinstance(each, LedgerAccount) and each.account_id is None]
    opened = LedgerAccount.objects.bulk_create(LedgerAccount(event=change.event) for _ in without)
    for holder, account in zip(without, opened, strict=True):
        holder.account = account
    Team.objects.bulk_update([each for each in without if isinstance(each, Team)], ["account"])
    Member.objects.bulk_update([each for each in without if isinstance(each, Member)], ["account"])
    return [each.pk if isinstance(each, LedgerAccount) else each.account_id for each in payers]


def log(change: Change, payer: Payer | None, sentence: str, why: str = "") -> None:
    team = payer.team if isinstance(payer, Member) else payer if isinstance(payer, Team) else None
    change.log("money", sentence, team=team, why=why)


def by(method: str) -> str:
    return f", by {method}" if method else ""


def check_method(event: Event, method: str) -> None:
    if method and method not in fee_settings_of(event).methods:
        raise Refusal("bad_input", f"“{method[:40]}” is not one of this event's ways to pay.")


def record(
    change: Change,
    amounts: Sequence[tuple[Payer, int]],
    kind: Kind,
    note: str = "",
    method: str = "",
    at: datetime | None = None,
) -> None:
    """Add ledger lines. Positive cents came from the payer, and negative ones went to it."""
    theirs = _account_ids(change, [payer for payer, _ in amounts])
    LedgerLine.objects.bulk_create(
        LedgerLine(
            event=change.event,
            account_id=account,
            at=at or change.now,
            who=change.who,
            kind=kind,
            cents=cents,
            note=note,
            method=method,
        )
        for account, (_, cents) in zip(theirs, amounts, strict=True)
    )
    came, went = (
        ("got back from", "paid out to") if kind == Kind.PRIZE else ("collected from", "given back to")
    )
    for payer, cents in amounts:
        if cents:
            moved = f"{dollars(abs(cents))} {came if cents > 0 else went} {title_of(payer)}"
            log(change, payer, f"{moved}, for {_WHAT[kind]}{by(method)}.", note)


def strike(change: Change, lines: Sequence[tuple[Payer | None, LedgerLine]]) -> None:
    change.event.ledger.filter(pk__in=[line.pk for _, line in lines]).update(struck=True)
    for payer, line in lines:
        way = "from" if line.cents > 0 else "to"
        what = f"{way} {title_of(payer)}, for {_WHAT[line.kind]}" if payer else f"for {line.note}"
        if line.cents:
            log(change, payer, f"Undone as a mistake: {dollars(abs(line.cents))} {what}.")


def charges(event: Event, now: datetime | None = None) -> Charges:
    lines = event.ledger.standing(Kind.FEE).defer("who", "note")
    return charges_under(fee_settings_of(event), event.accounts.all(), lines, now)


def set_own_fees(change: Change, prices: Sequence[tuple[Holder, int | None]]) -> None:
    """None restores the event's fee."""
    theirs = _account_ids(change, [holder for holder, _ in prices])
    rows = [LedgerAccount(pk=pk, own_fee_cents=cents) for pk, (_, cents) in zip(theirs, prices, strict=True)]
    LedgerAccount.objects.bulk_update(rows, ["own_fee_cents"])
    for holder, cents in prices:
        fee = "the usual one again" if cents is None else dollars(cents)
        log(change, holder, f"The entry fee of {title_of(holder)} is {fee}.")


def set_paid(change: Change, holder: Holder, paid: bool, method: str = "") -> None:
    if paid:
        check_method(change.event, method)
        _take_up_removed(change, [holder])
        mark(change, [holder], method=method)
    else:
        _unmark(change, holder)


def mark(
    change: Change, holders: Sequence[Holder], note: str = "", method: str = "", at: datetime | None = None
) -> None:
    """Record whatever each still owes of the fee: people first, since that counts for their teams."""
    for kind in (Member, Team):
        if these := [each for each in holders if isinstance(each, kind)]:
            owing = zip(these, map(charges(change.event, at or change.now).of, these), strict=True)
            amounts = [(each, due.owed_cents) for each, due in owing if not due.paid]
            record(change, amounts, Kind.FEE, note, method, at)


def _unmark(change: Change, holder: Holder) -> None:
    """Strike out the latest payments until the fee is owed again, which undoes marking it as paid."""
    payers = {each.account_id: each for each in payers_of(holder) if each.account_id}
    free = change.event.accounts.filter(pk__in=payers, own_fee_cents=0)
    if not charges(change.event).of(holder).fee_cents and free.update(own_fee_cents=None):
        log(change, holder, f"The entry fee of {holder} is the usual one again.")
    for line in change.event.ledger.standing(Kind.FEE).filter(account__in=payers).reverse():
        if charges(change.event).of(holder).paid:
            strike(change, [(payers[line.account_id or 0], line)])


def follow_roster(change: Change, holders: Sequence[Holder], listed: Sequence[Listed]) -> None:
    """Bring entries' money up to what their rows say: an amount, or with only a mark, the fee."""
    paired = zip(holders, listed, strict=True)
    rows = [(holder, row) for holder, row in paired if row.payments or row.paid or row.paid_player]
    if not rows:
        return
    _take_up_removed(change, [holder for holder, _ in rows])
    before, marked = charges(change.event, change.now), list[Holder]()
    spelled = {key(each).replace(" ", ""): each for each in before.methods}
    amounts = defaultdict[str, list[tuple[Payer, int]]](list)
    for holder, row in rows:
        seated = holder.seated if isinstance(holder, Team) else []
        named = {key(one.name): one for one in seated if one.name}
        half = [one for one in seated if one.seat == row.paid_player]
        share = before.of(half[0]).fee_cents if half else before.solo_fee
        stated = payments_in(row, before.of(holder).fee_cents, share)
        paying = [(named.get(key(each.payer)), each) for each in stated]
        rest = sum(each.cents for each in stated) - before.of(holder).paid_cents
        if all(payer for payer, _ in paying):
            # What a partner paid here is no part of a row that speaks only of the other.
            rest += sum(before.of(one).paid_cents for one in seated if one not in dict(paying))
        for payer, (cents, _, method) in sorted(paying, key=lambda each: not each[0]):
            if (cents := min(rest, cents - (before.of(payer).paid_cents if payer else 0))) > 0:
                amounts[spelled.get(key(method).replace(" ", ""), method)].append((payer or holder, cents))
                rest -= cents
        marked += [holder] if row.paid else half
    for method, paid in amounts.items():
        record(change, paid, Kind.FEE, method=method)
    if not before.team_fee:
        mark(change, marked)


def _take_up_removed(change: Change, holders: Sequence[Holder]) -> None:
    """Give a re-entered entry its old account, so that its payment is not counted twice."""
    removed = {key(each.removed_name): each for each in change.event.accounts.exclude(removed_name="")}
    for payer in (each for holder in holders if removed for each in payers_of(holder) if not each.account_id):
        account = removed.pop(key(title_of(payer)[:MAX_NAME]), None)
        if account and (paid := paid_by(account, Kind.FEE)):
            change.update(account, removed_name="", own_fee_cents=None)
            change.update(payer, account=account)
            log(change, payer, f"The {dollars(paid)} that {payer} paid before being removed counts again.")


def close(change: Change, leaving: Iterable[Holder]) -> None:
    """Before teams or people are removed. Their lines stay in the ledger, under their names."""
    for holder in leaving:
        for payer in payers_of(holder):
            if (account := payer.account) is None:
                continue
            if not account.lines.amounts().exists():
                LedgerAccount.objects.filter(pk=account.pk).delete()
                continue
            # One that never had a place is owed all of it back.
            own_fee = 0 if holder.on_hold else None
            change.update(account, removed_name=title_of(payer)[:MAX_NAME], own_fee_cents=own_fee)
            if paid := paid_by(account, Kind.FEE):
                stays = f"The {dollars(paid)} from {account} stays in the ledger until it is given back."
                log(change, None, stays)


def sell_buy_back(change: Change, team: Team, cents: int, method: str) -> None:
    """Charge and collect a buy-back. Money still owed back from an earlier one counts toward it."""
    if not cents:
        return
    check_method(change.event, method)
    account = account_of(change, team)
    change.update(account, buy_back_cents=cents)
    if (rest := cents - paid_by(account, Kind.BUY_BACK)) > 0:
        record(change, [(team, rest)], Kind.BUY_BACK, method=method)


def undo_buy_back(team: Team) -> str:
    """Cancel a buy-back's charge. Returns a sentence on what is owed back."""
    team.refresh_from_db(fields=["account"])
    LedgerAccount.objects.filter(pk=team.account_id or 0).update(buy_back_cents=0)
    paid = paid_by(team.account, Kind.BUY_BACK)
    return f"Return what they paid: {dollars(paid)}." if paid else "Return what they paid."


def paid_to_buy_back(event: Event) -> Iterable[Team]:
    return event.teams.filter(account__lines__kind=Kind.BUY_BACK)


def follow_sign_up(change: Change, holder: Holder | None, update: Update) -> None:
    """Record the fee and the payment that came with a sign-up. With no holder, it is a removed entry's."""
    if holder and update.returning:
        _take_up_removed(change, [holder])
    if holder and update.own_fee is not None:
        change.update(account_of(change, holder), own_fee_cents=update.own_fee)
    rest = update.cents
    for receipt in reversed(update.theirs.receipts):
        if (cents := min(rest, receipt.cents)) > 0:
            name, note, opened = update.theirs.name, "Brought in with the sign-ups", change.event.accounts
            payer = holder or opened.filter(removed_name=name).last() or opened.create(removed_name=name)
            record(change, [(payer, cents)], Kind.FEE, note, receipt.method, receipt.at)
            rest -= cents
