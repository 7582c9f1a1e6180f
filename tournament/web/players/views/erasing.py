"""The pages that say what an erasure will and will not reach, and then make it."""

from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournament import hooks
from tournament.domain.words import count
from tournament.models import Event, Member
from tournament.queries.people import directed_by, known_beyond, spellings_of
from tournament.services.players import erasing
from tournament.web.access import Audience, form_data, form_page, signed_in
from tournament.web.outcomes import refusals_to
from tournament.web.players import form_state
from tournament.web.players.forms import EraseNameForm, ErasePlayerForm
from tournament.web.teams.views.team_list import ids

STILL_THERE = "Backups, exports and printouts that were made before now still have the name."


@form_page(Audience.SIGNED_IN, form_state.nights, repeatable=True)
def player(request: HttpRequest, player: UUID) -> HttpResponse:
    user, form = signed_in(request), ErasePlayerForm(form_data(request))
    events = directed_by(user)
    theirs = list(Member.objects.filter(player=player, event__in=events).exclude(name="").order_by("pk"))
    if not theirs:
        raise Http404
    shared = bool(known_beyond(user, [player]))
    if form.is_valid():
        with refusals_to(form):
            solos = ids(request.POST.getlist("solo"))
            stand_in = erasing.erase(
                user,
                player,
                also=form.cleaned_data["also"],
                solo_ids=solos,
                photos=request.POST.getlist("photo"),
            )
            messages.success(request, f"Erased. Their results stand as those of {stand_in}. {STILL_THERE}")
            return redirect("player", player) if any(one.team_id for one in theirs) else redirect("players")
    spellings = spellings_of(theirs)
    namesakes = [one for one in erasing.named(events, spellings) if one.player != player]
    context = {
        "form": form,
        "person": theirs[-1],
        "spellings": sorted(spellings),
        "solos": [one for one in namesakes if not one.team_id],
        "namesakes": {one.player: one for one in namesakes if one.team_id}.values(),
        "shared": shared,
        "photos": _photos(events.filter(pk__in=[one.event_id for one in theirs]), theirs),
    }
    return render(request, "players/erase.html", context)


@form_page(Audience.SIGNED_IN, repeatable=True)
def name(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), EraseNameForm(form_data(request))
    if form.is_valid():
        with refusals_to(form, "erased"):
            events = erasing.erase_name(user, form.cleaned_data["erased"], request.POST.getlist("photo"))
            messages.success(request, f"The name is erased from {count(events, 'event')}. {STILL_THERE}")
            return redirect("players")
    return render(
        request, "players/erase_name.html", {"form": form, "photos": _photos(directed_by(user), [])}
    )


def _photos(events: QuerySet[Event], people: list[Member]) -> list[hooks.Photo]:
    return [photo for found in hooks.photos_of.send(events, people) for photo in found]
