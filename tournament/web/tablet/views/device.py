"""What a table's device talks to: the loader, the list of its files, joining, the sync, keys, and moving."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, wraps
from typing import cast
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import timezone
from django.utils.log import log_response
from django.views.decorators.csrf import csrf_exempt

from scoring import Refusal
from tournament.domain import tablet_protocol
from tournament.domain.tablet_protocol import (
    JoinRequest,
    KeyRequest,
    Message,
    MoveRequest,
    SyncRequest,
    TeamRequest,
    read_request,
)
from tournament.domain.tablet_replies import Hosting, Joined, Key
from tournament.infra import addresses, assets, listeners
from tournament.infra.rate_limits import Limit
from tournament.models import Device, Event, Table, TeamKey
from tournament.published import tablet_view
from tournament.queries.devices import earlier_address
from tournament.services.event import moves
from tournament.services.lock import writing
from tournament.services.tablet import devices, sync, team_phones
from tournament.services.teams import keys
from tournament.web.access import Audience, View, audience, read_only
from tournament.web.middleware import policy

FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}
# No cookie is read here, so another origin gains nothing that the code or the token does not give.
ANY_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "7200",
    "Cache-Control": "no-store",
}
STATUSES = {"unknown_token": 401, "moved": 409, "too_large": 413, "slow_down": 429, "not_online": 503}
STATUSES |= dict.fromkeys(("unknown_code", "unknown_key", "no_game"), 404)

WRONG_CODES = Limit("table-code", count=10, seconds=60)
"""For each address. Right codes are not counted, so a hall behind one router can all join at once."""
JOINS = Limit("table-join", count=100, seconds=600)
"""For each address at each table, since every join is a row."""
TEAM_STEPS = Limit("team-step", count=20, seconds=60)
"""For each key, and for the keys taken at each table, since every step is a line in the log."""
UNKNOWN_TOKEN = ("unknown_token", "This device has not joined a table here.")


@read_only(Audience.PUBLIC)
def loader(request: HttpRequest) -> HttpResponse:
    # The page may be told that the laptop has a new address, and must then be able to reach it.
    headers = {**FOR_GOOD, "Content-Security-Policy": policy(connect="*")}
    return HttpResponse(render_to_string("tablet/loader.html", {"build": assets.version()}), headers=headers)


@read_only(Audience.PUBLIC)
def loader_script(request: HttpRequest) -> HttpResponse:
    script = assets.contents()["tablet/loader.js"]
    return HttpResponse(script, content_type="text/javascript; charset=utf-8", headers=FOR_GOOD)


@read_only(Audience.PUBLIC)
def worker_script(request: HttpRequest) -> HttpResponse:
    """A service worker controls only the folder that it is served from."""
    script, headers = assets.contents()["tablet/worker.js"], {"Cache-Control": "no-cache"}
    return HttpResponse(script, content_type="text/javascript; charset=utf-8", headers=headers)


@read_only(Audience.PUBLIC)
def build(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_build(), headers={"Cache-Control": "no-store"})


@cache
def _build() -> dict[str, object]:
    # The font is left out, so that the page does not wait for it. Its first use caches it.
    script, styles = static("tablet/joined.js"), static("tablet/joined.css")
    return {"build": assets.version(), "scripts": [script], "styles": [styles], "files": [script, styles]}


def _device_route(view: Callable[[HttpRequest], Message]) -> View:
    """JSON in and out, from a page at any address."""

    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        if request.method == "OPTIONS":
            return HttpResponse(status=204, headers=ANY_ORIGIN)
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST", "OPTIONS"])
        try:
            status, body = 200, view(request).stored()
        except Refusal as refusal:
            status = STATUSES.get(refusal.code, 400)
            where = {"address": refusal.address} if isinstance(refusal, moves.EventMoved) else {}
            body = {"error": {"code": refusal.code, "message": refusal.message, **where}}
        now = round(timezone.now().timestamp() * 1000)
        body |= {"protocol": tablet_protocol.VERSION, "build": assets.version(), "now": now}
        response = JsonResponse(body, status=status, headers=ANY_ORIGIN)
        if status == STATUSES["not_online"]:
            # The device asks again every few seconds, and Django would log each 503 as an error.
            log_response("Not online", response=response, request=request, level="warning")
        return response

    return csrf_exempt(audience(Audience.DEVICE)(answer))


@_device_route
def join(request: HttpRequest) -> Joined:
    asked, client, now = read_request(JoinRequest, request.body), addresses.client(request), timezone.now()
    key = keys.find(asked.key) if asked.key else None
    table, only = _where(asked, key, client, now)
    if not JOINS.allow(f"{client} {table.code}"):
        raise Refusal("slow_down", "This device has joined this table very often. Wait ten minutes.")
    phone = asked.phone or only is not None
    device, token = devices.join(
        table, now, phone=phone, address=asked.address, game=only or asked.game, key=key
    )
    showing = tablet_view.game_to_show(table, now)
    watching = only or (showing.uuid if showing else None)
    games = tablet_view.games_for(device, watching)
    stamp, view = tablet_view.unless_held(device, games, now)
    earlier = earlier_address(device, showing, now)
    return Joined(
        token=token,
        watching=watching,
        earlier_address=earlier,
        hall_address=(listeners.by_tunnel() and addresses.lan_url()) or None,
        hosted_since=table.event.hosted_since,
        stamp=stamp,
        view=view,
    )


def _where(asked: JoinRequest, key: TeamKey | None, client: str, now: datetime) -> tuple[Table, UUID | None]:
    """The table to join, and the one game that a team's key or a sheet's code opens there."""
    if key:
        _check_is_served(key.team.event)
        game = team_phones.current_game(key.team, asked.game, now)
        return cast(Table, game.table), game.uuid
    table = _table_with(asked.code, client)
    moves.check_is_here(table.event)
    return table, None if asked.game else devices.game_on_sheet(table, asked.code)


@_device_route
def take_key(request: HttpRequest) -> Key:
    asked, device = read_request(KeyRequest, request.body), _device(request)
    _limit(f"table {device.table_id}")
    with writing(device.table.event, str(device), from_table=True) as change:
        # Its code may have been replaced before the lock was taken.
        return Key(key=team_phones.take_key(change, _device(request), asked.game, asked.side))


@_device_route
def as_team(request: HttpRequest) -> Message:
    asked = read_request(TeamRequest, request.body)
    key = keys.find(asked.key)
    _check_is_served(key.team.event)
    if asked.do:
        _limit(f"key {key.pk}")
        with writing(key.team.event, str(key), quiet=True) as change:
            team_phones.act(change, asked)
    return Message()


@_device_route
def move(request: HttpRequest) -> Hosting:
    asked = read_request(MoveRequest, request.body)
    table = _table_with(asked.code, addresses.client(request))
    with writing(table.event, str(table), from_table=True, quiet=True) as change:
        if asked.to:
            moves.note_move(change, table, asked.to, asked.hosted_since)
        elif not change.event.moved_to or change.event.casual:
            # A casual game has no desk to reclaim it, so its device may.
            moves.host_here(change, later_than=asked.hosted_since)
    moves.check_is_here(change.event)
    return Hosting(hosted_since=change.event.hosted_since)


def _table_with(code: str, client: str) -> Table:
    if WRONG_CODES.reached(client):
        raise Refusal("slow_down", "Too many wrong codes from this device. Wait a minute and try again.")
    table = devices.table_with(code)
    if table is None or not listeners.shows(table.event):
        WRONG_CODES.allow(client)
        raise Refusal("unknown_code", "No table has that code. Check it against the card, or ask the desk.")
    return table


@_device_route
def exchange(request: HttpRequest) -> Message:
    report = read_request(SyncRequest, request.body)
    try:
        return sync.exchange(_device(request), report)
    except (Event.DoesNotExist, Device.DoesNotExist):
        raise Refusal(*UNKNOWN_TOKEN) from None


def _device(request: HttpRequest) -> Device:
    device = devices.device_with(request.headers.get("Authorization", "").removeprefix("Bearer "))
    if device is None:
        raise Refusal(*UNKNOWN_TOKEN)
    _check_is_served(device.table.event)
    return device


def _check_is_served(event: Event) -> None:
    if not listeners.shows(event):
        # Not a 401 or a 404, after which the device would give up its seat or its key.
        raise Refusal(
            "not_online", "This event is no longer online. Ask the desk for its address on the Wi-Fi."
        )
    moves.check_is_here(event)


def _limit(whose: str) -> None:
    if not TEAM_STEPS.allow(whose):
        raise Refusal("slow_down", "That was too many taps. Wait a minute and try again.")
