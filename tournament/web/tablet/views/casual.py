"""Starting a single game with no event and no account, and finding it again."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from scoring import Refusal
from tournament.domain.stages.table_rules import BIDDING_ORDERS, BiddingOrder
from tournament.infra import addresses, listeners
from tournament.infra.rate_limits import Limit
from tournament.models import Site
from tournament.services.tablet import casual
from tournament.web.access import Audience, form_data, form_page
from tournament.web.live.pages import follow_site
from tournament.web.outcomes import refusals_to
from tournament.web.tablet.forms import CasualGameForm

NEW_GAMES = Limit("casual-game", count=20, seconds=3600)
COOKIE = "spadework_casual"
"""The table codes of the games that this browser started."""
MOST_REMEMBERED = 10
REMEMBERED_FOR = timedelta(days=365)


@form_page(Audience.PUBLIC)
def new_game(request: HttpRequest) -> HttpResponse:
    if listeners.by_tunnel():
        raise PermissionDenied("Casual games are not online. They open on the laptop's own Wi-Fi.")
    if not Site.current().casual_games:
        advice = "The host can turn them on, under Host's settings."
        return render(request, "error.html", {"title": "Casual games are off", "advice": advice}, status=404)
    # The page lists scores, and a hand does not change the site's version, so it polls.
    follow_site(request, every=2)
    codes = (request.get_signed_cookie(COOKIE, default="") or "").split(".")
    form = CasualGameForm(form_data(request))
    if form.is_valid():
        key = form.cleaned_data["rules"]
        order = BIDDING_ORDERS.get(key, BiddingOrder.DEALERS_LEFT)
        with refusals_to(form):
            if not NEW_GAMES.allow(addresses.client(request)):
                raise Refusal("slow_down", "This device has started a lot of games. Try again in an hour.")
            table = casual.start_game(
                form.named[key].rules, form.teams(), timezone.now(), bidding_order=order
            )
            return _remembering(redirect(f"/table/#{table.code}"), [table.code, *filter(None, codes)])
    return render(request, "tablet/casual.html", {"form": form, "games": casual.games_at(codes)})


def _remembering(response: HttpResponse, codes: list[str]) -> HttpResponse:
    # Signed, so that the list cannot be used to try codes.
    response.set_signed_cookie(
        COOKIE,
        ".".join(codes[:MOST_REMEMBERED]),
        max_age=REMEMBERED_FOR,
        path=reverse("casual"),
        httponly=True,
        samesite="Lax",
    )
    return response
