"""Saving hands while thousands watch."""

import asyncio
import gc
import re
import time
from collections import defaultdict
from contextlib import closing
from random import Random
from statistics import mean
from typing import NamedTuple

from benchmarks.clients import Link, Viewer
from benchmarks.stage import spread
from tests.harness.events import Night

VIEWERS, PROJECTORS, TEAMS, PHONES = 2000, 8, 256, 500
A_HAND, HEARTBEAT = 10, 9


class Save(NamedTuple):
    game: object
    hand: int
    sent: float
    took: float


def fan_out(stage):
    """2,000 viewers all on the projector's stream, 64 teams, a hand a second"""
    night, seats = stage.round_in_play(64)
    yield from _watched(stage, seats, len(seats), [f"/live/{night.slug}/projector"] * VIEWERS)


def hall(stage):
    """1,992 phones and 8 projectors, while 128 tables each save a hand every 10 s"""
    night, seats = stage.round_in_play(TEAMS)
    teams = [team for game, _ in seats for team in game.team_ids]
    paths = [f"/live/{night.slug}/team/{teams[n % TEAMS]}" for n in range(VIEWERS - PROJECTORS)]
    yield from _watched(stage, seats, A_HAND, paths + [f"/live/{night.slug}/projector"] * PROJECTORS)


def phones(stage):
    """500 phones with empty caches open the event within 10 s, while 128 tables play"""
    night, seats = stage.round_in_play(TEAMS)
    teams, port, rng = [team for game, _ in seats for team in game.team_ids], stage.server.port, Random(1)

    bystander = Night(stage.director)

    async def phone(delay, team):
        await asyncio.sleep(delay)
        link, cached, began = Link(port), set(), time.monotonic()
        await link.load(f"/e/{night.slug}/", cached)
        picked = time.monotonic()
        await link.load(f"/e/{night.slug}/team/{team}/", cached)
        viewer = await Viewer.open(port, f"/live/{night.slug}/team/{team}")
        link.close()
        return picked - began, time.monotonic() - picked, link.received + viewer.received(), viewer

    async def run():
        tables = [await sit(port, *seat) for seat in seats]
        bare = await bare_view(stage, bystander.id, 100)
        meter, before = stage.meter(), stage.cpu()
        opening = asyncio.gather(*(phone(rng.uniform(0, 10), teams[n % TEAMS]) for n in range(PHONES)))
        saves = await play(tables, A_HAND, 10)
        lists, pages, sizes, viewers = zip(*await opening, strict=True)
        used = stage.cpu() - before
        figures = [
            ("the list of teams, with its styles, scripts and font", spread(lists)),
            ("then a team's page, to its first live update", spread(pages)),
            ("saving a hand meanwhile", spread(save.took for save in saves)),
            ("a first load: both pages and all that they need", f"{max(sizes) / 1000:.0f} kB"),
            ("server CPU for it all", f"{used:.2f} s, {used / bare:.0f} times the bare view"),
            meter(),
        ]
        close_all(viewers, tables)
        return figures

    yield from without_pauses(run())


def _watched(stage, seats, period, paths):
    async def run():
        port, viewers = stage.server.port, []
        tables = [await sit(port, *seat) for seat in seats]
        for first in range(0, len(paths), 200):
            viewers += await asyncio.gather(*(Viewer.open(port, path) for path in paths[first : first + 200]))
        meter, began = stage.meter(), time.monotonic()
        saves = await play(tables, period, stage.seconds)
        used = meter()
        await asyncio.sleep(2)
        figures = [
            ("viewers held to the end", sum(not viewer.gone for viewer in viewers)),
            ("the server's peak memory", f"{stage.peak_megabytes():.0f} MB"),
            ("saving a hand", spread(save.took for save in saves)),
            ("from sending a hand to the last screen that shows it", spread(to_last_screen(saves, viewers))),
        ]
        if rates := [viewer.received(began) / stage.seconds for viewer in viewers if "/team/" in viewer.path]:
            figures.append(
                ("sent to one phone", f"{mean(rates):.0f} B/s on average, {max(rates):.0f} at most")
            )
        close_all(viewers, tables)
        return [*figures, used]

    return without_pauses(run())


def without_pauses(run):
    """The load generator's own garbage collections would be timed as the server's delays."""
    gc.disable()
    try:
        return asyncio.run(run)
    finally:
        gc.enable()


async def bare_view(stage, event, times=16):
    """Seconds for one bare view. A screen that followed `event` would take its rows for news."""
    with closing(Link(stage.server.port)) as link:
        await link.request("/healthz")
        before = stage.cpu()
        for _ in range(times):
            await link.request(f"/bare/{event}/", b"{}")
        return (stage.cpu() - before) / times


async def sit(port, game, tablet):
    return game, tablet, Link(port), await Viewer.open(port, tablet.view["table"]["stream"])


async def play(tables, period, seconds):
    """As a real tablet does: hold its stream open, lock the bids, later save the hand, and sync when idle."""
    saves, began, rng = [], time.monotonic(), Random(2)

    async def table(game, tablet, link, _hints, due):
        async def sync():
            tablet.hear(await link.request("/table/sync/", *tablet.request()))

        async def rest(until):
            while until - time.monotonic() > HEARTBEAT:
                await asyncio.sleep(HEARTBEAT)
                await sync()
            await asyncio.sleep(until - time.monotonic())

        while max(due, time.monotonic()) < began + seconds:
            *bids, hand = tablet.deal()
            # The hall is in mid-play when the run begins. Bids due before it would all be sent in one burst.
            if due >= began:
                await rest(due)
                tablet.outbox = bids
                await sync()
            if due + period / 2 >= began + seconds:
                return
            await rest(due + period / 2)
            tablet.outbox = [hand]
            await sync()
            # Timed from when it was due, so that a server that falls behind cannot hide it.
            saves.append(Save(game, hand["hand"], due + period / 2, time.monotonic() - due - period / 2))
            due += period

    await asyncio.gather(*(table(*each, began + rng.uniform(-period / 2, period / 2)) for each in tables))
    return saves


def to_last_screen(saves, viewers):
    shown = defaultdict(float)
    of_team = defaultdict(list)
    projectors = [viewer for viewer in viewers if viewer.path.endswith("/projector")]
    for viewer in viewers:
        of_team[viewer.path.rpartition("/")[2]].append(viewer)
    for viewer in projectors:
        first = {}
        for at, data in viewer.heard:
            for game, hands in re.findall(rb'"game:(\d+)":\[-?\d+, ?-?\d+, ?(\d+)\]', data):
                first.setdefault((int(game), int(hands)), at)
        for save in saves:
            shown[save] = max(shown[save], first.get((save.game.pk, save.hand), float("inf")))
    for save in saves:
        for phone in (phone for team in save.game.team_ids for phone in of_team[str(team)]):
            arrivals = (at for at, data in phone.heard if at > save.sent and b'"score":' in data)
            shown[save] = max(shown[save], next(arrivals, float("inf")))
    return [at - save.sent for save, at in shown.items()]


def close_all(viewers, tables):
    for _, _, link, hints in tables:
        link.close()
        hints.transport.close()
    for viewer in viewers:
        viewer.transport.close()
