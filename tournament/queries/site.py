"""Whether the printed table cards still lead here."""

from urllib.parse import urlsplit

from tournament.infra.addresses import is_loopback
from tournament.models import Event, PrintedCards


def stale_cards(event: Event, hall_url: str) -> str:
    """A warning for the desk, or nothing if the cards are right or were never printed."""
    printed = PrintedCards.objects.filter(event=event).values_list("url", flat=True).first()
    if printed is None or printed == hall_url or event.finished_at is not None:
        return ""
    if is_loopback(urlsplit(hall_url).hostname or ""):
        return f"The table cards lead to {printed}, but this laptop is not on that network now."
    return f"The table cards were printed for {printed}, but the address is now {hall_url}. Print them again."
