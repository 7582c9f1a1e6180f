"""A player's public page, and the staff's, where players are merged and split."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournament.domain.people import met
from tournament.published.front_page import listed_events
from tournament.published.player_record import PlayerRecord, player_record
from tournament.published.snapshot import alphabetical
from tournament.queries.people import directed_by, known_beyond, people_in, players_of
from tournament.services.players import identity
from tournament.web.access import Audience, form_post, read_only, signed_in
from tournament.web.guards.guard import also_shows
from tournament.web.live.pages import site_page
from tournament.web.outcomes import refusals_to
from tournament.web.players import form_state
from tournament.web.players.views.people import ids_in
from tournament.web.tables import PER_PAGE, page_of, sought
from tournament.web.teams.views.team_list import ids


@read_only(Audience.PUBLIC)
@site_page
def public(request: HttpRequest, player: UUID) -> HttpResponse:
    """Shows only listed events that the player has played in, so that it reveals no sign-ups."""
    record = player_record(player, listed_events(), played_only=True)
    return render(request, "players/public.html", _paged(request, record))


@read_only(Audience.SIGNED_IN)
def for_staff(request: HttpRequest, player: UUID) -> HttpResponse:
    user = signed_in(request)
    also_shows(request, form_state.nights, player=player)
    typed = sought(request)
    listed = list(players_of(user, typed)[: PER_PAGE + 1])
    people = people_in(directed_by(user), [player, *listed[:PER_PAGE]])
    if player not in people:
        raise Http404
    person, shared = people[player], bool(known_beyond(user, [player]))
    others = [one for one in people.values() if one is not person and not one.erased and not met(person, one)]
    context = {
        "person": person,
        **_paged(request, player_record(player, directed_by(user), played_only=False)),
        "appearances": page_of(request, person.appearances[::-1], "nights"),
        "others": sorted(others, key=lambda one: alphabetical(one.name)),
        "sought": typed,
        "more": len(listed) > PER_PAGE,
        "can_part": shared or len(person.appearances) > 1,
        "for_staff": True,
    }
    return render(request, "players/player.html", context)


@form_post(Audience.SIGNED_IN, form_state.nights)
def merge(request: HttpRequest, player: UUID) -> HttpResponse:
    with refusals_to(request):
        both = [player, *ids_in(request.POST.get("other", ""))]
        named, *others = reversed(both) if request.POST.get("name") == "other" else both
        player = identity.merge_as(signed_in(request), named, others)
        messages.success(request, "They are one player now. If that was a mistake, part them below.")
    return _back_to(request, player)


@form_post(Audience.SIGNED_IN, form_state.nights)
def part(request: HttpRequest, player: UUID) -> HttpResponse:
    with refusals_to(request):
        player = identity.part(signed_in(request), player, ids(request.POST.getlist("member")))
        messages.success(request, "Those nights are now this player's, who is someone else.")
    return _back_to(request, player)


def _paged(request: HttpRequest, record: PlayerRecord | None) -> dict[str, object]:
    """What `_record.html` shows."""
    if record is None:
        return {}
    nights = page_of(request, record.nights, "nights")
    partners = page_of(request, record.partners, "partners")
    return {"record": record, "nights": nights, "partners": partners}


def _back_to(request: HttpRequest, player: UUID) -> HttpResponse:
    known = directed_by(signed_in(request)).filter(teams__members__player=player).exists()
    return redirect("player", player) if known else redirect("players")
