"""Nothing that a sync read before it had the lock decides an answer."""

import pytest
from django.db import connection

from tests.harness.events import hand
from tests.harness.overtaking import overtaken_by
from tests.harness.scorekeeper import Scorekeeper, post
from tournament.models import Device, Entry, Game, Operation
from tournament.queries.devices import open_conflicts
from tournament.services.host import backups, restore
from tournament.services.tablet import devices

FIRST, SECOND, OTHER = hand(5, 7, 6), hand(4, 4, 8), hand(5, 6, 6)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def back_up(settings, tmp_path):
    """Call it to take a backup, and call what it returns to go back to that."""
    settings.DATA_DIR = tmp_path

    def take():
        if connection.vendor == "sqlite":
            backup = backups.take(backups.Reason.ASKED)
            return lambda: restore.restore(backup, "host")
        # PostgreSQL is restored from outside, so its rows are put back as pg_restore would.
        saved = {model: list(model.objects.all()) for model in (Game, Device, Entry, Operation)}

        def go_back():
            for model, rows in saved.items():
                model.objects.exclude(pk__in=[row.pk for row in rows]).delete()
                for row in rows:
                    row.save()

        return go_back

    return take


@pytest.mark.parametrize("at_lock", [1, 2])
@pytest.mark.parametrize("kind", ["judge", "bids", "hand"])
def test_a_restore_that_overtakes_a_sync_has_the_device_send_everything_again(
    event, game, back_up, kind, at_lock
):
    table = Scorekeeper(game)
    go_back = back_up()
    saved = table.hand(1, FIRST)
    table.send(saved)
    second = {"judge": table.operation("judge"), "bids": table.bids(2, SECOND, (52, 60))}
    sent = [
        table.operation("deal", hand=2, dealer=0, left=1),
        second.get(kind, table.hand(2, SECOND, (52, 60))),
    ]
    with overtaken_by(go_back, at_lock):
        assert table.sync(*sent, after=saved["id"]).get("send_again")
    assert not Operation.objects.exists()
    assert table.send(saved, *sent) == ["applied"] * 3


def test_a_restore_between_a_refusal_and_its_keeping_is_noticed(event, game, back_up):
    table = Scorekeeper(game)
    go_back = back_up()
    saved = table.hand(1, FIRST)
    table.send(saved)
    with overtaken_by(go_back, at_lock=2):
        assert table.sync(table.hand(1, OTHER), after=saved["id"]).get("send_again")


def test_a_device_that_a_restore_takes_away_in_mid_sync_is_told_to_join_again(game, back_up):
    go_back = back_up()
    table = Scorekeeper(game)
    with overtaken_by(go_back):
        assert post("sync", {"operations": [table.hand(1, FIRST)]}, table.token).status_code == 401
    assert not Entry.objects.exists()


def test_a_code_that_is_replaced_in_mid_sync_scores_nothing(event, game):
    table = Scorekeeper(game)
    with overtaken_by(lambda: event.do(devices.replace_code, game.table)):
        assert table.send(table.hand(1, FIRST)) == ["kept"]
    assert (event.game(game).hands, table.view["released"]) == (0, "code_replaced")


def test_a_hand_is_not_kept_for_want_of_one_that_has_arrived_meanwhile(event, game):
    table = Scorekeeper(game)
    with overtaken_by(lambda: event.enter(game, FIRST), at_lock=2):
        assert table.send(table.hand(2, SECOND, (52, 60))) == ["applied"]
    assert open_conflicts(event.event) == {}
