"""After a restore, a phone sends again what it scored at tables that it has since left."""

import json
import shutil

import pytest
from django.db import connection
from django.utils import timezone

from scoring import write_entry
from tests.harness.events import hand
from tests.harness.node_devices import NodeDevice, pages_in_node
from tournament.queries.conflicts import conflicts_of
from tournament.services.host import backups, restore
from tournament.services.tablet import devices

FIRST = hand(5, 7, 6)

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(not shutil.which("node"), reason="The tablet's own code is run by Node.js."),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is restored while it serves."),
]


@pytest.fixture
def phone(client, settings, tmp_path):
    """Call it with a command for the device. Every request that follows is answered."""
    settings.DATA_DIR = tmp_path
    with pages_in_node() as ask:
        device = NodeDevice(ask, "phone", 1, timezone.now)

        def do(command, **details):
            device.do(command, **details)
            while device.on_the_way:
                request = device.on_the_way.pop(0)
                token = {"Authorization": request["headers"].get("Authorization", "")}
                reply = client.post(request["path"], request["body"], "application/json", headers=token)
                device.do(
                    "hear", number=request["number"], status=reply.status_code, body=json.loads(reply.content)
                )

        yield do


def score_and_move_on(phone, here, there):
    phone("scan", code=here.table.code, phone=True)
    phone(
        "send",
        operations=[{"kind": "hand", "hand": 1, "entry": write_entry(FIRST), "scores": {"a": 0, "b": 0}}],
    )
    phone("scan", code=there.table.code, phone=True)


def test_a_backup_that_knows_the_phone_at_its_new_table_but_lacks_its_last_hand(event, phone):
    here, there = event.draw()
    score_and_move_on(phone, here, there)
    # As if the hand had reached the server only after the phone joined its next table, and after a backup.
    here.entries.all().delete()
    event.event.operations.all().delete()
    here.table.devices.update(last_operation="")
    here.save()
    phone("sync")
    assert event.sheet(here).entries == [FIRST]


def test_a_table_whose_code_was_replaced_after_the_restore(event, phone):
    here, there = event.draw()
    backup = backups.take(backups.Reason.ASKED)
    score_and_move_on(phone, here, there)
    restore.restore(backup, "host")
    event.do(devices.replace_code, event.game(here).table)
    phone("sync")
    assert [sent.entry for conflict in conflicts_of(event.event) for sent in conflict.hands] == [FIRST]


def test_an_event_that_had_finished_before_the_restore(event, phone):
    here, there = event.draw()
    backup = backups.take(backups.Reason.ASKED)
    score_and_move_on(phone, here, there)
    event.finish()
    # Scanning a card has the phone hear from each of its earlier tables, which say that the event is over.
    phone("scan", code=here.table.code, phone=True)
    restore.restore(backup, "host")
    phone("sync")
    assert event.sheet(here).entries == [FIRST]
