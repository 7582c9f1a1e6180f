"""Pages to print. They show what has been published, never a draft."""

from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournament import hooks
from tournament.infra import addresses, listeners, online, qr, visitors
from tournament.infra.addresses import hall_url, is_loopback
from tournament.models import Event
from tournament.published import brackets, snapshot_cache
from tournament.published.matchups import matchup, seats
from tournament.published.rules_sheet import card_of, rules_sheet
from tournament.queries.site import stale_cards
from tournament.services.change import Change
from tournament.services.host.site import cards_printed
from tournament.web.access import Audience, action, audience
from tournament.web.desk.forms import posted
from tournament.web.desk.presenters import blank_sheets
from tournament.web.live.projector import where_play_is
from tournament.web.public.standings_table import StandingsTable

ROUNDS_TO_A_PAGE = 4
MOST_LETTERS_IN_LARGE_TYPE = 1750


@audience(Audience.JUDGE)
def contents(request: HttpRequest, event: Event) -> HttpResponse:
    snapshot = snapshot_cache.current(event)
    context = {
        "blanks": list(blank_sheets.blank_sheets(snapshot)),
        "games": len(snapshot.open_games),
        "stale": stale_cards(event, hall_url(request)),
    }
    return render(request, "desk/print.html", context)


@audience(Audience.DIRECTOR)
def cards(request: HttpRequest, event: Event) -> HttpResponse:
    if question := _which_network(request, event):
        return question
    url, asked = _base_url(request, event), request.GET.get("table")
    # One card may be asked for, after its code was replaced. The others are as stale as they were.
    tables = [table for table in event.tables.filter(in_use=True) if not asked or str(table.number) == asked]
    context = {
        "cards": [(table, qr.svg(f"{url}/table/#{table.code}")) for table in tables],
        "whole_set_for": "" if asked else url,
        "stale": stale_cards(event, hall_url(request), url),
    }
    return render(request, "desk/print/cards.html", context | _address(request, event, f"{url}/table"))


@action(Audience.DIRECTOR)
def cards_done(request: HttpRequest, change: Change) -> HttpResponse:
    """Record the address that the page printed, since the laptop's may have changed since."""
    change.quiet = True
    cards_printed(change.event, posted.one_line(request.POST.get("url", ""), 300) or hall_url(request))
    return redirect("print", change.event.slug)


@audience(Audience.JUDGE)
def poster(request: HttpRequest, event: Event) -> HttpResponse:
    if question := _which_network(request, event):
        return question
    context = hooks.context("poster", snapshot_cache.current(event))
    context["plain"] = "plain" in request.GET
    url = _base_url(request, event) + context["way_in"]
    return render(request, "desk/print/poster.html", context | _address(request, event, url))


@audience(Audience.JUDGE)
def round_sheets(request: HttpRequest, event: Event) -> HttpResponse:
    if event.tables_report and (question := _which_network(request, event)):
        return question
    sheets, url = blank_sheets.round_sheets(snapshot_cache.current(event)), _base_url(request, event)
    made = [(sheet, sheet.code and qr.svg(f"{url}/table/#{sheet.code}")) for sheet in sheets]
    address = _address(request, event, f"{url}/table") if event.tables_report else {}
    return render(request, "desk/print/sheets.html", {"sheets": made, **address})


@audience(Audience.JUDGE)
def blank_sheet(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    sheets = list(blank_sheets.blank_sheets(snapshot_cache.current(event)).values())
    if not 1 <= number <= len(sheets):
        raise Http404
    return render(request, "desk/print/sheets.html", {"sheets": [(sheets[number - 1], "")]})


@audience(Audience.JUDGE)
def pairings(request: HttpRequest, event: Event) -> HttpResponse:
    snapshot = snapshot_cache.current(event)
    matchups = [matchup(snapshot, game) for game in snapshot.open_games]
    context = {"line": where_play_is(snapshot), "seats": seats(snapshot), "matchups": matchups}
    return render(request, "desk/print/pairings.html", context)


@audience(Audience.JUDGE)
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    snapshot = snapshot_cache.current(event)
    tables = [StandingsTable(view, request, sortable=False) for view in reversed(snapshot.started)]
    context = {"tables": tables, "now": snapshot.now, **hooks.context("sponsored", snapshot)}
    return render(request, "desk/print/standings.html", context)


@audience(Audience.JUDGE)
def bracket(request: HttpRequest, event: Event) -> HttpResponse:
    snapshot = snapshot_cache.current(event)
    drawn = brackets.choose(snapshot, request.GET.get("stage")).drawing or brackets.Drawing()
    pages = [page for tree in drawn.trees for page in brackets.pages(tree, ROUNDS_TO_A_PAGE)]
    return render(request, "desk/print/bracket.html", {"pages": pages, "columns": drawn.columns})


@audience(Audience.JUDGE)
def rules(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "desk/print/rules.html", {"parts": rules_sheet(event)})


@audience(Audience.JUDGE)
def rule_card(request: HttpRequest, event: Event) -> HttpResponse:
    card = card_of(event)
    letters = sum(len(rule.text) + sum(len(text) for _, text in rule.exceptions) for rule in card)
    context = {"card": card, "wordy": letters > MOST_LETTERS_IN_LARGE_TYPE}
    return render(request, "desk/print/rule_card.html", context)


def _base_url(request: HttpRequest, event: Event) -> str:
    return hall_url(request) if "hall" in request.GET else addresses.shared_url(request, event)


def _which_network(request: HttpRequest, event: Event) -> HttpResponse | None:
    """The page that asks for the hall's network, if a printed QR code's address would be a guess."""
    for_hall = _base_url(request, event) != addresses.online_url(event)
    if not (for_hall and addresses.by_loopback(request) and addresses.in_doubt()):
        return None
    networks = [(network, visitors.count_by_way_of(network.address)) for network in addresses.lan_networks()]
    return render(request, "host/which_network.html", {"networks": networks})


def _address(request: HttpRequest, event: Event, url: str) -> dict[str, object]:
    return {
        "address": url.removeprefix("http://"),
        "unreachable": is_loopback(urlsplit(url).hostname or ""),
        "either": addresses.online_url(event) and not listeners.by_tunnel(),
        "for_hall": "hall" in request.GET,
        "untried": not online.state.last_reached,
    }
