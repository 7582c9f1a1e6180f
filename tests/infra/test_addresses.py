"""The adapters here are made up. No address in this file is ever contacted."""

import pytest
from django.urls import reverse
from ifaddr import IP, Adapter

from tournament.infra import addresses, visitors
from tournament.models import PrintedCards
from tournament.queries.site import stale_cards
from tournament.services.host import site


@pytest.fixture
def networks(monkeypatch, db):
    def join(**named):
        adapters = [
            Adapter(name, name, [IP(ip, 24, name), IP(("fe80::1", 0, 1), 64, name)])
            for name, ip in named.items()
        ]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)

    monkeypatch.setattr(addresses, "listening", addresses.Listening("0.0.0.0", 8000))
    monkeypatch.setattr(visitors, "seen", {})
    return join


def test_the_wifi_comes_before_containers_and_self_assigned_addresses(networks):
    networks(lo="127.0.0.1", docker0="192.0.2.1", en5="169.254.3.3", en0="198.51.100.9")
    assert addresses.lan_addresses() == ["198.51.100.9", "192.0.2.1", "169.254.3.3"]


@pytest.mark.parametrize(
    ("description", "name", "prefix"),
    [
        ("Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter", "Ethernet 2", 24),
        ("PANGP Virtual Ethernet Adapter", "Ethernet 3", 24),
        ("TAP-Windows Adapter V9", "Local Area Connection", 24),
        ("NordLynx Tunnel", "NordLynx", 16),
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", 20),
        ("WAN Miniport (IKEv2)", "Work VPN", 24),
        ("Work", "Work", 32),
        ("utun4", "utun4", 24),
        ("ppp0", "ppp0", 8),
    ],
)
def test_a_vpn_never_wins_over_a_real_adapter(description, name, prefix, networks, monkeypatch):
    vpn = Adapter("1", description, [IP("10.8.0.2", prefix, name)])
    for real in ("Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek PCIe GbE Family Controller", "en0"):
        adapters = [vpn, Adapter("2", real, [IP("192.168.1.20", 24, "")])]
        monkeypatch.setattr("ifaddr.get_adapters", adapters.copy)
        assert (addresses.lan_url(), addresses.in_doubt()) == ("http://192.168.1.20:8000", False)


@pytest.mark.parametrize(
    ("adapters", "guess", "doubt"),
    [
        ({}, None, False),
        ({"en5": "169.254.3.3"}, "169.254.3.3", False),
        ({"utun4": "10.8.0.2"}, "10.8.0.2", True),
        ({"Unheard-of adapter": "10.8.0.2", "Wi-Fi": "192.168.1.20"}, "192.168.1.20", True),
        (
            {"Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1", "tun0": "10.8.0.2"},
            "192.168.137.1",
            False,
        ),
    ],
)
def test_the_address_is_in_doubt_unless_exactly_one_network_is_real(adapters, guess, doubt, networks):
    networks(**adapters)
    assert (next(iter(addresses.lan_addresses()), None), addresses.in_doubt()) == (guess, doubt)


@pytest.mark.parametrize("route", ["print_cards", "print_poster"])
def test_a_doubtful_address_is_asked_about_once_before_it_is_printed(route, networks, night, desk):
    slug = night().slug
    page, choose = reverse(route, args=[slug]), reverse("choose_address", args=[slug])
    networks(eth0="192.0.2.5", wlan0="198.51.100.9")
    question = desk.get(page, HTTP_HOST="localhost:8000").text
    assert ("Which network" in question, 'QR code"' in question) == (True, False)
    assert not PrintedCards.objects.exists()
    assert "Which network" not in desk.get(page, HTTP_HOST="192.0.2.5:8000").text

    assert desk.post(choose, {"address": "192.0.2.5", "next": page}).url == page
    assert "192.0.2.5:8000" in desk.get(page, HTTP_HOST="localhost:8000").text
    assert desk.post(choose, {"next": "//elsewhere.test/"}).url == reverse("connect", args=[slug])
    networks(eth0="192.0.2.77", wlan0="198.51.100.9")
    assert "Which network" in desk.get(page, HTTP_HOST="localhost:8000").text


def test_qr_codes_carry_a_hall_address_though_the_desk_is_on_localhost(networks, rf, settings):
    def url(host):
        return addresses.hall_url(rf.get("/", HTTP_HOST=host))

    networks(en0="192.0.2.5")
    assert url("localhost:8000") == url("127.0.0.1:8000") == url("[::1]:8000") == "http://192.0.2.5:8000"
    assert url("hall.test:8000") == "http://hall.test:8000"
    addresses.listening.host = "127.0.0.1"
    assert url("localhost:8000") == "http://localhost:8000"
    settings.PUBLIC_URL = "https://spades.test"
    assert url("hall.test:8000") == "https://spades.test"


def test_cards_go_stale_when_the_address_changes_until_they_are_printed_again(networks, night, desk):
    event = night().event

    def page():
        return desk.get(f"/desk/{event.slug}/connect/", HTTP_HOST="localhost:8000").text

    networks(en0="192.0.2.5")
    assert stale_cards(event, "http://192.0.2.5:8000") == ""
    site.cards_printed(event, "http://192.0.2.5:8000")
    assert "Print them again" not in page()
    networks(en0="192.0.2.77")
    assert "printed for http://192.0.2.5:8000, but the address is now http://192.0.2.77:8000" in page()
    site.cards_printed(event, "http://192.0.2.77:8000")
    assert "Print them again" not in page()
    networks()
    assert "on no network" in page()
    assert "cards lead to http://192.0.2.77:8000, but this laptop is not on that network" in page()


def test_the_director_picks_the_address_that_devices_come_through(networks, night, desk):
    page = f"/desk/{night().slug}/connect/"
    networks(eth0="192.0.2.5", wlan0="198.51.100.9")
    visitors.note("198.51.100.40", "198.51.100.9", "Android")
    assert "1 device connected here" in desk.get(page, HTTP_HOST="localhost:8000").text
    for address in ("198.51.100.9", "203.0.113.1"):
        desk.post(f"{page}address/", {"address": address})
        assert addresses.lan_url() == "http://198.51.100.9:8000"
    networks(eth0="192.0.2.5")
    assert addresses.lan_url() == "http://192.0.2.5:8000"


def test_one_ipv6_network_is_one_client(rf):
    keys = {
        addresses.client(rf.get("/", REMOTE_ADDR=ip))
        for ip in ("2001:db8::1", "2001:db8::2", "2001:db8:1::1")
    }
    assert len(keys) == 2
