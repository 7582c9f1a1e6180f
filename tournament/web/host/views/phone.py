from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tournament.infra import addresses, listeners, qr
from tournament.models import Event
from tournament.web import sign_in_policy
from tournament.web.access import Audience, audience, form_page, signed_in
from tournament.web.host import phone_sign_in
from tournament.web.outcomes import done


@form_page(Audience.JUDGE, repeatable=True)
def offer(request: HttpRequest, event: Event) -> HttpResponse:
    """The code is only in the answer to a press, so a page left open does not keep making new ones."""
    user, hall, public = signed_in(request), addresses.hall_url(request), addresses.online_url(event)
    base = hall if "hall" in request.GET else public or hall
    # Otherwise a phone, or whoever overheard it, could renew its own sign-in forever.
    may_offer = (
        sign_in_policy.needs_no_permission(request) and sign_in_policy.PHONES_DESK not in request.session
    )
    if request.POST.get("do") == "sign-out":
        phone_sign_in.sign_out_phones(user)
        return done(request, "Your phones are signed out.", "phone", event.slug)
    context: dict[str, object] = {
        "may_offer": may_offer,
        "hall_is_another_way": base != hall,
        "plain_http": base.startswith("http:"),
        "phones": len(phone_sign_in.phones_of(user)),
    }
    if request.method == "POST" and may_offer:
        link = base + reverse("phone_sign_in", args=[phone_sign_in.new_code(user, event)])
        context |= {"link": link, "qr": qr.svg(link)}
    return render(request, "host/phone.html", context)


@audience(Audience.LINK)
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link only asks, since a camera or a chat app may fetch it for a preview."""
    stale = PermissionDenied(
        "This code has been used or is over five minutes old. Show a new one at the desk."
    )
    found = phone_sign_in.read(token)
    if found is None or not listeners.events().filter(slug=found[1]).exists():
        raise stale
    if listeners.is_https() and not sign_in_policy.over_https(request):
        return sign_in_policy.elsewhere(request)
    user, slug = found
    if request.method != "POST":
        context = {"name": user.username, "plain_http": not sign_in_policy.over_https(request)}
        return render(request, "host/accounts/phone.html", context)
    if not phone_sign_in.use(request, user, slug):
        raise stale
    return redirect("desk", slug)
