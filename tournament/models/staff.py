from django.conf import settings
from django.db import models


class Staff(models.Model):
    class Role(models.TextChoices):
        DIRECTOR = "director"
        JUDGE = "judge"

    event = models.ForeignKey("Event", models.CASCADE, related_name="staff")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="posts")
    role = models.CharField(max_length=10, choices=Role.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="one_post_per_event")]

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"


class Invitation(models.Model):
    """A one-time link onto an event's staff. Using it deletes it."""

    event = models.ForeignKey("Event", models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Staff.Role.choices)
    token = models.CharField(max_length=40, unique=True, help_text="Secret.")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"An invitation for a {self.role}"
