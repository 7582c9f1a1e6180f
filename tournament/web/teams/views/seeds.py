from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring import Refusal
from tournament.models import Event, Team
from tournament.queries.teams import play_has_begun
from tournament.services.change import Change
from tournament.services.teams import seeds
from tournament.web.access import Audience, action, form_page
from tournament.web.guards.guard import also_shows
from tournament.web.outcomes import Problem, done, saving
from tournament.web.teams import form_state


@form_page(Audience.DIRECTOR, form_state.seeds)
def by_hand(request: HttpRequest, event: Event) -> HttpResponse:
    also_shows(request, form_state.seeding, event=event)
    teams = event.teams.with_members().filter(waiting_since=None)
    typed = [(team, request.POST.get(f"seed_{team.pk}", str(team.seed))) for team in teams]
    problem = Problem()
    if request.method == "POST":
        with saving(request, event, problem) as change:
            sent = [(team, text.strip()) for team, text in typed if f"seed_{team.pk}" in request.POST]
            seeds.place(change, _wanted(sent))
            return done(request, "The seeds are saved.", "teams", event.slug)
    context = {"typed": typed, "problem": problem.message, "begun": play_has_begun(event)}
    return render(request, "teams/seeds.html", context)


@action(Audience.DIRECTOR, form_state.seeding)
def by_lot(request: HttpRequest, change: Change) -> None:
    seeds.shuffle(change)
    messages.success(request, "The seeds are drawn at random.")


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
