import uuid

from django.db import models


class Member(models.Model):
    """One person's place on one team. A player is all the members that have one `player` id.

    No row is shared between events, so an event is locked, exported and deleted with all that it knows.
    """

    BENCH = 0

    team = models.ForeignKey("Team", models.CASCADE, related_name="members")
    number = models.PositiveSmallIntegerField(help_text="From 1, in the order that they joined the team.")
    seat = models.PositiveSmallIntegerField(help_text="1 or 2, as `Team.player_1` and 2. 0: an alternate.")
    name = models.CharField(max_length=60, help_text="As this event spells it.")
    former_names = models.JSONField(default=list, help_text="Spellings that the log may still have.")
    player = models.UUIDField(default=uuid.uuid4, db_index=True)
    apart_from = models.JSONField(default=list, help_text="Players that the host says are someone else.")
    erased = models.BooleanField(default=False, help_text="`name` is a stand-in.")

    class Meta:
        ordering = ["team_id", "number"]
        constraints = [models.UniqueConstraint(fields=["team", "number"], name="one_member_per_number")]

    def __str__(self) -> str:
        return self.name
