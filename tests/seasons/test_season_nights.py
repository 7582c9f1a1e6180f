"""What real nights give a season, and what it costs to follow them."""

from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring import Forfeit, Result
from tests.harness.events import hand
from tests.harness.room_scenes import hand_from_table
from tests.harness.seasons import FOUR_TEAMS, played, regulars, season_with, totals
from tournament.models import Event, Member
from tournament.published.results import placings
from tournament.published.snapshot import load_snapshot
from tournament.seasons.queries import nights as season_nights
from tournament.seasons.queries.seasons import view_of
from tournament.services.draw import rulings
from tournament.services.event.events import delete_event
from tournament.services.games import corrections, entries
from tournament.services.host import backups
from tournament.services.host.restore import restore
from tournament.services.players import erasing, identity, substitutes
from tournament.services.teams import attendance

PLACES = {"by": "places", "points": (10, 7, 5, 2)}


def team(night, name):
    return night.event.teams.get(name=name)


def swap_winner(night, game):
    with night.writing() as change:
        corrections.correct(
            change,
            night.game(game),
            lambda sheet: entries.replace(change, sheet, 0, Result("b", (300, 510))),
        )


@pytest.mark.parametrize("format", ["ace-high", "jokers", "round-robin", "double", "open-play", "league"])
def test_a_teams_wins_and_place_are_those_of_the_nights_results(night, director, format):
    tonight = night(format, 7)
    tonight.draw()
    tonight.do(attendance.withdraw, tonight.play_out(tonight.open_games()[0]).a)
    tonight.finish()
    snapshot = load_snapshot(tonight.event, tonight.event.finished_at)
    lines = view_of(season_with(director, tonight, ranks="teams")).lines
    assert {line.name: (line.total, line.losses, line.scores[0].place) for line in lines} == {
        each.name: (each.wins, each.losses, each.place) for each in placings(snapshot).values()
    }


def test_beaten_semifinalists_split_third_and_fourth(director):
    season = season_with(director, played(director, "Week 1"), ranks="teams", **PLACES)
    assert totals(season) == {"Aces": "10", "Books": "7", "Cuts": "3.5", "Deuces": "3.5"}


def test_a_team_that_never_sits_down_gets_nothing_and_its_opponent_gets_the_win(director):
    night = regulars(director, "Week 1")
    game = next(game for game in night.draw() if game.b.name == "Deuces")
    night.enter(game, Forfeit("b"))
    night.finish()
    assert totals(season_with(director, night, ranks="teams")) == {"Aces": "2", "Books": "1", "Cuts": "0"}


def test_a_substitute_has_later_games_and_a_bye_stays_with_those_who_played_next(director):
    night = regulars(director, "Week 1", dict(list(FOUR_TEAMS.items())[:3]), "league")
    [first] = night.draw()
    resting = night.event.teams.exclude(pk__in=first.team_ids).get()
    stays, leaves = resting.players
    night.finish_round()
    [second] = night.draw()
    night.win(second, "a" if second.a == resting else "b")
    night.do(substitutes.substitute, team(night, resting.name), 2, "Sub")
    night.do(rulings.give_wins, team(night, resting.name), 1, "At the bar")
    [third] = night.draw()
    night.win(third, "a" if third.a == resting else "b")
    found = totals(season_with(director, night))
    assert (found[stays], found[leaves], found["Sub"]) == ("4", "2", "2")


def test_nights_are_in_the_order_of_their_dates(director):
    later, earlier = played(director, "Later"), played(director, "Earlier")
    Event.objects.filter(pk=earlier.id).update(date=date(2020, 1, 1))
    assert [each.name for each in view_of(season_with(director, later, earlier)).nights] == [
        "Earlier",
        "Later",
    ]


@pytest.mark.django_db(transaction=True)
class TestOutsideATransaction:
    """Only then is anything kept."""

    def test_it_follows_a_correction_a_merge_a_parting_an_erasure_and_a_deletion(self, director):
        first = played(director, "Week 1")
        second = played(director, "Week 2", {"Aces": "Annie Ben", "Books": "Cleo Dev"})
        season = season_with(director, first, second)
        assert [totals(season)[name] for name in ("Ben", "Ann", "Annie", "Cleo")] == ["3", "2", "1", "1"]

        swap_winner(second, second.event.games.get())
        assert [totals(season)[name] for name in ("Ben", "Annie", "Cleo")] == ["2", "0", "2"]

        ann, annie = (Member.objects.get(name=name) for name in ("Ann", "Annie"))
        identity.merge(director, [[ann.player, annie.player]])
        assert [(line.total, len(line.scores)) for line in view_of(season).lines if "Ann" in line.name] == [
            (2, 2)
        ]

        identity.part(director, Member.objects.get(pk=annie.pk).player, [annie.pk])
        assert (totals(season)["Ann"], totals(season)["Annie"]) == ("2", "0")

        stand_in = erasing.erase(director, Member.objects.filter(name="Ben").first().player)
        assert totals(season)[stand_in] == "2"
        assert "Ben" not in repr(view_of(season).rows)

        second.do(delete_event)
        assert totals(season)["Cleo"] == "1"

    @pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is restored in place.")
    def test_it_goes_back_with_a_restore_and_keeps_its_owner(self, director, stranger, settings, tmp_path):
        settings.DATA_DIR = tmp_path
        night = played(director, "Week 1", {"Aces": "Ann Ben", "Books": "Cleo Dev"})
        season = season_with(stranger, night)
        backup = backups.take(backups.Reason.ASKED)
        swap_winner(night, night.event.games.get())
        assert totals(season)["Ann"] == "0"
        restore(backup, "director")
        assert (totals(season)["Ann"], season.owner) == ("1", stranger)

    def test_a_hand_tonight_works_nothing_out_again_and_a_result_only_tonight(self, director, monkeypatch):
        tonight = regulars(director, "Week 3")
        game, _ = tonight.draw()
        season = season_with(director, played(director, "Week 1"), played(director, "Week 2"), tonight)
        before, worked_out, real = view_of(season), [], season_nights.outcome_of
        monkeypatch.setattr(
            season_nights,
            "outcome_of",
            lambda snapshot: worked_out.append(snapshot.event.name) or real(snapshot),
        )
        with CaptureQueriesContext(connection) as queries:
            assert view_of(season).lines == before.lines
        assert len(queries) == 1

        hand_from_table(tonight, game, hand(6, 7, 5))
        assert view_of(season).lines == before.lines
        assert worked_out == []

        tonight.win(game)
        assert totals(season)["Ann"] == "5"
        assert (worked_out, view_of(season).provisional) == (["Week 3"], True)
