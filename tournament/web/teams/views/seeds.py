"""Seeding by hand or by lot."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring import Refusal
from tournament.models import Event, Team
from tournament.queries.teams import play_has_begun
from tournament.services.lock import Change, writing
from tournament.services.teams import seeds
from tournament.web.access import Audience, action, audience, name_of


@audience(Audience.DIRECTOR)
def by_hand(request: HttpRequest, event: Event) -> HttpResponse:
    typed = [(team, request.POST.get(f"seed_{team.pk}", str(team.seed))) for team in event.teams.all()]
    problem = ""
    if request.method == "POST":
        try:
            wanted = _wanted(
                [(team, text.strip()) for team, text in typed if f"seed_{team.pk}" in request.POST]
            )
            with writing(event, name_of(request)) as change:
                seeds.place(change, wanted)
        except Refusal as refusal:
            problem = refusal.message
        else:
            messages.success(request, "The seeds are saved.")
            return redirect("teams", event.slug)
    return render(
        request, "teams/seeds.html", {"typed": typed, "problem": problem, "begun": play_has_begun(event)}
    )


@action(Audience.DIRECTOR)
def by_lot(request: HttpRequest, change: Change) -> None:
    seeds.shuffle(change)
    messages.success(request, "The seeds are drawn by lot.")


def _wanted(typed: list[tuple[Team, str]]) -> dict[int, int]:
    """The seed of each team that was given one."""
    holders: dict[int, Team] = {}
    for team, text in typed:
        if not text:
            continue
        if not (text.isdecimal() and len(text) < 5 and int(text)):
            raise Refusal("bad_input", f"The seed of {team} must be a whole number, from 1 up.")
        if (other := holders.setdefault(int(text), team)) != team:
            raise Refusal("bad_input", f"{other} and {team} both have seed {int(text)}.")
    return {team.pk: seed for seed, team in holders.items()}
