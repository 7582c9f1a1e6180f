"""The page where players sign themselves up."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from scoring import Refusal
from tournament.infra import addresses
from tournament.infra.rate_limits import Limit
from tournament.models import Event
from tournament.queries.teams import seats_left
from tournament.services.lock import writing
from tournament.services.teams import check_in
from tournament.web.access import Audience, audience, form_data
from tournament.web.refusals import refusals_to
from tournament.web.teams.forms.teams import SignUpForm

# A hall of phones can share one address, so the tight limit goes by the browser's own cookie.
FROM_A_BROWSER = Limit("sign-up-browser", count=15, seconds=300)
FROM_AN_ADDRESS = Limit("sign-up", count=200, seconds=300)


@audience(Audience.PUBLIC)
@never_cache
def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_object_or_404(Event, slug=slug, hidden=False)
    form = SignUpForm(form_data(request))
    signed_up, status = None, 200
    if form.is_valid():
        browser, address = request.META.get("CSRF_COOKIE", ""), addresses.client(request)
        with refusals_to(form):
            if not (FROM_A_BROWSER.allow(f"{address} {browser}") and FROM_AN_ADDRESS.allow(address)):
                status = 429
                raise Refusal(
                    "too_many_tries", "Too many sign-ups from here. Wait five minutes, or ask at the desk."
                )
            with writing(event, "the sign-up page") as change:
                check_in.sign_up(change, form.listed())
            signed_up = form.listed()
    seats = seats_left(event)
    context = {
        "event": event,
        "form": form,
        "signed_up": signed_up,
        "closed": not event.sign_up_open or event.finished_at,
        "full": seats < 1,
        "places": seats // 2,
    }
    return render(request, "teams/sign_up.html", context, status=status)
