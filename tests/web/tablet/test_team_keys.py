"""A team's key opens that team's current game, answers for its side, and can be taken back."""

import json

import pytest
from django.test import Client

from tests.harness.events import hand
from tests.harness.scorekeeper import Scorekeeper, post
from tournament.models import Event, TeamKey
from tournament.queries.conflicts import conflicts_of
from tournament.services.players import substitutes
from tournament.services.tablet import devices
from tournament.services.teams import keys, partners
from tournament.transfer.export_file import export_file
from tournament.transfer.loading.event import load_event

WON, FIRST = (510, 320), hand(5, 7, 6)


@pytest.fixture
def key(game):
    """Side a's."""
    return Scorekeeper(game, phone=True).take_key("a")


def refusal(route, body, token=None):
    return post(route, body, token).json().get("error", {}).get("code")


def answer(key, do, game, scores=WON):
    result = {"winner": "a", "a": scores[0], "b": scores[1]}
    return refusal("team", {"key": key, "do": do, "game": str(game.uuid), "result": result})


def test_it_follows_its_team_from_table_to_table_and_is_told_no_code(event, game):
    other = event.open_games()[1]
    key = Scorekeeper(other, phone=True).take_key("a")
    event.finish_round()
    assert refusal("join", {"key": key}) == "no_game"
    (final,) = event.draw()
    assert final.table != other.table
    phone = Scorekeeper(final, key=key)
    assert (phone.send(phone.hand(1, FIRST)), final.team(phone.view["side"])) == (["applied"], other.a)
    told = json.dumps([phone.joined, phone.reply])
    assert not [code for code in event.event.tables.values_list("code", flat=True) if code in told]
    assert refusal("join", {"key": key, "game": str(other.uuid)}) == "no_game"


def test_it_scores_no_other_game_and_cannot_become_the_tables_tablet(event, game, key):
    other = event.open_games()[1]
    assert refusal("join", {"key": key, "game": str(other.uuid)}) == "no_game"
    phone = Scorekeeper(game, key=key)
    assert phone.sync(phone=False)["view"]["phone"] is True
    assert refusal("key", {"game": str(game.uuid), "side": "b"}, phone.token) == "needs_code"
    event.finish_round()
    phone.game = event.draw()[0]
    assert (phone.game.table, phone.send(phone.hand(1, FIRST))) == (game.table, ["kept"])


def test_it_answers_only_for_its_own_side(event, game, key):
    phone = Scorekeeper(game, key=key)
    assert phone.send(phone.result(WON), phone.confirm("b", WON)) == ["applied", "moot"]
    assert phone.send(phone.confirm("a", WON), phone.operation("dispute", side="b")) == ["applied", "kept"]
    ended = event.game(game)
    assert (ended.confirmed_a, ended.confirmed_b, ended.status) == (True, False, "finished")


def test_a_tables_code_gives_no_key_of_a_team_elsewhere(event, game):
    asked = {"game": str(event.open_games()[1].uuid), "side": "a"}
    assert refusal("key", asked, Scorekeeper(game).token) == "no_game"
    assert refusal("key", asked) == "unknown_token"


def test_a_team_answers_from_its_own_page_only_the_result_that_it_was_shown(event, game, key):
    table = Scorekeeper(game)
    theirs = table.take_key("b")
    table.send(table.result(WON))
    assert answer(key, "confirm", game, (510, 300)) == "changed"
    assert answer(key, "confirm", event.open_games()[0]) == "no_game"
    assert answer(key, "confirm", game) is None
    assert (event.game(game).confirmed_a, event.game(game).confirmed_b) == (True, False)
    assert answer(theirs, "dispute", game) is None
    assert event.game(game).disputed and f"{game.b} dispute the result" in event.log()[-1]


def test_a_team_takes_a_break_only_in_open_play(night, key, client):
    assert refusal("team", {"key": key, "do": "break"}) == "not_here"
    event = night("open-play", 4, name="Open Night")
    event.draw()
    game = event.open_games()[0]
    key, page = Scorekeeper(game).take_key("a"), f"/e/{event.slug}/team/{game.a_id}/"
    for do, offered in (("break", "Cancel our break"), ("back", "Take a break after this game")):
        assert refusal("team", {"key": key, "do": do}) is None
        assert event.stage.entrants.get(team=game.a).on_break is (do == "break")
        assert offered in client.get(page).text


@pytest.mark.parametrize("how", ["at the desk", "by the phone", "with its table's code"])
def test_a_key_that_is_taken_back_stops_at_once_and_loses_no_hand(event, game, key, desk, how):
    phone = Scorekeeper(game, key=key)
    if how == "at the desk":
        page = f"/desk/{event.slug}/teams/{game.a_id}/"
        guard = desk.get(page).text.split('name="guard" value="')[1].split('"')[0]
        desk.post(f"{page}keys/", {"guard": guard, "key": TeamKey.objects.get().pk})
    elif how == "by the phone":
        post("team", {"key": key, "do": "forget"})
    else:
        event.do(devices.replace_code, game.table)
    assert [refusal(route, {"key": key}) for route in ("join", "team")] == ["unknown_key"] * 2
    assert (phone.send(phone.hand(1, FIRST)), phone.view["released"]) == (["kept"], "code_replaced")
    assert conflicts_of(event.event)[0].hands


def test_only_the_phone_that_signs_a_team_up_gets_its_key_until_the_partners_change(event):
    Event.objects.update(sign_up_open=True)
    path = f"/e/{event.slug}/sign-up/"

    def sign_up():
        guard = (phone := Client()).get(path).text.split('name="guard" value="')[1].split('"')[0]
        done = phone.post(
            path, {"guard": guard, "name": "Late", "player_1": "Zed Ray", "player_2": "Yul Ames"}
        )
        assert done.status_code == 302
        return done.cookies.get("spadework_key")

    cookie = sign_up()
    team = keys.find(cookie.value).team
    assert (team.name, cookie["path"], sign_up()) == ("Late", f"/e/{event.slug}/team/{team.pk}/", None)
    event.do(partners.swap, team.seated[0].pk, event.event.teams.first().seated[0].pk)
    assert refusal("team", {"key": cookie.value}) == "unknown_key"


def test_keys_move_with_the_table_codes_and_never_to_a_copy(event, game, key, director):
    phone = Scorekeeper(game, key=key)
    assert keys.hash_of(key).encode() not in export_file(event.event)
    file = export_file(event.event, codes=True)
    load_event(director, file)
    assert TeamKey.objects.get().team == game.a
    Event.objects.all().delete()
    moved = load_event(director, file).event
    assert (keys.find(key).team.event, phone.sync()["view"]["side"]) == (moved, "a")


def test_after_a_substitute_the_partner_keeps_the_key_and_the_newcomer_takes_one(event, game, key):
    assert not event.do(substitutes.substitute, game.a, 2, "Zed Ray", seated_game_begun=False)
    newcomer = Scorekeeper(game, key=Scorekeeper(game, phone=True).take_key("a"))
    partner = Scorekeeper(game, key=key)
    assert "Zed Ray" in partner.view["games"][0]["teams"]["a"]["players"]
    assert [phone.send(phone.hand(1, FIRST)) for phone in (partner, newcomer)] == [["applied"], ["moot"]]
