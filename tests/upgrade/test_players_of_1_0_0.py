"""Release 1.0.0 knew names, not people."""

import gzip
from pathlib import Path

from django.contrib.auth.models import User

from tournament.models import Event, Member
from tournament.queries.people import offers_to
from tournament.services.host import backups
from tournament.services.host.restore import restore
from tournament.transfer.loading.event import load_event

RELEASE = Path(__file__).parent / "1.0.0"


def test_each_name_is_a_player_of_its_own_and_the_merges_are_offered(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    backup = backups.take(backups.Reason.ASKED)
    backup.path.write_bytes(gzip.decompress((RELEASE / "spadework.sqlite3.gz").read_bytes()))
    restore(backup, "director")
    host, migrated = User.objects.get(), Event.objects.get()
    loaded = load_event(host, (RELEASE / "export.json").read_bytes()).event
    names = [name for team in migrated.teams.all() for name in team.players]
    for event in (migrated, loaded):
        assert [one.name for team in event.teams.all() for one in team.members.all()] == names != []
    assert Member.objects.values("player").distinct().count() == 2 * len(names)
    offers = offers_to(host, loaded)
    assert {match.newcomer.name for match in offers.exact + offers.likely} == set(names)
