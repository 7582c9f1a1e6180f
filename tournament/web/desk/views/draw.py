from itertools import groupby

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from scoring import Refusal
from tournament.domain.words import listed
from tournament.models import Event
from tournament.queries.draws import passed_over, rounds_named, stop_problem
from tournament.queries.games import games_of
from tournament.queries.plans import timing_of
from tournament.queries.stages import draft_of
from tournament.queries.teams import seated_twice
from tournament.services.change import Change
from tournament.services.draw import automatic, countdown, drafts, draws, seating
from tournament.web.access import Audience, action, read_only
from tournament.web.desk import form_state
from tournament.web.desk.forms import posted
from tournament.web.guards.guard import also_shows
from tournament.web.guards.questions import intends
from tournament.web.setup.forecast_outlook import queue_cost


@action(Audience.DIRECTOR)
def make(request: HttpRequest, change: Change) -> HttpResponse:
    return redirect("draft" if draws.draw_next(change) else "desk", change.event.slug)


@action(Audience.DIRECTOR)
def run_it_for_me(request: HttpRequest, change: Change) -> None:
    match request.POST.get("do"):
        case "on" | "off" as state:
            countdown.switch(change, state == "on")
        case "hold":
            countdown.hold(change)
        case "resume":
            countdown.resume(change)
        case "go":
            automatic.go_now(change)
        case _:
            raise Refusal("bad_input", "Run it for me has no such button.")


@read_only(Audience.DIRECTOR)
def draft(request: HttpRequest, event: Event) -> HttpResponse:
    also_shows(request, form_state.draft, form_state.room_clock, event=event)
    draw = draft_of(event)
    if draw is None:
        return redirect("desk", event.slug)
    games = list(games_of(event).filter(draw=draw).order_by("round__number", "id"))
    games.sort(key=lambda game: (game.round.number, game.table is None, game.table and game.table.number))
    seated = sum(game.table is not None for game in games)
    context = {
        "draw": draw,
        "title": rounds_named([draw]),
        "rounds": [(round_, list(its)) for round_, its in groupby(games, key=lambda game: game.round)],
        "byes": draw.byes.select_related("team"),
        "free_tables": seating.free_tables(event, once_confirmed=True),
        "waiting": len(games) - seated,
        "seated_twice": seated_twice(event).items(),
        "queue_minutes": seated and queue_cost(draw.stage, len(games), seated),
        "is_first": draw.stage.number == 1 and not draw.stage.started_at,
        "makes_cut": draw.stage.number > 1 and not draw.stage.started_at,
        "stop_problem": stop_problem(event, draw.stage, timezone.now()),
        "passed_over": listed([team.name for team in passed_over(draw)]),
        "timing": timing_of(draw.stage),
    }
    return render(request, "desk/draft.html", context)


@action(Audience.DIRECTOR, form_state.draft)
def publish(request: HttpRequest, change: Change) -> HttpResponse:
    draws.publish(change, posted.number(request, "draw"))
    if "runs_itself" in request.POST:
        countdown.switch(change, True)
    return redirect("desk", change.event.slug)


@action(Audience.DIRECTOR, form_state.draft)
def again(request: HttpRequest, change: Change) -> None:
    drafts.draw_again(change, posted.number(request, "draw"))


@action(Audience.DIRECTOR, form_state.draft)
def discard(request: HttpRequest, change: Change) -> HttpResponse:
    draws.current_draft(change, posted.number(request, "draw"))
    draws.discard(change)
    return redirect("desk", change.event.slug)


@action(Audience.DIRECTOR, form_state.draft)
def swap(request: HttpRequest, change: Change) -> None:
    picked = [posted.team_with(change.event, text) for text in request.POST.getlist("team")]
    if len(picked) != 2:
        raise Refusal("bad_input", "Check exactly two teams to swap them.")
    drafts.swap(change, posted.number(request, "draw"), *picked)
    messages.success(request, f"{picked[0]} and {picked[1]} have changed places.")


@action(Audience.DIRECTOR, form_state.draft)
def set_table(request: HttpRequest, change: Change) -> None:
    draw, game, table = (posted.number(request, name) for name in ("draw", "game", "table"))
    drafts.set_table(change, draw, game, table)


@action(Audience.DIRECTOR)
def take_back(request: HttpRequest, change: Change) -> None:
    note = "Check that no table has begun. The games and byes leave every screen, and you can draw again."
    intends(request, "Take back this draw", note=note)
    draws.take_back(change, posted.number(request, "draw"))
    messages.success(request, "The draw is taken back.")
