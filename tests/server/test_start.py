"""start.py's decisions, with the programs that it would run replaced by a record of them."""

import shutil
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start
from tests.harness.servers import ROOT


@pytest.fixture
def launch(tmp_path, monkeypatch):
    for path in ROOT.glob("requirements*.txt"):
        shutil.copy(path, tmp_path)
    python = tmp_path / ".venv/bin/python"
    for name, value in {"ROOT": tmp_path, "VENV": tmp_path / ".venv", "PYTHON": python}.items():
        monkeypatch.setattr(start, name, value)
    monkeypatch.chdir(tmp_path)

    def launch(*arguments, offline=False):
        steps = []

        def succeeds(command):
            if "venv" in command:
                steps.append("venv")
                python.parent.mkdir(parents=True)
                python.touch()
                python.with_name("pip").touch()
            steps.extend(word[word.rindex("requirements") :] for word in command if "--requirement=" in word)
            return not (offline and "pip" in command)

        monkeypatch.setattr(start, "succeeds", succeeds)
        monkeypatch.setattr(start, "hand_over", lambda command: sys.exit(0))
        monkeypatch.setattr(sys, "argv", ["start.py", *arguments])
        with pytest.raises(SystemExit) as ended:
            start.main()
        return ended.value.code or steps

    return launch


def test_it_installs_only_what_is_missing(launch, tmp_path):
    assert launch() == ["venv", "requirements.txt"]
    assert launch("demo", offline=True) == []
    assert launch("test") == ["requirements-server.txt", "requirements-test.txt"]
    assert launch("test", offline=True) == []
    (tmp_path / "requirements.txt").write_text("django==5.2.99")
    assert launch() == ["requirements.txt"]


def test_an_install_that_failed_is_explained_and_tried_again(launch):
    assert "internet connection" in launch(offline=True)
    assert launch() == ["requirements.txt"]


def test_an_old_python_is_told_what_to_get(launch, monkeypatch):
    monkeypatch.setattr(start, "OLDEST", (99, 0))
    assert "needs Python 3.11" in launch()


def test_the_pins_are_within_what_the_package_asks_for():
    lines = [line for path in ROOT.glob("requirements*.txt") for line in path.read_text().splitlines()]
    pins = dict(line.split("==") for line in lines if line and not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, project["dependencies"] + project["optional-dependencies"]["server"]):
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier
