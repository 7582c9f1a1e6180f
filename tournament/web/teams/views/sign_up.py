from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache

from scoring import Refusal
from tournament import hooks
from tournament.infra import addresses
from tournament.infra.rate_limits import Limit
from tournament.models import Event
from tournament.published import snapshot_cache
from tournament.published.front_page import when
from tournament.queries.attendance import too_late_to_join
from tournament.queries.teams import seats_left, seats_on_offer
from tournament.queries.waiting_list import due_a_place, turn_of, waiting_list
from tournament.services.lock import writing
from tournament.services.teams import entering, keys
from tournament.web.access import Audience, audience, form_data
from tournament.web.guards.guard import guarded
from tournament.web.live.pages import follow_event
from tournament.web.outcomes import refusals_to
from tournament.web.public.views.pages import RESULTS, public_event
from tournament.web.teams.forms.namesakes import answers_in
from tournament.web.teams.forms.teams import SignUpForm

# A hall of phones can share one address, so the tight limit goes by the browser's own cookie.
FROM_A_BROWSER = Limit("sign-up-browser", count=15, seconds=300)
FROM_AN_ADDRESS = Limit("sign-up", count=200, seconds=300)
KEY_COOKIE, A_YEAR = "spadework_key", 365 * 24 * 3600
_SALT = "sign-up"
_RECEIPT = "sign-up-receipt"


@audience(Audience.PUBLIC)
@never_cache
@guarded()
def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    event = public_event(slug)
    snapshot = snapshot_cache.current(event)
    follow_event(request, event, RESULTS.path, snapshot.version)
    address = addresses.client(request)
    sender = salted_hmac(_SALT, f"{event.pk} {address}").hexdigest()[:12]
    form, status = SignUpForm(form_data(request), event.terms), 200
    context: dict[str, Any] = {} if form.is_bound else _confirmation(event, request.GET.get("done", ""))
    if form.is_valid():
        browser = request.META.get("CSRF_COOKIE", "")
        with refusals_to(form):
            if not (FROM_A_BROWSER.allow(f"{address} {browser}") and FROM_AN_ADDRESS.allow(address)):
                status = 429
                raise Refusal(
                    "too_many_tries", "Too many sign-ups from here. Wait five minutes, or ask at the desk."
                )
            with writing(event, "the sign-up page") as change:
                answers, may_write = answers_in(request), form.cleaned_data["may_write"]
                found = entering.sign_up(change, form.listed(), answers, sender, form.terms, may_write)
                is_new_team = not (found.known or found.questions or found.entry.is_solo)
                key = keys.give(change, event.teams.get(pk=found.entry.row)) if is_new_team else ""
            player = form.cleaned_data["player_1"]
            receipt = signing.dumps(
                [found.entry.is_solo, found.entry.row, player, found.known], salt=_RECEIPT
            )
            if not found.questions:
                done = redirect(f"{request.path}?done={receipt}")
                if key:
                    # The team's page reads it (static/shared/keys.js). An address could be passed on.
                    page = reverse("public_team", args=[slug, found.entry.row])
                    done.set_cookie(
                        KEY_COOKIE, key, A_YEAR, path=page, secure=request.is_secure(), samesite="Lax"
                    )
                return done
            context = {"questions": found.questions}
    seats = seats_on_offer(event, sender)
    context |= {
        **hooks.context("head", snapshot),
        **hooks.context("bar", snapshot),
        "event": event,
        "form": form,
        "when": when(event),
        "fee": hooks.fees.charges(event).words,
        "closed": not event.takes_sign_ups,
        "full": seats < 1 and not event.waiting_list,
        "joins_list": event.waiting_list and seats_on_offer(event) < 2,
        "already_waiting": len(waiting_list(event)),
        "places": seats // 2,
    }
    return render(request, "teams/sign_up.html", context, status=status)


def _confirmation(event: Event, receipt: str) -> dict[str, Any]:
    """Where the player stands now, so that a reloaded page stays true."""
    try:
        solo, row, player, known = signing.loads(receipt, salt=_RECEIPT)
    except signing.BadSignature:
        return {}
    seat = (event.solos.filter(pk=row) if solo else event.teams.filter(pk=row)).first()
    turn = turn_of(event, row, is_solo=solo)
    return {
        "seat": seat,
        "solo": solo,
        "known": known,
        "player": player,
        "turn": turn,
        "due": turn in due_a_place(waiting_list(event), seats_left(event)),
        "too_late": turn and too_late_to_join(event, timezone.now()),
    }
