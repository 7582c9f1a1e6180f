import json

from django.apps import apps

import scoring
from tests.harness.busy_event import busy_night, saved
from tests.harness.events import hand
from tournament.services.draw import draws
from tournament.services.games import corrections, entries
from tournament.transfer.parts import RowPart

PARTS = {part.row_class(): part for base in RowPart.__subclasses__() for part in base.__subclasses__()}


def test_every_game_is_a_game_sheet(director):
    (stage,) = saved(busy_night(director))["stages"]
    games = stage["rounds"][0]["games"]
    assert [game["status"] for game in games] == ["playing", "finished", "finished", "ready"]
    for game in games:
        sheet = scoring.read_sheet(game)
        state = scoring.replay(sheet.rules, sheet.entries, sheet.start)
        assert game["rules"] == scoring.PRESETS["ace-high"].as_dict()
        assert game["score"] == {"a": state.a.score, "b": state.b.score}
        assert (game["winner"], game["ended_by"]) == (state.winner, state.ended_by)
    assert [version["current"] for version in games[0]["versions"]] == [True, True, False, True]


def test_ids_are_local_to_the_document(simulated):
    simulated("seeded", 3, name="Earlier").finish()
    night = simulated("seeded", 3)
    night.finish()
    written = saved(night)
    assert (written["format_version"], written["champion"]) == (1, 1)
    assert [team["id"] for team in written["teams"]] == written["stages"][0]["standings"] == [1, 2, 3]
    rounds = written["stages"][0]["rounds"]
    assert [
        (each["name"], each["byes"], [(game["id"], game["a"], game["b"]) for game in each["games"]])
        for each in rounds
    ] == [
        ("Semi-finals", [1], [(1, 2, 3)]),
        ("Final", [], [(2, 1, 2)]),
    ]


def test_a_draft_is_not_among_the_real_games_and_byes(simulated):
    night = simulated("ace-high", 3)
    night.do(draws.draft)
    (round_,) = saved(night)["stages"][0]["rounds"]
    assert (round_["games"], round_["byes"]) == ([], [])
    assert (len(round_["draft_games"]), len(round_["bye_details"])) == (1, 1)


def test_hands_past_the_ending_are_uncounted(simulated):
    night = simulated("ace-high", 2, rules={"target": 200})
    (game,) = night.draw()
    night.enter(game, hand(6, 7, 5), hand(6, 7, 5))
    with night.writing() as change:
        corrections.correct(
            change, night.game(game), lambda sheet: entries.replace(change, sheet, 0, hand(10, 10, 4))
        )
    (exported,) = saved(night)["stages"][0]["rounds"][0]["games"]
    assert (len(exported["entries"]), len(exported["uncounted"]), exported["ended_by"]) == (1, 1, "target")


def test_codes_and_contact_details_only_on_request(director):
    night = busy_night(director)
    table = night.event.tables.first()
    codes, contacts = [table.code, table.devices.get().token_hash], ["555-0100", "555-0199"]
    for options, wanted in [({}, []), ({"codes": True}, codes), ({"contacts": True}, contacts)]:
        text = json.dumps(saved(night, **options))
        assert [secret for secret in codes + contacts if secret in text] == wanted


def test_no_column_is_left_behind_by_accident():
    of_this_computer = {
        "Staff",
        "Invitation",
        "SavedRules",
        "Site",
        "PrintedCards",
        "FormerAccess",
        "ClockJump",
        "SentForm",
        "ErasureDone",
    }
    written_another_way = {
        "Event": {"loading_at", "casual", "moved_to", "cache_token", "on_hold", "countdown_ends"},
        "Team": {"shared_contact"},
        "Member": {"number", "seat"},
        "Stage": {"number"},
        # Only for a notice. The match itself is in the members' ids.
        "SeasonNight": {"matched"},
        "Logo": {"png", "digest"},
        "Artwork": {"large", "small", "digest"},
        "Game": {
            "score_a",
            "score_b",
            "has_scores",
            "hands",
            "time_called",
            "forfeited",
            "lineup_a",
            "lineup_b",
        },
    }
    for model in apps.get_app_config("tournament").get_models():
        if model.__name__ not in of_this_computer:
            columns = {
                field.name for field in model._meta.fields if not field.is_relation and not field.primary_key
            }
            assert columns - written_another_way.get(model.__name__, set()) == set(PARTS[model].columns())


def test_a_key_that_an_older_export_lacks_gets_its_columns_default():
    for part in PARTS.values():
        for name, column in part.columns().items():
            default = part.model_fields[name].default
            if not part.model_fields[name].is_required() and default is not None:
                assert default == column.get_default(), column


def test_a_void_game_is_a_sheet_on_which_nothing_counts(simulated):
    night = simulated("jokers", 2)
    night.enter(night.draw()[0], hand(None, 8, None))
    night.wait(hours=2, minutes=5)
    (game,) = saved(night)["stages"][0]["rounds"][0]["games"]
    assert (game["status"], game["entries"], game["winner"]) == ("void", [], None)
    assert (game["score"], [entry["kind"] for entry in game["uncounted"]]) == (
        {"a": 0, "b": 0},
        ["hand", "time"],
    )
