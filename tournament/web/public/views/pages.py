"""The front page, what a player looks at during the night, and the projector's page."""

from collections.abc import Callable
from functools import wraps
from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page

from tournament.infra import qr
from tournament.infra.addresses import hall_url
from tournament.models import Event, Game, Round, Site
from tournament.published import brackets, rooms
from tournament.published.matchups import Matchup, matchup
from tournament.published.room import Room, event_at
from tournament.published.room_stages import StageView
from tournament.published.rules_sheet import rules_sheet
from tournament.services.event.screens import MOST_SCREENS
from tournament.web.access import Audience, View, read_only
from tournament.web.live import phone
from tournament.web.live.pieces import Fragment
from tournament.web.live.projector import where_play_is
from tournament.web.public.standings_table import StandingsTable


def room_page(view: Callable[..., HttpResponse]) -> View:
    """A public page, run as `view(request, room, ...)`."""

    @wraps(view)
    def page(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        event = event_at(slug)
        if event is None or event.hidden:
            raise Http404
        return view(request, rooms.current(event), **kwargs)

    return read_only(Audience.PUBLIC)(gzip_page(cache_control(no_cache=True)(page)))


def show(request: HttpRequest, room: Room, name: str, **context: object) -> HttpResponse:
    return render(request, f"public/{name}.html", {"event": room.event, "page": name, **context})


MOST_LISTED = 12


@read_only(Audience.PUBLIC)
def home(request: HttpRequest) -> HttpResponse:
    events = Event.objects.filter(hidden=False).select_related("champion")
    context = {
        "on_now": events.filter(finished_at=None).order_by("-created_at")[:MOST_LISTED],
        "over": events.exclude(finished_at=None).order_by("-finished_at")[:MOST_LISTED],
        "casual_games": Site.current().casual_games,
    }
    return render(request, "public/home.html", context)


@room_page
def pick_team(request: HttpRequest, room: Room) -> HttpResponse:
    # The whole hall opens this page at once, so its list is rendered once.
    listed = Fragment("public/_teams.html", {"slug": room.event.slug, "teams": room.layout.listed_teams})
    teams = room.layout.once("teams", lambda: str(listed))
    return show(request, room, "pick_team", teams=teams, line=where_play_is(room))


@room_page
def team(request: HttpRequest, room: Room, team_id: int) -> HttpResponse:
    if team_id not in room.layout.teams:
        raise Http404
    return show(
        request, room, "team", team=room.layout.teams[team_id], pieces=phone.team_pieces(room, team_id)
    )


@room_page
def game(request: HttpRequest, room: Room, game_id: int) -> HttpResponse:
    if game_id not in room.games:
        raise Http404
    return show(request, room, "game", game_id=game_id, pieces=phone.game_pieces(room, room.games[game_id]))


@room_page
def games(request: HttpRequest, room: Room) -> HttpResponse:
    """The round asked for, or else every round in play, or else the latest."""
    rounds = room.layout.rounds
    by_round = sorted(room.games.values(), key=lambda game: (game.stage_id, rounds[game.round_id].number))
    played = {rounds[pk]: list(group) for pk, group in groupby(by_round, key=lambda game: game.round_id)}
    if not played:
        return show(request, room, "games")
    asked = [each for each in played if str(each.pk) == request.GET.get("round")]
    in_play = [each for each in played if any(game.status in Game.OPEN for game in played[each])]
    chosen = asked or in_play or list(played)[-1:]
    listed = [(each, *_round_games(room, each, played[each])) for each in chosen]
    return show(request, room, "games", rounds=list(played), chosen=chosen, listed=listed)


def _round_games(room: Room, round: Round, games: list[Game]) -> tuple[list[Matchup], list[tuple[str, str]]]:
    """Its games by table, and its byes."""
    view = next(view for view in room.layout.stages if view.stage.pk == round.stage_id)
    byes = [(room.name(bye.team), bye.kind.verb) for bye in view.so_far.byes if bye.round == round.number]
    shown = sorted((matchup(room, game) for game in games), key=lambda m: (m.table is None, m.table))
    if view.stage.traits.queue:
        # Each table has many games: those in play come first, and then the latest.
        shown.sort(key=lambda each: (0, 0) if each.open else (1, -each.game))
    return shown, byes


@room_page
def standings(request: HttpRequest, room: Room) -> HttpResponse:
    view = _asked_stage(request, room)
    if view is None:
        return show(request, room, "standings")
    table = StandingsTable(view, request)
    rendered = room.layout.once(
        f"standings {view.stage.number} {table.order_by}",
        lambda: render_to_string("public/_standings.html", {"table": table}, request),
    )
    return show(request, room, "standings", stages=room.layout.started, chosen=view, standings=rendered)


@room_page
def bracket(request: HttpRequest, room: Room) -> HttpResponse:
    return show(request, room, "bracket", **vars(brackets.choose(room, request.GET.get("stage"))))


@room_page
def rules(request: HttpRequest, room: Room) -> HttpResponse:
    return show(request, room, "rules", parts=rules_sheet(room.event))


def _asked_stage(request: HttpRequest, room: Room) -> StageView | None:
    asked = (view for view in room.layout.started if str(view.stage.number) == request.GET.get("stage"))
    return next(asked, room.layout.current)


@room_page
def projector(request: HttpRequest, room: Room, number: int = 1) -> HttpResponse:
    """A screen that the director has not added, or has removed, shows what screen 1 does."""
    if not 1 <= number <= MOST_SCREENS:
        raise Http404
    follow, sign_up = (_code(request, route, room) for route in ("public_event", "sign_up"))
    return show(request, room, "projector", number=number, follow=follow, sign_up=sign_up)


def _code(request: HttpRequest, route: str, room: Room) -> dict[str, str]:
    url = hall_url(request) + reverse(route, args=[room.event.slug])
    return {"qr": qr.svg(url), "address": url.removeprefix("http://").removesuffix("/")}
