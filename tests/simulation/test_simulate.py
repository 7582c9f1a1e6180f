import json
import os
import subprocess
import sys
from datetime import time
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

import scoring
from tournament.infra import notify
from tournament.models import Event
from tournament.simulation.choices import time_of_day
from tournament.simulation.made_up_teams import made_up_team
from tournament.transfer.loading.event import load_event

pytestmark = pytest.mark.django_db
SHORT = '--rules {"target":100}'


def run(flags):
    out, err = StringIO(), StringIO()
    call_command("simulate", "--seed", "1", *flags.split(), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def simulate(flags):
    return [json.loads(line) for line in run(f"{flags} --json")[0].splitlines()]


def games_of(*stages):
    return [game for stage in stages for round_ in stage["rounds"] for game in round_["games"]]


def round_sizes(stage):
    return [(round_["name"], len(round_["games"])) for round_ in stage["rounds"]]


@pytest.mark.parametrize(
    ("format", "games"),
    [("ace-high", {4}), ("jokers", {10}), ("round-robin", {13}), ("seeded", {4}), ("double", {8, 9})],
)
def test_each_format_is_played_to_a_champion_and_its_export_loads(director, format, games):
    (document,) = simulate(f"--format {format} --teams 5 {SHORT}")
    played = games_of(*document["stages"])
    assert len(played) in games
    for game in played:
        sheet = scoring.read_sheet(game)
        assert scoring.replay(sheet.rules, sheet.entries, sheet.start).winner == game["winner"]
    assert document["champion"] == played[-1][played[-1]["winner"]] == document["stages"][-1]["standings"][0]
    assert load_event(director, json.dumps(document).encode()).event.champion


@pytest.mark.parametrize("format", ["ace-high", "seeded"])
def test_with_buy_backs_a_team_leaves_on_one_loss_or_two_if_it_bought_back(director, format):
    (document,) = simulate(f"--format {format} --teams 6 --buy-back --tables 2 {SHORT}")
    beaten = [game["b" if game["winner"] == "a" else "a"] for game in games_of(*document["stages"])]
    assert any(team["bought_back"] for team in document["teams"])
    for team in document["teams"]:
        assert beaten.count(team["id"]) == (team["id"] != document["champion"]) + team["bought_back"]
    assert load_event(director, json.dumps(document).encode()).event.champion


def test_a_seed_gives_the_same_event_again_and_touches_nothing_real(monkeypatch):
    heard = []
    monkeypatch.setattr(notify, "listeners", [lambda *change: heard.append(change)])
    two, three = simulate(f"--format ace-high --teams 2 3 {SHORT}")
    assert len(two["teams"]) == 2
    assert simulate(f"--format ace-high --teams 3 {SHORT}") == [three]
    assert simulate(f"--format ace-high --teams 3 {SHORT} --seed 2") != [three]
    assert (heard, Event.objects.count()) == ([], 0)


def test_games_end_on_the_clock_and_a_queued_game_gets_its_full_time():
    (document,) = simulate("--format ace-high --teams 4 --minutes 10 --tables 1")
    games = games_of(*document["stages"])
    assert {(game["ended_by"], game["table"]) for game in games} == {("time", 1)}
    assert len({game["deadline"] for game in games}) == 3


def test_a_cut_of_0_crowns_the_leader():
    (document,) = simulate(f"--format round-robin --teams 3 --cut 0 {SHORT}")
    (stage,) = document["stages"]
    assert (document["champion"], len(games_of(stage))) == (stage["standings"][0], 3)


def test_any_list_of_stages_is_played_or_refused():
    (document,) = simulate(
        f"--format seeded --teams 5 --stages knockout:4 random-knockout:2 round-robin {SHORT}"
    )
    assert [len(games_of(stage)) for stage in document["stages"]] == [1, 2, 1]
    assert document["champion"] == document["stages"][-1]["standings"][0]
    with pytest.raises(CommandError, match="is the last, so its top 4 have nowhere to go"):
        run("--format league --teams 5 --cut 4")


def test_the_stop_cuts_a_late_start_short():
    (document,) = simulate("--format jokers --teams 4 --start 19:44 --cut 2")
    assert round_sizes(document["stages"][0]) == [("Round 1", 2)]
    assert "time" in {game["ended_by"] for game in games_of(document["stages"][0])}
    assert document["champion"]


def test_a_stop_that_is_already_past_is_done_away_with():
    out, err = run(f"--format jokers --teams 2 --start 9pm {SHORT}")
    assert err == "It is already past the 8:00 pm stop. Qualifying is played with no stop.\n"
    assert "Champions: " in out


def test_the_options():
    (jokers,) = simulate(f"--format jokers --teams 8 --rounds 2 --rolling --four-game-semis {SHORT}")
    assert [round_sizes(stage) for stage in jokers["stages"]] == [
        [("Round 1", 4), ("Round 2", 4)],
        [("Semi-finals", 4), ("Final", 1)],
    ]
    (pools,) = simulate(
        f"--format round-robin --teams 4 --pools 2 --third-place --best-of-three final {SHORT}"
    )
    assert {row["pool"] for row in pools["stages"][0]["places"]} == {1, 2}
    *earlier, (_, finals) = round_sizes(pools["stages"][1])
    assert earlier == [("Semi-finals", 2), ("Third place", 1)]
    assert finals in (2, 3)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--teams 1", "from 2 to 1,024"),
        ("--teams 4 --pools 2", "--pools does not apply to the seeded format"),
        ("--teams 4 --start soon", "not a time of day"),
        ("--teams 4 --rules bridge", "bridge"),
    ],
)
def test_bad_flags_are_refused_with_the_cause(flags, cause):
    with pytest.raises(CommandError, match=cause):
        run(f"--format seeded {flags}")


@pytest.mark.parametrize(
    "text", ["19:30", "7:30pm", "7:30 PM", "7.30 p.m.", "19:30:00", "2026-05-01T19:30-04:00"]
)
def test_times_of_day(text):
    assert time_of_day(text) == time(19, 30)


def test_the_largest_field_has_no_name_twice():
    assert len({made_up_team(None, index).name for index in range(1024)}) == 1024


def test_from_the_command_line_it_makes_no_database(tmp_path):
    environment = {
        **os.environ,
        "SPADEWORK_DATA_DIR": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "tournament.settings",
    }
    command = [
        sys.executable,
        settings.ROOT / "manage.py",
        "simulate",
        "--format",
        "seeded",
        "--teams",
        "2",
        "--json",
    ]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["champion"] in (1, 2)
    assert "--seed" in done.stderr
    assert not list(tmp_path.glob("*.sqlite3"))


def test_an_event_under_unusual_rules_replays_from_its_export():
    rules = {"max_bid": 10, "barred_bid": 9, "double_bid_is_set": True, "both_at_target": "bid"}
    rules |= {"target": 350, "min_hands": 4, "usual_foul_books": 3, "reneges_to_lose": 2}
    written = json.dumps(rules, separators=(",", ":"))
    (event,) = simulate(f"--format seeded --teams 6 --minutes 5 --rules {written}")
    played = games_of(*event["stages"])
    ends = [scoring.replay(sheet.rules, sheet.entries) for sheet in map(scoring.read_sheet, played)]
    assert [end.winner for end in ends] == [game["winner"] for game in played]
    assert min(end.hands for end in ends if end.ended_by == "time") == 4
