"""start.py's decisions, with the programs that it would run replaced by a record of them."""

import shutil
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start
from tests.harness.servers import ROOT

NO_MATCH = "ERROR: No matching distribution found for networkx==3.6.1"
OFFLINE = f"WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError'\n{NO_MATCH}"


@pytest.fixture
def launch(tmp_path, monkeypatch):
    for path in ROOT.glob("requirements*.txt"):
        shutil.copy(path, tmp_path)
    python = tmp_path / ".venv/bin/python"
    for name, value in {"ROOT": tmp_path, "VENV": tmp_path / ".venv", "PYTHON": python}.items():
        monkeypatch.setattr(start, name, value)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", "")

    def launch(*arguments, offline=False, pip_says=OFFLINE):
        steps = []

        def succeeds(command):
            if "venv" in command:
                steps.append("venv")
                python.parent.mkdir(parents=True)
                python.touch()
                python.with_name("pip").touch()
            steps.extend(word[word.rindex("requirements") :] for word in command if "--requirement=" in word)
            if offline and "pip" in command:
                (tmp_path / ".venv/install.log").write_text(pip_says)
                return False
            return True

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
    assert launch("package", "linux") == ["requirements-package.txt"]
    assert launch("test") == ["requirements-server.txt", "requirements-test.txt"]
    assert launch("test", offline=True) == []
    (tmp_path / "requirements.txt").write_text("django==5.2.99")
    assert launch() == ["requirements.txt"]


def test_an_install_that_failed_is_explained_and_tried_again(launch):
    assert "internet connection" in launch(offline=True)
    assert launch() == ["requirements.txt"]


@pytest.mark.parametrize(
    ("pip_says", "advice"),
    [
        (NO_MATCH, "There is no networkx==3.6.1 for this version of Python"),
        ("ERROR: Package 'networkx' requires a different Python: 3.14.1 not in", "There is no networkx for"),
        (
            "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device",
            "is full",
        ),
        ("OSError: [WinError 5] Access is denied: '_pydantic_core.pyd'", "Close any running Spadework"),
        (OFFLINE.replace("NewConnectionError", "SSLError(CERTIFICATE_VERIFY_FAILED)"), "intercepting"),
        ("Something new", "install.log"),
    ],
)
def test_the_internet_is_not_blamed_for_other_failures(launch, pip_says, advice):
    message = launch(offline=True, pip_says=pip_says)
    assert (advice in message, "internet connection" in message) == (True, False)


def test_an_old_python_is_told_what_to_get(launch, monkeypatch):
    monkeypatch.setattr(start, "OLDEST", (99, 0))
    assert "needs Python 3.11" in launch()


def test_the_pins_are_within_what_the_package_asks_for():
    lines = [line for path in ROOT.glob("requirements*.txt") for line in path.read_text().splitlines()]
    pins = dict(line.split("==") for line in lines if line and not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, project["dependencies"] + project["optional-dependencies"]["server"]):
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier
