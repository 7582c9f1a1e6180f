"""What one thing costs with nothing else going on."""

import time
from collections import defaultdict
from contextlib import ExitStack, closing
from statistics import mean, median

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.harness.events import Night
from tests.harness.servers import ServeProcess, form_headers
from tests.harness.waiting import accepts, until
from tournament.services.draw import draws

TABLES, HANDS = 32, 10


def start(stage):
    """from launching `serve` to its first answer"""

    def timed(server):
        began = time.monotonic()
        server.start(wait=False)
        until(lambda: accepts(server.port) and server.request("/healthz").status == 200)
        return time.monotonic() - began

    stage.round_in_play(64)
    usual, first = [], []
    for run in range(5):
        stage.server.stop()
        usual.append(timed(stage.server))
        new = ServeProcess(stage.server.folder / f"new-{run}")
        first.append(timed(new))
        new.stop()
    yield "with a 64-team event in play, median of 5", f"{median(usual):.2f} s"
    yield "the very first time, making the database", f"{median(first):.2f} s"


def save(stage):
    """server CPU for one hand, beside a bare view that commits one row"""
    # The same number of tables at each size, taken in turn, so that a noisy moment hits them all alike.
    sizes = {16: [stage.round_in_play(16) for _ in range(TABLES // 8)]}
    sizes |= {teams: [stage.round_in_play(teams, TABLES)] for teams in (64, 512)}
    watched = stage.round_in_play(64)
    sizes["64, with a projector following"] = [watched]
    cpu, meter = defaultdict(list), stage.meter()
    with ExitStack() as stack:
        link = stack.enter_context(closing(stage.server.connect()))
        projector = stack.enter_context(stage.server.follow(f"/live/{watched[0].slug}/projector"))
        projector.next()

        def post(path, body, headers):
            link.request("POST", path, body, headers)
            response = link.getresponse()
            assert response.status == 200
            return response.read()

        for _ in range(HANDS):
            for size, events in sizes.items():
                before = stage.cpu()
                for _game, tablet in (seat for _, seats in events for seat in seats):
                    tablet.outbox = tablet.deal()[-1:]
                    tablet.hear(post("/table/sync/", *tablet.request()))
                    if isinstance(size, str):
                        projector.next()
                cpu[size].append((stage.cpu() - before) / TABLES)
            before = stage.cpu()
            for _ in range(TABLES):
                post(f"/bare/{sizes[64][0][0].id}/", b"{}", {})
            cpu["bare"].append((stage.cpu() - before) / TABLES)

    each = {size: 1000 * mean(samples) for size, samples in cpu.items()}
    yield "the bare view", f"{each['bare']:.1f} ms"
    for size, events in sizes.items():
        ratio, queries = each[size] / each["bare"], _queries(events[0][1][0][1])
        yield f"teams: {size}", f"{each[size]:.1f} ms, {ratio:.1f} times the bare view, {queries}"
    yield "512 teams against 16", f"{each[512] / each[16]:.2f} times"
    yield meter()


def _queries(tablet):
    tablet.outbox = tablet.deal()[-1:]
    body, headers = tablet.request()
    with CaptureQueriesContext(connection) as captured:
        tablet.hear(Client().post("/table/sync/", body, "application/json", headers=headers).content)
    return f"{len(captured)} queries with BEGIN and COMMIT"


def pairing(stage):
    """the director's request to draw a round of winners play winners, median of 5"""
    client = Client()
    client.force_login(stage.director)
    headers = form_headers(client.session.session_key)
    for teams in (64, 512):
        night = Night(stage.director, "jokers", teams)
        for number in (1, 2, 3):
            times = []
            for _ in range(5):
                night.do(draws.discard)
                began = time.monotonic()
                assert stage.server.request(f"/desk/{night.slug}/draw/make/", b"", headers).status == 302
                times.append(time.monotonic() - began)
                assert night.event.games.filter(status="draft").count() == teams // 2
            yield f"{teams} teams, round {number}", f"{median(times):.3f} s"
            if number < 3:
                night.draw()
                night.finish_round()
