from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournament.models import Event, Site
from tournament.web.access import Audience, audience

MOST_LISTED = 12


@audience(Audience.PUBLIC)
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    events = Event.objects.filter(hidden=False).select_related("champion")
    context = {
        "on_now": events.filter(finished_at=None).order_by("-created_at")[:MOST_LISTED],
        "over": events.exclude(finished_at=None).order_by("-finished_at")[:MOST_LISTED],
        "casual_games": Site.current().casual_games,
    }
    return render(request, "public/home.html", context)
