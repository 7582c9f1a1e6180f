"""The tunnel's listener, on a real socket: it shows the chosen events, and nothing that is the laptop's."""

import json
import re
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import get_resolver

from tests.harness.events import PASSWORD
from tests.harness.posting import token_for
from tests.harness.routes import address, walk
from tests.harness.seasons import FOUR_TEAMS, played, regulars, season_with
from tests.harness.servers import form_headers
from tests.harness.tablets import Tablet
from tests.harness.tunnels import SERVICES, Tunnel
from tournament.infra import health, host_key, listeners, online
from tournament.infra.online import Way
from tournament.models import Event, Member, Site
from tournament.queries.namesakes import labels_by_last_partner
from tournament.queries.regulars import suggestions
from tournament.services.event import staff
from tournament.services.host import backups, restore, site
from tournament.services.host.online import put_online, take_offline
from tournament.web import sign_in_policy
from tournament.web.access import ALSO_ONLINE, SITE_WIDE, Audience

PUBLIC = "https://spades.test"
CLAIMS = {
    "nothing": {},
    "to be local": {
        **{"Host": "localhost", "X-Forwarded-Host": "127.0.0.1", "Forwarded": "for=127.0.0.1"},
        **dict.fromkeys(("X-Forwarded-For", "X-Real-IP", "CF-Connecting-IP"), "127.0.0.1"),
        **{"X-Forwarded-Proto": "https", "By-Tunnel": "", "Tailscale-User-Login": "host@example.org"},
    },
    "plain http": {"Host": "spades.test", "X-Forwarded-For": "::1", "X-Forwarded-Proto": "http"},
}


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def go_online(*nights):
    put_online([night.event for night in nights], Way.ADDRESS, PUBLIC)


def as_the_host(desk, claims=None):
    """Everything that a browser on the laptop could hold, and a form that would be accepted."""
    headers = form_headers(desk.session.session_key)
    headers["Cookie"] += f"; {host_key.COOKIE}={host_key.key()}"
    return headers | {"Origin": PUBLIC, "Accept": "text/html"} | (claims or {})


@pytest.mark.parametrize("claims", CLAIMS.values(), ids=CLAIMS)
def test_nothing_of_the_laptops_is_reached_whatever_is_sent(claims, server, night, desk, director, settings):
    tonight = night()
    go_online(tonight)
    site.update(remote_sign_in=True, casual_games=True)
    backup = backups.take(backups.Reason.RESTORE)
    settings.DEMO, health.state.damage = True, health.Fault.DAMAGED
    known = {"slug": tonight.slug, "name": backup.path.name, "token": sign_in_policy.first_run_token()}
    reserved = ("/repair/", "/demo/", "/casual/", "/desk/<slug:slug>/settings/event/copy/")
    also_online = {f"/{get_resolver().reverse_dict[name][0][0][0]}".split("%")[0] for name in ALSO_ONLINE}
    refused, faults = 0, []
    for route, view in walk(get_resolver().url_patterns):
        site_wide = view.audience in SITE_WIDE and route.split("<")[0] not in also_online
        path = f"{address(route, known)}?{host_key.PARAMETER}={host_key.key()}"
        token = token_for(path, director) if route in reserved and hasattr(view, "readers") else {}
        for body in (None, urlencode(token).encode()) if site_wide or route in reserved else (None,):
            answer = server.tunnel.request(path, body, as_the_host(desk, claims))
            page = answer.body.decode(errors="replace")
            if str(settings.DATA_DIR) in page or f"127.0.0.1:{server.port}" in page:
                faults.append((route, "says where"))
            if site_wide or route in reserved:
                refused += 1
                if answer.status != 403 and not answer.headers.get("Location", "").startswith("/sign-in/"):
                    faults.append((route, answer.status))
    assert (faults, refused > 50) == ([], True)
    assert server.request("/host/backups/", headers=as_the_host(desk)).status == 200
    assert server.request("/repair/").status == 200


def test_the_first_account_is_not_made_through_it(server):
    put_online([], Way.ADDRESS, PUBLIC)
    link = f"/welcome/{sign_in_policy.first_run_token()}/"
    form = urlencode({"username": "eve", "password1": PASSWORD, "password2": PASSWORD}).encode()
    assert server.tunnel.request(link, form, form_headers("") | {"Origin": PUBLIC}).status == 403
    assert not User.objects.exists()
    assert server.request(link, form, form_headers("")).status == 302


def test_no_route_tells_of_an_event_that_was_not_chosen(server, director, desk):
    hidden = played(director, "Secret Night", {**FOUR_TEAMS, "Secret Team": "Secreta Secreto"})
    shown = regulars(director, "Open Night")
    season = season_with(director, hidden, shown, name="Secret League")
    game = shown.draw()[0]
    go_online(shown)
    known = {
        "season_slug": season.slug,
        "season": season.slug,
        "token": hidden.do(staff.invite, "judge").token,
        "player": Member.objects.get(name="Ann", event=shown.id).player,
        "game_id": game.pk,
        "id": game.pk,
        "team_id": game.a_id,
    }
    streams = ["desk", "projector", "scores", "overlay", "table/1", f"team/{game.a_id}", f"game/{game.pk}"]
    routes = list(walk(get_resolver().url_patterns))
    open_routes = [route for route, view in routes if view.audience in (Audience.PUBLIC, Audience.LINK)]
    open_routes += [f"/live/<slug>/{topic}?once" for topic in streams]
    faults, told_in_the_hall = [], 0
    for route in open_routes:
        path = address(route, known | {"slug": shown.slug})
        # The hall first, so that its answer is in every cache.
        in_the_hall = server.request(path, headers={"Host": "127.0.0.1"}).body.lower()
        told_in_the_hall += b"secret-" in in_the_hall
        answer = server.tunnel.request(path)
        if any(
            word in answer.body.lower()
            for word in (b"secret-", b"secret night", b"secret league", b"secreta")
        ):
            faults.append(route)
    assert (faults, told_in_the_hall > 10) == ([], True)

    of_an_event = [route for route in [*dict(routes), *open_routes[-len(streams) :]] if "slug>" in route]
    for route in of_an_event:
        one, other = (
            server.tunnel.request(address(route, known | {"slug": slug}), headers=as_the_host(desk))
            for slug in (hidden.slug, "never-was")
        )
        assert (route, one.status, one.body) == (route, other.status, other.body)
    assert b"Secret Night" not in server.tunnel.request("/events/", headers=as_the_host(desk)).body
    assert server.tunnel.request(f"/desk/{shown.slug}/", headers=as_the_host(desk)).status == 200

    go_online(shown, hidden)
    assert b"Secreta" in server.tunnel.request(f"/s/{season.slug}/").body
    assert season.slug.encode() in server.tunnel.request(f"/e/{shown.slug}/standings/").body


def test_a_table_and_a_stream_follow_the_choice_and_the_hall_never_notices(server, night, caplog):
    tonight, other = night("ace-high", 4), night(name="Another")
    first, second = (game.table.code for game in tonight.draw())
    joining = json.dumps({"protocol": 1, "code": first}).encode()
    in_the_hall = Tablet(server, second)
    assert server.tunnel.request("/healthz").status == 503
    assert b'href="/events/"' not in server.tunnel.request("/", headers={"Accept": "text/html"}).body
    go_online(other)
    assert server.tunnel.request("/table/join/", joining).status == 404

    go_online(tonight)
    outside = Tablet(server.tunnel, first)
    with server.tunnel.follow(f"/live/{tonight.slug}/desk") as stream:
        stream.next()
        go_online(other)
        assert b"event: gone" in stream.response.read()
    assert (outside.play_hand().status, in_the_hall.play_hand().status) == (503, 200)
    take_offline()
    assert (outside.play_hand().status, in_the_hall.play_hand().status) == (503, 200)
    go_online(tonight)
    assert (outside.play_hand().status, len(outside.saved_hands)) == (200, 1)
    assert "ERROR" not in caplog.text


def test_cookies_sign_in_and_forwarded_headers_follow_the_listener(server, night, director):
    go_online(night())
    public, hall = server.tunnel.request("/sign-in/"), server.request("/sign-in/")
    assert ["Secure" in each.headers["Set-Cookie"] for each in (public, hall)] == [True, False]
    assert ["Strict-Transport-Security" in each.headers for each in (public, hall)] == [True, False]
    claim = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}
    assert [each.request("/sign-in/", headers=claim).status for each in (server.tunnel, server)] == [200, 403]

    site.update(remote_sign_in=True)
    reset = f"/password/{director.pk}/{default_token_generator.make_token(director)}/"
    for path in ("/sign-in/", reset):
        assert server.tunnel.request(path, headers={"X-Forwarded-Proto": "http"}).status == 403


@pytest.mark.parametrize("service", SERVICES)
def test_through_each_service_staff_sign_in_and_limits_count_the_real_visitor(service, server, night):
    go_online(night())
    with Tunnel(server.tunnel.port, service) as tunnel:
        form = urlencode({"username": "director", "password": PASSWORD}).encode()
        headers = form_headers("") | {"Host": "spades.test", "Origin": PUBLIC}
        assert tunnel.request("/sign-in/", form, headers | {"Origin": "https://other.test"}).status == 403
        assert tunnel.request("/sign-in/", form, headers).status == 302
        assert online.state.last_reached

        def guess(claimed):
            body = json.dumps({"protocol": 1, "code": "WRONG"}).encode()
            return tunnel.request("/table/join/", body, headers | {"X-Forwarded-For": claimed}).status

        assert [guess(f"198.51.100.{turn}") for turn in range(11)] == [404] * 10 + [429]
        tunnel.visitor = "192.0.2.8"
        assert guess("192.0.2.7") == 404


def test_a_tunnel_to_the_wrong_port_or_by_another_name_is_told_so(server, night):
    go_online(night())
    wrong_port = server.request("/", headers={"Host": "spades.test"})
    assert (wrong_port.status, f"127.0.0.1:{server.tunnel.port}".encode() in wrong_port.body) == (400, True)
    assert server.tunnel.request("/", headers={"Host": "other.test"}).status == 400
    assert server.tunnel.request("/").status == 200
    assert not online.state.last_reached


def test_the_choice_lasts_but_comes_with_no_backup_and_no_copy_of_the_folder(
    transactional_db, night, settings, tmp_path
):
    tonight = night()
    go_online(tonight)
    assert online.remembered() == online.state.choice
    backup = backups.take(backups.Reason.RESTORE)
    take_offline()
    restore.restore(backup, "director")
    assert (online.remembered().way, online.state.is_on, Site.current().restores) == (Way.OFF, False, 1)

    go_online(tonight)
    settings.DATA_DIR = tmp_path / "another computer"
    settings.DATA_DIR.mkdir()
    for text in ((tmp_path / "online.json").read_text(), "", "[1]", '{"way": "sideways"}'):
        (settings.DATA_DIR / "online.json").write_text(text)
        assert online.remembered().way is Way.OFF


def test_a_new_event_that_takes_a_deleted_ones_address_is_not_online(server, night):
    first = night()
    slug = first.slug
    go_online(first)
    Event.objects.filter(pk=first.id).update(slug="out-of-the-way")
    assert night().slug == slug
    assert server.tunnel.request(f"/e/{slug}/").status == 404


def test_no_desk_and_no_projector_names_the_people_of_an_event_that_was_not_chosen(server, director, desk):
    hidden = played(director, "Secret Night", {**FOUR_TEAMS, "Secret Team": "Secreta Secreto"})
    shown = regulars(director, "Open Night")
    season_with(director, hidden, shown)
    go_online(shown)
    known = {"slug": shown.slug, "team_id": shown.event.teams.first().pk}
    routes = [route for route, _ in walk(get_resolver().url_patterns) if route.startswith("/desk/")]

    def telling(listener, among):
        pages = {each: listener.request(address(each, known), headers=as_the_host(desk)) for each in among}
        return [route for route, page in pages.items() if re.search(b"Secret[ ao]", page.body)]

    assert telling(server.tunnel, routes) == []
    assert telling(server, ["/desk/<slug:slug>/regulars/"])

    players = Member.objects.get(name="Secreta").player, uuid4()
    namesakes = [Member(pk=10**6 + n, event=shown.event, name="Secreta", player=players[n]) for n in (0, 1)]
    for by_tunnel in (False, True):
        with listeners.answering(by_tunnel=by_tunnel):
            told = suggestions(director, shown.event, "Secr"), labels_by_last_partner(namesakes)
        assert list(map(bool, told)) == [not by_tunnel] * 2
