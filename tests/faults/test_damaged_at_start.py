"""Starting `serve` on a database that is damaged or empty."""

import json
import re
import shutil

import pytest

from tests.harness.damage import zero_a_page
from tests.harness.events import hand
from tests.harness.servers import ServeProcess, form_headers
from tournament.infra import sqlite_files
from tournament.services.host import backups

PAGE = {"Accept": "text/html"}


@pytest.fixture
def laptop(transactional_db, night, settings, tmp_path):
    """Not yet started. Its database has one hand, and so has its one backup."""
    settings.DATA_DIR = tmp_path
    tonight = night()
    tonight.enter(tonight.draw()[0], hand(6, 7, 5))
    shutil.copy(backups.take(backups.Reason.PLAY).path, tmp_path / "spadework.sqlite3")
    process = ServeProcess(tmp_path)
    yield process
    process.kill()


def choose(laptop, backup):
    return laptop.request("/repair/", f"backup={backup}", form_headers("")).body.decode()


@pytest.mark.parametrize(
    ("spoil", "title", "access_kept"),
    [
        (lambda path: zero_a_page(path, "tournament_logline"), "The database is damaged", True),
        (lambda path: path.write_bytes(b""), "The database is empty or missing", False),
        pytest.param(
            lambda path: path.write_bytes(b"scribble" * 1000), "is damaged", False, marks=pytest.mark.full
        ),
        pytest.param(lambda path: path.unlink(), "is empty or missing", False, marks=pytest.mark.full),
    ],
)
def test_it_starts_on_a_page_that_offers_the_newest_sound_backup(laptop, spoil, title, access_kept):
    database, games = laptop.folder / "spadework.sqlite3", "/api/v1/events/winter-spades-night/games"
    spoil(database)
    spoiled = database.exists() and database.read_bytes()
    (backups.folder() / "20260314T180000.000000Z-during-play.unfinished").touch()
    (backups.folder() / "abc.unfinished").mkdir()
    laptop.start()
    assert "/repair/" in laptop.output
    assert len(list(backups.folder().iterdir())) == 1
    assert laptop.request("/events/", headers=PAGE).headers["Location"] == "/repair/"
    assert [laptop.request(path).status for path in ("/healthz", games, "/live/x/projector")] == [503] * 3
    page = laptop.request("/repair/").body.decode()
    assert title in page
    assert (database.exists() and database.read_bytes()) == spoiled

    done = choose(laptop, re.search(r'value="(\S+\.sqlite3)"', page)[1])
    assert "The backup is restored" in done
    assert ("do it again" not in done) == access_kept
    assert [game["hands_played"] for game in json.loads(laptop.request(games).body)] == [1, 0]
    assert (laptop.stop(), "Traceback" in laptop.output) == (0, False)
    assert sqlite_files.check(database) is None


@pytest.mark.full
def test_with_no_sound_backup_the_host_can_start_fresh_and_nothing_is_deleted(laptop):
    (laptop.folder / "spadework.sqlite3").write_bytes(b"scribble" * 1000)
    zero_a_page(backups.listing()[0].path, "auth_user")
    assert "There is no good backup" in laptop.start().request("/repair/").body.decode()
    welcome = re.search(r'href="(/welcome/\S+)"', choose(laptop, "none"))[1]
    assert b"Make my account" in laptop.request(welcome).body
    (kept,) = laptop.folder.glob("damaged/*/spadework.sqlite3")
    assert kept.read_bytes() == b"scribble" * 1000
