from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from tournament.infra import qr
from tournament.infra.addresses import hall_url
from tournament.published.room import Room
from tournament.services.event.screens import MOST_SCREENS
from tournament.web.public.views.rooms import room_page, show


@room_page
def projector(request: HttpRequest, room: Room, number: int = 1) -> HttpResponse:
    """A screen that the director has not added, or has removed, shows what screen 1 does."""
    if not 1 <= number <= MOST_SCREENS:
        raise Http404
    follow, sign_up = (_code(request, route, room) for route in ("public_event", "sign_up"))
    return show(request, room, "projector", number=number, follow=follow, sign_up=sign_up)


def _code(request: HttpRequest, route: str, room: Room) -> dict[str, str]:
    url = hall_url(request) + reverse(route, args=[room.event.slug])
    return {"qr": qr.svg(url), "address": url.removeprefix("http://").removesuffix("/")}
