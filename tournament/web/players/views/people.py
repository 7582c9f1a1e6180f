"""The lists of players, with the matches that are offered, and the answers to those."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring import Refusal
from tournament.domain.words import count
from tournament.models import Event
from tournament.published.snapshot import alphabetical
from tournament.queries.people import directed_by, offers_among, offers_to, people_in, players_of
from tournament.services.players import identity
from tournament.web.access import Audience, form_post, read_only, signed_in
from tournament.web.guards.questions import way_back
from tournament.web.tables import page_of, sought


@read_only(Audience.DIRECTOR)
def of_event(request: HttpRequest, event: Event) -> HttpResponse:
    user = signed_in(request)
    people = people_in(directed_by(user), event.members.values_list("player", flat=True)).values()
    rows = [(person, each) for person in people for each in person.appearances if each.event == event.pk]
    rows.sort(key=lambda row: alphabetical(row[1].name))
    return render(request, "players/event.html", {"offers": offers_to(user, event), "rows": rows})


@read_only(Audience.SIGNED_IN)
def everyone(request: HttpRequest) -> HttpResponse:
    user, typed = signed_in(request), sought(request)
    page = page_of(request, list(players_of(user, typed)))
    people = people_in(directed_by(user), page).values()
    context = {
        "offers": None if typed else offers_among(user),
        "sought": typed,
        "page": page,
        "people": sorted(people, key=lambda person: (person.erased, alphabetical(person.name))),
    }
    return render(request, "players/everyone.html", context)


@form_post(Audience.SIGNED_IN)
def answer(request: HttpRequest) -> HttpResponse:
    """`same` has groups of ids, with a space between groups. `different` has one, the last asked about.

    `named` has one group, whose first gives the name.
    """
    if groups := [ids_in(group) for group in request.POST.get("same", "").split()]:
        identity.merge(signed_in(request), groups)
        messages.success(request, f"Matched {count(len(groups), 'player')}.")
    elif "named" in request.POST:
        named, *others = ids_in(request.POST["named"])
        identity.merge_as(signed_in(request), named, others)
        messages.success(request, "Matched 1 player.")
    else:
        *others, player = ids_in(request.POST.get("different", ""))
        identity.keep_apart(signed_in(request), player, others)
        messages.success(request, "They are kept apart, and will not be offered again.")
    return redirect(way_back(request))


def ids_in(text: str) -> list[UUID]:
    try:
        return [UUID(part) for part in text.split(",")]
    except ValueError:
        raise Refusal("bad_input", "Choose a player.") from None
