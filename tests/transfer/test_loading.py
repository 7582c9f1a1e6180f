import copy
import json
import re
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from scoring import Bonus, Refusal
from tests.harness.busy_event import as_file, busy_night, saved
from tests.harness.events import SIX_PM, hand
from tests.harness.mishaps import SET_UPS, Mishaps
from tests.harness.posting import token_for
from tests.harness.servers import form_headers
from tournament.domain.fouls import Foul
from tournament.domain.stages.formats import FORMATS
from tournament.models import Device, Event, Game
from tournament.queries.devices import contact
from tournament.services.draw import draws
from tournament.services.event import events
from tournament.services.games import fouls
from tournament.services.tablet import devices
from tournament.transfer.loading.event import load_event
from tournament.transfer.spreadsheets import SHEETS


def move(night, director, document):
    """Put the night on a laptop that has never seen it."""
    night.do(events.delete_event)
    loaded = load_event(director, as_file(document), night.now)
    night.id = loaded.event.pk
    return loaded


def assert_arrives_whole(night, director):
    before = saved(night, codes=True, contacts=True)
    assert move(night, director, before).same_codes
    after = saved(night, codes=True, contacts=True)
    assert after["log"].pop()["kind"] == "loaded"
    after["event"]["revision"] -= 1
    assert after["event"].pop("hosted_since") > before["event"].pop("hosted_since")
    # It also remembers each team and person as they arrived, and what those with no seat had paid.
    arrived = sum(1 + len(team["players"]) for team in before["teams"]) + len(before["solo_players"])
    del after["seen_sign_ups"][-arrived - 1 :]
    for device in (*before["devices"], *after["devices"]):
        del device["last_seen"]
    assert after == before


def test_a_table_is_not_in_touch_with_a_laptop_that_it_has_yet_to_reach(simulated, director):
    night = simulated("ace-high", 2)
    (game,) = night.draw()
    game.table.devices.create(token_hash="0" * 64, active_at=night.now, last_seen=night.now)
    move(night, director, saved(night, codes=True))
    (table,) = contact(night.event, night.now).values()
    assert (table.state, table.may_hold_hands) == ("out-of-touch", True)
    devices.note(Device.objects.get(), night.now)
    assert [table.state for table in contact(night.event, night.now).values()] == ["in-touch"]


@pytest.mark.parametrize("format", FORMATS)
def test_an_event_moves_in_mid_round_with_a_draft_and_when_finished(director, format):
    night = busy_night(director, format, 7, rules={"target": 200})
    assert_arrives_whole(night, director)
    night.finish_round()
    night.do(draws.draft)
    assert_arrives_whole(night, director)
    champion = night.finish().name
    assert_arrives_whole(night, director)
    assert night.event.champion.name == champion


@pytest.mark.full
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", SET_UPS)
def test_whatever_has_gone_wrong_the_export_loads(simulated, director, name, seed):
    format, changes = SET_UPS[name]
    night = simulated(format, 5 + 2 * seed, seed=seed, **changes)
    mishaps = Mishaps(night, Random(f"{name} {seed}"))
    for _ in range(15):
        for _ in range(5):
            mishaps.one()
        assert_arrives_whole(night, director)


def test_unusual_rules_a_bonus_and_fouls_move_too(simulated, director):
    night = simulated(rules={"barred_bid": 9, "min_hands": 3})
    game, _ = night.draw()
    for number in (1, 2):
        night.do(fouls.rule, night.sheet(game), Foul(hand=number, side="a", books=3))
    night.enter(game, Bonus("b", 30), hand(6, 8, 5))
    assert_arrives_whole(night, director)
    moved = night.event.games.get(uuid=game.uuid)
    assert night.enter(moved, hand(6, 8, 5)).score_a == -120


def test_a_game_that_was_void_at_the_stop_moves_too(simulated, director):
    night = simulated("jokers", 4)
    first, second = night.draw()
    night.enter(first, hand(None, 8, None))
    night.win(second)
    night.wait(hours=3)
    assert night.game(first).status == Game.Status.VOID
    assert_arrives_whole(night, director)


def test_a_tablet_carries_on_with_its_token(simulated, director):
    night = simulated()
    game, _ = night.draw()
    _, token = devices.join(game.table, night.now, phone=False)
    move(night, director, saved(night, codes=True))
    table = devices.device_with(token).table
    assert (table.event_id, table.code, table.games.get().uuid) == (night.id, game.table.code, game.uuid)


def test_without_codes_the_tables_get_new_ones(director):
    night = busy_night(director)
    old = set(night.event.tables.values_list("code", flat=True))
    assert not move(night, director, saved(night)).same_codes
    assert len(set(night.event.tables.values_list("code", flat=True)) - old - {""}) == len(old)


def test_loading_beside_the_original_takes_nothing_from_it(director, stranger):
    night = busy_night(director)
    before = saved(night, codes=True)
    loaded = load_event(stranger, as_file(before))
    assert (loaded.codes_clash, loaded.event.slug) == (True, f"{night.slug}-2")
    assert [post.user for post in loaded.event.staff.all()] == [stranger]
    assert saved(night, codes=True) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor_loads(simulated, director, encoding):
    text = json.dumps(saved(simulated(teams=["Zoë", "007"])), indent=2, ensure_ascii=False).replace(
        "\n", "\r\n"
    )
    assert [team.name for team in load_event(director, text.encode(encoding)).event.teams.all()] == [
        "Zoë",
        "007",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "is empty"),
        (b"Team,Player\nA,B", "not an event's export"),
        (b'{"format_version": 1, "teams": [', "not JSON"),
        (b'{"entries": []}', "not an event's export"),
        (b'{"format_version": 2}', "newer Spadework"),
        (b'{"format_version": 1}\n{"format_version": 1}\n', "several events"),
        (b"SQLite format 3\0", "a backup"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_what_is_not_an_export_is_refused_with_the_cause(director, content, cause):
    with pytest.raises(Refusal, match=cause):
        load_event(director, content)


def test_an_export_past_the_usual_limit_loads_through_the_page_and_only_with_its_pass(
    server, simulated, desk, director
):
    content = as_file(saved(simulated())) + b" " * 33 * 2**20
    form = {"export": SimpleUploadedFile("large.json", content), **token_for("/events/load/", director)}
    body = encode_multipart(BOUNDARY, form)
    headers = form_headers(desk.session.session_key) | {"Content-Type": MULTIPART_CONTENT}
    action = re.search(r'action="(/events/load/\S+)"', desk.get("/events/load/").text)[1]
    assert server.request(f"{action}x", body, headers).status == 413
    assert server.request(action, body, headers).status == 302
    assert Event.objects.count() == 2


@pytest.mark.parametrize("contacts", [False, True])
def test_a_load_says_if_the_contact_details_were_left_behind(simulated, desk, contacts):
    file = SimpleUploadedFile("event.json", as_file(saved(simulated(), contacts=contacts)))
    page = desk.post("/events/load/", {"export": file}, follow=True).text
    assert ("without the teams&#x27; contact details" in page) != contacts


def with_value(document, path, value):
    document = copy.deepcopy(document)
    *parents, last = path
    place = document
    for key in parents:
        place = place[key]
    if value is KeyError:
        del place[last]
    else:
        place[last] = value
    return document


def test_a_fault_is_named_by_its_place_and_nothing_is_half_loaded(director):
    document = saved(busy_night(director, "seeded", 8))
    game = ("stages", 0, "rounds", 0, "games", 0)
    faults = [
        (
            ("teams", 1, "name"),
            "Cut Throats",
            "teams[1].name is 'Cut Throats', which an earlier one already has.",
        ),
        (("teams", 0, "name"), "A\0B", "teams[0].name holds a character that is not text."),
        (("teams",), [{}] * 1025, "teams has 1,025 items, and the limit is 1,024."),
        (("event", "time_zone"), "../etc", "which is not a time zone"),
        (("stages", 0, "options", "pools"), 0, "stages[0].options.pools is wrong. Input should be greater"),
        (("stages", 0, "options", "tie_breaks"), ["wins", "wins"], "tie_breaks names a tie-break twice"),
        (("stages", 0, "options", "tie_breaks"), ["luck"], "or one that is not among wins, losses"),
        (("stages", 0, "timing", "stop"), "20:00+01:00", "stages[0].timing.stop must be a time of day"),
        (("stages", 0, "timing", "minutes"), "45", "stages[0].timing.minutes is wrong."),
        (
            (*game, "a"),
            99,
            "stages[0].rounds[0].games[0].a is 99, but the file has nothing with that number.",
        ),
        ((*game, "dealing", "fouls"), "3", "games[0].dealing.fouls is wrong."),
        ((*game, "dealing", "fouls"), [{"hand": 2, "side": "a"}], "dealing.fouls[0].books is missing."),
        ((*game, "a"), 8, "has a team playing itself"),
        ((*game, "table"), 4, "Two games are being played at Table 4."),
        ((*game, "deadline"), "2026-03-14T19:30", "must be a date and time with its offset"),
        ((*game, "score", "a"), 500, "score is not what the entries add up to, 112 and 37."),
        ((*game, "entries"), [], "entries differs from the game's versions."),
        ((*game, "versions", 0, "data", "a", "books"), 6, "The books add up to 12, not 13."),
        ((*game, "status"), "finished", "is finished, but its entries do not end it."),
        ((*game, "series"), "9.9", 'its bracket has no series "9.9" in round 1.'),
    ]
    for path, value, cause in faults:
        with pytest.raises(Refusal) as refused:
            load_event(director, as_file(with_value(document, path, value)))
        assert cause in refused.value.message
    assert Event.objects.count() == 1


ODD_VALUES = [
    *(KeyError, None, True, False, 0, 1, 2, 3, -1, 1000, 9999, 2**31, 2**70, 1.5, float("nan")),
    *("", "a", "x" * 400, "\0", "\ud800", "void", "draft", "queued", "pending", "knockout", "round-robin"),
    *("2199-12-31T23:59:59-23:00", "0001-01-01T00:00:00+00:00", "23:59", [], [1], [[]], {}, {"a": 1}),
]


def paths_by_kind(value, path=(), found=None):
    """Grouped so that the log's many lines get no more of the tries than the one event does."""
    found = {} if found is None else found
    if path:
        found.setdefault(tuple(key for key in path if isinstance(key, str)), []).append(path)
    if isinstance(value, dict | list) and path[-1:] not in (("rules",), ("before",), ("after",), ("places",)):
        for key in value if isinstance(value, dict) else range(len(value)):
            paths_by_kind(value[key], (*path, key), found)
    return found


@pytest.mark.parametrize(
    "format",
    [
        "jokers",
        "double",
        *(pytest.param(name, marks=pytest.mark.full) for name in ("ace-high", "round-robin", "seeded")),
    ],
)
@pytest.mark.parametrize("tries", [25, pytest.param(300, marks=pytest.mark.full)])
def test_a_damaged_export_is_refused_or_else_can_be_played_on(director, desk, format, tries):
    night, rng = busy_night(director, format, 7), Random(tries)
    document = saved(night, codes=True, contacts=True)
    night.do(events.delete_event)
    kinds = list(paths_by_kind(document).values())
    for _ in range(tries):
        path, value = rng.choice(rng.choice(kinds)), rng.choice(ODD_VALUES)
        print(path, ascii(value))
        try:
            event = load_event(director, as_file(with_value(document, path, value)), SIX_PM).event
        except Refusal:
            assert not Event.objects.exists()
            continue
        night.id = event.pk
        assert desk.get(f"/desk/{event.slug}/").status_code == 200
        assert desk.get(f"/api/v1/events/{event.slug}/pairings").status_code == 200
        assert all(list(rows(event, SIX_PM)) for rows in SHEETS.values())
        for game in night.open_games()[:1]:
            assert desk.get(f"/api/v1/events/{event.slug}/games/{game.pk}").status_code == 200
        night.wait(minutes=1)
        night.do(events.delete_event)
