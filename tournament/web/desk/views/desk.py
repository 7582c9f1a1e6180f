from itertools import groupby
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone

from tournament import hooks
from tournament.agenda.alerts import attention
from tournament.agenda.automatic import countdown_of, plan
from tournament.agenda.event_progress import read_progress
from tournament.agenda.next_step import next_step
from tournament.infra.addresses import hall_url
from tournament.models import Bye, Event
from tournament.published import snapshot_cache
from tournament.queries.clock import room_clock
from tournament.queries.games import published_games
from tournament.queries.site import stale_cards
from tournament.web.access import Audience, is_director, read_only
from tournament.web.desk import form_state
from tournament.web.desk.presenters.buy_backs import buy_backs
from tournament.web.desk.presenters.clock_question import clock_question
from tournament.web.desk.presenters.line import desk_line
from tournament.web.desk.presenters.needs import link_to, needs_of, read_needs
from tournament.web.desk.presenters.tiles import Tile, status_of, tiles_of
from tournament.web.desk.views.own_table import own_team
from tournament.web.guards.guard import also_shows
from tournament.web.setup.forecast_outlook import pace_sentence


@read_only(Audience.JUDGE)
def desk(request: HttpRequest, event: Event) -> HttpResponse:
    also_shows(request, form_state.room_clock, event=event)
    now = timezone.now()
    progress = read_progress(event, now)
    if progress.offers:
        also_shows(request, form_state.buy_back, event=event)
    clock = room_clock(progress.games, now)
    found = attention(progress)
    planned = plan(progress, found)
    by_round = groupby(tiles_of(progress, found, clock), key=lambda tile: tile.game.round)
    context = {
        "progress": progress,
        "step": next_step(progress),
        "pace": pace_sentence(progress.snapshot, now),
        "clock": clock,
        "clock_question": clock_question(progress),
        "buy_backs": buy_backs(progress),
        "tiles": [(round_, list(its)) for round_, its in by_round],
        "alerts": [alert for alert in found.alerts if alert.remedy != "desk"],
        "needs": needs_of(found, planned, director=is_director(request)),
        "plan": planned,
        "countdown": countdown_of(progress, planned),
        "line": desk_line(progress),
        "stale_cards": "" if event.on_paper else stale_cards(event, hall_url(request)),
    }
    if is_director(request):
        context |= hooks.context("desk", progress.snapshot)
        context["own_team"], context["own_table"] = own_team(request, progress.snapshot)
    return render(request, "desk/desk.html", context)


@read_only(Audience.JUDGE)
def needs(request: HttpRequest, event: Event) -> HttpResponse:
    """For staff who are playing: their table's page and their team's page ask this."""
    found = read_needs(event, timezone.now(), director=is_director(request))
    text = f"{found[0].about} {found[0].text}" if found else "Nothing needs you at the desk"
    if found[1:]:
        text = f"{len(found)} things need you. {text}"
    keys = [quote(need.key) for need in found]
    return JsonResponse({"keys": keys, "text": text, "link": link_to(event, found)})


@read_only(Audience.JUDGE)
def games(request: HttpRequest, event: Event) -> HttpResponse:
    now = timezone.now()
    published = published_games().filter(event=event)
    latest_first = published.order_by("-stage", "-round__number", "table__number", "-id")
    byes = Bye.objects.select_related("team").filter(team__event=event, draw__published_at__isnull=False)
    snapshot = snapshot_cache.current(event)
    rounds = [
        (
            snapshot.round_title(round_),
            [Tile(game, status_of(game, now, on_paper=event.on_paper)) for game in its],
            [bye for bye in byes if bye.round_id == round_.pk],
        )
        for round_, its in groupby(latest_first, key=lambda game: game.round)
    ]
    return render(request, "desk/games.html", {"rounds": rounds})
