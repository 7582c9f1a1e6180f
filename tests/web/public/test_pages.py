from tests.harness.room_scenes import text_of


def test_games_opens_on_every_round_in_play(client, night):
    tonight = night("double", 4)
    first = tonight.draw()
    tonight.finish_round()
    playing = tonight.draw()
    page = client.get(f"/e/{tonight.slug}/games/").text
    assert len({game.round_id for game in playing}) == 2
    assert [f"/games/{game.pk}/" in page for game in (*first, *playing)] == [False, False, True, True]


def test_a_night_that_passes_midnight_keeps_its_date(client, simulated):
    night = simulated("seeded", 2)
    night.draw()
    night.wait(hours=7)
    night.finish()
    assert night.event.finished_at.day == 15
    assert "Mar 14, 2026" in text_of(client.get(f"/e/{night.slug}/results/").text)


def test_a_result_from_paper_does_not_read_as_a_ruling(client, night):
    tonight = night("seeded", 4)
    game = tonight.win(tonight.draw()[0])
    page = text_of(client.get(f"/e/{tonight.slug}/games/{game.pk}/").text)
    assert f"{game.a} won: result entered at the desk." in page
