"""Amounts are typed as text, and cleaned to cents."""

from typing import Any

from django import forms
from django.http import QueryDict

from scoring import Refusal
from tournament.domain.rosters.names import key, tidy
from tournament.domain.words import dollars
from tournament.models import Event
from tournament.money.models import MAX_METHOD, FeeSettings, Prize
from tournament.money.queries.fees import fee_settings_of
from tournament.money.queries.ledger import Balance
from tournament.money.rules.amounts import amount_or_share, read_amount, read_amount_or_share
from tournament.money.services.fees import Earlier
from tournament.queries.plans import options_of

PLACES_IN_SIGHT = 4
MOST_APPS = 4
PrizeRow = tuple[Prize, forms.BoundField, forms.BoundField]


class AmountField(forms.CharField):
    """Cents, or None if it is left blank."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, error_messages={"required": "Type an amount, like $25."})
        self.widget.attrs |= {"class": "amount", "autocomplete": "off"}

    def clean(self, value: Any) -> Any:
        try:
            return self.read(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def read(self, text: str) -> Any:
        return read_amount(text) if text else None


class AmountOrShareField(AmountField):
    """Cleans to (cents, share), of which at least one is 0."""

    def read(self, text: str) -> Any:
        return read_amount_or_share(text) if text else (0, 0)


class WordsField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=80, **options)
        self.widget.attrs["autocomplete"] = "off"

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


def _add_method(form: forms.Form, methods: tuple[str, ...]) -> None:
    choices = [("", "Cash"), *((each, each) for each in methods)]
    form.fields["method"] = forms.ChoiceField(label="How", choices=choices, required=False)


class FeeAndPrizesForm(forms.Form):
    fee = AmountField(label="Entry fee", required=False)
    fee_per = forms.ChoiceField(label="Charged", choices=FeeSettings.Per.choices)
    early = AmountField(label="Early price", required=False)
    early_until = forms.DateField(
        label="If paid in full by",
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    apps = WordsField(
        label="Ways to pay besides cash",
        required=False,
        help_text="Such as Venmo, Cash App. They are counted apart from the envelope.",
    )
    cause = WordsField(
        label="The cause", required=False, help_text="It gets all that is left after the prizes."
    )
    goal = AmountField(label="Goal", required=False, help_text="The room then sees the total.")
    earlier = forms.ChoiceField(
        label="If you change the fee, those who have paid",
        required=False,
        initial=Earlier.DIFFERENCE,
        widget=forms.RadioSelect,
        choices=[
            (Earlier.DIFFERENCE, "Owe the difference, or are owed it"),
            (Earlier.KEEP, "Keep the price that they paid"),
            (Earlier.MISTAKE, "Really paid the new fee: the old one was a mistake"),
        ],
    )
    pot_counts = forms.ChoiceField(
        label="The pot counts", choices=FeeSettings.Counts.choices, widget=forms.RadioSelect
    )
    house = AmountOrShareField(
        label="The house keeps",
        required=False,
        help_text="An amount or a percentage of the fees and buy-backs, taken before the pot.",
    )
    buy_backs_in_pot = forms.BooleanField(label="Buy-backs go into the pot", required=False)
    amounts_first = forms.BooleanField(
        label="Fixed prizes come out first, and shares divide what is left", required=False
    )

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        fee_settings, stages = fee_settings_of(event), list(event.stages.all())
        saved = {prize.place: prize for prize in event.prizes.all()}
        initial = vars(fee_settings) | {
            "fee": amount_or_share(fee_settings.fee_cents),
            "house": amount_or_share(fee_settings.house_cents, fee_settings.house_share),
            "early": amount_or_share(fee_settings.early_cents),
            "goal": amount_or_share(fee_settings.goal_cents),
        }
        super().__init__(data, initial=initial)
        if fee_settings.cause:
            self.fields["house"].label = f"Set aside for {fee_settings.cause}"
        self.sells_buy_backs = any(options_of(stage).buy_back for stage in stages)
        self.has_leader = Prize.LEADER in saved or any(not stage.eliminates for stage in stages[:-1])
        self.places = range(0 if self.has_leader else 1, Prize.MOST_PLACES + 1)
        for place in self.places:
            prize = saved.get(place, Prize(place=place))
            self.fields[f"money_{place}"] = AmountOrShareField(
                label=f"{prize}: money", required=False, initial=amount_or_share(prize.cents, prize.share)
            )
            self.fields[f"thing_{place}"] = WordsField(
                label=f"{prize}: things", required=False, initial=prize.thing
            )

    def clean_apps(self) -> str:
        names = {"": "", "cash": ""}
        for name in self.cleaned_data["apps"].split(","):
            names.setdefault(key(name), name.strip())
        apps = list(filter(None, names.values()))
        if len(apps) > MOST_APPS or any(len(name) > MAX_METHOD for name in apps):
            raise forms.ValidationError(f"Give up to {MOST_APPS} short names, with commas between them.")
        return ", ".join(apps)

    def clean(self) -> None:
        if self.errors:
            return
        fee, early, until = (self.cleaned_data[name] for name in ("fee", "early", "early_until"))
        if (early or until) and not 0 < (early or 0) < (fee or 0):
            self.add_error("early", "An early price must be above $0, and below the entry fee.")
        elif early and not (until and 2000 <= until.year < 3000):
            self.add_error("early_until", "Choose the early price's last day.")
        if self.cleaned_data["goal"] and not self.cleaned_data["cause"]:
            self.add_error("cause", "Say what the goal is for.")

    @property
    def first_rows(self) -> list[PrizeRow]:
        return list(map(self._row, [*range(1, PLACES_IN_SIGHT + 1), *[Prize.LEADER] * self.has_leader]))

    @property
    def more_rows(self) -> list[PrizeRow]:
        return [self._row(place) for place in self.places if place > PLACES_IN_SIGHT]

    @property
    def uses_more_rows(self) -> bool:
        return any(money.value() or thing.value() for _, money, thing in self.more_rows)

    def prizes(self) -> list[Prize]:
        data = self.cleaned_data
        typed = ((place, *data[f"money_{place}"], data[f"thing_{place}"]) for place in self.places)
        return [
            Prize(place=place, cents=cents, share=share, thing=thing)
            for place, cents, share, thing in typed
            if cents or share or thing
        ]

    def _row(self, place: int) -> PrizeRow:
        return Prize(place=place), self[f"money_{place}"], self[f"thing_{place}"]


class OtherMoneyForm(forms.Form):
    note = WordsField(label="What for")
    amount = AmountField(label="Amount")
    in_pot = forms.BooleanField(label="It goes into the pot, or comes off it", required=False)

    def __init__(self, data: QueryDict | None, methods: tuple[str, ...]) -> None:
        super().__init__(data)
        _add_method(self, methods)


class PaymentForm(forms.Form):
    amount = AmountField(label="Amount")
    seat = forms.TypedChoiceField(label="Paid by", coerce=int, required=False)
    note = WordsField(label="Note", required=False)

    def __init__(self, data: QueryDict | None, balance: Balance, methods: tuple[str, ...]) -> None:
        super().__init__(data)
        _add_method(self, methods)
        team = balance.team
        self.payers = list(enumerate(team.players if team else (), 1))
        self.fields["seat"].choices = [("", "The team"), *self.payers]  # type: ignore[attr-defined]

    def clean_seat(self) -> int:
        return self.cleaned_data["seat"] or 0


class OwnFeeForm(forms.Form):
    own_fee = AmountField(
        label="Their own fee",
        required=False,
        help_text="For a discount, or $0 for a free place. Leave it blank for the usual fee.",
    )

    def __init__(self, data: QueryDict | None, balance: Balance) -> None:
        own = balance.account.own_fee_cents if balance.account else None
        super().__init__(data, initial={"own_fee": "" if own is None else dollars(own)})
