"""A short night on an installed app, which starts from 1.0.0's data. Everything goes over HTTP."""

import json
import re
import socket
import struct
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.harness.events import PASSWORD
from tests.harness.servers import ROOT, Reachable
from tests.harness.tablets import Tablet
from tests.harness.tabs import Tab
from tests.harness.waiting import accepts, free_port, until
from tournament.launcher import theme


class App(Reachable):
    """Also a client for `Tab`, which keeps its cookies."""

    def __init__(self):
        self.port = free_port()
        self.flags = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def wait(self, desktop):
        until(lambda: desktop.shows(theme.LIGHTS["good"]), 240, "the window's green light")

    def open(self, path):
        return Tab(self, self._send(Request(self.loopback_url + path)))

    def post(self, path, data, **_):
        body = encode_multipart(BOUNDARY, data)
        return self._send(Request(self.loopback_url + path, body, {"Content-Type": MULTIPART_CONTENT}))

    def api(self, path):
        return json.loads(self.request(f"/api/v1{path}", timeout=120).body)

    def _send(self, request):
        with self.opener.open(request, timeout=120) as response:
            at = urlsplit(response.url)
            return SimpleNamespace(
                text=response.read().decode(), request={"PATH_INFO": at.path, "QUERY_STRING": at.query}
            )


def submit(tab, **typed):
    """Press Enter in the page's last form."""
    form = tab.forms[-1]
    return Tab(tab.client, tab.send(form, form.buttons[0], typed))


def play(app):
    events = submit(app.open("/sign-in/"), username="director", password=PASSWORD)
    assert events.url == "/events/"
    (old,) = re.findall(r'href="/desk/([\w-]+)/"', events.response.text)[:1]
    assert "Two and a Possible" in app.open(f"/desk/{old}/standings/").text

    made = submit(app.open("/events/new/"), name="Fish Fry", runs="ace-high", time_zone="America/Chicago")
    submit(made)
    with (ROOT / "tests/cases/rosters/workbook.xlsx").open("rb") as workbook:
        preview = app.open("/desk/fish-fry/teams/").press("Preview", file=workbook)
    assert "Café Crew" in preview.press("Add", checked_in="on").text
    app.open("/desk/fish-fry/").press("Draw").press("Publish")
    codes = re.findall(r'class="code">(\w+)<', app.open("/desk/fish-fry/print/cards/").response.text)
    first, second = (Tablet(app, code) for code in codes[:2])

    def hands():
        return len(re.findall(r'"kind": ?"hand"', json.dumps([app.api(path) for path in games])))

    games = [f"/events/fish-fry/games/{game['id']}" for game in app.api("/events/fish-fry/games")]
    with app.follow("/live/fish-fry/desk") as projector:
        assert first.play_hand().status == 200
        drop_connections(app, 30)
        assert second.play_hand().status == 200
        projector.until("revision", app.api("/events/fish-fry")["revision"])
    assert hands() == 2

    listed = app.open("/host/backups/").press("Back up now")
    restore = re.search(r'href="([^"]+on-request[^"]*/restore/)"', listed.response.text)[1]
    assert first.play_hand().status == 200
    assert hands() == 3
    assert "restored" in app.open(restore).press("Restore this backup").text
    assert hands() == 2


def drop_connections(app, count):
    """As phones do: some before saying anything, some in mid-request, and some on the live stream."""
    openings = [b"", b"GET /healthz HT", b"GET /live/fish-fry/desk HTTP/1.1\r\nHost: localhost\r\n\r\n"]
    for number in range(count):
        with socket.create_connection(("127.0.0.1", app.port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            phone.sendall(openings[number % 3])


def bring_up_by_launching_again(desktop, launch):
    (window,) = desktop.windows()
    desktop.do("windowminimize", "--sync", window)
    until(lambda: not desktop.windows())
    assert launch().wait(120) == 0
    until(lambda: desktop.windows() == [window], 120, "the first window to come back")


def quit_in_mid_round(app, desktop):
    desktop.press("alt+F4")
    until(lambda: desktop.shows(theme.BAD), what="the question, with its red button")
    until(lambda: desktop.shows(theme.BLUE), what="the focus to reach Keep running")
    assert app.request("/healthz").status == 200
    desktop.press("Tab", "Return")
    until(lambda: not desktop.windows(), 60, "the window to close")
    assert not accepts(app.port)
