#!/usr/bin/env python3
"""Start Spadework from a checkout, with nothing installed but Python.

    python3 start.py [--port P]      serve
    python3 start.py COMMAND ...     any other command; --help lists them
    python3 start.py test [--full]   lint, types and the tests

The first run makes .venv and installs what is needed. Later runs use no network.
"""

# An older Python must get as far as being told that it is too old, so the syntax here stays plain.
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def main() -> None:
    if sys.version_info < OLDEST:
        sys.exit("Spadework needs Python 3.11 or later. Get it from python.org, then run this again.")
    arguments = sys.argv[1:]
    testing = arguments[:1] == ["test"]
    wanted = ["requirements.txt"]
    if testing or os.environ.get("DATABASE_URL", "").startswith("postgres"):
        wanted.append("requirements-server.txt")
    if testing:
        wanted.append("requirements-test.txt")
    make_venv()
    install(wanted)
    if testing:
        os.chdir(ROOT)
        hand_over(["-m", "tests.harness.checks", *arguments[1:]])
    hand_over([str(ROOT / "manage.py"), *arguments])


def make_venv() -> None:
    """A first start that was cut short leaves no pip, and a Python that was removed leaves a dead link."""
    if PYTHON.exists() and any(PYTHON.parent.glob("pip*")) and succeeds([str(PYTHON), "-S", "-c", ""]):
        return
    print("Setting up Spadework in .venv. This happens once, and needs the internet.", file=sys.stderr)
    if not succeeds([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, first run: sudo apt install python3-venv")


def install(files: "list[str]") -> None:
    """A copy of each file is kept in .venv once it is installed, so that an unchanged one costs nothing."""
    missing = [name for name in files if not same(ROOT / name, VENV / name)]
    if not missing:
        return
    print("Installing " + " and ".join(missing) + ". This can take a minute or two.", file=sys.stderr)
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds(command + ["--requirement=" + str(ROOT / name) for name in missing]):
        sys.exit("Installing failed, for the reason above. Check the internet connection and run this again.")
    for name in missing:
        (VENV / name).write_bytes((ROOT / name).read_bytes())


def same(original: Path, copy: Path) -> bool:
    return copy.exists() and copy.read_bytes() == original.read_bytes()


def succeeds(command: "list[str]") -> bool:
    # Standard input and output belong to the command that was asked for.
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def hand_over(arguments: "list[str]") -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches both processes, and this one waits for the other to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
