"""Keeping the laptop awake, and its screens lit, while an event is in play."""

from contextlib import ExitStack

from django.utils import timezone
from wakepy import keep

from tournament.queries.site import in_play

CHECK_SECONDS = 5


class Awake(ExitStack):
    """wakepy must let go on the thread that took hold, so `check` and `close` belong to one thread."""

    holding = False

    def check(self) -> None:
        wanted = in_play(timezone.now())
        if wanted and not self.holding:
            # A computer with no desktop has nothing to hold, and does not sleep.
            self.enter_context(keep.presenting(on_fail="pass"))
        elif not wanted:
            self.close()
        self.holding = wanted
