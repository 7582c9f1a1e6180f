"""The hand that ends a game, when no other table is finishing, and a hand late in a very long game."""

import asyncio
import json
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.clients import Viewer
from benchmarks.crowds import bare_view, without_pauses
from benchmarks.tables import AtTable, LastHand, play_on, until_quiet
from tests.harness.events import Night
from tests.harness.tablets import Tablet
from tournament.models import Game
from tournament.queries.games import games_of
from tournament.services.games import entries
from tournament.web.live import hub

SMALL, LARGE, GAMES = 32, 1024, 3
REST = 0.15
"""Seconds with no work that show that all which follows from a result has been done."""
POOL = 8
FORMATS = {
    "random knockout": ("ace-high", {}, None),
    "random, buy-backs": ("ace-high", {"buy_back": True}, None),
    "seeded knockout": ("seeded", {}, None),
    "seeded, buy-backs": ("seeded", {"buy_back": True}, None),
    "double elimination": ("double", {}, None),
    "winners play winners": ("jokers", {}, 2),
    "rolling league": ("league", {"rolling": True, "rounds": 4}, 2),
    "pools of 8": ("round-robin", {}, POOL - 2),
    "open play": ("open-play", {}, 6),
}
"""Each with its options, and the sittings after which it is late. None: when eight games or fewer are on."""


class Cost(NamedTuple):
    """Server CPU for one game's ending, in bare views."""

    answers: float
    """Of the threads that answer its three requests."""
    whole: float
    """Until the server is at rest, and the tablet has been told where its teams go."""
    bare: float
    """The bare view's own, in seconds."""


def ending(stage):
    """server CPU for a last hand and both confirmations, 64 teams, with the tablet's stream open"""
    for format in ("jokers", "ace-high"):
        for watched in ([], ["projector"]):
            night = Night(stage.director, format, 64)
            night.draw()
            cost = end_games(stage, night, 12, watched)
            each = f"{1000 * cost.whole * cost.bare:.1f} ms, {cost.whole:.1f} times the bare view"
            yield f"{format}, {'with a' if watched else 'no'} projector", each


def sizes(stage):
    """that hand with a projector, in bare views at 32 teams and 1,024: the three answers; all that follows"""
    for name, (format, options, sittings) in FORMATS.items():
        early, late = [], []
        for teams in (SMALL, LARGE):
            pools = {"pools": teams // POOL} if format == "round-robin" else {}
            night = Night(stage.director, format, teams, options=options | pools)
            night.draw(start=False)
            early.append(end_games(stage, night, GAMES, ["projector"]))
            for _ in range(sittings or 0):
                play_on(night)
            while sittings is None and night.event.games.filter(status__in=Game.OPEN).count() > 8:
                play_on(night)
            late.append(end_games(stage, night, GAMES, ["projector"]))
        for moment, (small, large) in (("early", early), ("late", late)):
            pairs = ((small.answers, large.answers), (small.whole, large.whole))
            yield f"{name}, {moment}", "; ".join(f"{a:.0f}, {b:.0f} ({b / a:.1f} times)" for a, b in pairs)


def long_game(stage):
    """server CPU for a hand, by how many its game already has"""
    night = Night(stage.director, "jokers", 2, rules={"target": 1_000_000, "sets_to_lose": None})
    tablet = Tablet(stage.server, night.draw()[0].table.code)
    first, costs = tablet.deal()[-1], {}
    with closing(stage.server.connect()) as link:
        for hands in (10, 250, 500, 990):
            _repeat_hands(night, tablet, first, hands)
            samples = []
            for _ in range(7):
                tablet.outbox = tablet.deal()[-1:]
                before = stage.cpu()
                link.request("POST", "/table/sync/", *tablet.request())
                reply = link.getresponse().read()
                samples.append(stage.cpu() - before)
                tablet.hear(reply)
            costs[hands], bare = median(samples), without_pauses(bare_view(stage, night.id))
            yield (
                f"after {hands}",
                f"{1000 * costs[hands]:.1f} ms, {costs[hands] / bare:.1f} times the bare view",
            )
    steps = (
        f"{1e6 * (costs[b] - costs[a]) / (b - a):.0f} µs" for a, b in ((10, 250), (250, 500), (500, 990))
    )
    yield "added by each earlier hand, over those three spans", ", ".join(steps)


def _repeat_hands(night, tablet, first, hands):
    if not tablet.saved:
        tablet.outbox = [first]
        tablet.sync()
        tablet.play_hand()
    with night.writing() as change:
        sheet = night.sheet(night.open_games()[0])
        filled = sheet.entries + sheet.entries[1:2] * (hands - sheet.state.hands)
        entries.rewrite(change, sheet, filled, "hand", "The same hand is played again and again.")
    tablet.sync()


def _cpu_of_threads(stage, threads):
    tasks = Path(f"/proc/{stage.server.process.pid}/task")
    return sum(int((tasks / f"{thread}/schedstat").read_text().split()[0]) for thread in threads) / 1e9


def end_games(stage, night, games, watched):
    """The medians of so many endings, after one more that is not counted."""
    seated = games_of(night.event).filter(status__in=Game.AT_TABLE)[: games + 1]
    tablets, port = [LastHand(stage.server, game) for game in seated], stage.server.port
    with night.writing() as change:
        # Once the tables have begun, the projector turns from the seats to the standings or the bracket.
        change.event.games.filter(status=Game.Status.READY).update(
            status=Game.Status.PLAYING, last_entry_at=change.now, revision=change.revision
        )
    bystander = Night(stage.director)

    async def run():
        tables = [await AtTable.open(port, tablet) for tablet in tablets]
        viewers = [await Viewer.open(port, f"/live/{night.slug}/{topic}") for topic in watched]
        answers, whole, bare = [], [], []
        for table in tables:
            bare.append(await bare_view(stage, bystander.id, 32))
            threads = json.loads(await table.link.request("/request-threads/"))
            await until_quiet(stage, [], REST)
            before, answering = stage.cpu(), _cpu_of_threads(stage, threads)
            await table.end_game()
            answers.append(_cpu_of_threads(stage, threads) - answering)
            following = asyncio.create_task(table.follow())
            await until_quiet(stage, [table], REST)
            # After costly work the screens rest for longer than that, and may still owe a painting.
            if (rest := min(hub.REST * (stage.cpu() - before), hub.LONGEST_REST)) > REST:
                await until_quiet(stage, [table], rest)
            whole.append(stage.cpu() - before)
            following.cancel()
            table.close()
        for viewer in viewers:
            viewer.transport.close()
        unit = median(bare)
        return Cost(median(answers[1:]) / unit, median(whole[1:]) / unit, unit)

    return without_pauses(run())
