from collections import defaultdict
from typing import Annotated, Any

from pydantic import Field

from tournament.models import Event, Team
from tournament.money import models
from tournament.money.queries.fees import charges_under
from tournament.money.rules.amounts import MOST_CENTS, WHOLE
from tournament.transfer import document as doc
from tournament.transfer.export import local_ids
from tournament.transfer.loading.contents import Contents, by_id
from tournament.transfer.loading.faults import Fault, check_unique, optional_link
from tournament.transfer.parts import Day, Id, Instant, Many, RowPart, at_most
from tournament.upgrades.people import unbooked_mark

Cents = Annotated[int, Field(ge=0, le=4 * MOST_CENTS)]
Share = Annotated[int, Field(ge=0, le=WHOLE)]


class FeeSettings(RowPart[models.FeeSettings]):
    fee_cents: Cents = 0
    fee_per: str = "team"
    pot_counts: str = "collected"
    buy_backs_in_pot: bool = True
    house_cents: Cents = 0
    house_share: Share = 0
    amounts_first: bool = False
    apps: str = ""
    early_cents: Cents = 0
    early_until: Day | None = None
    cause: str = ""
    goal_cents: Cents = 0


class Prize(RowPart[models.Prize]):
    place: Annotated[int, Field(ge=0, le=models.Prize.MOST_PLACES)]
    cents: Cents = 0
    share: Share = 0
    thing: str = ""


class LedgerAccount(RowPart[models.LedgerAccount]):
    id: Id
    removed_name: str = ""
    own_fee_cents: Cents | None = None
    buy_back_cents: Cents = 0


class LedgerLine(RowPart[models.LedgerLine]):
    account: Id | None = None
    at: Instant
    who: str
    kind: str
    cents: Annotated[int, Field(ge=-(2**50), le=2**50)]
    method: str = ""
    note: str = ""
    in_pot: bool = False
    struck: bool = False


class MoneyKeys(doc.Document):
    purse: FeeSettings | None = None
    prizes: Annotated[Many[Prize], at_most(models.Prize.MOST_PLACES + 1)] = []
    accounts: Many[LedgerAccount] = []
    ledger: Many[LedgerLine] = []


def write(event: Event) -> dict[str, Any]:
    fee_settings = models.FeeSettings.objects.filter(event=event).first()
    accounts = list(event.accounts.all())
    ids = local_ids(accounts)
    return {
        "purse": FeeSettings.of(fee_settings) if fee_settings else None,
        "prizes": [Prize.of(row) for row in event.prizes.all()],
        "accounts": [LedgerAccount.of(row, id=ids[row.pk]) for row in accounts],
        "ledger": [LedgerLine.of(row, account=ids.get(row.account_id)) for row in event.ledger.all()],
    }


def read(document: MoneyKeys, contents: Contents) -> None:
    event = contents.event
    check_unique(document.accounts, "id")
    check_unique(document.prizes, "place")
    check_unique([part for part, _ in contents.registrations], "account")
    fee_settings = (document.purse or FeeSettings()).row(event=event)
    accounts = {account.id: account.row(event=event) for account in document.accounts}
    prizes, ledger = [], []
    for prize in document.prizes:
        if prize.cents and prize.share:
            raise Fault(prize, "must be 0 in a prize that has an amount", "share")
        prizes.append(prize.row(event=event))
        if sum(each.share for each in prizes) > WHOLE:
            raise Fault(prize, "takes the shares past the whole pot", "share")
    for line in document.ledger:
        if (line.account is None) != (line.kind == models.LedgerLine.Kind.OTHER):
            raise Fault(line, 'must be null if the kind is "other", and only then', "account")
        ledger.append(line.row(event=event, account=optional_link(line, "account", accounts)))
    for part, row in contents.registrations:
        row.account = optional_link(part, "account", accounts)
    opened = by_id(accounts)
    _book_marks(contents, fee_settings, opened, ledger)
    contents.charges = charges_under(fee_settings, opened, ledger)
    contents.feature_rows += [[fee_settings] if document.purse else [], prizes, opened, ledger]


def _book_marks(
    contents: Contents,
    fee_settings: models.FeeSettings,
    accounts: list[models.LedgerAccount],
    ledger: list[models.LedgerLine],
) -> None:
    """Add to the ledger what only the file's `paid` and `paid_player` say."""
    event, charges = contents.event, charges_under(fee_settings, accounts, ledger)
    has_fee, fee_lines = bool(fee_settings.fee_cents), defaultdict[int, list[models.LedgerLine]](list)
    for line in ledger:
        fee_lines[id(line.account)] += [line] * (line.kind == line.Kind.FEE)
    for part, row in contents.registrations:
        if isinstance(part, doc.Member) or charges.of(row).paid or (charges.of(row).payers and not part.paid):
            continue
        seat = part.paid_player if isinstance(part, doc.Team) else 0
        substituted = isinstance(part, doc.Team) and bool(part.earlier_lineups)
        people, lines = row.sat_in(None) if isinstance(row, Team) else [], fee_lines[id(row.account)]
        if found := unbooked_mark(row, people, part.paid, seat, lines, has_fee, substituted):
            payer, line = found
            if payer.account is None:
                payer.account = models.LedgerAccount(event=event)
                accounts.append(payer.account)
            if line is None:
                line = models.LedgerLine(event=event, at=event.created_at, kind="fee", cents=0)
                ledger.append(line)
            line.account = payer.account
