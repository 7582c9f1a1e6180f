from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from enum import StrEnum

from scoring import Refusal
from tournament.domain.words import dollars, listed
from tournament.hooks import Charges
from tournament.models import Event, Team
from tournament.money.models import FeeSettings, Kind, Prize
from tournament.money.queries.fees import Holder, fee_settings_of, paid_by, payers_of
from tournament.money.queries.stakes import stakes_of
from tournament.money.rules.amounts import WHOLE, percent
from tournament.money.services import accounts
from tournament.queries.teams import entries_of
from tournament.services.change import Change


class Earlier(StrEnum):
    """What a new fee means for those who have paid the old one."""

    DIFFERENCE = "difference"
    KEEP = "keep"
    MISTAKE = "mistake"


def set_fee(
    change: Change,
    cents: int,
    per: str = FeeSettings.Per.TEAM,
    earlier: Earlier = Earlier.DIFFERENCE,
    early: tuple[int, date | None] = (0, None),
) -> None:
    """`early` is a price and its last day. With a first fee, each paid mark becomes a payment."""
    event = change.event
    old, before = fee_settings_of(event), accounts.charges(event, change.now)
    new = _changed(change, fee_cents=cents, fee_per=per, early_cents=early[0], early_until=early[1])
    if new is None:
        return
    if cents or old.fee_cents:
        was = f" It was {old.words()}." if old.fee_cents else ""
        said = f"The entry fee is {new.words()}." if cents else "There is no entry fee."
        accounts.log(change, None, said + was)
    if not old.fee_cents and cents:
        marks = event.ledger.standing(Kind.FEE).filter(cents=0)
        marked = set(marks.values_list("account", flat=True))
        marks.update(struck=True)
        payers = [one for entry in entries_of(event) for one in payers_of(entry) if one.account_id in marked]
        accounts.mark(change, payers, "Marked as paid before the fee was set")
    elif earlier == Earlier.KEEP:
        _keep_price(change, _repriced(change, before), before, new)
    elif earlier == Earlier.MISTAKE:
        _correct_payments(change, _repriced(change, before))
        if old.team_fee != new.team_fee:
            _correct_removed_entries(change, old, new)


def set_apps(change: Change, apps: str) -> None:
    if new := _changed(change, apps=apps):
        accounts.log(change, None, f"The ways to pay are {listed(['cash', *new.methods])}.")


def set_cause(change: Change, cause: str, goal_cents: int) -> None:
    if new := _changed(change, cause=cause, goal_cents=goal_cents):
        goal = f" The room sees the total toward {dollars(goal_cents)}." if goal_cents else ""
        accounts.log(change, None, f"What is left after the prizes goes to {new.house}.{goal}")


def set_pot(
    change: Change, *, counts: str, buy_backs: bool, house: tuple[int, int], amounts_first: bool
) -> None:
    """`house` is an amount and a share, of which one is 0."""
    cut = {"house_cents": house[0], "house_share": house[1]}
    if new := _changed(
        change, pot_counts=counts, buy_backs_in_pot=buy_backs, amounts_first=amounts_first, **cut
    ):
        accounts.log(change, None, new.pot_words)


def _changed(change: Change, **values: object) -> FeeSettings | None:
    """Save these settings. Returns None if they were so already."""
    if values.items() <= vars(fee_settings_of(change.event)).items():
        return None
    return FeeSettings.objects.update_or_create(event=change.event, defaults=values)[0]


def set_prizes(change: Change, prizes: Sequence[Prize]) -> None:
    """`prizes` are unsaved, one to a place, and replace all that the event has."""
    event = change.event
    if (shares := sum(prize.share for prize in prizes)) > WHOLE:
        raise Refusal("bad_input", f"The shares come to {percent(shares)}, which is more than the whole pot.")
    before = stakes_of(event).prizes
    event.prizes.all().delete()
    for prize in prizes:
        prize.event = event
    Prize.objects.bulk_create(prizes)
    if (after := stakes_of(event).prizes) != before:
        offered = " ".join(f"{each.title}: {each.words}." for each in after)
        accounts.log(change, None, f"The prizes are changed. {offered}" if after else "There are no prizes.")


def copy_terms(model: Event, event: Event) -> None:
    """The fee, the prizes and the rules of the pot. The ledger starts empty."""
    rows: list[FeeSettings | Prize] = [*FeeSettings.objects.filter(event=model), *model.prizes.all()]
    for row in rows:
        row.pk, row.event = None, event
        row.save(force_insert=True)


def _repriced(change: Change, charges: Charges) -> list[Holder]:
    """Whoever had paid their share, and each team that had paid the rest, if that price has changed."""
    found: list[Holder] = []
    for entry in entries_of(change.event):
        if not (charge := charges.of(entry)).has_own_fee:
            found += [*charge.payers, *[entry] * (charge.paid and len(charge.payers) < 2)]
    after = accounts.charges(change.event, change.now)
    return [each for each in found if after.of(each).fee_cents != charges.of(each).fee_cents]


def _keep_price(change: Change, payers: Sequence[Holder], before: Charges, fee_settings: FeeSettings) -> None:
    if payers and not fee_settings.fee_cents:
        raise Refusal(
            "no_fee",
            "With no entry fee, nobody has a price to keep. Choose whether those who have paid are "
            "owed it back, or it was a mistake.",
        )
    accounts.set_own_fees(change, [(payer, before.of(payer).fee_cents) for payer in payers])


def _correct_payments(change: Change, paid: Sequence[Holder]) -> None:
    """A corrected payment keeps its method and, since that decides the early price, its time."""
    payers = {each.account_id: each for holder in paid for each in payers_of(holder)}
    lines = list(change.event.ledger.standing(Kind.FEE).filter(account__in=payers))
    accounts.strike(change, [(payers[line.account_id], line) for line in lines])
    ends, latest = fee_settings_of(change.event).early_ends, {x.account_id: x for x in lines if x.cents > 0}
    in_time = max((line.at for line in lines if ends and line.at < ends), default=None)
    alike = defaultdict[tuple[bool, str, bool], list[Holder]](list)
    for holder in paid:
        line = next(filter(None, (latest.get(each.account_id) for each in payers_of(holder))), None)
        early = bool(line and in_time and line.at <= in_time)
        alike[isinstance(holder, Team), line.method if line else "", early].append(holder)
    for (_, method, early), holders in sorted(alike.items()):
        accounts.mark(change, holders, "The fee was corrected", method, in_time if early else None)


def _correct_removed_entries(change: Change, old: FeeSettings, fee_settings: FeeSettings) -> None:
    """Correct removed entries' payments. They have no paid mark, so the amount shows which fee it was."""
    corrected = {old.solo_fee: fee_settings.solo_fee, old.team_fee: fee_settings.team_fee}
    for account in change.event.accounts.exclude(removed_name=""):
        if (cents := corrected.get(paid_by(account, Kind.FEE))) is not None:
            lines = list(account.lines.standing(Kind.FEE))
            accounts.strike(change, [(account, line) for line in lines])
            if cents:
                method = lines[0].method if lines else ""
                accounts.record(change, [(account, cents)], Kind.FEE, "The fee was corrected", method)
