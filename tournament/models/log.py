from django.db import models


class LogLine(models.Model):
    """Who changed what, when and why. It is written in the same transaction as the change."""

    event = models.ForeignKey("Event", models.CASCADE, related_name="log")
    at = models.DateTimeField()
    who = models.CharField(max_length=160)
    kind = models.CharField(max_length=30)
    sentence = models.TextField()
    why = models.TextField(blank=True)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    game = models.ForeignKey("Game", models.SET_NULL, null=True, related_name="log")
    table = models.ForeignKey("Table", models.SET_NULL, null=True, related_name="+")
    team_a = models.ForeignKey("Team", models.SET_NULL, null=True, related_name="+")
    team_b = models.ForeignKey("Team", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.sentence
