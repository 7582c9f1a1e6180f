"""Put it online: choosing what is public, and the steps from there to a phone that has really come in."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournament.infra import addresses, listeners, online, qr
from tournament.infra.online import Way
from tournament.models import Event
from tournament.queries.site import tables_playing_at
from tournament.services.host.online import put_online, take_offline
from tournament.web.access import Audience, form_data, form_page, form_post
from tournament.web.guards.form_state import FormContext, Value, fields_of
from tournament.web.host.forms import OnlineForm
from tournament.web.live.pages import following
from tournament.web.outcomes import done, refusals_to


def _saved() -> dict[str, object]:
    choice, events = online.state.choice, Event.objects.values_list("pk", "slug", "created_at")
    own = choice.way is Way.ADDRESS or (choice.way is Way.OFF and choice.address)
    return {
        "events": [pk for pk, slug, made in events if (slug, made) in choice.events],
        "way": (Way.ADDRESS if own else Way.TAILSCALE).value,
        "address": choice.address,
    }


def _fields(at: FormContext) -> Iterable[Value]:
    return fields_of(OnlineForm(initial=_saved())) if online.state.port else ()


@form_page(Audience.HOST, _fields, repeatable=True)
def page(request: HttpRequest) -> HttpResponse:
    state = online.state
    if not state.port:
        return render(request, "host/online.html", {"public_url": listeners.public_url()})
    form = OnlineForm(form_data(request), initial=_saved())
    if form.is_valid():
        with refusals_to(form):
            way = Way(form.cleaned_data["way"])
            put_online(form.cleaned_data["events"], way, form.cleaned_data["address"] * (way is Way.ADDRESS))
            return redirect("online")
    # Tailscale's steps and the first visit are in memory and change no version, so the page polls.
    if state.is_on:
        following(request).every = 2
    context = {
        "form": form,
        "online": state,
        "qr": state.url and qr.svg(f"{state.url}/"),
        "hall_url": addresses.lan_url(),
        "tables": state.url and tables_playing_at(state.url),
    }
    return render(request, "host/online.html", context)


@form_post(Audience.HOST, repeatable=True)
def go_offline(request: HttpRequest) -> HttpResponse:
    take_offline()
    return done(request, "Spadework is offline. The hall’s address works as before.", "online")
