from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django_htmx.middleware import HtmxDetails

from tournament.models import Event, Game
from tournament.queries.attendance import spare_bye
from tournament.queries.clock import clock_of
from tournament.queries.conflicts import is_in_question
from tournament.queries.devices import locked_bids, waiting_fouls
from tournament.queries.draws import can_restore
from tournament.queries.games import disputed_by, load_game, load_sheet, published_games
from tournament.queries.sentences import describe_bids, describe_fouls, outcome
from tournament.services.change import Change
from tournament.services.draw import rulings, seating, tables
from tournament.services.games import clock, results
from tournament.services.teams import attendance
from tournament.web.access import Audience, action, read_only
from tournament.web.desk import form_state
from tournament.web.desk.forms import posted
from tournament.web.desk.presenters.judging import sheet_rows
from tournament.web.desk.presenters.tiles import status_of
from tournament.web.guards.guard import also_shows
from tournament.web.guards.questions import intends
from tournament.web.outcomes import done


def after_entry(request: HttpRequest, event: Event, before: Game) -> HttpResponse:
    """Redirect to the game or, if it just ended from paper, to the desk for the next sheet."""
    game = load_game(event, before.pk)
    from_paper = event.on_paper or game.ended_by == "result"
    if from_paper and before.status in Game.OPEN and game.status == Game.Status.FINISHED:
        return done(request, f"{outcome(game)}.", "desk", event.slug)
    return redirect("desk_game", event.slug, game.pk)


def published_game(event: Event, game_id: int) -> Game | None:
    return published_games().filter(event=event, pk=game_id).first()


def gone(request: HttpRequest) -> HttpResponse:
    """The page for a deleted game. htmx gets a 200, since it swaps in only successful responses."""
    return render(request, "desk/game_gone.html", status=200 if HtmxDetails(request) else 404)


@read_only(Audience.JUDGE)
def page(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    readers = (form_state.call, form_state.bids, form_state.seat, form_state.bye, form_state.table_clock)
    also_shows(request, *readers, event=event, game_id=game_id)
    game, now = published_game(event, game_id), timezone.now()
    if game is None:
        return gone(request)
    sheet, is_open = load_sheet(game), game.status in Game.OPEN
    context = {
        "game": game,
        "sheet": sheet,
        "rows": sheet_rows(sheet),
        "bids": describe_bids(game, locked_bids(game)),
        "fouls": describe_fouls(game, waiting_fouls(game)) if is_open else "",
        "status": status_of(game, now, on_paper=event.on_paper),
        "outcome": outcome(game),
        "clock": clock_of(game, now),
        "is_open": is_open,
        "in_question": is_in_question(game),
        "disputed_by": disputed_by(game),
        "calling": game.is_calling_judge(now),
        "at_table": game.status in Game.AT_TABLE,
        "can_play_on": game.ended_by in ("", "time"),
        "free_tables": seating.free_tables(event) if is_open else [],
        "spare_bye": spare_bye(game) if is_open and not game.begun else None,
        "can_restore": can_restore(game),
        "log": game.log.order_by("-id"),
    }
    return render(request, "desk/game.html", context)


@action(Audience.JUDGE, form_state.call)
def rule(request: HttpRequest, change: Change, game_id: int) -> HttpResponse:
    game, why = load_game(change.event, game_id), posted.reason(request)
    if minutes := posted.whole_number(request.POST.get("minutes") or "0", "minutes"):
        clock.add_time(change, minutes, game, why)
    results.rule(change, game, why)
    messages.success(request, next((line.sentence for line in change.lines if line.kind == "ruled"), ""))
    return redirect("desk", change.event.slug)


@action(Audience.JUDGE)
def dispute(request: HttpRequest, change: Change, game_id: int) -> None:
    results.dispute(change, load_game(change.event, game_id), by_judge=True)


@action(Audience.JUDGE)
def paper(request: HttpRequest, change: Change, game_id: int) -> None:
    results.mark_paper(change, load_game(change.event, game_id), "on" in request.POST)


@action(Audience.JUDGE, form_state.bids)
def clear_bids(request: HttpRequest, change: Change, game_id: int) -> None:
    results.clear_bids(change, load_game(change.event, game_id))


@action(Audience.JUDGE, form_state.seat)
def move(request: HttpRequest, change: Change, game_id: int) -> None:
    tables.move_game(change, load_game(change.event, game_id), posted.number(request, "table"))
    messages.success(request, f"{change.lines[0].sentence} Tell the teams.")


@action(Audience.DIRECTOR)
def restore(request: HttpRequest, change: Change, game_id: int) -> None:
    rulings.restore(change, load_game(change.event, game_id))


@action(Audience.DIRECTOR, form_state.bye)
def seat_bye_team(request: HttpRequest, change: Change, game_id: int) -> HttpResponse:
    absent = posted.team(request, change.event, "absent")
    note = f"Check that they are not playing. {absent} are withdrawn, and can be reinstated on the Door page."
    intends(request, f"Give away the seat of {absent}", note=note)
    attendance.seat_bye_team(change, load_game(change.event, game_id), absent)
    return redirect("desk", change.event.slug)
