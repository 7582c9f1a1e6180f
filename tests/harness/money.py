"""Setting an event's money up in tests, and reading it back."""

from tests.harness.room_scenes import snapshot_of
from tournament.models import Team
from tournament.money.models import Prize
from tournament.money.queries.ledger import ledger_of
from tournament.money.queries.payouts import money_summary
from tournament.money.rules.amounts import read_amount, read_amount_or_share
from tournament.money.services import fees, payments
from tournament.money.services.accounts import charges
from tournament.services.teams import check_in, teams


def charge(night, fee, per="team", earlier="difference"):
    night.do(fees.set_fee, read_amount(fee), per, fees.Earlier(earlier))


def offer(night, *places, leader=None):
    """Each prize is an amount or a share, perhaps with a thing, as in "$100 + a trophy"."""

    def prize(place, words):
        money, _, thing = words.partition(" + ")
        cents, share = read_amount_or_share(money)
        return Prize(place=place, cents=cents, share=share, thing=thing)

    offered = [*enumerate(places, 1), *[(Prize.LEADER, leader)] * bool(leader)]
    night.do(fees.set_prizes, [prize(*each) for each in offered])


def tap(night, *entries, paid=True):
    """Press Paid on the Door page, for these teams and solo players or for every team."""
    with night.writing() as change:
        for entry in entries or change.event.teams.all():
            if isinstance(entry, Team):
                check_in.set_paid(change, teams.find(change, entry.pk), paid)
            else:
                check_in.set_paid(change, check_in.find_person(change, entry.pk), paid)


def is_paid(entry):
    return charges(entry.event).of(type(entry).objects.get(pk=entry.pk)).paid


def sole_payer(team):
    return str(charges(team.event).of(Team.objects.get(pk=team.pk)).sole_payer or "")


def balance(night, name):
    (found,) = (each for each in ledger_of(night.event).balances if each.name == str(name))
    return found


def act(night, service, name, *args, **options):
    """One of `payments`' services, on the entry with this name."""
    with night.writing() as change:
        service(change, payments.find(change, balance(night, name).key), *args, **options)


def books(night):
    """Whenever it is read, the marks must agree with the ledger and the cents must add up."""
    found = money_summary(snapshot_of(night))
    ledger = found.ledger
    for each in ledger.balances:
        assert each.fee.paid >= 0 and each.buy_back.paid >= 0 and each.prizes_paid >= 0
        assert each.name and not each.name.startswith("Account ")
        if each.holder and ledger.fee_settings.fee_cents:
            assert is_paid(each.holder) == (each.fee.paid >= each.price)
    assert ledger.in_hand == ledger.collected + ledger.other - ledger.prizes_paid
    awarded = sum(each.cents for each in found.prizes.prizes if each.awarded)
    assert awarded == sum(payout.cents for payout in found.payouts)
    return found


def totals(night):
    """In dollars: in hand, still to collect, to give back, and the pot."""
    ledger = books(night).ledger
    return tuple(cents / 100 for cents in (ledger.in_hand, ledger.owed, ledger.owed_back, ledger.pot.cents))
