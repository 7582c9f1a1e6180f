from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament.models import Event, Site
from tournament.web.access import Audience, read_only

MOST_LISTED = 12


@read_only(Audience.PUBLIC)
def home(request: HttpRequest) -> HttpResponse:
    events = Event.objects.filter(hidden=False).select_related("champion")
    context = {
        "on_now": events.filter(finished_at=None).order_by("-created_at")[:MOST_LISTED],
        "over": events.exclude(finished_at=None).order_by("-finished_at")[:MOST_LISTED],
        "casual_games": Site.current().casual_games,
    }
    return render(request, "public/home.html", context)
