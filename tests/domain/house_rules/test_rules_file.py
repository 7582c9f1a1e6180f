import json

import pytest

from scoring import PRESETS, Refusal, Rules
from tournament.domain.house_rules.rules_file import RulesFile, read, write

FILE = RulesFile("Tante Zoë's", PRESETS["jokers"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_back_however_it_was_saved(encoding):
    assert read(write(FILE).replace("\n", "\r\n").encode(encoding)) == FILE


def test_a_name_keeps_its_joined_emoji():
    file = RulesFile("👨\u200d👩\u200d👧 night", Rules())
    assert read(write(file).encode()) == file


def test_a_written_file_has_its_version_and_every_setting():
    assert json.loads(write(FILE)) == {"spadework_rules": 1, "name": FILE.name, "rules": FILE.rules.as_dict()}


def test_a_version_1_file_may_name_a_preset_and_only_what_differs():
    content = b'{"spadework_rules": 1, "name": " A\\u0000\\n\\ud800b ", "rules": {"target": 300}, "by": "me"}'
    assert read(content) == RulesFile("A b", Rules(target=300))


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b" \n", "empty"),
        (b"Team,Players\nA,B", "not JSON: expecting value at line 1, column 1"),
        (b"PK\3\4\xff\x81", "not JSON"),
        (b"[" * 60_000, "nested too deeply"),
        (b" " * 70_000, "larger than 64 kB"),
        (b'{"format_version": 1, "teams": []}', "not a Spadework rules file"),
        (b'{"spadework_rules": 2, "rules": {}}', "newer Spadework"),
        (b'{"spadework_rules": true, "rules": {}}', "version number"),
        (b'{"spadework_rules": 1}', "rules must be an object"),
        (b'{"spadework_rules": 1, "name": 7, "rules": {}}', "must be text"),
        (b'{"spadework_rules": 1, "rules": {"taget": 300}}', "Did you mean target"),
    ],
    ids=range(11),
)
def test_anything_else_is_refused_with_its_cause(content, says):
    with pytest.raises(Refusal, match=says):
        read(content)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("// ours\n{}", "the comment"),
        ("```json\n{}\n```", "``` mark"),
        ('{"spadework_rules": 1,\n}', "comma"),
    ],
)
def test_what_people_add_to_json_is_named(text, advice):
    with pytest.raises(Refusal, match=advice):
        read(text.encode())
