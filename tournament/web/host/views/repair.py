"""The page that a damaged database leads to. It reads nothing from that database, not even who is asking."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from tournament.infra import addresses, health, listeners
from tournament.services.host import backups, repair
from tournament.web import sign_in_policy
from tournament.web.access import Audience, audience
from tournament.web.outcomes import Problem, refusals_to


@audience(Audience.LINK)
def repair_database(request: HttpRequest) -> HttpResponse:
    damage = health.state.damage
    if damage is None:
        return redirect("events")
    if not addresses.from_this_computer(request):
        if sign_in_policy.takes_setup_code(request):
            return redirect("setup_code")
        raise PermissionDenied(
            "On the computer that runs Spadework, press “Open the desk” in its window. "
            "On a server, start Spadework again and open the link that it prints."
        )
    offers, problem = repair.offers(), Problem()
    context: dict[str, object] = {"damage": damage.value, "offers": offers, "folder": backups.folder()}
    wanted = request.POST.get("backup")
    choices = {offer.backup.path.name: offer.backup for offer in offers if offer.backup} | {"none": None}
    if wanted in choices:
        with refusals_to(problem):
            context["done"] = repair.repair(choices[wanted], "The host")
            context["afresh"] = wanted == "none"
            # Once there is an account, this link leads to signing in.
            context["onward"] = reverse("first_run", args=[sign_in_policy.first_run_token()])
    context["on_a_server"] = listeners.is_public()
    context |= {"problem": problem.message, "csrf_token": get_token(request)}
    with timezone.override(offers[0].holds.time_zone if offers else "UTC"):
        return HttpResponse(render_to_string("host/repair.html", context))
