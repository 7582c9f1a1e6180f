"""Remembering which forms have been acted on. Both steps run in the transaction of the form's own change."""

from datetime import datetime, timedelta

from tournament.models import SentForm

REMEMBERED_FOR = timedelta(days=2)


def claim(key: str, now: datetime) -> str:
    """Where this form led when it was first sent, or "" if it is new. A twin sent at once waits here."""
    SentForm.objects.filter(at__lt=now - REMEMBERED_FOR).delete()
    return SentForm.objects.get_or_create(key=key, defaults={"at": now})[0].led_to


def settle(key: str, led_to: str) -> None:
    """A form that led nowhere did nothing, and may be sent again."""
    if led_to:
        SentForm.objects.filter(key=key).update(led_to=led_to)
    else:
        SentForm.objects.filter(key=key).delete()
