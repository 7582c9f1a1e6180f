"""An event's fee and prizes as the host has set them, and what one entry is charged and has paid."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from uuid import uuid4

from django.utils import timezone

from tournament.domain.sign_ups.values import Party, Receipt
from tournament.hooks import Charge, Charges
from tournament.models import Event, Member, Team
from tournament.money.models import FeeSettings, Kind, LedgerAccount, LedgerLine, Prize

Holder = Team | Member
Payer = Holder | LedgerAccount
"""One that has been removed is known by its account."""


def fee_settings_of(event: Event) -> FeeSettings:
    fee_settings = FeeSettings.objects.filter(event=event).first() or FeeSettings()
    fee_settings.event = event
    return fee_settings


def prizes_of(event: Event) -> list[Prize]:
    """By place, with the qualifying leader's last."""
    return sorted(event.prizes.all(), key=lambda prize: prize.place == Prize.LEADER)


def payers_of(holder: Holder) -> list[Holder]:
    """Everyone whose money counts for it."""
    return [holder, *holder.people] if isinstance(holder, Team) else [holder]


def title_of(payer: Payer) -> str:
    return f"{payer} ({payer.team})" if isinstance(payer, Member) and payer.team else str(payer)


def paid_by(account: LedgerAccount | None, kind: str) -> int:
    """Money in, less money out."""
    return sum(line.cents for line in account.lines.standing(kind)) if account else 0


def charges_under(
    fee_settings: FeeSettings,
    accounts: Iterable[LedgerAccount],
    lines: Iterable[LedgerLine],
    now: datetime | None = None,
) -> Charges:
    """The one place that says who has paid. The rows need not be saved.

    The early price is everyone's until it ends, and then only theirs who had paid all of it.
    """
    now, has_fee, ends = now or timezone.now(), bool(fee_settings.fee_cents), fee_settings.early_ends
    early_fee, still_early = fee_settings.early, bool(ends and now < ends)
    by_key = {each.pk or id(each): each for each in accounts}
    own_fees = {account: each.own_fee_cents for account, each in by_key.items() if has_fee}
    paid_in = defaultdict[int, list[LedgerLine]](list)
    for line in lines:
        if line.kind == Kind.FEE and not line.struck:
            paid_in[_account_key(line)].append(line)

    def receipts(account: int) -> tuple[Receipt, ...]:
        return tuple(Receipt(line.cents, line.method, line.at) for line in paid_in[account])

    def removed() -> list[Party]:
        names = ((account, each.removed_name) for account, each in by_key.items())
        return [Party(uuid4(), name, receipts=receipts(account)) for account, name in names if name]

    def of(holder: Holder) -> Charge:
        def priced(fee: FeeSettings, settled: list[int]) -> int:
            usual = fee.team_fee if isinstance(holder, Team) else fee.solo_fee
            return sum(settled) + fee.solo_fee * max(0, 2 - len(settled)) if settled else usual

        account = _account_key(holder)
        people = [(one, of(one)) for one in holder.people] if isinstance(holder, Team) else []
        theirs = [*paid_in[account], *(line for one, _ in people for line in paid_in[_account_key(one)])]
        total, early = sum(line.cents for line in theirs), False
        own = [each.fee_cents for _, each in people if each.has_own_fee]
        if (price := own_fees.get(account)) is None:
            price = priced(early_fee, own)
            early = bool(ends) and price <= min(total, sum(x.cents for x in theirs if ends and x.at < ends))
            if not (early or still_early):
                price = priced(fee_settings, [x.fee_cents for _, x in people if x.has_own_fee or x.early])
        payers = tuple(one for one, each in people if each.paid)
        marked = sum(x.cents for x in paid_in[account]) > 0 or any(not x.cents for x in paid_in[account])
        paid = total >= price if has_fee else marked or len(payers) > 1
        has_own_fee = bool(own) or own_fees.get(account) is not None
        return Charge(price, has_own_fee, total, paid, payers, early, receipts(account))

    asked = early_fee if still_early else fee_settings
    return Charges(asked.team_fee, asked.solo_fee, fee_settings.words(now), of, fee_settings.methods, removed)


def _account_key(row: Holder | LedgerLine) -> int:
    return row.account_id or id(row.account)
