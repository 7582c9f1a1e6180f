"""The front page, what a player looks at during the night, and the projector's page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page

from tournament.infra import qr
from tournament.infra.addresses import hall_url
from tournament.published import rooms
from tournament.published.details import details_of, is_beforehand
from tournament.published.player_record import regulars_of
from tournament.published.room import Room, event_at
from tournament.published.rules_sheet import rules_sheet
from tournament.published.seasons import season_of
from tournament.services.event.screens import MOST_SCREENS
from tournament.web.access import Audience, View, read_only
from tournament.web.live import phone
from tournament.web.live.pieces import Fragment
from tournament.web.live.projector import where_play_is
from tournament.web.public.kept_pages import keep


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
    around = {"event": room.event, "season": season_of(room), "page": name}
    return render(request, f"public/{name}.html", around | context)


@room_page
def pick_team(request: HttpRequest, room: Room) -> HttpResponse:
    keep(request, room, scores=False)
    listed = Fragment("public/_teams.html", {"slug": room.event.slug, "teams": room.layout.listed_teams})
    teams = room.layout.lasting("list of teams", lambda: str(listed))
    details = {"details": details_of(room), "beforehand": is_beforehand(room)}
    return show(request, room, "pick_team", teams=teams, line=where_play_is(room), **details)


@room_page
def team(request: HttpRequest, room: Room, team_id: int) -> HttpResponse:
    if team_id not in room.layout.teams:
        raise Http404
    keep(request, room, scores=False, games=room.games_of(team_id))
    pieces, regulars = phone.team_pieces(room, team_id), regulars_of(room, team_id)
    return show(request, room, "team", team=room.layout.teams[team_id], pieces=pieces, regulars=regulars)


@room_page
def game(request: HttpRequest, room: Room, game_id: int) -> HttpResponse:
    if game_id not in room.games:
        raise Http404
    keep(request, room, scores=False, games=[room.games[game_id]])
    return show(request, room, "game", game_id=game_id, pieces=phone.game_pieces(room, room.games[game_id]))


@room_page
def rules(request: HttpRequest, room: Room) -> HttpResponse:
    keep(request, room, scores=False)
    return show(request, room, "rules", parts=rules_sheet(room.event))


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
