"""Remembering which forms have been acted on. Both steps run under the lock of the form's own change."""

from datetime import datetime, timedelta

from tournament.models import SentForm

REMEMBERED_FOR = timedelta(days=2)


def claim(key: str, now: datetime) -> str:
    """Where this form led when it was first sent, or "" if it is new. A twin sent at once waits here."""
    return SentForm.objects.get_or_create(key=key, defaults={"at": now})[0].led_to


def settle(key: str, led_to: str, now: datetime) -> None:
    """A form that led nowhere did nothing, and may be sent again."""
    if led_to:
        SentForm.objects.update_or_create(key=key, defaults={"led_to": led_to, "at": now})
        # Last, so that on PostgreSQL nobody holds these rows while waiting for an event's lock.
        SentForm.objects.filter(at__lt=now - REMEMBERED_FOR).delete()
    else:
        SentForm.objects.filter(key=key).delete()
