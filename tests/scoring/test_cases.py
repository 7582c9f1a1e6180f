import pytest

from scoring import Refusal, read_sheet, replay, write_state
from tests.harness.score_sheets import CASES, UNUSUAL_CASES, named_parts


@pytest.mark.parametrize("case", CASES + UNUSUAL_CASES, ids=lambda case: case["name"])
def test_each_reference_sheet_gives_its_result(case):
    try:
        sheet = read_sheet(case)
        answer = write_state(replay(sheet.rules, sheet.entries, sheet.start))
    except Refusal as refusal:
        answer = {"error": {"code": refusal.code, "entry": refusal.entry}}
    assert (named_parts(answer, case["expect"]) if case in UNUSUAL_CASES else answer) == case["expect"]
