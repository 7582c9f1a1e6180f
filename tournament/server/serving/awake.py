"""Keeping the laptop awake, and its screens lit, while an event is in play."""

from contextlib import ExitStack

from django.utils import timezone
from wakepy import keep

from tournament.queries.site import in_play

CHECK_SECONDS = 30


class Awake(ExitStack):
    """Call `check` and `close` on one thread: wakepy must release on the thread that acquired."""

    holding = False

    def check(self) -> None:
        wanted = in_play(timezone.now())
        if wanted and not self.holding:
            # A computer with no desktop has no wake lock, and does not sleep.
            self.enter_context(keep.presenting(on_fail="pass"))
        elif not wanted:
            self.close()
        self.holding = wanted
