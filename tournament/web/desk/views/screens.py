from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from scoring import Refusal
from tournament.infra.addresses import hall_url, online_url
from tournament.models import Event, Screen
from tournament.published import brackets, snapshot_cache
from tournament.published.front_page import front_page, tv_number
from tournament.services.change import Change
from tournament.services.event import screens
from tournament.web.access import Audience, action, audience, form_data, form_page
from tournament.web.desk import form_state
from tournament.web.desk.forms.screens import AnnouncementForm, ScreenForm
from tournament.web.guards.guard import also_shows
from tournament.web.live import projector
from tournament.web.outcomes import saving


@form_page(Audience.DIRECTOR, form_state.announcement)
def screen_list(request: HttpRequest, event: Event) -> HttpResponse:
    form = AnnouncementForm(form_data(request), initial=vars(event))
    if form.is_valid():
        with saving(request, event) as change:
            screens.announce(change, form.cleaned_data["announcement"])
        return redirect("screens", event.slug)
    also_shows(request, form_state.screens, event=event)
    snapshot = snapshot_cache.current(event)
    pieces, in_season = projector.pieces(snapshot), hasattr(event, "season_night")
    front = front_page(timezone.now())
    on_the_list = event in front.running + front.coming
    listed = [
        {
            "screen": screen,
            "form": ScreenForm(
                initial=vars(screen), auto_id=f"screen_{screen.number}_%s", in_season=in_season
            ),
            "path": reverse("projector", args=[event.slug, *([screen.number] if screen.number > 1 else [])]),
            "short_path": not event.finished_at
            and f"/tv/{screen.number if on_the_list else tv_number(event, screen.number)}".removesuffix("/1"),
            "waits": screen.view != Screen.View.AUTO and f"view:{screen.view}" not in pieces,
        }
        for screen in snapshot.screens
    ]
    hall, public = hall_url(request), online_url(event)
    context = {"form": form, "screens": listed, "hall_url": hall, "public_url": public != hall and public}
    return render(request, "desk/screens.html", context)


@action(Audience.DIRECTOR, form_state.screens)
def set_screen(request: HttpRequest, change: Change, number: int) -> None:
    form = ScreenForm(request.POST)
    if not form.is_valid():
        raise Refusal("bad_input", "Choose a view and a theme from the lists.")
    screens.set_screen(change, number, **form.cleaned_data)
    messages.success(request, change.lines[-1].sentence)


@action(Audience.DIRECTOR)
def add_screen(request: HttpRequest, change: Change) -> None:
    screens.add_screen(change)


@action(Audience.DIRECTOR, form_state.screens)
def remove_screen(request: HttpRequest, change: Change, number: int) -> None:
    screens.remove_screen(change, number)


@audience(Audience.JUDGE)
def bracket(request: HttpRequest, event: Event) -> HttpResponse:
    shown = brackets.choose(snapshot_cache.current(event), request.GET.get("stage"))
    return render(request, "desk/bracket.html", vars(shown))
