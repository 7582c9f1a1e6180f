"""Writing lines of the ledger, and keeping the paid marks in step with them.

With no fee, a paid mark is only a mark. With one, the ledger is the truth and the mark is its summary:
whoever writes a mark calls `follow_tap` or its parts, and whoever writes a fee's line calls `write_mark`.
"""

from collections.abc import Iterable, Sequence

from tournament.domain.money.amounts import dollars
from tournament.domain.rosters.names import key
from tournament.models import LedgerAccount, LedgerLine, Purse, Solo, Team
from tournament.queries.purse import fee_of, paid_by, purse_of
from tournament.services.lock import Change

Holder = Team | Solo
Kind = LedgerLine.Kind

_WHAT = {Kind.FEE: "the entry fee", Kind.BUY_BACK: "a buy-back", Kind.PRIZE: "a prize"}


def account_of(change: Change, holder: Holder) -> LedgerAccount:
    holder.refresh_from_db(fields=["account"])
    if holder.account is None:
        holder.account = change.event.accounts.create()
        holder.save(update_fields=["account"])
    return holder.account


def log(change: Change, payer: Holder | LedgerAccount | None, sentence: str, why: str = "") -> None:
    change.log("money", sentence, team=payer if isinstance(payer, Team) else None, why=why)


def record(change: Change, payer: Holder | LedgerAccount, kind: Kind, cents: int, note: str = "") -> None:
    """Cents above 0 came from `payer`, and those below 0 went to it."""
    account = payer if isinstance(payer, LedgerAccount) else account_of(change, payer)
    change.event.ledger.create(
        account=account, at=change.now, who=change.who, kind=kind, cents=cents, note=note
    )
    if kind == Kind.PRIZE:
        moved = "got back from" if cents > 0 else "paid out to"
    else:
        moved = "collected from" if cents > 0 else "given back to"
    log(change, payer, f"{dollars(abs(cents))} {moved} {payer}, for {_WHAT[kind]}.", note)


def strike(change: Change, payer: Holder | LedgerAccount | None, line: LedgerLine) -> None:
    line.struck = True
    line.save(update_fields=["struck"])
    way = "from" if line.cents > 0 else "to"
    what = f"{way} {payer}, for {_WHAT[Kind(line.kind)]}" if payer else f"for {line.note}"
    log(change, payer, f"Struck out as a mistake: {dollars(abs(line.cents))} {what}.")


def write_mark(holder: Holder, purse: Purse) -> None:
    """The one place where the ledger decides who has paid."""
    if not purse.fee_cents:
        return
    paid = paid_by(holder.account, Kind.FEE)
    holder.paid = paid >= fee_of(holder, purse)
    if isinstance(holder, Team) and (holder.paid or paid < purse.solo_fee):
        holder.paid_player = 0
    holder.save(update_fields=["paid", "paid_player"] if isinstance(holder, Team) else ["paid"])


def is_marked(holder: Holder) -> bool:
    """As having paid, or as having one player who has."""
    return holder.paid or (isinstance(holder, Team) and bool(holder.paid_player))


def follow_marks(change: Change, holders: Iterable[Holder], note: str = "") -> None:
    """Record the money that these entries' marks stand for, where the ledger does not have it yet."""
    purse = purse_of(change.event)
    if not purse.fee_cents:
        return
    removed = {key(each.removed_name): each for each in change.event.accounts.exclude(removed_name="")}
    for holder in holders:
        if is_marked(holder) and holder.account is None and key(holder.name) in removed:
            _take_up(change, holder, removed.pop(key(holder.name)))
        paid = paid_by(holder.account, Kind.FEE)
        if holder.paid and (rest := fee_of(holder, purse) - paid) > 0:
            record(change, holder, Kind.FEE, rest, note)
        elif isinstance(holder, Team) and holder.paid_player and holder.account is None:
            record(change, holder, Kind.FEE, purse.solo_fee, note)
        if holder.account:
            write_mark(holder, purse)


def _take_up(change: Change, holder: Holder, account: LedgerAccount) -> None:
    """An entry that was removed, and is entered again and marked as paid, has not paid twice."""
    if paid := paid_by(account, Kind.FEE):
        account.removed_name, account.own_fee_cents, holder.account = "", None, account
        account.save(update_fields=["removed_name", "own_fee_cents"])
        holder.save(update_fields=["account"])
        log(change, holder, f"The {dollars(paid)} that {holder} paid before being removed counts again.")


def unmark(change: Change, holder: Holder) -> None:
    """Strike out the latest payments until the fee is owed again, so that one tap undoes one tap."""
    purse, account = purse_of(change.event), holder.account
    if not (purse.fee_cents and account):
        return
    if account.own_fee_cents == 0:
        account.own_fee_cents = None
        account.save(update_fields=["own_fee_cents"])
        log(change, holder, f"The entry fee of {holder} is the usual one again.")
    for line in account.lines.filter(kind=Kind.FEE, struck=False).reverse():
        if paid_by(account, Kind.FEE) >= fee_of(holder, purse):
            strike(change, holder, line)
    write_mark(holder, purse)


def follow_tap(change: Change, holder: Holder) -> None:
    """After its paid mark has been turned on or off."""
    if holder.paid:
        follow_marks(change, [holder])
    else:
        unmark(change, holder)


def bring_along(change: Change, team: Team, account_ids: Sequence[int]) -> None:
    """Give a team the money of the solo players who have joined it, and any fee of their own."""
    if not account_ids:
        return
    theirs = list(change.event.accounts.filter(pk__in=account_ids))
    if not theirs:
        return
    account = account_of(change, team)
    own = [each.own_fee_cents for each in theirs if each.own_fee_cents is not None]
    if own and account.own_fee_cents is None:
        account.own_fee_cents = sum(own) + purse_of(change.event).solo_fee * max(0, 2 - len(own))
        account.save(update_fields=["own_fee_cents"])
    if paid := sum(paid_by(each, Kind.FEE) for each in theirs):
        log(change, team, f"{team} have the {dollars(paid)} that was paid while waiting for a partner.")
    change.event.ledger.filter(account__in=theirs).update(account=account)
    change.event.accounts.filter(pk__in=[each.pk for each in theirs]).delete()


def close(change: Change, leaving: Iterable[Holder]) -> None:
    """Before entries are removed. Their lines stay in the ledger, under their names."""
    for holder in leaving:
        if (account := holder.account) is None:
            continue
        if not account.lines.exists():
            LedgerAccount.objects.filter(pk=account.pk).delete()
            continue
        # One that never had a place is owed all of it back.
        account.removed_name, account.own_fee_cents = holder.name, 0 if holder.on_hold else None
        account.save(update_fields=["removed_name", "own_fee_cents"])
        if paid := paid_by(account, Kind.FEE):
            log(
                change, None, f"The {dollars(paid)} from {holder} stays in the ledger until it is given back."
            )


def sell_buy_back(change: Change, team: Team, cents: int) -> None:
    """It is collected as it is sold. Money still owed back from an earlier one counts toward it."""
    if not cents:
        return
    account = account_of(change, team)
    account.buy_back_cents = cents
    account.save(update_fields=["buy_back_cents"])
    if (rest := cents - paid_by(account, Kind.BUY_BACK)) > 0:
        record(change, team, Kind.BUY_BACK, rest)


def undo_buy_back(team: Team) -> str:
    """What was paid for it is owed back. Returns the sentence that says so."""
    team.refresh_from_db(fields=["account"])
    LedgerAccount.objects.filter(pk=team.account_id or 0).update(buy_back_cents=0)
    paid = paid_by(team.account, Kind.BUY_BACK)
    return f"Return what they paid: {dollars(paid)}." if paid else "Return what they paid."
