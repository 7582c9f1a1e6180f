"""Who may score where, and what the desk knows of them."""

from datetime import timedelta

from django.utils import timezone

from tests.harness.events import hand
from tests.harness.scorekeeper import Scorekeeper, milliseconds, post
from tournament.models import Device, Game
from tournament.queries.devices import contact, open_conflicts
from tournament.services.draw import draws
from tournament.services.games.sweep import sweep
from tournament.services.tablet import devices

FIRST = hand(5, 7, 6)


def contact_after(event, game, **time):
    return contact(event.event, timezone.now() + timedelta(**time))[game.table_id]


def test_a_code_opens_its_own_table_only(event, game):
    table, elsewhere = Scorekeeper(game), event.open_games()[1]
    table.game = elsewhere
    assert table.send(table.hand(1, FIRST)) == ["kept"]
    assert [shown["id"] for shown in table.view["games"]] == [str(game.uuid)]
    assert event.game(elsewhere).hands == 0


def test_a_code_can_be_typed_loosely(game):
    code = game.table.code
    assert post("join", {"code": f" {code[:3]}-{code[3:]} ".lower()}).status_code == 200


def test_one_guesser_is_slowed_and_the_hall_is_not(game):
    guesses = [post("join", {"code": "000000"}, REMOTE_ADDR="192.0.2.7").status_code for _ in range(12)]
    assert guesses == [404] * 10 + [429] * 2
    assert post("join", {"code": game.table.code}, REMOTE_ADDR="192.0.2.7").status_code == 429
    assert {
        post("join", {"code": game.table.code}, REMOTE_ADDR="192.0.2.8").status_code for _ in range(15)
    } == {200}


def test_a_token_is_not_stored_and_a_wrong_one_opens_nothing(game):
    table = Scorekeeper(game)
    assert table.token not in str(list(Device.objects.values()))
    assert [post("sync", {}, token).status_code for token in (None, table.token[:-1])] == [401, 401]


def test_a_replaced_code_shuts_out_its_devices_but_their_hands_reach_the_desk(event, game):
    table, old = Scorekeeper(game), game.table.code
    event.do(devices.replace_code, game.table)
    assert table.send(table.bids(1, FIRST), table.hand(1, FIRST)) == ["moot", "kept"]
    assert (table.view["released"], table.view["games"]) == ("code_replaced", [])
    assert open_conflicts(event.event) == {game.pk: 1}
    assert post("join", {"code": old}).status_code == 404
    assert not any(code in line for line in event.log() for code in (old, game.table.code))


def test_a_tablet_stays_and_a_phone_scores_one_game(event, game):
    tablet, phone = Scorekeeper(game), Scorekeeper(game, phone=True)
    event.finish_round()
    (final,) = event.draw()
    assert [shown["id"] for shown in tablet.sync()["view"]["games"]] == [str(game.uuid), str(final.uuid)]
    assert [shown["id"] for shown in phone.sync(phone=False)["view"]["games"]] == [str(game.uuid)]
    assert phone.view["released"] == "game_over"
    tablet.game = phone.game = final
    assert phone.send(phone.hand(1, FIRST)) + tablet.send(tablet.hand(1, FIRST)) == ["kept", "applied"]


def test_a_phone_that_joins_early_is_tied_to_the_first_game_it_sees(event):
    token = post("join", {"code": event.event.tables.first().code, "phone": True}).json()["token"]
    game = event.draw()[0]
    post("sync", {}, token)
    assert Device.objects.get().game_uuid == game.uuid


def test_a_spare_can_confirm_a_result_that_is_still_open(event, game):
    event.play_out(game)
    assert [shown["status"] for shown in Scorekeeper(game).view["games"]] == ["finished"]


def test_a_draft_never_reaches_a_device(event):
    drafted = event.do(draws.draft).games.first()
    assert Scorekeeper(drafted).sync()["view"]["games"] == []


def test_the_teams_are_told_where_they_go_next(event, game):
    table = Scorekeeper(game)
    event.win(game, "a")
    onward = table.sync()["view"]["games"][0]["onward"]
    assert onward == {"a": {"text": "Wait for the next draw"}, "b": {"text": "Out. Thank you for playing"}}
    event.finish_round()
    (final,) = event.draw()
    opponent = final.b if final.a == game.a else final.a
    assert table.sync()["view"]["games"][0]["onward"]["a"] == {"text": "Table 1", "against": opponent.name}


def test_a_silent_tablet_is_out_of_touch_and_may_hold_hands(event, game):
    assert contact_after(event, game).state == "none"
    Scorekeeper(game)
    soon, later = contact_after(event, game, seconds=10), contact_after(event, game, minutes=1)
    assert (soon.state, soon.may_hold_hands) == ("in-touch", False)
    assert (later.state, later.may_hold_hands) == ("out-of-touch", True)


def test_a_locked_phone_is_asleep_until_a_hand_is_overdue(event, game):
    Scorekeeper(game, phone=True).sync(asleep=True)
    states = [contact_after(event, game, minutes=minutes).state for minutes in (0, 9, 11)]
    assert states == ["asleep", "asleep", "out-of-touch"]


def test_a_spare_speaks_for_the_table_once_it_has_taken_over(event, game):
    tablet = Scorekeeper(game)
    tablet.send(tablet.hand(1, FIRST))
    an_hour_ago = timezone.now() - timedelta(hours=1)
    Device.objects.update(last_seen=an_hour_ago, active_at=an_hour_ago)
    spare = Scorekeeper(game)
    joined = contact_after(event, game)
    assert (joined.state, joined.may_hold_hands) == ("in-touch", True)
    spare.send(spare.hand(2, FIRST, (52, 60)))
    assert not contact_after(event, game).may_hold_hands


def test_the_sweep_leaves_a_table_that_is_finishing_its_last_hand(event, game):
    table = Scorekeeper(game)
    table.send(table.hand(1, FIRST))
    long_ago = timezone.now() - timedelta(minutes=20)
    Game.objects.filter(pk=game.pk).update(deadline=long_ago, last_entry_at=long_ago, seated_at=long_ago)
    table.send(table.operation("horn", hand=2, deadline=milliseconds(long_ago)))
    sweep()
    assert event.game(game).status == "playing"
    Game.objects.filter(pk=game.pk).update(dealing={})
    sweep()
    assert event.game(game).ended_by == "time"
