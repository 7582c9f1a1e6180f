from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from scoring import Refusal
from tournament.models import Event, Game
from tournament.queries.lineups import games_of_team, has_played_earlier, may_have_begun
from tournament.queries.people import offers_to
from tournament.services.change import Change
from tournament.services.players import substitutes
from tournament.services.teams import teams
from tournament.web.access import Audience, action, form_data, form_page, signed_in
from tournament.web.outcomes import done, saving
from tournament.web.players import form_state
from tournament.web.players.forms import AlternateForm, SubstituteForm
from tournament.web.teams.forms.namesakes import answers_in


@form_page(Audience.DIRECTOR, form_state.lineup)
def substitute(request: HttpRequest, event: Event, team_id: int) -> HttpResponse:
    team = get_object_or_404(event.teams, pk=team_id)
    form, questions = SubstituteForm(form_data(request), team), []
    if form.is_valid():
        seat, name, begun = (form.cleaned_data[field] for field in ("seat", "coming", "begun"))
        with saving(request, event, form) as change:
            questions = substitutes.substitute(
                change, teams.find(change, team_id), seat, name, answers_in(request), seated_game_begun=begun
            )
            if not questions:
                return done(request, change.told, "substitute", event.slug, team_id)
    games = list(games_of_team(team).filter(status__in=Game.LIVE))
    at_table = next((game for game in games if game.status in Game.AT_TABLE), None)
    offers = offers_to(signed_in(request), event).about_team(team_id)
    context = {
        "team": team,
        "form": form,
        "questions": questions,
        "at_table": at_table,
        "begun": at_table and _answer_so_far(form, event, at_table),
        "alternates": [(one, has_played_earlier(one)) for one in team.people if not one.seat],
        "games": [(game, team.players_in(game)) for game in games],
        "substituted": any(game.lineup_a if game.a == team else game.lineup_b for game in games),
        "offers": offers,
    }
    return render(request, "players/substitute.html", context)


def _answer_so_far(form: SubstituteForm, event: Event, game: Game) -> bool:
    given: bool | None = form.cleaned_data.get("begun") if form.is_bound else None
    return may_have_begun(event, game, timezone.now()) if given is None else given


@action(Audience.DIRECTOR)
def alternates(request: HttpRequest, change: Change, team_id: int) -> HttpResponse:
    """Add an alternate or, with a `number`, respell or remove one."""
    team, form = teams.find(change, team_id), AlternateForm(request.POST)
    valid, number = form.is_valid(), form.cleaned_data.get("number")
    if number and request.POST.get("do") == "remove":
        substitutes.remove_alternate(change, team, number)
    elif not valid:
        raise Refusal("bad_input", str(next(iter(form.errors.values()))[0]))
    elif number:
        substitutes.respell_alternate(change, team, number, form.cleaned_data["alternate"])
    else:
        substitutes.add_alternate(change, team, form.cleaned_data["alternate"])
    messages.success(request, change.told or "That is how the name is spelled already.")
    return redirect("substitute", change.event.slug, team_id)
