from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from tournament.infra import addresses, listeners, online, qr, visitors
from tournament.models import Event, Site
from tournament.queries.devices import contact
from tournament.queries.site import stale_cards
from tournament.services.host import site
from tournament.web.access import NOT_ONLINE, Audience, audience, form_post
from tournament.web.live.pages import following

SHOWN = 12


@audience(Audience.JUDGE)
def connect(request: HttpRequest, event: Event) -> HttpResponse:
    url = addresses.hall_url(request)
    through = [] if listeners.is_public() else visitors.latest()
    in_doubt = addresses.in_doubt()
    tables = contact(event, timezone.now())
    context = {
        "url": url,
        "qr": qr.svg(f"{url}/e/{event.slug}/"),
        "online": online.state,
        "is_online": listeners.is_online(event),
        "no_network": not (listeners.is_public() or addresses.lan_url()),
        "every_interface": addresses.listening.host == addresses.EVERY_INTERFACE,
        "self_assigned": "//169.254." in url,
        "others": [
            (network, visitors.count_by_way_of(network.address))
            for network in addresses.lan_networks()
            if not listeners.by_tunnel() and (in_doubt or addresses.url_of(network.address) != url)
        ],
        "in_doubt": in_doubt,
        "visitors": through[:SHOWN],
        "visitor_count": len(through),
        "tables": [
            (table, tables[table.pk]) for table in event.tables.filter(in_use=True) if table.pk in tables
        ],
        "stale": stale_cards(event, url),
        "site": Site.current(),
    }
    # The list of visitors is in memory and changes no version, so the page polls.
    following(request).every = 2
    return render(request, "host/connect.html", context)


@form_post(Audience.DIRECTOR, repeatable=True)
def choose_address(request: HttpRequest, event: Event) -> HttpResponse:
    if listeners.by_tunnel():
        raise PermissionDenied(NOT_ONLINE)
    if request.POST.get("address") in addresses.lan_addresses():
        site.update(address=request.POST["address"])
    back = request.POST.get("next", "")
    if back.startswith("/") and url_has_allowed_host_and_scheme(back, None):
        return redirect(back)
    return redirect("connect", event.slug)
