"""An event's fee, prizes and ledger. Amounts are whole cents, and shares are hundredths of a percent."""

from datetime import datetime, time, timedelta
from typing import Self

from django.db import models

from tournament.domain.words import day, dollars, place_name
from tournament.money.rules.amounts import amount_or_share

MAX_METHOD = 40


class FeeSettings(models.Model):
    """What an event charges, and how its pot is made up. It has these defaults until it has a row."""

    class Per(models.TextChoices):
        TEAM = "team", "per team"
        PLAYER = "player", "per player"

    class Counts(models.TextChoices):
        COLLECTED = "collected", "Only the money that has been collected"
        DUE = "due", "All that is due, paid yet or not"

    event = models.OneToOneField("Event", models.CASCADE, related_name="+")
    fee_cents = models.PositiveIntegerField(default=0)
    fee_per = models.CharField(max_length=6, choices=Per.choices, default=Per.TEAM)
    pot_counts = models.CharField(max_length=9, choices=Counts.choices, default=Counts.COLLECTED)
    buy_backs_in_pot = models.BooleanField(default=True)
    house_cents = models.PositiveIntegerField(default=0)
    house_share = models.PositiveSmallIntegerField(default=0, help_text="Of the fees and buy-backs.")
    amounts_first = models.BooleanField(default=False, help_text="Shares divide what the fixed prizes leave.")
    apps = models.CharField(max_length=120, blank=True, help_text="Ways to pay besides cash, with commas.")
    early_cents = models.PositiveIntegerField(default=0, help_text="In place of `fee_cents`.")
    early_until = models.DateField(null=True, help_text="The early price's last day.")
    cause = models.CharField(max_length=80, blank=True, help_text="It gets what the house would.")
    goal_cents = models.PositiveIntegerField(default=0, help_text="With a goal, the total raised is public.")

    class Meta:
        app_label = "tournament"

    def __str__(self) -> str:
        return f"{dollars(self.fee_cents)} {self.get_fee_per_display()}"

    @property
    def team_fee(self) -> int:
        return self.fee_cents * (2 if self.fee_per == self.Per.PLAYER else 1)

    @property
    def solo_fee(self) -> int:
        """Half of a team's, rounded up."""
        return (self.team_fee + 1) // 2

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(name.strip()[:MAX_METHOD] for name in self.apps.split(",") if name.strip())

    @property
    def house(self) -> str:
        return self.cause or "the house"

    @property
    def early_ends(self) -> datetime | None:
        """The midnight that ends the early price's last day, in the event's time zone."""
        if not (self.early_until and 0 < self.early_cents < self.fee_cents):
            return None
        return datetime.combine(self.early_until + timedelta(days=1), time(), self.event.zone)

    @property
    def early(self) -> "FeeSettings":
        """The fee at its early price."""
        return FeeSettings(fee_cents=self.early_cents, fee_per=self.fee_per)

    @property
    def pot_words(self) -> str:
        takings = "the fees and buy-backs" if self.buy_backs_in_pot else "the fees, and not the buy-backs,"
        counted = "that are due" if self.pot_counts == self.Counts.DUE else "that have been collected"
        cut = amount_or_share(self.house_cents, self.house_share)
        house = f", less {cut} for {self.house}" if cut else ""
        shares = " Shares divide what is left after the fixed prizes." if self.amounts_first else ""
        return f"The pot is {takings} {counted}{house}.{shares}"

    def words(self, now: datetime | None = None) -> str:
        """Empty with no fee. Given the time, it leaves out an early price that has ended."""
        if self.early_until and (ends := self.early_ends) and not (now and now >= ends):
            return f"{self}, or {dollars(self.early_cents)} if paid by {day(self.early_until)}"
        return str(self) if self.fee_cents else ""


class Prize(models.Model):
    """An amount or a share of the pot, a thing, or both."""

    LEADER = 0
    MOST_PLACES = 16

    event = models.ForeignKey("Event", models.CASCADE, related_name="prizes")
    place = models.PositiveSmallIntegerField(help_text="0 is the qualifying leader.")
    cents = models.PositiveIntegerField(default=0)
    share = models.PositiveSmallIntegerField(default=0)
    thing = models.CharField(max_length=80, blank=True)

    class Meta:
        app_label = "tournament"
        ordering = ["place"]
        constraints = [models.UniqueConstraint(fields=["event", "place"], name="one_prize_per_place")]

    def __str__(self) -> str:
        return "Qualifying leader" if self.place == self.LEADER else place_name(self.place)


class LedgerAccount(models.Model):
    """One payer's money: a person's, or a team's where nobody said who paid. It outlives their removal."""

    event = models.ForeignKey("Event", models.CASCADE, related_name="accounts")
    removed_name = models.CharField(max_length=60, blank=True, help_text="Blank while they are entered.")
    own_fee_cents = models.PositiveIntegerField(null=True, help_text="Null: the event's fee.")
    buy_back_cents = models.PositiveIntegerField(default=0, help_text="The price of a buy-back that stands.")

    class Meta:
        app_label = "tournament"
        ordering = ["id"]

    def __str__(self) -> str:
        return self.removed_name or f"Account {self.pk}"


class LedgerLineQuerySet(models.QuerySet["LedgerLine"]):
    def amounts(self) -> Self:
        """Without the paid marks of $0."""
        return self.exclude(cents=0)

    def standing(self, kind: str) -> Self:
        """The lines of this kind that are not struck out."""
        return self.filter(kind=kind, struck=False)


class LedgerLine(models.Model):
    """Money that changed hands or, with no fee, a paid mark of $0. A mistake is struck out, never deleted."""

    class Kind(models.TextChoices):
        FEE = "fee", "Entry fee"
        BUY_BACK = "buy-back", "Buy-back"
        PRIZE = "prize", "Prize"
        OTHER = "other", "Other"

    event = models.ForeignKey("Event", models.CASCADE, related_name="ledger")
    account = models.ForeignKey(LedgerAccount, models.CASCADE, null=True, related_name="lines")
    at = models.DateTimeField()
    who = models.CharField(max_length=160)
    kind = models.CharField(max_length=8, choices=Kind.choices)
    cents = models.BigIntegerField(help_text="Above 0 is money in, and below 0 is money out.")
    method = models.CharField(max_length=MAX_METHOD, blank=True, help_text="Blank is cash.")
    note = models.CharField(max_length=80, blank=True)
    in_pot = models.BooleanField(
        default=False, help_text="Other money only: it adds to or comes off the pot."
    )
    struck = models.BooleanField(default=False)

    objects = LedgerLineQuerySet.as_manager()

    class Meta:
        app_label = "tournament"
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, {dollars(self.cents)}"


Kind = LedgerLine.Kind
