"""The desk's page of conflicts: both versions side by side, and one tap to settle each."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tournament.models import Event
from tournament.queries.conflicts import conflicts_of
from tournament.queries.stages import draft_of
from tournament.services.lock import Change
from tournament.services.tablet import conflicts
from tournament.web.access import Audience, audience
from tournament.web.desk.forms import posted
from tournament.web.desk.presenters.conflict_versions import compare
from tournament.web.desk.views.corrections import corrected
from tournament.web.guards.guard import guarded
from tournament.web.refusals import refusals_to


@audience(Audience.JUDGE)
def conflict_list(request: HttpRequest, event: Event) -> HttpResponse:
    cases = [(compare(conflict), conflicts.can_change(conflict)) for conflict in conflicts_of(event)]
    return render(request, "desk/conflicts.html", {"cases": cases})


@audience(Audience.JUDGE)
@require_POST
@guarded()
def settle(request: HttpRequest, event: Event, conflict_id: int) -> HttpResponse:
    def work(change: Change, choice: str, seen: str) -> None:
        verdict, token = request.POST.get("verdict", ""), request.POST.get("token", "")
        conflicts.settle(
            change, conflict_id, verdict, token, choice=choice, seen=seen, why=posted.reason(request)
        )

    with refusals_to(request):
        if question := corrected(request, event, work):
            return question
        messages.success(request, "The conflict is settled. Both versions are in the log.")
        if request.POST.get("choice") in ("redraw", "replay") and draft_of(event):
            return redirect("draft", event.slug)
        if not event.operations.filter(open=True).exists():
            return redirect("desk", event.slug)
    return redirect("conflicts", event.slug)
