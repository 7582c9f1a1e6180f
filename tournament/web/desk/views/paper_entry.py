from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from scoring.bids import bids_itself
from tournament.domain.paper_sheets import Cells, read_rows
from tournament.models import Event
from tournament.queries.devices import waiting_fouls
from tournament.queries.games import load_game, load_sheet
from tournament.queries.harm import DestructiveEffect
from tournament.queries.sentences import describe_fouls
from tournament.services.games import paper_entry
from tournament.web.access import Audience, audience, form_page
from tournament.web.desk import form_state
from tournament.web.desk.forms import posted
from tournament.web.desk.views.game import after_entry, gone, published_game
from tournament.web.guards.questions import intends
from tournament.web.outcomes import Problem, saving

ROWS = 20


@form_page(Audience.JUDGE, form_state.bids)
def key_in(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    problem = Problem()
    if request.method == "POST" and (before := published_game(event, game_id)):
        intends(request, "Save the hands", told=[DestructiveEffect.ENDED])
        with saving(request, event, problem) as change:
            game, after = load_game(change.event, game_id), posted.number(request, "hands")
            paper_entry.key_in(change, game, after, _rows(request), then_time="time" in request.POST)
            return after_entry(request, event, before)
    return _page(request, event, game_id, problem.message)


@audience(Audience.JUDGE)
@require_POST
def totals(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    """The running totals of the hands as they are being typed. Nothing is saved."""
    return _page(request, event, game_id)


def _page(request: HttpRequest, event: Event, game_id: int, problem: str = "") -> HttpResponse:
    game = published_game(event, game_id)
    if game is None:
        return gone(request)
    sheet, fouls = load_sheet(game), waiting_fouls(game)
    rows = read_rows(sheet.rules, sheet.state, _rows(request), fouls)
    context = {
        "game": game,
        "sheet": sheet,
        "rows": list(enumerate(rows, sheet.state.hands + 1)),
        "fouls": describe_fouls(game, fouls),
        "first_bids_itself": bids_itself(sheet.rules, sheet.state),
        "problem": problem,
    }
    return render(request, "desk/paper_entry.html", context)


def _rows(request: HttpRequest) -> list[Cells]:
    return [_cells(request, row) for row in range(ROWS)]


def _cells(request: HttpRequest, row: int) -> Cells:
    a_bid, a_books, b_bid, b_books = (request.POST.get(f"{row}-{cell}", "")[:12] for cell in range(4))
    return a_bid, a_books, b_bid, b_books
