import asyncio
import json
from contextlib import ExitStack

import pytest

from tests.harness.events import hand
from tests.harness.room_scenes import hand_from_table, text_of
from tests.harness.waiting import until
from tournament.infra import notify
from tournament.models import Event
from tournament.services.draw import draws
from tournament.services.event import events, screens
from tournament.web.live import hub, stream
from tournament.web.live.channels import Channel, Viewer
from tournament.web.live.limiter import SCREENS, ConnectionLimiter


def read(message):
    kind, data = message.decode().strip().split("\n")
    return kind.removeprefix("event: "), json.loads(data.removeprefix("data: "))["pieces"]


def test_a_slow_viewer_gets_the_latest_value_once():
    async def run():
        channel = Channel()
        channel.publish({"a": b"1", "b": b"1", "c": b"1"})
        viewer = Viewer(channel, 0)
        channel.viewers.add(viewer)
        assert read(await viewer.next_message()) == ("snapshot", {"a": 1, "b": 1, "c": 1})
        for value in range(1000):
            channel.publish({"a": b"%d" % value})
        channel.publish({"b": None})
        assert read(await viewer.next_message()) == ("change", {"a": 999, "b": None})
        viewer.stirred.set()
        assert read(await viewer.next_message()) == ("beat", {})

        for game in range(1000):
            channel.publish({f"game:{game}": b"0", f"game:{game - 1}": None})
        assert viewer.missed is None
        assert read(await viewer.next_message()) == ("snapshot", {"a": 999, "c": 1, "game:999": 0})

    asyncio.run(run())


def test_a_hand_sends_the_projector_that_score_alone(server, night):
    tonight = night("ace-high", 8)
    game = tonight.draw()[0]
    with server.follow(f"/live/{tonight.slug}/projector") as projector:
        assert projector.next()["suits"] == "seats"
        hand_from_table(tonight, game, hand(7, 8, 5))
        assert until(projector.next) == {f"game:{game.pk}": [71, 50, 1], "moment": None}
        hand_from_table(tonight, game, hand(7, 7, 6))
        assert until(projector.next) == {f"game:{game.pk}": [141, 110, 2]}


def test_screens_wait_for_queued_tables_but_not_for_ever(server, night, monkeypatch):
    tonight = night("ace-high", 4)
    game, tables = tonight.draw()[0], server.server.front.tables
    monkeypatch.setattr(hub, "LONGEST_WAIT", 60)
    with server.follow(f"/live/{tonight.slug}/projector") as projector:
        projector.next()
        tables.unanswered = 30
        hand_from_table(tonight, game, hand(7, 8, 5))
        hand_from_table(tonight, game, hand(7, 7, 6))
        tables.unanswered = 0
        assert until(projector.next)[f"game:{game.pk}"] == [141, 110, 2]
        monkeypatch.setattr(hub, "LONGEST_WAIT", 0.1)
        tables.unanswered = 30
        hand_from_table(tonight, game, hand(7, 7, 6))
        assert until(projector.next)[f"game:{game.pk}"] == [211, 170, 3]


def test_a_phone_and_a_tablet_hear_only_of_their_own_game(server, night):
    tonight = night("ace-high", 4)
    mine, other = tonight.draw()
    base = f"/live/{tonight.slug}"
    with (
        server.follow(f"{base}/team/{mine.a_id}") as phone,
        server.follow(f"{base}/table/{mine.table.number}") as tablet,
        server.follow(f"{base}/desk") as desk,
    ):
        assert other.a.name not in str(phone.next())
        tablet.next()
        hand_from_table(tonight, other, hand(7, 8, 5))
        desk.until("revision", tonight.event.revision)
        with server.follow(f"{base}/table/{mine.table.number}") as spare:
            unchanged = spare.next()
        hand_from_table(tonight, mine, hand(4, 4, 9))

        heard = until(phone.next)
        assert (sorted(heard), heard["seated"]["under_way"]) == (["score", "seated"], True)
        assert f"{mine.a.name} 40 {mine.b.name} 90" in text_of(heard["score"])
        assert len(json.dumps(heard)) < 1000
        assert until(tablet.next) != unchanged


def test_a_write_that_nobody_announces_and_a_restored_backup_both_arrive(server, night, monkeypatch):
    monkeypatch.setattr(hub, "POLL_SECONDS", 0.05)
    tonight = night("ace-high", 4)
    with server.follow(f"/live/{tonight.slug}/projector") as projector:
        projector.next()
        monkeypatch.setattr(notify, "changed", lambda *_: None)
        tonight.do(screens.announce, "Supper")
        assert until(projector.next)["head"]["announcement"] == "Supper"
        Event.objects.update(revision=1, cache_token=1, announcement="")
        assert until(projector.next)["head"]["announcement"] == ""


def test_a_draft_is_not_carried(server, night):
    tonight = night("ace-high", 4)
    tonight.do(draws.draft)
    game = tonight.event.games.first()
    with server.follow(f"/live/{tonight.slug}/projector") as projector:
        assert set(projector.next()) == {"head", "look", "suits", "screen:1", "view:welcome", "calls"}
    with server.follow(f"/live/{tonight.slug}/team/{game.a_id}") as phone:
        assert game.b.name not in str(phone.next())
    with server.follow(f"/live/{tonight.slug}/game/{game.pk}") as sheet:
        assert game.b.name not in str(sheet.next())


def test_what_does_not_exist_or_is_hidden_is_not_found(server, night):
    tonight, hidden = night("ace-high", 2), night("ace-high", 2, name="Casual", casual=True)
    theirs = hidden.event.teams.first().pk
    paths = [
        "nobody/desk",
        f"{tonight.slug}/table/9",
    ]
    paths += [f"{hidden.slug}/{topic}" for topic in ("desk", "projector", f"team/{theirs}", "game/1")]
    assert {server.request(f"/live/{path}").body for path in paths} == {b"event: gone\ndata: {}\n\n"}
    assert server.request(f"/live/{tonight.slug}/secrets").status == 404
    assert server.request(f"/live/{tonight.slug}/desk", b"").status == 405
    with server.follow(f"/live/{tonight.slug}/team/{theirs}") as phone:
        assert "no longer on the list" in phone.next()["now"]
    with server.follow(f"/live/{hidden.slug}/table/1") as tablet:
        assert list(tablet.next()) == ["revision", "written"]


def test_past_the_limit_a_viewer_is_refused_and_one_that_leaves_makes_room(server, night, monkeypatch):
    monkeypatch.setattr(stream, "MOST_VIEWERS", 1)
    path = f"/live/{night('ace-high', 2).slug}/desk"
    with server.follow(path) as first:
        first.next()
        assert server.request(path).status == 503
        first.response.close()
    until(lambda: stream._hub.limiter.taken == 0)
    with server.follow(path) as second:
        assert "revision" in second.next()


def test_screens_get_a_place_when_phones_on_their_address_hold_every_stream(server, night, monkeypatch):
    monkeypatch.setattr(stream, "MOST_VIEWERS", 6)
    tonight = night("ace-high", 2)
    live, team = f"/live/{tonight.slug}", tonight.event.teams.first().pk
    with ExitStack() as open_streams:
        phones = [open_streams.enter_context(server.follow(f"{live}/team/{team}")) for _ in range(6)]
        assert all(phone.next() for phone in phones)
        for screen in ("projector", "desk", "table/1"):
            assert open_streams.enter_context(server.follow(f"{live}/{screen}")).next()
            assert server.request(f"{live}/team/{team}").status == 503
        assert [phone.response.read().strip() for phone in phones[3:]] == [b""] * 3
        assert stream._hub.limiter.taken == 6


def test_the_address_with_most_streams_gives_way_whatever_it_follows():
    limiter, flood = ConnectionLimiter(), [Viewer(Channel(), number) for number in range(8)]
    for viewer in flood:
        limiter.take("flood", "projector", viewer)
    assert not limiter.make_room("flood", "projector")
    for number, use in enumerate(["projector", "phones", "phones", "phones"]):
        assert limiter.make_room("hall", use)
        limiter.take("hall", use, Viewer(Channel(), number))
    assert [viewer.ended for viewer in flood] == [False] * 4 + [True] * 4
    assert not limiter.make_room("flood", "projector")
    assert not limiter.make_room("hall", "phones")


def test_a_screen_reconnects_through_a_flood_on_its_own_address_and_topic():
    limiter, viewers = ConnectionLimiter(), [Viewer(Channel(), number) for number in range(SCREENS + 20)]
    for viewer in viewers[:-5]:
        limiter.take("hall", "projector", viewer)
    for viewer in viewers[-5:]:
        assert limiter.make_room("hall", "projector")
        limiter.take("hall", "projector", viewer)
    assert [each.number for each in viewers if each.ended] == list(range(SCREENS, SCREENS + 5))


@pytest.mark.parametrize("ending", ["the event is deleted", "the server stops"])
def test_streams_end(server, night, ending):
    tonight = night("ace-high", 2)
    with server.follow(f"/live/{tonight.slug}/projector") as projector:
        projector.next()
        if ending == "the server stops":
            server.stop()
        else:
            tonight.do(events.delete_event)
        rest = projector.response.read()
        assert (b"change" in rest, b"gone" in rest) == (False, ending == "the event is deleted")
