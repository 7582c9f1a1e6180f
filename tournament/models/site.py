"""What belongs to this laptop or server, and stays behind when an event is exported."""

from datetime import timedelta

from django.conf import settings
from django.db import models


class Site(models.Model):
    """The host's choices for this laptop or server as a whole. There is at most one row."""

    remote_sign_in = models.BooleanField(
        "let staff sign in from other devices",
        default=False,
        help_text="For a judge with a phone, or a second laptop. The hall's Wi-Fi carries plain http, so "
        "someone on the same network could overhear a password or take over a sign-in. Use passwords that "
        "you use nowhere else.",
    )
    casual_games = models.BooleanField(
        "let anyone score a casual game",
        default=False,
        help_text="One game on the tablet screen, outside any event. Scorekeepers can practice with it.",
    )
    address = models.CharField(max_length=45, blank=True, help_text="Which of the laptop's is the hall's.")
    restores = models.PositiveIntegerField(default=0, help_text="How often a backup has been restored.")
    cache_token = models.BigIntegerField(default=0, help_text="Replaced by every write that is no event's.")

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def current(cls) -> "Site":
        return cls.objects.first() or cls(pk=1)


class PrintedCards(models.Model):
    """The address on an event's table cards when they were last printed."""

    event = models.OneToOneField("Event", models.CASCADE, related_name="+")
    url = models.CharField(max_length=300)

    def __str__(self) -> str:
        return f"Cards for {self.url}"


class FormerAccess(models.Model):
    """Who could reach an event when it left this computer, in case a backup brings it back."""

    key = models.CharField(max_length=100, unique=True, help_text="The event's slug and when it was made.")
    access = models.JSONField(help_text="A `services.host.access.EventAccess`.")

    def __str__(self) -> str:
        return f"Access to {self.key}"


class ClockJump(models.Model):
    """The latest time that this computer's clock leapt while an event had a game on the clock."""

    event = models.OneToOneField("Event", models.CASCADE, related_name="+")
    at = models.DateTimeField(help_text="When it was noticed, by the clock as it read afterwards.")
    span = models.DurationField(
        default=timedelta, help_text="How far it leapt. Zero once the desk has answered."
    )
    given = models.DurationField(default=timedelta, help_text="How much of that the games have been given.")
    answered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"A jump of {self.span}"

    @property
    def holds_the_sweep(self) -> bool:
        """Whether the sweep must skip the event, as its clocks count time that may not have been played."""
        return self.span != self.given


class SavedRules(models.Model):
    """House rules kept under a name, for any event or casual game on this laptop."""

    name = models.CharField(max_length=60, unique=True)
    rules = models.JSONField(help_text="Every setting, spelled out.")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class ErasureDone(models.Model):
    """An erasure that this database has been through. A backup from before it has no such row."""

    salt = models.CharField(max_length=32, primary_key=True, help_text="Its id in `erased.jsonl`.")

    def __str__(self) -> str:
        return self.salt


class SentForm(models.Model):
    """A submitted form's key, so that a duplicate submission is not acted on twice."""

    key = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField(db_index=True)
    led_to = models.TextField(help_text="The address that it was redirected to.")

    def __str__(self) -> str:
        return self.key
