from datetime import timedelta

from django.utils import timezone

from tournament.infra import online


def test_a_tunnel_that_may_have_died_is_only_said_to_have_been_reached(desk, event):
    address, chosen = "https://spades.test", frozenset({(event.slug, event.event.created_at)})
    online.state.port, online.state.choice = 8800, online.Choice(online.Way.ADDRESS, address, chosen, 8800)
    online.state.visit = address, timezone.now() - timedelta(minutes=40)
    page, connect = desk.get("/host/online/").text, desk.get(f"/desk/{event.slug}/connect/").text
    assert "reached from outside 40 minutes ago" in page and "check that your tunnel is running" in page
    assert "Reached 40 minutes ago" in connect
    assert "reachable" not in (page + connect).lower()
