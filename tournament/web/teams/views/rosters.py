from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from scoring import Refusal
from tournament import hooks
from tournament.domain.rosters.payments import collected
from tournament.domain.rosters.reading import roster_of
from tournament.models import Event
from tournament.queries.teams import new_in, play_has_begun, summed_up
from tournament.services.teams import entering
from tournament.web.access import Audience, form_page
from tournament.web.outcomes import Problem, done, refusals_to, saving
from tournament.web.teams.forms.namesakes import answers_in
from tournament.web.teams.forms.rosters import Preview
from tournament.web.teams.views import sign_up_file
from tournament.web.teams.views.team_list import teams_page


@form_page(Audience.DIRECTOR, repeatable=True)
def preview(request: HttpRequest, event: Event) -> HttpResponse:
    if request.method != "POST":
        return redirect("teams", event.slug)
    pasted, upload = request.POST.get("pasted", ""), request.FILES.get("file")
    again = "sheets" in request.POST
    if "edit" in request.POST:
        return teams_page(request, event, pasted=pasted)
    problem = Problem()
    with refusals_to(problem):
        if upload is not None and pasted.strip():
            raise Refusal("bad_input", "There is a pasted list and a file. Bring in one at a time.")
        if not again and upload is None and not pasted.strip():
            raise Refusal("bad_input", "Paste a list or choose a file first.")
        if upload is not None and sign_up_file.is_an_export(upload):
            return sign_up_file.preview_of(request, event, upload)
        shown = Preview.posted(request.POST) if again else Preview.of(pasted if upload is None else upload)
    if problem.message:
        return teams_page(request, event, pasted=pasted, roster_problem=problem.message)

    at_the_door = upload is None and not event.is_on_a_later_day(timezone.now())
    here = "checked_in" in request.POST if again else at_the_door
    context = {"preview": shown, "pasted": pasted, "checked_in": here, "begun": play_has_begun(event)}
    with refusals_to(problem):
        roster = roster_of(shown.sheet, shown.layout)
        new = new_in(event, roster, answers_in(request))
        charges = hooks.fees.charges(event)
        context |= {"new": new, "summary": summed_up(new), "known": len(roster.teams) - len(new.teams)}
        context["collected"] = collected(new, charges.team_fee, charges.solo_fee)
        if request.POST.get("add") == shown.fingerprint:
            with saving(request, event, problem) as change:
                added = entering.import_roster(change, roster, answers_in(request), checked_in=here)
                state = "" if not added.teams else ", checked in" if here else ", not checked in yet"
                return done(request, f"Added {summed_up(added)}{state}.", "teams", event.slug)
    return render(request, "teams/preview.html", context | {"problem": problem.message})
