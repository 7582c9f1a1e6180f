"""The Promote page: an event's details and look, its pictures, and the people to invite."""

from collections.abc import Iterator
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tournament.drawing.canvas import LETTER
from tournament.infra import listeners
from tournament.infra.addresses import by_loopback, hall_url, in_doubt, is_loopback, online_url, shared_url
from tournament.models import Event
from tournament.promotion import rules as limits
from tournament.promotion import services
from tournament.promotion.forms import ArtworkForm, PageForm
from tournament.promotion.queries import artwork, pictures
from tournament.promotion.queries.contacts import addresses, contacts_in
from tournament.promotion.queries.next_event import next_event
from tournament.promotion.uploads import as_artwork
from tournament.published import snapshot_cache
from tournament.queries.people import directed_by
from tournament.services.change import Change
from tournament.services.event import setup
from tournament.services.teams import sign_ups
from tournament.web.access import (
    Audience,
    action,
    form_data,
    form_page,
    form_post,
    read_only,
    signed_in,
)
from tournament.web.guards.form_state import FormContext, Value, fields_of
from tournament.web.outcomes import refusals_to, saving
from tournament.web.pictures import picture_response

MOST_EARLIER_EVENTS = 20


def _page_fields(at: FormContext) -> Iterator[Value]:
    return fields_of(PageForm(initial=vars(at.event)))


@form_page(Audience.DIRECTOR, _page_fields)
def promote(request: HttpRequest, event: Event) -> HttpResponse:
    form = PageForm(form_data(request), initial=vars(event))
    if form.is_valid():
        with saving(request, event, form) as change:
            sign_ups.set_open(change, form.cleaned_data.pop("sign_up_open"))
            setup.set_page(change, **form.cleaned_data)
            messages.success(request, "Saved.")
            if change.event.starts and not change.event.date:
                messages.warning(request, "The time shows only once there is a date.")
            return redirect("promote", event.slug)
    snapshot, base = snapshot_cache.current(event), shared_url(request, event)
    flyer, *results = (pictures.post(snapshot, name, base) for name in pictures.ready(snapshot))
    context = {
        "form": form,
        "limits": limits,
        "flyer": flyer,
        "results": results,
        "art": artwork.art_of(snapshot),
        "photo": artwork.photo_of(snapshot),
        "address": base + pictures.way_in(event),
        "unreachable": is_loopback(urlsplit(base).hostname or ""),
        "is_public": base.startswith("https:") or listeners.is_public(),
        "in_doubt": by_loopback(request) and not online_url(event) and in_doubt(),
        "own": addresses(contacts_in(event), inviting=bool(event.finished_at)),
        "next": next_event(snapshot),
    }
    if not event.finished_at:
        context |= {"invitation": pictures.invitation(snapshot, base), **_guests(request, event)}
    return render(request, "event_page/promote.html", context)


def _guests(request: HttpRequest, event: Event) -> dict[str, object]:
    """The people of one earlier event, the latest unless another is asked for."""
    played = directed_by(signed_in(request)).filter(finished_at__isnull=False).order_by("-finished_at")
    earlier = list(played[:MOST_EARLIER_EVENTS])
    if not earlier:
        return {}
    source = next((each for each in earlier if each.slug == request.GET.get("from")), earlier[0])
    contacts = contacts_in(source)
    guests = [each for each in contacts if each.may_write is not False and each.players]
    return {
        "earlier": earlier,
        "source": source,
        "guests": guests,
        "invited": addresses(contacts, inviting=True),
    }


@form_post(Audience.DIRECTOR, repeatable=True)
def add_artwork(request: HttpRequest, event: Event) -> HttpResponse:
    """Not an `action`, which would keep every hand waiting while a photograph is decoded."""
    form = ArtworkForm(request.POST, request.FILES)
    if form.is_valid():
        with refusals_to(request):
            large, small = as_artwork(form.cleaned_data["file"].read())
            with saving(request, event) as change:
                services.set_artwork(change, form.cleaned_data["kind"], large, small)
                messages.success(request, change.told)
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect("promote", event.slug)


@action(Audience.DIRECTOR)
def remove_artwork(request: HttpRequest, change: Change) -> None:
    services.remove_artwork(change, kind=request.POST.get("kind", ""))
    messages.success(request, change.told)


@form_post(Audience.DIRECTOR, repeatable=True)
def stop_inviting(request: HttpRequest, event: Event) -> HttpResponse:
    try:
        players = [UUID(each) for each in request.POST.get("players", "").split(",")]
    except ValueError:
        messages.error(request, "Choose someone first.")
    else:
        for player in players:
            services.stop_inviting(signed_in(request), player)
        messages.success(request, "They are left out of invitations from now on.")
    return redirect(reverse("promote", args=[event.slug], query={"from": request.POST.get("from", "")}))


@read_only(Audience.JUDGE)
def poster(request: HttpRequest, event: Event) -> HttpResponse:
    snapshot, plain = snapshot_cache.current(event), "plain" in request.GET
    base = hall_url(request) if "hall" in request.GET else shared_url(request, event)
    return picture_response(
        request, "poster", LETTER, event.pk, (snapshot.version, base, plain),
        lambda: (artwork.look_of(event, black_and_white=plain), pictures.picture(snapshot, "flyer", base)),
    )  # fmt: skip
