"""How a public page gets its event."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from tournament.access import Audience, View, audience
from tournament.live import rooms
from tournament.models import Event
from tournament.queries.room import Room


def room_page(view: Callable[..., HttpResponse]) -> View:
    """A public page, run as `view(request, room, ...)`."""

    @wraps(view)
    def page(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        return view(request, rooms.current(get_object_or_404(Event, slug=slug, hidden=False)), **kwargs)

    return audience(Audience.PUBLIC)(require_safe(gzip_page(cache_control(no_cache=True)(page))))


def show(request: HttpRequest, room: Room, name: str, **context: object) -> HttpResponse:
    return render(request, f"public/{name}.html", {"event": room.event, "page": name, **context})
