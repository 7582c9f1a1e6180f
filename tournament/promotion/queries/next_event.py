"""The event that follows a finished one."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import F
from django.utils import timezone

from tournament.models import Staff
from tournament.published.front_page import listed_events, when
from tournament.published.snapshot import EventSnapshot
from tournament.web.live.pieces import Fragment


class Next(NamedTuple):
    name: str
    slug: str
    when: str
    sign_up_open: bool


def next_event(snapshot: EventSnapshot) -> Next | None:
    """The soonest listed event of the same directors that has a date to come, or is taking sign-ups."""
    event, now = snapshot.event, timezone.now()
    if not (event.finished_at or event.champion_id):
        return None
    directors = event.staff.filter(role=Staff.Role.DIRECTOR).values("user")
    theirs = listed_events().filter(staff__role=Staff.Role.DIRECTOR, staff__user__in=directors)
    unbegun = theirs.filter(finished_at=None).exclude(stages__started_at__isnull=False).exclude(pk=event.pk)
    for each in unbegun.order_by(F("date").asc(nulls_last=True), "pk"):
        if each.date >= now.astimezone(each.zone).date() if each.date else each.sign_up_open:
            return Next(each.name, each.slug, when(each), each.sign_up_open)
    return None


def projector_pieces(snapshot: EventSnapshot, wanted: Collection[str], site_version: str) -> dict[str, Any]:
    found = next_event(snapshot)
    return {"next": Fragment("public/projector/_next.html", found)} if found else {}
