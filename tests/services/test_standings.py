"""Leavers and a round robin's schedule, through the services."""

from django.urls import reverse

from tests.harness.room_scenes import snapshot_of
from tournament.models import Game
from tournament.published.team_status import status_of
from tournament.queries.stages import standings
from tournament.services.draw import draws, rulings
from tournament.services.teams import attendance
from tournament.transfer.export import as_json, export
from tournament.transfer.loading.event import load_event


def test_a_round_robin_plays_on_around_a_slow_table(simulated):
    night = simulated("round-robin", 6)
    slow, *others = night.draw()
    for _ in range(3):
        for game in others:
            night.win(game)
        others = night.draw() if night.event.games.count() < 7 else []
    assert night.open_games() == [slow]
    assert night.event.games.filter(status=Game.Status.FINISHED).count() == 6
    assert night.finish() is not None
    assert [round_.games.count() for round_ in night.event.stages.get(number=1).rounds.all()] == [3] * 5


def test_where_tables_are_short_the_longest_rested_go_first(simulated):
    night = simulated("round-robin", 8, options={"pools": 2}, table_limit=2)
    for game in sorted(night.draw(), key=lambda game: -game.pool):
        night.win(game)
        night.wait(minutes=10)
    assert {game.pool for game in night.do(draws.draft).games.filter(table__isnull=False)} == {2}


def test_the_director_is_told_before_a_withdrawal_strikes_a_teams_games(night, desk):
    tonight = night("round-robin", 6)
    tonight.draw()
    tonight.finish_round()
    team = tonight.draw()[0].a
    note = "Left after 1 of 5 games. That is under half, so none counts for anyone."
    page = desk.get(reverse("edit_team", args=[tonight.slug, team.pk])).text
    assert note in page
    assert "results so far stay" not in page
    tonight.do(attendance.withdraw, team)
    assert status_of(snapshot_of(tonight), team.pk).next.startswith(note)


def test_the_desk_does_not_say_that_a_team_at_a_table_sits_out(night, desk):
    tonight = night("round-robin", 5)
    tonight.win(tonight.draw()[0])
    playing = {team for game in tonight.draw() for team in game.team_ids}
    assert tonight.event.teams.get(byes__round__number=1).pk in playing
    byes = desk.get(reverse("desk", args=[tonight.slug])).context["progress"].byes
    assert not playing & {bye.team_id for bye in byes}


def test_going_home_after_an_early_end_moves_no_record(simulated, director):
    night = simulated("round-robin", 8)
    for _ in range(2):
        night.draw()
        night.finish_round()
    night.do(rulings.end_stage, True)
    first, rows = night.stage, night.standings()

    def records(stage):
        return [(row.place, row.wins, row.losses) for row in standings(stage, night.now)]

    before = records(first)
    night.do(attendance.withdraw, night.event.teams.get(pk=rows[-1].team))
    night.draw()
    night.do(attendance.withdraw, night.event.teams.get(pk=rows[-2].team))
    loaded = load_event(director, as_json(export(night.event, night.now)).encode()).event
    assert records(first) == records(loaded.stages.get(number=1)) == before
