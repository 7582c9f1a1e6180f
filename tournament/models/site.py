from django.db import models


class Site(models.Model):
    """The host's choices for this laptop or server as a whole. There is at most one row."""

    remote_sign_in = models.BooleanField(default=False)
    casual_games = models.BooleanField(default=False)
    address = models.CharField(max_length=45, blank=True, help_text="Which of the laptop's is the hall's.")
    restores = models.PositiveIntegerField(default=0, help_text="How often a backup has been restored.")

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
