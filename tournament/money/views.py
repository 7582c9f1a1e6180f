import django_tables2 as tables
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from scoring import Refusal
from tournament.domain.words import dollars
from tournament.models import Event
from tournament.money import form_state
from tournament.money.forms import FeeAndPrizesForm, OtherMoneyForm, OwnFeeForm, PaymentForm
from tournament.money.queries.fees import fee_settings_of
from tournament.money.queries.ledger import Balance, Ledger, ledger_of
from tournament.money.queries.payouts import money_summary
from tournament.money.services import accounts, fees, payments
from tournament.published import snapshot_cache
from tournament.queries.teams import entries_of
from tournament.services.change import Change
from tournament.web.access import Audience, action, form_data, form_page, read_only
from tournament.web.outcomes import done, saving, sent_away
from tournament.web.tables import PagedTable, unsorted
from tournament.web.teams.views.team_list import ids


class LedgerTable(PagedTable):
    what = tables.Column("What", order_by=("payer", "line__pk"))
    when = tables.Column("When", order_by="line__pk")
    method = tables.Column("How", order_by=("line__method", "line__pk"))
    amount = tables.Column("Amount", order_by=("line__cents", "line__pk"))
    actions = unsorted()

    def __init__(self, request: HttpRequest, ledger: Ledger, only: Balance | None = None) -> None:
        lines = (line for line in ledger.lines if only is None or line.account_id in only.payers)
        rows = [{"line": line, "payer": ledger.title_of(line)} for line in lines]
        super().__init__(request, rows, order_by="-when")


@form_page(Audience.DIRECTOR)
def overview(request: HttpRequest, event: Event) -> HttpResponse:
    methods = fee_settings_of(event).methods
    form = OtherMoneyForm(form_data(request), methods)
    if form.is_valid():
        sign = -1 if request.POST.get("do") == "spent" else 1
        with saving(request, event, form, "amount") as change:
            payments.add_other(change, sign * form.cleaned_data.pop("amount"), **form.cleaned_data)
            return done(request, change.told, "money", event.slug)
    books = money_summary(snapshot_cache.current(event))
    ledger = books.ledger
    context = {
        "books": books,
        "ledger": ledger,
        "balances": [each for each in ledger.balances if each.price or each.due or each.paid],
        "table": LedgerTable(request, ledger),
        "methods": methods,
        "form": form,
    }
    return render(request, "money/overview.html", context)


@form_page(Audience.DIRECTOR, form_state.fee_and_prizes)
def fee_and_prizes(request: HttpRequest, event: Event) -> HttpResponse:
    form = FeeAndPrizesForm(form_data(request), event)
    if form.is_valid():
        data = form.cleaned_data
        with saving(request, event, form) as change:
            earlier = fees.Earlier(data["earlier"] or fees.Earlier.DIFFERENCE)
            fees.set_fee(
                change, data["fee"] or 0, data["fee_per"], earlier, (data["early"] or 0, data["early_until"])
            )
            fees.set_apps(change, data["apps"])
            fees.set_cause(change, data["cause"], data["goal"] or 0)
            fees.set_pot(
                change,
                counts=data["pot_counts"],
                buy_backs=data["buy_backs_in_pot"],
                house=data["house"],
                amounts_first=data["amounts_first"],
            )
            fees.set_prizes(change, form.prizes())
            return done(request, "The fee and prizes are saved.", "money", event.slug)
    charges = map(accounts.charges(event).of, entries_of(event))
    marked = sum(bool(each.paid or each.payers) for each in charges)
    context = {"form": form, "marked": marked, "has_fee": bool(fee_settings_of(event).fee_cents)}
    return render(request, "money/fee_and_prizes.html", context)


@form_page(Audience.DIRECTOR, form_state.account)
def account(request: HttpRequest, event: Event, entry: str) -> HttpResponse:
    ledger = ledger_of(event)
    if (balance := ledger.find(entry)) is None:
        return sent_away(request, payments.GONE, "money", event.slug)
    do, methods = request.POST.get("do"), ledger.fee_settings.methods
    payment = PaymentForm(request.POST if do in ("collect", "give-back") else None, balance, methods)
    own_fee = OwnFeeForm(request.POST if do == "own-fee" else None, balance)
    form, field = (own_fee, "own_fee") if own_fee.is_bound else (payment, "amount")
    if form.is_valid():
        with saving(request, event, form, field) as change:
            fresh, cents = payments.find(change, entry), form.cleaned_data.pop(field)
            if do == "collect":
                payments.collect(change, fresh, cents, **form.cleaned_data)
            elif do == "give-back":
                payments.give_back(change, fresh, cents, **form.cleaned_data)
            else:
                payments.set_own_fee(change, fresh, cents)
            return done(request, change.told or "Nothing is changed.", "money", event.slug)
    context = {
        "balance": balance,
        "has_fee": bool(ledger.fee_settings.fee_cents and balance.holder),
        "payment": payment,
        "own_fee": own_fee,
        "table": LedgerTable(request, ledger, balance),
        "methods": methods,
    }
    return render(request, "money/account.html", context)


@action(Audience.DIRECTOR)
def settle(request: HttpRequest, change: Change) -> HttpResponse:
    """Settle all that is outstanding, unless the amount has changed since the page was drawn."""
    step, entry, cents, method = [*request.POST.get("settle", "").split(maxsplit=3), "", "", "", ""][:4]
    balance = payments.find(change, entry)
    outstanding = _outstanding(change, step, balance)
    if str(outstanding) != cents or not outstanding:
        now = f"It is now {dollars(outstanding)}" if outstanding else "Nothing is outstanding now"
        raise Refusal("stale", f"That amount for {balance.name} has changed, so nothing was recorded. {now}.")
    if step == "collect":
        payments.collect(change, balance, outstanding, method=method)
    elif step == "give-back":
        payments.give_back(change, balance, outstanding, method=method)
    else:
        payments.pay_prize(change, balance, outstanding if step == "pay-prize" else -outstanding, method)
    if step in ("collect", "give-back") and "row" in request.POST:
        return redirect(reverse("money", args=[change.event.slug], fragment=entry))
    return done(request, change.told, "money", change.event.slug)


def _outstanding(change: Change, step: str, balance: Balance) -> int:
    if step in ("collect", "give-back"):
        return balance.owed if step == "collect" else balance.returnable
    payouts = money_summary(snapshot_cache.current(change.event, change.now)).payouts
    theirs = (payout for payout in payouts if payout.balance.key == balance.key)
    return sum({"pay-prize": each.to_pay, "get-back": each.to_get_back}.get(step, 0) for each in theirs)


@action(Audience.DIRECTOR)
def strike(request: HttpRequest, change: Change) -> None:
    """Strike a line out, or correct its method."""
    if "method" in request.POST:
        line, _, method = request.POST["method"].partition(" ")
        payments.set_method(change, next(iter(ids([line])), 0), method)
    else:
        payments.strike(change, next(iter(ids(request.POST.getlist("line"))), 0))
    messages.success(request, change.told)


@read_only(Audience.DIRECTOR)
def payout_sheet(request: HttpRequest, event: Event) -> HttpResponse:
    books = money_summary(snapshot_cache.current(event))
    context = {"books": books, "ledger": books.ledger, "now": timezone.now()}
    return render(request, "money/payout_sheet.html", context)
