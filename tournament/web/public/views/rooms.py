"""How a public page gets its event."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page

from tournament.published import rooms
from tournament.published.room import Room, event_at
from tournament.web.access import Audience, View, read_only


def room_page(view: Callable[..., HttpResponse]) -> View:
    """A public page, run as `view(request, room, ...)`."""

    @wraps(view)
    def page(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        event = event_at(slug)
        if event is None or event.hidden:
            raise Http404
        return view(request, rooms.current(event), **kwargs)

    return read_only(Audience.PUBLIC)(gzip_page(cache_control(no_cache=True)(page)))


def show(request: HttpRequest, room: Room, name: str, **context: object) -> HttpResponse:
    return render(request, f"public/{name}.html", {"event": room.event, "page": name, **context})
