"""The page of one entry, a team or a solo player, and its buttons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from scoring import Refusal
from tournament import hooks
from tournament.domain.rosters.names import tidy
from tournament.domain.words import listed
from tournament.models import Event
from tournament.queries.attendance import leaving_note
from tournament.queries.harm import DestructiveEffect
from tournament.queries.lineups import may_be_substitutes
from tournament.queries.stages import current_stage
from tournament.queries.teams import drawn_teams, free_to_move, labels_in
from tournament.services.change import Change
from tournament.services.players import regulars
from tournament.services.teams import attendance, entering, keys, partners, teams
from tournament.web.access import Audience, action, form_data, form_page, signed_in
from tournament.web.guards.guard import also_shows
from tournament.web.guards.questions import intends
from tournament.web.outcomes import done, saving, sent_away
from tournament.web.teams import form_state
from tournament.web.teams.forms.namesakes import answers_in
from tournament.web.teams.forms.teams import EditTeamForm, PersonForm
from tournament.web.teams.views.team_list import ids, say_who_stopped_waiting

MAX_WHY = 200


@form_page(Audience.DIRECTOR, form_state.team_fields)
def edit(request: HttpRequest, event: Event, team_id: int) -> HttpResponse:
    also_shows(
        request, form_state.team_marks, form_state.partners, form_state.forfeits, event=event, team_id=team_id
    )
    team = get_object_or_404(event.teams, pk=team_id)
    form = EditTeamForm(form_data(request), team)
    questions = []
    is_unasked = form.is_valid() and "all_along" not in request.POST
    newcomers = may_be_substitutes(team, form.listed().players) if is_unasked else []
    if form.is_valid() and not newcomers:
        with saving(request, event, form) as change:
            answers, method = answers_in(request), form.cleaned_data["method"]
            found = entering.edit(change, teams.find(change, team_id), form.listed(), answers, method)
            if not (questions := found.questions):
                regulars.recognize(change, signed_in(request), form.regulars(teams.find(change, team_id)))
                messages.success(request, f"Saved {found.entry.name}.")
                say_who_stopped_waiting(request, found)
                return redirect("teams", event.slug)
    labels = labels_in(event)
    movable = [(one, labels[one]) for one in free_to_move(event).order_by("name", "pk") if one in labels]
    context = {
        "own": [(one, label) for one, label in movable if one.team == team],
        "others": [(one, label) for one, label in movable if one.team != team],
        "team": team,
        "form": form,
        "questions": questions,
        "newcomers": newcomers,
        "drawn": drawn_teams(event).filter(pk=team_id).exists(),
        "games": form_state.unfinished_games(event, team_id),
        "leaving_note": leaving_note(current_stage(event), team, timezone.now()),
        "keys": team.keys.select_related("table"),
        "max_why": MAX_WHY,
    }
    return render(request, "teams/team.html", context)


@action(Audience.DIRECTOR, form_state.partners)
def swap(request: HttpRequest, change: Change, team_id: int) -> HttpResponse:
    chosen = ids([request.POST.get("leaving", ""), request.POST.get("coming", "")])
    if len(chosen) != 2:
        raise Refusal("bad_input", "Choose the two players to swap.")
    partners.swap(change, *chosen)
    return done(request, change.told, "teams", change.event.slug)


@action(Audience.DIRECTOR, form_state.partners)
def split(request: HttpRequest, change: Change, team_id: int) -> HttpResponse:
    people = partners.split(change, teams.find(change, team_id))
    messages.success(request, f"Now waiting for a partner: {listed([one.name for one in people])}.")
    return redirect("teams", change.event.slug)


@action(Audience.DIRECTOR, form_state.team_marks)
def remove(request: HttpRequest, change: Change, team_id: int) -> HttpResponse:
    # A second click finds the team gone, and must not be sent back to its page.
    for team in change.event.teams.filter(pk=team_id):
        teams.remove(change, [team])
        messages.success(request, f"Removed {team}.")
        hooks.entries_removed.send(request, change)
    return redirect("teams", change.event.slug)


@action(Audience.DIRECTOR, form_state.forfeits)
def withdraw(request: HttpRequest, change: Change, team_id: int) -> HttpResponse:
    team = teams.find(change, team_id)
    if not drawn_teams(change.event).filter(pk=team_id).exists():
        raise Refusal("not_drawn", f"{team} have not been drawn. Check them out or remove them instead.")
    intends(request, f"Withdraw {team}", told=[DestructiveEffect.ENDED])
    attendance.withdraw(change, team, tidy(request.POST.get("why", ""))[:MAX_WHY])
    return done(request, f"{team} are withdrawn.", "teams", change.event.slug)


@action(Audience.DIRECTOR)
def reinstate(request: HttpRequest, change: Change, team_id: int) -> HttpResponse:
    team = teams.find(change, team_id)
    attendance.reinstate(change, team)
    return done(request, change.told or f"{team} are already in the event.", "teams", change.event.slug)


@action(Audience.DIRECTOR)
def take_key_back(request: HttpRequest, change: Change, team_id: int) -> HttpResponse:
    keys.take_back(change, teams.find(change, team_id).keys.filter(pk__in=ids(request.POST.getlist("key"))))
    messages.success(request, change.told or "That phone no longer holds the key.")
    return redirect("edit_team", change.event.slug, team_id)


@form_page(Audience.DIRECTOR, form_state.person_fields)
def edit_solo(request: HttpRequest, event: Event, solo_id: int) -> HttpResponse:
    solo = event.solos.filter(pk=solo_id).first()
    if solo is None:
        return sent_away(request, "That player is no longer waiting for a partner.", "teams", event.slug)
    form = PersonForm(form_data(request), initial=vars(solo))
    if form.is_valid():
        with saving(request, event, form) as change:
            for fresh in change.event.solos.filter(pk=solo_id):
                teams.edit_person(change, fresh, **form.cleaned_data)
                messages.success(request, f"Saved {fresh}.")
            return redirect("teams", event.slug)
    return render(request, "teams/person.html", {"solo": solo, "form": form})
