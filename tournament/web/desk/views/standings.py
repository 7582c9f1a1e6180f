from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament.domain.stages.values import bonus_title
from tournament.models import Event
from tournament.published import snapshot_cache
from tournament.services.change import Change
from tournament.services.draw import rulings
from tournament.web.access import Audience, action, read_only
from tournament.web.desk import form_state
from tournament.web.desk.forms import posted
from tournament.web.guards.guard import also_shows
from tournament.web.guards.questions import intends
from tournament.web.outcomes import done
from tournament.web.public.standings_table import StandingsTable


@read_only(Audience.JUDGE)
def page(request: HttpRequest, event: Event) -> HttpResponse:
    also_shows(request, form_state.rulings, event=event)
    views = snapshot_cache.current(event).started
    if not views:
        return render(request, "desk/standings.html")
    view = next((view for view in views if str(view.stage.number) == request.GET.get("stage")), views[-1])
    stage, entrants = view.stage, view.stage.entrants.select_related("team").order_by("team__name")
    playing_for_the_cut = view is views[-1] and not stage.eliminates
    bonuses = list(stage.bonuses.select_related("team").reverse())
    context = {
        "started": [view.stage for view in views],
        "stage": stage,
        "table": StandingsTable(view, request),
        "entrants": entrants if playing_for_the_cut else [],
        "bonuses": bonuses,
        "last_reason": next((bonus.reason for bonus in bonuses if bonus.wins > 0), ""),
        "most_bonus_wins": rulings.MOST_BONUS_WINS,
    }
    return render(request, "desk/standings.html", context)


@action(Audience.DIRECTOR, form_state.rulings)
def overrule(request: HttpRequest, change: Change) -> None:
    team = posted.team(request, change.event)
    place = None if "lift" in request.POST else posted.number(request, "place")
    rulings.overrule(change, team, place, posted.reason(request))


@action(Audience.DIRECTOR)
def bonus_wins(request: HttpRequest, change: Change) -> None:
    team, wins = posted.team(request, change.event, "to"), posted.number(request, "wins")
    wins = -abs(wins) if "take" in request.POST else wins
    rulings.give_wins(change, team, wins, posted.reason(request))
    messages.success(request, f"{team}: {bonus_title(wins)}.")


@action(Audience.DIRECTOR)
def undo_bonus(request: HttpRequest, change: Change) -> None:
    rulings.undo_bonus(change, posted.number(request, "bonus"))


@action(Audience.DIRECTOR)
def extra_game(request: HttpRequest, change: Change) -> HttpResponse:
    a, b = (posted.team(request, change.event, side) for side in ("a", "b"))
    rulings.seat_extra_game(change, a, b)
    return done(request, f"{a} and {b} have an extra game.", "desk", change.event.slug)


@action(Audience.DIRECTOR)
def end_stage(request: HttpRequest, change: Change) -> None:
    intends(request, "Draw no more games", note="The games at the tables are played out.")
    rulings.end_stage(change, "end" in request.POST)
