"""The stored state of Run it for me: its switch, its hold, and when its countdown ends."""

from datetime import datetime

from tournament.services.change import Change


def switch(change: Change, on: bool) -> None:
    if change.event.runs_itself != on:
        change.update(change.event, runs_itself=on, on_hold=False, countdown_ends=None)
        change.log("automatic", f"Run it for me is turned {'on' if on else 'off'}.")


def hold(change: Change, why: str = "") -> None:
    if change.event.is_running_itself:
        change.update(change.event, on_hold=True, countdown_ends=None)
        change.log("automatic", "Run it for me is on hold.", why=why)


def resume(change: Change) -> None:
    if change.event.on_hold:
        change.update(change.event, on_hold=False)
        change.log("automatic", "Run it for me goes on.")


def start_over(change: Change) -> None:
    """Call this when who plays next may have changed. The next sweep begins a whole new countdown."""
    set_end(change, None)


def set_end(change: Change, ends: datetime | None) -> None:
    if change.event.countdown_ends != ends:
        change.update(change.event, countdown_ends=ends)
        change.quiet = change.minor = False
