from django.db import models


class Screen(models.Model):
    """A projector or television in the hall. Screen 1 has these defaults until it has a row."""

    class View(models.TextChoices):
        AUTO = "auto", "Whatever suits the moment"
        WELCOME = "welcome", "Welcome and the QR code"
        SEATS = "seats", "Find your table"
        STANDINGS = "standings", "Standings and live scores"
        SCORES = "scores", "Live scores at every table"
        BRACKET = "bracket", "The bracket"
        FINAL = "final", "The final, hand by hand"
        CHAMPION = "champion", "The champions"

    class Theme(models.TextChoices):
        DARK = "dark", "Dark"
        LIGHT = "light", "Light, for a washed-out projector"

    event = models.ForeignKey("Event", models.CASCADE, related_name="screens")
    number = models.PositiveSmallIntegerField()
    view = models.CharField(max_length=12, choices=View.choices, default=View.AUTO)
    theme = models.CharField(max_length=5, choices=Theme.choices, default=Theme.DARK)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_screen_per_number")]

    def __str__(self) -> str:
        return f"Screen {self.number}"
