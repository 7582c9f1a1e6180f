"""An event's ledger added up: each team's balance, the pot, and what should be in the envelope."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from tournament.models import Event, Member, Team
from tournament.money.models import FeeSettings, Kind, LedgerAccount, LedgerLine
from tournament.money.queries.fees import (
    Holder,
    Payer,
    charges_under,
    fee_settings_of,
    paid_by,
    payers_of,
    title_of,
)
from tournament.money.rules.dues import Due, Presence, fee_due
from tournament.money.rules.prizes import Pot
from tournament.queries.teams import drawn_teams, entries_of, labels_in


@dataclass(frozen=True)
class Balance:
    holder: Holder | None
    """None once it has been removed."""
    account: LedgerAccount | None
    presence: Presence
    price: int
    """Its entry fee, whether or not that is due."""
    fee: Due
    buy_back: Due
    prizes_paid: int
    payers: dict[int, Payer]
    """By the ids of their accounts: the entry itself, and a team's people."""
    label: str = ""
    """A solo player's name as the door lists it."""

    @property
    def key(self) -> str:
        """Identifies the balance in a URL or a form."""
        row = self.holder or self.account
        kind = "team" if self.team else "solo" if self.holder else "removed"
        return f"{kind}-{row.pk if row else 0}"

    @property
    def name(self) -> str:
        return self.label or str(self.holder or self.account)

    @property
    def team(self) -> Team | None:
        return self.holder if isinstance(self.holder, Team) else None

    @property
    def status(self) -> str:
        """Empty for a team that is simply in the event."""
        if self.holder is None:
            return "Removed"
        if self.presence in (Presence.WAITING, Presence.TURNED_AWAY):
            return "Waiting list" if self.holder.waiting_since else "On hold"
        if self.team and self.team.withdrawn:
            return "Disqualified" if self.team.disqualified_at else "Withdrawn"
        if self.presence == Presence.GONE:
            return "Not playing" if self.team else "No partner, not playing"
        return "" if self.team else "Needs a partner"

    @property
    def due(self) -> int:
        return self.fee.due + self.buy_back.due

    @property
    def paid(self) -> int:
        return self.fee.paid + self.buy_back.paid

    @property
    def owed(self) -> int:
        return self.fee.owed + self.buy_back.owed

    @property
    def held(self) -> int:
        """Cents paid from the waiting list, which are not the event's until the entry has a place."""
        return self.fee.over if self.presence == Presence.WAITING else 0

    @property
    def owed_back(self) -> int:
        return self.fee.over - self.held + self.buy_back.over

    @property
    def kept(self) -> int:
        """Paid by an entry that is not playing."""
        return self.fee.collected if self.presence == Presence.GONE else 0

    @property
    def from_alternates(self) -> dict[Payer, int]:
        """What those who joined the team later have paid, such as the odd player after a draw of partners."""
        later = (one for one in self.payers.values() if isinstance(one, Member) and one.number > 2)
        return {one: cents for one in later if (cents := paid_by(one.account, Kind.FEE))}

    @property
    def returnable(self) -> int:
        """The full refund: all that does not pay for a place or a buy-back."""
        return self.owed_back + self.held + self.kept


@dataclass(frozen=True)
class Ledger:
    fee_settings: FeeSettings
    balances: list[Balance]
    lines: list[LedgerLine]
    """Oldest first, with those that are struck out, and without the marks of $0."""

    def find(self, key: str) -> Balance | None:
        return next((balance for balance in self.balances if balance.key == key), None)

    def of_line(self, line: LedgerLine) -> Balance | None:
        return self._by_account.get(line.account_id or 0)

    def payer_of(self, line: LedgerLine) -> Payer | None:
        balance = self.of_line(line)
        return balance.payers[line.account_id or 0] if balance else None

    def title_of(self, line: LedgerLine) -> str:
        return title_of(payer) if (payer := self.payer_of(line)) else ""

    @cached_property
    def _by_account(self) -> dict[int, Balance]:
        return {account: balance for balance in self.balances for account in balance.payers}

    @property
    def _standing(self) -> Iterator[LedgerLine]:
        return (line for line in self.lines if not line.struck)

    @property
    def in_hand(self) -> int:
        return sum(line.cents for line in self._standing)

    @cached_property
    def in_apps(self) -> dict[str, int]:
        """What has come in, less what has gone out, by each method but cash."""
        found = Counter[str]()
        for line in self._standing:
            if line.method:
                found[line.method] += line.cents
        return dict(found)

    @property
    def cash(self) -> int:
        return self.in_hand - sum(self.in_apps.values())

    @property
    def collected(self) -> int:
        """Cents taken for fees and buy-backs, less refunds."""
        return sum(balance.paid for balance in self.balances)

    @property
    def other(self) -> int:
        return sum(line.cents for line in self._standing if line.kind == Kind.OTHER)

    @property
    def prizes_paid(self) -> int:
        return sum(balance.prizes_paid for balance in self.balances)

    @property
    def owed(self) -> int:
        return sum(balance.owed for balance in self.balances)

    @property
    def owed_back(self) -> int:
        return sum(balance.owed_back for balance in self.balances)

    @property
    def held(self) -> int:
        return sum(balance.held for balance in self.balances)

    @cached_property
    def pot(self) -> Pot:
        fee_settings = self.fee_settings

        def counted(due: Due) -> int:
            return due.due if fee_settings.pot_counts == FeeSettings.Counts.DUE else due.collected

        return Pot(
            fees=sum(counted(balance.fee) for balance in self.balances),
            buy_backs=sum(counted(each.buy_back) for each in self.balances if fee_settings.buy_backs_in_pot),
            other=sum(line.cents for line in self._standing if line.kind == Kind.OTHER and line.in_pot),
            house_cents=fee_settings.house_cents,
            house_share=fee_settings.house_share,
        )


def ledger_of(event: Event, now: datetime | None = None) -> Ledger:
    fee_settings, lines = fee_settings_of(event), list(event.ledger.all())
    balances = list(_balances(event, fee_settings, lines, now))
    return Ledger(fee_settings, balances, [line for line in lines if line.cents])


def _balances(
    event: Event, fee_settings: FeeSettings, lines: list[LedgerLine], now: datetime | None
) -> Iterator[Balance]:
    paid: Counter[tuple[int | None, str]] = Counter()
    for line in lines:
        paid[line.account_id, line.kind] += 0 if line.struck else line.cents

    accounts = event.accounts.in_bulk()
    charges = charges_under(fee_settings, accounts.values(), lines, now)
    drawn = set(drawn_teams(event).values_list("pk", flat=True))
    given_back = {(line.account_id, line.kind) for line in lines if line.cents < 0 and not line.struck}

    def balance(holder: Holder | None, account: LedgerAccount | None, payers: dict[int, Payer]) -> Balance:
        fee, buy_back, prizes = (
            sum(paid[pk, kind] for pk in payers) for kind in (Kind.FEE, Kind.BUY_BACK, Kind.PRIZE)
        )
        own, sold = (account.own_fee_cents, account.buy_back_cents) if account else (None, 0)
        # The return of a buy-back that no longer stands is no refund.
        kinds = [Kind.FEE, *[Kind.BUY_BACK] * bool(sold)]
        refunded = any((pk, kind) in given_back for pk in payers for kind in kinds)
        presence = _presence(event, holder, drawn, refunded) if holder else Presence.GONE
        price = charges.of(holder).fee_cents if holder else fee if own is None else own
        bought = Due(min(sold, buy_back) if presence == Presence.GONE else sold, buy_back)
        due = fee_due(presence, price, fee)
        return Balance(holder, account, presence, price, due, bought, -prizes, payers)

    removed = dict(accounts)
    entries = entries_of(event)
    labels = labels_in(event) if any(isinstance(each, Member) for each in entries) else {}
    for holder in entries:
        payers: dict[int, Payer] = {each.account_id: each for each in payers_of(holder) if each.account_id}
        found = balance(holder, accounts.get(holder.account_id), payers)
        yield replace(found, label=labels.get(holder, "")) if isinstance(holder, Member) else found
        for pk in payers:
            removed.pop(pk, None)
    yield from (balance(None, account, {pk: account}) for pk, account in removed.items())


def _presence(event: Event, holder: Holder, drawn: set[int], refunded: bool) -> Presence:
    """A team that withdraws has had its place, so it owes its fee until the host gives some of it back."""
    if isinstance(holder, Team) and holder.withdrawn:
        return Presence.IN if holder.pk in drawn and not refunded else Presence.GONE
    decided = event.finished_at or event.champion_id
    if isinstance(holder, Team) and (holder.pk in drawn or (holder.checked_in and not decided)):
        return Presence.IN
    if holder.on_hold:
        return Presence.TURNED_AWAY if event.finished_at else Presence.WAITING
    return Presence.GONE if drawn else Presence.IN
