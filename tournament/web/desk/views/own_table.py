"""For a director who also plays: one link to wherever their team is seated."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tournament.models import Event, Table, Team
from tournament.published import snapshot_cache
from tournament.published.snapshot import EventSnapshot
from tournament.published.team_status import game_in_play
from tournament.web.access import Audience, form_page, read_only
from tournament.web.guards.form_state import FormContext, Value, named, one_field


def own_team(request: HttpRequest, snapshot: EventSnapshot) -> tuple[Team | None, Table | None]:
    """The director's team and its table. The choice is kept in the session, since it only picks a link."""
    chosen = request.session.get(_session_key(snapshot.event))
    team = next((team for team in snapshot.teams.values() if str(team.uuid) == chosen), None)
    game = game_in_play(snapshot, team.pk) if team else None
    return team, snapshot.table_of(game) if game else None


def _session_key(event: Event) -> str:
    return f"plays for, in {event.slug}"


@read_only(Audience.DIRECTOR)
def open_table(request: HttpRequest, event: Event) -> HttpResponse:
    team, table = own_team(request, snapshot_cache.current(event))
    if team is None:
        return redirect("own_team", event.slug)
    if table is None:
        return redirect("public_team", event.slug, team.pk)
    return redirect(reverse("table", fragment=event.tables.get(pk=table.pk).code))


def _chosen(at: FormContext) -> Iterator[Value]:
    teams = {"": "None"} | {str(uuid): name for uuid, name in at.event.teams.values_list("uuid", "name")}
    yield one_field("team", "Your team", [at.request.session.get(_session_key(at.event), "")], named(teams))


@form_page(Audience.DIRECTOR, _chosen, repeatable=True)
def choose_team(request: HttpRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        request.session[_session_key(event)] = request.POST.get("team", "")[:36]
        return redirect("desk", event.slug)
    snapshot = snapshot_cache.current(event)
    context = {"teams": snapshot.teams.values(), "own_team": own_team(request, snapshot)[0]}
    return render(request, "desk/own_team.html", context)
