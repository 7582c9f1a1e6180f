from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament.models import Event
from tournament.queries.teams import drawn_teams
from tournament.services.change import Change
from tournament.services.teams import disqualifying
from tournament.web.access import Audience, action, read_only
from tournament.web.desk.forms import posted
from tournament.web.guards.questions import intends
from tournament.web.outcomes import done


@read_only(Audience.JUDGE)
def page(request: HttpRequest, event: Event) -> HttpResponse:
    teams = drawn_teams(event).order_by("name")
    said = {line.team_a_id: line for line in event.log.filter(kind="disqualified").exclude(why="")}
    context = {
        "teams": [team for team in teams if not team.disqualified_at],
        "disqualified": [(team, said.get(team.pk)) for team in teams if team.disqualified_at],
        "chosen": request.GET.get("team"),
        "max_reason": disqualifying.MAX_REASON,
    }
    return render(request, "desk/disqualify.html", context)


@action(Audience.JUDGE)
def disqualify(request: HttpRequest, change: Change) -> HttpResponse:
    team = posted.team(request, change.event)
    intends(request, f"Disqualify {team}")
    disqualifying.disqualify(change, team, posted.reason(request))
    return _say_what_followed(request, change, f"{team} are already disqualified.")


@action(Audience.JUDGE)
def undo(request: HttpRequest, change: Change) -> HttpResponse:
    team = posted.team(request, change.event)
    disqualifying.undo(change, team)
    return _say_what_followed(request, change, f"{team} are not disqualified.")


def _say_what_followed(request: HttpRequest, change: Change, otherwise: str) -> HttpResponse:
    kinds = ("disqualified", "finished", "reopened", "champion")
    followed = " ".join(line.sentence for line in change.lines if line.kind in kinds)
    return done(request, followed or otherwise, "disqualifications", change.event.slug)
