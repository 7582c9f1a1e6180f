"""Release 1.0.0 knew who had paid, but not how much."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

from django.utils import timezone

from tests.harness.events import Night
from tests.harness.money import charge, totals
from tournament.models import Event, LedgerLine
from tournament.services.host import backups
from tournament.services.host.restore import restore

DATABASE = Path(__file__).parent / "1.0.0" / "spadework.sqlite3.gz"


def test_the_paid_marks_start_the_ledger(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    backup = backups.take(backups.Reason.ASKED)
    backup.path.write_bytes(gzip.decompress(DATABASE.read_bytes()))
    with closing(sqlite3.connect(backup.path)) as old, old:
        old.execute("UPDATE tournament_team SET paid = seed <= 3")
    restore(backup, "director")
    opened = Night.of(Event.objects.get(), 0, now=timezone.now())
    assert opened.event.teams.filter(paid=True).count() == 3 and not LedgerLine.objects.exists()
    charge(opened, "$25")
    assert totals(opened)[0] == 75
