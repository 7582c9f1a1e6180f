"""Scores, places and times as the pages show them. These filters need no `load`."""

from datetime import datetime

from django import template

from tournament.domain import words
from tournament.models import Event

register = template.Library()
register.filter(words.ordinal)
register.filter(words.points)
register.filter(words.signed)


@register.filter
def time_at(instant: datetime, event: Event) -> str:
    """The time of day in the hall: "8:00 pm"."""
    return event.time_of_day(instant)
