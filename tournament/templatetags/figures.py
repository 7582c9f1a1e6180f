"""Scores and times as the pages show them. These filters need no `load`."""

from datetime import datetime

from django import template

from tournament.models import Event

register = template.Library()


@register.filter
def points(value: float) -> str:
    """Whole points, with a true minus sign."""
    return str(round(value)).replace("-", "−")


@register.filter
def signed(value: float) -> str:
    return f"+{round(value)}" if round(value) > 0 else points(value)


@register.filter
def time_at(instant: datetime, event: Event) -> str:
    """The time of day in the hall: "8:00 pm"."""
    return event.time_of_day(instant)
