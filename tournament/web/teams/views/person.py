"""The page that corrects the name and contact details of someone who has no team."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournament.models import Event
from tournament.services.teams import teams
from tournament.web.access import Audience, form_data, form_page
from tournament.web.outcomes import saving
from tournament.web.teams import form_state
from tournament.web.teams.forms.teams import PersonForm


@form_page(Audience.DIRECTOR, form_state.person_fields)
def edit(request: HttpRequest, event: Event, solo_id: int) -> HttpResponse:
    solo = event.solos.filter(pk=solo_id).first()
    if solo is None:
        messages.warning(request, "That player is no longer waiting for a partner.")
        return redirect("teams", event.slug)
    form = PersonForm(form_data(request), initial=vars(solo))
    if form.is_valid():
        with saving(request, event, form) as change:
            for fresh in change.event.solos.filter(pk=solo_id):
                teams.edit_person(change, fresh, **form.cleaned_data)
                messages.success(request, f"Saved {fresh}.")
            return redirect("teams", event.slug)
    return render(request, "teams/person.html", {"solo": solo, "form": form})
