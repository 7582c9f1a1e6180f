"""A real server leaves a large stage's draw for later, and `kill -9` does not lose it."""

import pytest

from tests.harness.crowds import SLOW_TO_FOLLOW_UP, end_game, large_open_play
from tests.harness.servers import ServeProcess, sharing_the_test_database
from tests.harness.tablets import Tablet
from tests.harness.waiting import until


@pytest.mark.django_db(transaction=True)
def test_the_table_is_filled_after_a_kill_between_its_result_and_the_draw(night, serve, tmp_path):
    tonight = large_open_play(night)
    first, second = tonight.open_games()
    doomed = ServeProcess(tmp_path / "data", program=SLOW_TO_FOLLOW_UP, **sharing_the_test_database())
    try:
        tablet = Tablet(doomed.start(), first.table.code)
        ended = end_game(tablet)
    finally:
        doomed.kill()
    assert (ended["settled"], ended["onward"], tonight.open_games()) == (True, None, [second])

    tablet.server = server = serve()
    until(lambda: len(tonight.open_games()) == 2)
    tablet.sync()
    assert "in line" in tablet.view["games"][0]["onward"]["a"]["text"]
    assert tablet.game["status"] == "ready"

    # Left alone, the server follows a result up by itself, and its stream has the table ask again.
    tablet = Tablet(server, second.table.code)
    with server.follow(tablet.view["table"]["stream"]) as hints:
        held = end_game(tablet)["revision"]
        until(lambda: tablet.game or hints.next().get("written", 0) > held)
    tablet.sync()
    assert tablet.game["status"] == "ready"
    assert (tonight.event.follow_up_from, tonight.event.games.count()) == (None, 4)
