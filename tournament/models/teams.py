from django.db import models


class Team(models.Model):
    event = models.ForeignKey("Event", models.CASCADE, related_name="teams")
    name = models.CharField(max_length=60)
    player_1 = models.CharField(max_length=60, blank=True)
    player_2 = models.CharField(max_length=60, blank=True)
    seed = models.PositiveSmallIntegerField()
    contact = models.CharField(max_length=200, blank=True, help_text="Never shown on a public page.")
    checked_in = models.BooleanField(default=False)
    paid = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["seed", "id"]
        constraints = [models.UniqueConstraint(fields=["event", "name"], name="one_team_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def players(self) -> list[str]:
        return [name for name in (self.player_1, self.player_2) if name]


class Solo(models.Model):
    """A player who is waiting for a partner."""

    event = models.ForeignKey("Event", models.CASCADE, related_name="solos")
    name = models.CharField(max_length=60)
    contact = models.CharField(max_length=200, blank=True, help_text="Never shown on a public page.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["event", "name"], name="one_solo_per_name")]

    def __str__(self) -> str:
        return self.name
