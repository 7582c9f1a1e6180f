from django.conf import settings
from django.db import models


class SavedRules(models.Model):
    """House rules kept under a name, for any event or casual game on this laptop."""

    name = models.CharField(max_length=60, unique=True)
    rules = models.JSONField(help_text="Every setting, spelled out.")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
