import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.harness.score_sheets import CASES, CASES_FILE, at, hand, side

SHEET = json.dumps({"name": "Café\u2028night", "entries": [hand((5, 7), (6, 6))]}, ensure_ascii=False)
ANSWER = CASES[0]["expect"]


@pytest.fixture
def score(tmp_path, capsys):
    def run(content, *flags):
        path = tmp_path / "sheets.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = 0
        try:
            call_command("score", str(path), *flags)
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()] if flags else out, err

    return run


def test_standard_input_is_scored_line_for_line_with_no_database(tmp_path):
    done = subprocess.run(
        [sys.executable, "manage.py", "score", "-", "--json"],
        input=CASES_FILE.read_bytes(),
        capture_output=True,
        cwd=Path(__file__).parents[2],
        env={
            **os.environ,
            "SPADEWORK_DATA_DIR": str(tmp_path),
            "DJANGO_SETTINGS_MODULE": "tournament.settings",
        },
    )
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert all(answer["error"].pop("message") for answer in answers if "error" in answer)
    assert answers == [case["expect"] for case in CASES]
    assert (done.returncode, done.stderr) == (1, b"")
    assert not list(tmp_path.rglob("*.sqlite3"))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n \t\n\n", "\n\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_usual_encoding_and_line_end(score, encoding, ending):
    assert score((SHEET + ending + SHEET).encode(encoding), "--json") == (0, [ANSWER, ANSWER], "")


def test_an_old_windows_encoding(score):
    assert score(SHEET.encode("cp1252", "replace"), "--json") == (0, [ANSWER], "")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("{'entries': []}", "not JSON"),
        ('{"entries": [', "at column 14"),
        ("{", "one whole game sheet"),
        ("[" * 200_000, "nested too deeply"),
        ('{"entries": [], "start": {"hands": ' + "9" * 10_000 + "}}", "such a large number"),
        ('{"entries": [], "start": {"hands": 1e999}}', "whole number"),
        ('{"entries": [], "start": {"hands": NaN}}', "whole number"),
        ('{"entries": [], "start": {"hands": 1, "hands": 2}}', "'hands' is given twice"),
        ('{"entries": [{"kind": "\\ud800"}]}', '"kind" must be'),
    ],
    ids=range(9),
)
def test_a_bad_line_is_refused_and_the_next_is_scored(score, line, says):
    status, (_, refused, scored), _ = score(f"{SHEET}\n{line}\n{SHEET}", "--json")
    assert (status, refused["error"]["code"], scored) == (1, "bad_input", ANSWER)
    assert says in refused["error"]["message"]
    assert says in score(f"{SHEET}\n{line}")[1]


def test_an_empty_file_is_pointed_out(score):
    assert score("\n", "--json") == (0, [], "There are no game sheets to score: the input is empty.\n")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nowhere\.jsonl: No such file"):
        call_command("score", str(tmp_path / "nowhere.jsonl"))


def test_an_unknown_key_is_a_warning_on_standard_error(score):
    sheet = json.dumps({"entries": [hand(side(5, 7, renege=1), (6, 6))]})
    assert score(sheet, "--json") == (0, [ANSWER], "Line 1: Entry 1: Side a has an unknown key 'renege'.\n")


def test_people_see_each_hand_explained(score):
    entries = [hand((5, 8), (6, 5)), {"kind": "penalty", "side": "b", "points": 75}, {"kind": "time"}]
    _, out, _ = score(json.dumps({"start": at({"score": 107, "bags": 7}, 20), "entries": entries}))
    assert out.strip().splitlines() == [
        "Line 1",
        "  Carried in after 3 hands: a 107, b 20.",
        "  Hand 4",
        "    a    60  Bid 5, took 8: +50. 3 bags: +3. Tenth bag: -100.",
        "    b   -40  Bid 6, took 5, set: -60.",
        "  Penalty: side b loses 75. Now a 60, b -115.",
        "  Time is called.",
        "  Side a: 60 (0 bags, 0 sets)",
        "  Side b: -115 (0 bags, 1 set)",
        "  Side a wins on time.",
    ]


def test_a_reader_that_stops_early_gets_no_traceback(tmp_path):
    command = [sys.executable, str(Path(__file__).parents[2] / "manage.py"), "score", "-", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env={**os.environ, "SPADEWORK_DATA_DIR": str(tmp_path)}, **pipes) as score:
        score.stdout.close()
        score.stdin.write(b'{"entries": []}\n')
        score.stdin.close()
        assert (score.stderr.read(), score.wait()) == (b"", 1)
