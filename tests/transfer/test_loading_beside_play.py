"""An export is written a little at a time, and other things happen in between."""

from datetime import timedelta
from itertools import count

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from scoring import Refusal
from tests.harness.busy_event import as_file, busy_night, saved
from tests.harness.events import hand
from tournament.domain.stages import game_limit
from tournament.models import Event, Member, Table
from tournament.queries.people import known_beyond
from tournament.services.event import events, unfinished
from tournament.services.games.sweep import _games_past_their_time, sweep
from tournament.services.host import backups, restore
from tournament.services.players import members
from tournament.transfer.loading import event as loading

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def document(director, settings, tmp_path, monkeypatch):
    """The export of an event in mid-round that is no longer here."""
    settings.DATA_DIR = tmp_path
    night = busy_night(director, "ace-high", 7, rules={"target": 200})
    document = saved(night, codes=True, contacts=True)
    night.do(events.delete_event)
    return document


def between_turns(monkeypatch, act):
    turns = count()
    monkeypatch.setattr(unfinished, "sleep", lambda _: act(next(turns)))


def rows():
    models = apps.get_app_config("tournament").get_models()
    return {model.__name__: model._base_manager.count() for model in models if model.__name__ != "Site"}


def test_another_event_plays_and_nothing_sees_or_sweeps_the_one_that_is_loading(
    document, director, simulated, client, monkeypatch
):
    other = simulated("seeded", 2, rules={"first_hand_bids_itself": False, "target": 5000})
    (game,) = other.draw()
    codes, turns = [table["code"] for table in document["tables"]], []

    def meanwhile(turn):
        turns.append(turn)
        assert not connection.in_atomic_block
        other.enter(game, hand(6, 6, 7))
        sweep(timezone.now() + timedelta(days=1))
        assert [event["slug"] for event in client.get("/api/v1/events").json()] == [other.slug]
        assert not Table.objects.filter(code__in=codes).exists()

    between_turns(monkeypatch, meanwhile)
    loaded = loading.load_event(director, as_file(document), other.now)
    assert other.game(game).hands == len(turns) > 5
    other.id = loaded.event.pk
    assert loaded.same_codes
    assert saved(other, codes=True, contacts=True)["stages"] == document["stages"]


def test_the_sweep_finds_nothing_due_in_an_event_that_is_loading(document, director):
    later = timezone.now() + timedelta(days=1)
    with loading.staged(loading.check_export(as_file(document))) as ready:
        assert not _games_past_their_time(later)
        loading.open_event(director, ready)
    assert _games_past_their_time(later)


def test_a_load_that_is_not_opened_leaves_nothing(document):
    before = rows()
    with loading.staged(loading.check_export(as_file(document))):
        assert rows() != before
    assert rows() == before


def test_a_restore_during_a_load_stops_it_and_harms_no_other_event(
    document, director, simulated, monkeypatch
):
    gone = simulated("seeded", 4)
    games = gone.draw()
    backup = backups.take(backups.Reason.ASKED)
    gone.do(events.delete_event)
    between_turns(monkeypatch, lambda turn: turn == 3 and restore.restore(backup, "director"))
    with pytest.raises(Refusal, match="A backup was restored while the file was loading"):
        loading.load_event(director, as_file(document))
    assert [event.pk for event in Event.with_unfinished.all()] == [gone.id]
    assert gone.open_games() == games
    assert gone.event.teams.count() == 4


def test_what_a_backup_caught_half_written_is_cleared_away(document, director, monkeypatch):
    before, taken = rows(), []
    between_turns(monkeypatch, lambda turn: turn == 7 and taken.append(backups.take(backups.Reason.ASKED)))
    loading.load_event(director, as_file(document))
    restore.restore(taken[0], "director")
    unfinished.remove_abandoned(timezone.now())
    assert (Event.objects.count(), Event.with_unfinished.count()) == (0, 1)
    unfinished.remove_abandoned(timezone.now() + unfinished.ABANDONED)
    assert rows() == before


def test_a_load_that_wakes_while_it_is_being_cleared_away_is_not_opened(document, director, monkeypatch):
    """As when the laptop sleeps through the time after which a load is taken to be abandoned."""
    before, refusals = rows(), []
    with loading.staged(loading.check_export(as_file(document))) as ready:

        def wake(turn):
            if turn == 0:
                with pytest.raises(Refusal) as refused:
                    loading.open_event(director, ready)
                refusals.append(refused.value.message)

        between_turns(monkeypatch, wake)
        unfinished.remove_abandoned(timezone.now() + unfinished.ABANDONED)
    assert [each.partition(",")[0] for each in refusals] == ["Loading stood still for over 10 minutes"]
    assert rows() == before


def test_a_player_is_not_known_from_an_event_that_is_loading(document, director):
    with loading.staged(loading.check_export(as_file(document))):
        players = set(Member.objects.values_list("player", flat=True))
        assert players
        assert known_beyond(director, players) == set()


def test_renaming_a_player_ignores_an_event_that_is_loading(director, simulated):
    """Before play, a player of other nights who is typed over is taken to be someone else."""
    tonight = simulated()
    member = Member.objects.filter(team__event=tonight.id).first()
    player, name = member.player, member.name
    with loading.staged(loading.check_export(as_file(saved(tonight)))):
        assert Member.objects.filter(player=player).count() == 2
        with tonight.writing() as change:
            members.rename(member, f"{name}e")
            change.log("player", "Respelled.")
    assert (member.player, member.former_names) == (player, [name])


def test_of_two_loads_of_one_file_at_once_the_first_to_open_has_its_address_and_codes(document, director):
    with loading.staged(loading.check_export(as_file(document))) as slow:
        first = loading.load_event(director, as_file(document))
        second = loading.open_event(director, slow)
    assert (first.event.slug, first.same_codes) == (document["event"]["slug"], True)
    assert (second.event.slug, second.codes_clash) == (f"{first.event.slug}-2", True)
    assert first.event.games.count() == second.event.games.count() > 0


def test_an_event_that_is_past_the_limit_on_games_loads(document, director, monkeypatch):
    monkeypatch.setattr(game_limit, "MOST_GAMES", 1)
    assert loading.load_event(director, as_file(document)).event.games.count() > 1
