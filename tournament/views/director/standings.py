"""The standings as the staff see them, and the director's word on them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from tournament.access import Audience, action, audience
from tournament.forms import posted
from tournament.models import Event
from tournament.queries.stages import current_stage
from tournament.services import rulings
from tournament.services.lock import Change


@audience(Audience.JUDGE)
@require_safe
def page(request: HttpRequest, event: Event) -> HttpResponse:
    stage = current_stage(event)
    ranked = stage.started_at is not None and not stage.eliminates
    context = {
        "stage": stage,
        "entrants": list(stage.entrants.select_related("team").order_by("team__name")) if ranked else [],
    }
    return render(request, "director/standings.html", context)


@action(Audience.DIRECTOR)
def overrule(request: HttpRequest, change: Change) -> None:
    team = posted.team(change.event, request.POST.get("team", ""))
    place = None if "lift" in request.POST else posted.number(request, "place")
    rulings.overrule(change, team, place, posted.reason(request))


@action(Audience.DIRECTOR)
def extra_game(request: HttpRequest, change: Change) -> HttpResponse:
    a, b = (posted.team(change.event, request.POST.get(side, "")) for side in ("a", "b"))
    rulings.seat_extra_game(change, a, b)
    messages.success(request, f"{a} and {b} have an extra game.")
    return redirect("desk", change.event.slug)


@action(Audience.DIRECTOR)
def end_stage(request: HttpRequest, change: Change) -> None:
    rulings.end_stage(change, "end" in request.POST)
