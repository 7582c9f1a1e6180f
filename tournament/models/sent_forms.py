from django.db import models


class SentForm(models.Model):
    """A form that has been acted on, so that the same one sent again is not."""

    key = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField(db_index=True)
    led_to = models.TextField(help_text="The address that it was redirected to.")

    def __str__(self) -> str:
        return self.key
