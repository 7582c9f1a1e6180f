"""Results that arrive as they do at the horn, so that what follows from them is left for later."""

import sys
from contextlib import contextmanager
from unittest.mock import patch
from uuid import uuid4

from scoring import Result
from tests.harness.servers import ROOT
from tournament.infra import gathering
from tournament.queries.after_results import MANY_TEAMS
from tournament.queries.games import load_game, load_sheet
from tournament.services.games import entries
from tournament.services.lock import writing


@contextmanager
def crowded():
    """Every result is one of a crowd, and the thread that would follow them up has not had its turn."""
    gatherer = gathering.Gatherer()
    gatherer.attend(True)
    with (
        patch.object(gathering, "results", gatherer),
        patch.object(gatherer, "is_crowded", return_value=True),
    ):
        yield


def at_table(night):
    """The change in which a table's operation is applied."""
    return writing(night.id, "table", now=night.now, rng=night.rng, from_table=True)


def win_in_a_crowd(night, game, side="a", score=(510, 300)):
    """As `Night.win`, but nothing follows from the result yet."""
    with crowded(), at_table(night) as change:
        result = Result(side, score if side == "a" or score is None else score[::-1])
        entries.add(change, load_sheet(load_game(change.event, game.pk)), result)


SLOW_TO_FOLLOW_UP = (
    sys.executable,
    "-c",
    f"import runpy, sys; sys.path.insert(0, {str(ROOT)!r}); from tournament.infra import gathering; "
    f"gathering.LULL = 3600; runpy.run_path({str(ROOT / 'manage.py')!r}, run_name='__main__')",
)
"""A `ServeProcess`'s program that can be killed at leisure between a result and what follows from it."""


def large_open_play(night):
    """Too many teams for a table to wait on the draw, two tables, and games that any hand ends."""
    tonight = night("open-play", MANY_TEAMS + 2, table_limit=2, rules={"target": None, "max_hands": 1})
    tonight.draw()
    return tonight


def end_game(tablet):
    """Play to a result and confirm it. Returns the game as the last answer showed it."""
    tablet.watching = tablet.game["id"]
    while tablet.game:
        assert tablet.play_hand().status == 200
    scores = {side: tablet.view["games"][0]["summary"][side] for side in "ab"}
    about = {"kind": "confirm", "game": tablet.watching, "scores": scores}
    tablet.outbox = [{**about, "id": str(uuid4()), "side": side} for side in "ab"]
    assert tablet.sync().status == 200
    return tablet.view["games"][0]
