from django.db import models


class Device(models.Model):
    table = models.ForeignKey("Table", models.CASCADE, related_name="devices")
    last_seen = models.DateTimeField()

    def __str__(self) -> str:
        return f"A device at {self.table}"
