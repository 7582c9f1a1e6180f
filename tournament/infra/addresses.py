"""Where this server can be reached, and where a request came from. Nothing here sends a packet."""

import re
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from tournament.models import Site

EVERY_INTERFACE = "0.0.0.0"
# Containers, virtual machines and VPNs have addresses too, which no tablet can reach.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|utun|tun|tap|wg|zt|tailscale)|hyper-v|virtualbox|vmware|vpn|wireguard",
    re.IGNORECASE,
)


@dataclass
class Listening:
    host: str = "127.0.0.1"
    port: int = 0


listening = Listening()
"""What `serve` has bound."""


def lan_addresses() -> list[str]:
    """The addresses that other devices could open, the likeliest first."""
    if listening.host != EVERY_INTERFACE:
        return [] if is_loopback(listening.host) else [listening.host]
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not address.is_loopback:
                virtual = bool(VIRTUAL.search(adapter.nice_name))
                ranks[str(address)] = (address.is_link_local, virtual, not address.is_private, address)
    return sorted(ranks, key=ranks.__getitem__)


def lan_url() -> str:
    """The address for tablets, with no closing slash. Empty if no other device can get through."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    addresses = lan_addresses()
    if len(addresses) > 1 and (chosen := Site.current().address) in addresses:
        return url_of(chosen)
    return url_of(addresses[0]) if addresses else ""


def hall_url(request: HttpRequest) -> str:
    """The start of the URLs in QR codes: one that works in the hall, though the desk is on localhost."""
    own = f"{request.scheme}://{request.get_host()}"
    if settings.PUBLIC_URL or is_loopback(split_domain_port(request.get_host())[0]):
        return lan_url() or own
    return own


def desk_url() -> str:
    """The address to open on this computer."""
    local = listening.host in (EVERY_INTERFACE, "127.0.0.1")
    return str(settings.PUBLIC_URL) or url_of("127.0.0.1" if local else listening.host)


def url_of(host: str) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if listening.port == 80 else f"http://{name}:{listening.port}"


def client(request: HttpRequest) -> str:
    """Who is asking, as a key for a rate limit."""
    text = str(request.META.get("REMOTE_ADDR", ""))
    address = _parse(text)
    if isinstance(address, IPv6Address) and not address.ipv4_mapped:
        # One IPv6 customer holds a whole /64.
        return address.exploded[:19]
    return text


def from_this_computer(request: HttpRequest) -> bool:
    # A proxy or tunnel that nobody configured would make the whole world look local.
    if not settings.PROXIES and ("HTTP_X_FORWARDED_FOR" in request.META or "HTTP_FORWARDED" in request.META):
        return False
    sender = request.META.get("REMOTE_ADDR", "")
    return is_loopback(sender) or sender == listening.host


def host_allowed(header: str) -> bool:
    """An IP address or a configured name. Any other name could be a web page's, pointed at this laptop."""
    name, _port = split_domain_port(header)
    return _parse(name) is not None or name in (
        known.strip().lower() for known in settings.HOST_NAMES if known
    )


def is_loopback(host: str) -> bool:
    address = _parse(host)
    return host in ("localhost", EVERY_INTERFACE) or (address is not None and address.is_loopback)


@lru_cache(maxsize=1024)
def _parse(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host.strip("[]"))
    except ValueError:
        return None
