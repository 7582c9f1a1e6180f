"""Put it online, with a stand-in for Tailscale."""

import os
import signal
import sys

import pytest

from tests.harness.servers import Reachable
from tests.harness.tailscale import APPROVE, NAME, SIGN_IN, StandIn
from tests.harness.waiting import until
from tournament.infra import online, tailscale
from tournament.infra.online import Way
from tournament.services.host.online import put_online

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere a real Tailscale might be found.")
PUBLIC = f"https://{NAME}"


@pytest.fixture
def stand_in(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    made = StandIn(tmp_path / "bin")
    monkeypatch.setattr(tailscale, "PROGRAMS", [str(made.program)])
    monkeypatch.setattr(tailscale, "LOOK_SECONDS", 0.2)
    return made


@pytest.fixture
def says(stand_in, desk):
    """Call it to drive Tailscale until the host's page has these words."""
    funnel, online.state.port = tailscale.Funnel(), online.state.port or 8800

    def says(*words):
        def shown():
            funnel.keep_up()
            page = desk.get("/host/online/").text
            return all(each in page for each in words)

        until(shown, what=words)

    yield says
    funnel.stop()


@pytest.mark.parametrize("approval", ["waits", "exits"])
def test_the_host_is_walked_from_nothing_to_a_phone_that_came_in(
    approval, server, stand_in, says, desk, event
):
    says("What becomes public")
    assert "Check at least one event" in desk.post("/host/online/", {"way": "tailscale"}).text
    desk.post("/host/online/", {"events": [event.id], "way": "tailscale"})
    says("Install Tailscale", "https://tailscale.com/download")
    stand_in.install().act(state="NeedsLogin")
    says("Sign in to Tailscale", SIGN_IN)
    stand_in.act(approval=approval)
    says("Approve Funnel", APPROVE)
    assert (online.state.url, server.tunnel.request("/").status) == ("", 503)
    stand_in.act()
    says("Now try it on cell data", PUBLIC)
    assert stand_in.sharing[1] == server.tunnel.port

    # The laptop finds its own name without leaving the tailnet, which proves nothing.
    private = {"Host": NAME, "X-Forwarded-For": "100.64.0.1", "X-Forwarded-Proto": "https"}
    assert server.tunnel.request("/", headers=private).status == 200
    says("Now try it on cell data")
    server.tunnel.request("/", headers=private | {"Tailscale-Funnel-Request": "?1"})
    says("It was reached from outside just now")
    stand_in.act(state="Stopped")
    says("Turn Tailscale on")
    stand_in.act()
    says("Now try it on cell data")

    desk.post("/host/online/off/")
    says("Put it online</button>")
    assert (stand_in.sharing, server.tunnel.request("/", headers=private).status) == (None, 503)


@pytest.mark.full
def test_each_failure_says_what_to_do_and_mends_by_itself(stand_in, says, event):
    stand_in.install()
    put_online([event.event], Way.TAILSCALE, "")
    for script, words in [
        ({"state": "NoState"}, "Tailscale is starting"),
        ({"state": "Starting"}, "has the internet"),
        ({"state": "Stopped"}, "choose Connect"),
        ({"state": "NeedsMachineAuth"}, "Approve this laptop"),
        ({"state": "NeedsLogin", "auth_url": f"{SIGN_IN}2"}, f"{SIGN_IN}2"),
        ({"error": "sending serve config: Access denied: serve config denied"}, "--operator"),
        ({"error": "Unable to turn on Funnel while shields-up is enabled"}, "Let connections in"),
        ({"error": "listener already exists for port 443"}, "sharing something else"),
        ({"status": "", "error": "Failed to connect to local Tailscale daemon"}, "Turn Tailscale on"),
        ({"error": "<something new>"}, "It said: &lt;something new&gt;"),
        ({"status": '["another format"]'}, PUBLIC),
    ]:
        stand_in.act(**script)
        says(words)
    first = stand_in.sharing[0]
    os.kill(first, signal.SIGKILL)
    until(
        lambda: says("Put it online") or (online.state.url and stand_in.sharing not in (None, (first, 8800)))
    )


def test_it_starts_with_spadework_and_ends_with_it_even_when_killed(stand_in, serve, event):
    put_online([event.event], Way.TAILSCALE, "")
    process = serve(PATH=str(stand_in.install().folder))
    for end in (process.kill, process.stop):
        tunnel = Reachable()
        tunnel.port = until(lambda: stand_in.sharing)[1]
        until(lambda at=tunnel: at.request(f"/e/{event.slug}/", headers={"Host": NAME}).status == 200)
        end()
        until(lambda: stand_in.sharing is None)
        if end == process.kill:
            process.start()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" Spades.Example.org/ ", "https://spades.example.org"),
        ("https://spades.example.org:443", "https://spades.example.org"),
        *(
            (bad, "")
            for bad in ("", "http://a.example", "https://a.example/night", "a b.example", "me@a.example")
        ),
    ],
)
def test_an_address_that_the_host_brings_is_https_and_only_a_name(typed, kept, says, desk, event):
    answer = desk.post("/host/online/", {"events": [event.id], "way": "address", "address": typed})
    assert (online.state.url, "errorlist" in answer.text) == (kept, not kept)


def test_codes_say_which_address_they_carry(says, desk, night):
    tonight, other = night("ace-high", 4), night(name="Another")
    put_online([tonight.event], Way.ADDRESS, "https://spades.test")

    def carries(path):
        page = desk.get(path).text
        return "https://spades.test" in page, "Works on cell data" in page, "hall’s Wi-Fi first" in page

    for page in ("/desk/{}/print/cards/", "/desk/{}/print/poster/", "/e/{}/projector/"):
        assert carries(page.format(tonight.slug)) == (True, True, False)
        assert carries(page.format(other.slug)) == (False, False, True)
    assert carries(f"/desk/{tonight.slug}/print/cards/?hall=yes") == (False, False, True)

    phone = f"/desk/{tonight.slug}/phone/"
    assert "?hall=yes" in desk.get(phone).text
    links = [desk.post(phone + query).context["link"] for query in ("", "?hall=yes")]
    assert [link.split("/")[2] for link in links] == ["spades.test", "testserver"]

    def warned_after_printing(url):
        desk.post(f"/desk/{tonight.slug}/print/cards/done/", {"url": url})
        return "The table cards" in desk.get(f"/desk/{tonight.slug}/").text

    assert not any(map(warned_after_printing, ["http://testserver", "https://spades.test"]))
    desk.post("/host/online/off/")
    assert "this event is not online now" in desk.get(f"/desk/{tonight.slug}/").text
