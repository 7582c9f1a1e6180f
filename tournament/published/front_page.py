"""The events of the front page: running, coming and past."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import DateField, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Cast, Coalesce
from django.utils.crypto import salted_hmac

from tournament.domain import words
from tournament.infra import listeners
from tournament.models import Event, Stage

NIGHT_ENDS = timedelta(hours=6)
"""Yesterday's event counts as running until this long after midnight."""
MOST_RUNNING = 12


@dataclass(frozen=True)
class FrontPage:
    running: list[Event]
    """Being played, set for today, or with no date. Newest first."""
    coming: list[Event]
    """Soonest first."""
    past: QuerySet[Event]
    """Finished, or past its date and never begun. Latest first."""


def listed_events() -> QuerySet[Event]:
    return listeners.events().filter(casual=False, unlisted=False)


def front_page(now: datetime) -> FrontPage:
    events = listed_events().defer("description", "terms", "table_rules")
    begun = Exists(Stage.objects.filter(event=OuterRef("pk"), started_at__isnull=False))
    running, coming, missed = [], [], []
    for event in events.filter(finished_at=None).annotate(begun=begun).order_by("-created_at", "-pk"):
        here = now.astimezone(event.zone)
        if event.begun or event.date is None or (here - NIGHT_ENDS).date() <= event.date <= here.date():
            running.append(event)
        elif event.date > here.date():
            coming.append(event)
        else:
            missed.append(event.pk)
    # A season's nights that were made ahead with no dates must not crowd out the one that is being played.
    shown = sorted(running, key=lambda event: not (event.begun or event.date))[:MOST_RUNNING]
    past = events.filter(Q(finished_at__isnull=False) | Q(pk__in=missed)).select_related("champion")
    latest_first = Coalesce("date", Cast("finished_at", DateField())).desc()
    return FrontPage(
        [event for event in running if event in shown],
        sorted(coming, key=lambda event: (event.date, str(event.starts))),
        past.prefetch_related("stages").order_by(latest_first, "-finished_at", "-pk"),
    )


def when(event: Event) -> str:
    """As in "Saturday, Mar 14, 2026, at 7:00 pm". A time with no date is only for the forecast."""
    if event.date is None:
        return ""
    at = f"at {words.time_of_day(event.starts)}".replace(" ", "\xa0") if event.starts else ""
    return ", ".join(filter(None, [f"{event.date:%A}", words.day(event.date), at]))


def tv_number(event: Event, screen: int) -> int:
    """Six digits that lead a TV to a screen of an event that the front page does not offer."""
    digest = salted_hmac("tv", f"{event.created_at.timestamp()} {event.pk} {screen}", algorithm="sha256")
    return 100_000 + int(digest.hexdigest(), 16) % 900_000
