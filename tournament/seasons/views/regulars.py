"""Checking off a league's regulars, and the player who is left over when partners are drawn."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from scoring import Refusal
from tournament.domain.likeness import is_found_by
from tournament.domain.words import count
from tournament.models import Event
from tournament.queries.teams import labels_in
from tournament.seasons.models import Season
from tournament.seasons.queries.regulars import regulars_for
from tournament.seasons.services import regulars
from tournament.services.change import Change
from tournament.services.players import substitutes
from tournament.services.teams import check_in, teams
from tournament.web.access import Audience, action, form_page, signed_in
from tournament.web.outcomes import saving
from tournament.web.tables import page_of, sought
from tournament.web.teams.views.team_list import ids


@form_page(Audience.DIRECTOR)
def check_off(request: HttpRequest, event: Event) -> HttpResponse:
    season = Season.objects.filter(nights__event=event).first()
    if season is None:
        return redirect("event_season", event.slug)
    found = regulars_for(signed_in(request), event, season)
    typed = sought(request)
    page = page_of(request, [each for each in found if is_found_by(typed, each.names)])
    came, kept = ids(request.POST.getlist("came")), ids(request.POST.getlist("kept"))
    if request.method == "POST":
        with saving(request, event) as change:
            entered = regulars.enter(change, found, came, kept)
            drawn = check_in.pair_solos_by_lot(change, checked_in=True) if "draw" in request.POST else []
            if not (entered or drawn):
                raise Refusal("bad_input", "Check off those who came.")
            came_in = f"Checked in {count(entered, 'regular')}. " * bool(entered)
            draw = f"Partners are drawn for {count(len(drawn), 'team')}, and are on the projector."
            messages.success(request, (came_in + draw * bool(drawn)).strip())
            if not drawn and (typed or page.has_other_pages()):
                # There may be more to check off.
                return redirect(reverse("regulars", args=[event.slug], query={"page": page.number}))
            return redirect("desk" if drawn else "teams", event.slug)
    else:
        kept = [each.team.pk for each in found if each.team and each.come_together]
    waiting = [label for one, label in labels_in(event).items() if not (one.team_id or one.on_hold)]
    context = {"regulars": page, "sought": typed, "came": came, "kept": kept, "waiting": waiting}
    return render(request, "seasons/regulars.html", context)


@action(Audience.DIRECTOR)
def make_alternate(request: HttpRequest, change: Change, member_id: int) -> None:
    solo, chosen = change.event.solos.filter(pk=member_id).first(), ids(request.POST.getlist("team"))
    if solo is None or not chosen:
        raise Refusal("bad_input", "Choose a team for a player who is still waiting for a partner.")
    substitutes.add_alternate(change, teams.find(change, chosen[0]), solo.name, solo)
    messages.success(request, change.told)
