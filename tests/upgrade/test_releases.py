"""Each folder here holds real data from one release, which every later one must open."""

import gzip
import json
from datetime import datetime
from pathlib import Path
from random import Random

import pytest
from django.contrib.auth.models import User

from tests.harness.events import Night
from tests.upgrade.record import scores_of, standings_of
from tournament.cli import VERSION
from tournament.models import Event
from tournament.services.host import backups
from tournament.services.host.restore import restore
from tournament.transfer.loading.event import load_event

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def check_and_play_on(event, release):
    expected = json.loads((release / "expected.json").read_text(encoding="utf-8"))
    now = datetime.fromisoformat(expected["now"])
    assert standings_of(event, now) == expected["standings"]
    assert scores_of(event) == expected["scores"]
    night = Night.__new__(Night)
    night.id, night.now, night.rng = event.pk, now, Random(1)
    assert night.finish() is not None


def test_this_release_is_recorded():
    assert VERSION in [release.name for release in RELEASES], "Run python -m tests.upgrade.record"


@each_release
def test_its_database_is_migrated_with_the_same_standings(release, transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    backup = backups.take(backups.Reason.ASKED)
    backup.path.write_bytes(gzip.decompress((release / "spadework.sqlite3.gz").read_bytes()))
    # A restore runs the same migrations as `serve`, and leaves the rows where this test can read them.
    restore(backup, "director")
    assert User.objects.get().username == "director"
    check_and_play_on(Event.objects.get(), release)


@each_release
def test_its_export_loads_with_the_same_standings(release, director):
    check_and_play_on(load_event(director, (release / "export.json").read_bytes()).event, release)
