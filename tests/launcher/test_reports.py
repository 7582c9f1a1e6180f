"""What a server reports, as the window words it. The adapters are made up, and never contacted."""

import sys
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from django.urls import reverse
from ifaddr import IP, Adapter

from tests.harness.waiting import until
from tournament.infra import addresses, health, online
from tournament.launcher import firewall, reports, session
from tournament.launcher.messages import Order, Ready, ResetPassword
from tournament.launcher.screen import screen_of


@pytest.fixture
def window(monkeypatch, transactional_db, tmp_path):
    """Call it with the adapters for what the window then shows."""
    server = Mock(ready=Ready("desk"), running=True, ended=False, waiting_for_port=False, ask=reports.answer)
    monkeypatch.setattr(session, "Server", lambda order: server)
    monkeypatch.setattr(addresses, "listening", addresses.Listening("0.0.0.0", 8000))
    running = session.Session(Order("serve"), tmp_path, browse=False)

    def look(**named):
        adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in named.items()]
        monkeypatch.setattr("ifaddr.get_adapters", adapters.copy)
        server.status = reports.status()
        return screen_of(running)

    return look


def test_the_address_follows_the_wifi(window):
    for nowhere in ({}, {"wlan0": "169.254.3.3"}):
        assert (window(**nowhere).card.qr, "not on a network" in window(**nowhere).card.title) == ("", True)
    card = window(wlan0="192.0.2.5").card
    assert (card.address, card.qr, card.buttons) == ("http://192.0.2.5:8000", "http://192.0.2.5:8000", ())


def test_a_guess_is_called_one_until_the_host_chooses(window):
    both = {"wlan0": "192.0.2.5", "eth0": "198.51.100.9"}
    assert "guess" in window(**both).card.hint
    window(**both).card.buttons[0].press()
    question = window(**both).card
    question.buttons[0].press(question.choices[1][1])
    card = window(**both).card
    assert (card.qr, "guess" in card.hint) == ("http://198.51.100.9:8000", False)


def test_the_desk_leads_to_the_repair_and_then_to_making_an_account(window, monkeypatch):
    monkeypatch.setattr(health.state, "damage", health.Fault.DAMAGED)
    assert (window().light, urlsplit(reports.status().desk).path) == ("bad", reverse("repair"))
    health.state.damage = None
    assert (window().light, "/welcome/" in reports.status().desk) == ("good", True)


def test_a_request_that_fails_says_why(director):
    assert "Nobody is called -ann" in reports.answer(ResetPassword("-ann")).text


def test_only_published_games_of_an_unfinished_event_are_in_play(window, event):
    assert "in play" not in window().detail
    event.draw()
    assert "2 games are in play" in window().detail
    event.finish()
    assert "in play" not in window().detail


def test_the_window_says_it_was_reached_only_after_a_visit(window, director):
    assert window().online is None
    online.state.port = 8800
    assert (window().online.button.label, urlsplit(reports.status().online.page).path) == (
        "Put it online",
        "/host/online/",
    )
    online.state.choice = online.Choice(online.Way.TAILSCALE)
    assert "Not online yet" in window().online.text
    online.state.funnel = "https://spades.test"
    assert "Nobody has come in" in window().online.text
    online.note_visit()
    assert window().online.text == "Reached from outside just now, at https://spades.test"


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for PowerShell is a shell script.")
@pytest.mark.parametrize(("status", "told"), [(0, "now lets phones in"), (1, "was not changed")])
def test_let_phones_connect_replaces_the_rules(window, monkeypatch, tmp_path, status, told):
    stand_in, asked = tmp_path / "powershell", tmp_path / "asked"
    stand_in.write_text(f'#!/bin/sh\nprintf "%s\\n" "$4" "$SPADEWORK_FIREWALL" > {asked}\nexit {status}\n')
    stand_in.chmod(0o755)
    program = r"C:\Users\Ann & D'Arcy\pythonw.exe"
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "_base_executable", program)
    monkeypatch.setattr(firewall, "CAN_BE_OPENED", True)
    (button,) = window(wlan0="192.0.2.5").card.buttons
    button.press()
    until(lambda: told in window().notice)
    script, arguments = asked.read_text().splitlines()
    assert ("-Verb RunAs" in script, program in script) == (True, False)
    assert arguments == (
        f'/d /s /c "netsh advfirewall firewall delete rule name=all dir=in program="{program}" & '
        f'netsh advfirewall firewall add rule name=Spadework dir=in program="{program}" '
        'action=allow protocol=TCP profile=any"'
    )
