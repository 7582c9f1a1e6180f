import re
from datetime import timedelta
from random import Random
from urllib.parse import urlsplit

import pytest

from tests.harness.events import SIX_PM
from tests.harness.servers import ServeProcess
from tournament.models import Game
from tournament.server.serving import demo
from tournament.services.games.sweep import sweep


@pytest.mark.full
def test_the_demo_leaves_your_table_alone_and_then_plays_on_to_a_champion(db, monkeypatch):
    monkeypatch.setattr(demo, "A_HAND", 1)
    sample = demo.Demo(SIX_PM, Random(1))
    games = sample.event.games
    assert games.filter(status=Game.Status.FINISHED).count() == 8
    for second in range(30):
        sample.step(SIX_PM + timedelta(seconds=second))
    assert [(game.table.code, game.hands) for game in games.filter(status__in=Game.OPEN)] == [
        (sample.table_code, 0)
    ]

    for minute in range(1, 400):
        sample.step(SIX_PM + timedelta(minutes=minute))
        sweep(SIX_PM + timedelta(minutes=minute))
    sample.event.refresh_from_db()
    assert sample.event.champion is not None
    assert (sample.event.theme, sample.event.runs_itself) == ("royal", True)


@pytest.mark.full
def test_the_command_prints_three_working_addresses_and_keeps_nothing(tmp_path, request):
    scratch = tmp_path / "temporary"
    scratch.mkdir()
    unused = "postgres://nobody@127.0.0.1:1/never-opened"
    running = ServeProcess(tmp_path / "data", "demo", TMPDIR=str(scratch), DATABASE_URL=unused)
    request.addfinalizer(running.kill)
    urls = dict(re.findall(r"^(\w+): (http://\S+)$", running.start().output, re.MULTILINE))
    assert list(urls) == ["Desk", "Table", "Projector"]

    door = running.request(urlsplit(urls["Desk"]).path)
    cookies = "; ".join(cookie.split(";")[0] for cookie in door.headers.get_all("Set-Cookie"))
    # A real event's pages may be open in the same browser, which would give them these cookies too.
    assert set(re.findall(r"(\w+)=", cookies)) == {"spadework_demo", "spadework_demo_csrf"}
    assert b"Demo Spades Night" in running.request(door.headers["Location"], headers={"Cookie": cookies}).body
    assert [running.request(urlsplit(urls[name]).path).status for name in ("Table", "Projector")] == [
        200,
        200,
    ]

    assert running.stop() == 0
    assert list(scratch.iterdir()) == []
    assert list(running.folder.iterdir()) == [running.log]
