"""Results that arrive as they do at the horn, so that what follows from them is left for later."""

from contextlib import contextmanager
from unittest.mock import patch

from scoring import Result
from tournament.infra import gathering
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
