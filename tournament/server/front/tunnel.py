"""What is done to a request on the tunnel's listener before it is routed like any other."""

from urllib.parse import urlsplit

from tournament.infra import addresses, online
from tournament.server.front.protocol import Scope, TurnedAway, header

STATE = "by_tunnel"
"""In the ASGI state of each connection that the tunnel's listener accepted."""


def admit(scope: Scope) -> None:
    host, public = header(scope, b"host"), urlsplit(online.state.url).netloc
    if not public:
        advice = "The host has taken it offline. If you are there, ask the desk for its address on the Wi-Fi."
        raise TurnedAway(503, "not_online", "This event is not online just now", advice)
    if not addresses.host_allowed(host):
        advice = "If you are the host, type this address under Put it online."
        raise TurnedAway(400, "unknown_host", "Spadework does not answer to that name", advice)
    if online.state.choice.way is online.Way.TAILSCALE:
        # The laptop and the host's other devices reach the same name privately, without this header.
        from_outside = bool(header(scope, b"tailscale-funnel-request"))
    else:
        from_outside = host == public or bool(header(scope, b"x-forwarded-for"))
    if from_outside:
        online.note_visit()
    # Some tunnels put their own target in Host, and some do not say that the visitor used https.
    others = [pair for pair in scope["headers"] if pair[0] != b"host"]
    scope["headers"] = [(b"host", public.encode()), *others]
    scope["scheme"] = "https"
