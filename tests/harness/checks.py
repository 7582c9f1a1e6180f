"""Run ruff and the quick tests, which need only Python and take about three minutes on two cores."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.harness.servers import environment
from tests.harness.services import Postgres

PYTHON = [sys.executable, "-m"]
RUFF = {
    "ruff check": [*PYTHON, "ruff", "check", "."],
    "ruff format": [*PYTHON, "ruff", "format", "--check", "."],
}
LINTERS = {
    **RUFF,
    "djlint": [*PYTHON, "djlint", "templates", "--lint"],
    "import-linter": [str(Path(sys.executable).with_name("lint-imports"))],
    "missing migrations": [sys.executable, "manage.py", "makemigrations", "--check", "--dry-run"],
    "mypy": [*PYTHON, "mypy"],
}
NPM = shutil.which("npm")
JAVASCRIPT = {"eslint": "lint", "tsc": "types"}
"""The scripts in package.json."""
RACES = "tests/faults/test_races.py"
ON_POSTGRES = [
    RACES,
    *(f"tests/services/test_{name}.py" for name in ("compiled", "conflicts", "corrections", "draws", "sync")),
]
ON_POSTGRES_IN_FULL = [RACES, "tests/services", "--ignore=tests/services/test_people_at_random.py"]
"""That one reads the bytes of a SQLite backup."""


def main():
    parser = argparse.ArgumentParser(prog="start.py test", description=__doc__)
    parser.add_argument(
        "--all", action="store_true", help="As CI does: every linter, browsers and servers too."
    )
    parser.add_argument("--full", action="store_true", help="All of that, and the long fault and load runs.")
    asked = parser.parse_args()
    everything = asked.all or asked.full
    pytest = [*PYTHON, "pytest", "-q", "-rsfE"]
    pytest += ["--full"] if asked.full else [] if asked.all else ["-m", "not slow"]
    # Browser tests spend much of their time waiting, which leaves room for one more.
    workers = min((os.cpu_count() or 1) + everything, 4)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(1) as beside:
        linters = LINTERS if everything else RUFF
        others = [
            beside.submit(run, name, command, environment(scratch)) for name, command in linters.items()
        ]
        if everything:
            install_node_tools()
            others += [beside.submit(with_node, name, script) for name, script in JAVASCRIPT.items()]
            others.append(beside.submit(on_postgres, pytest))
        started = time.monotonic()
        status = subprocess.call([*pytest, f"-n{workers}", "--dist=loadgroup", "--no-loadscope-reorder"])
        results = [("tests", status, time.monotonic() - started, ""), *(job.result() for job in others)]
    for name, _, _, output in results:
        if output:
            print(f"\n--- {name} ---\n{output}")
    print()
    for name, status, seconds, _ in results:
        verdict = {0: "ok", None: "SKIPPED"}.get(status, "FAILED")
        print(f"{verdict:8}{name} ({seconds:.0f} s)")
    return int(any(status for _, status, _, _ in results))


def run(name, command, env, always_show=False):
    started = time.monotonic()
    done = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output = done.stdout.decode(errors="replace").strip() if done.returncode or always_show else ""
    return name, done.returncode, time.monotonic() - started, output


def skipped(name, why):
    """In CI nothing may be skipped."""
    return name, 1 if os.environ.get("CI") else None, 0, why


def install_node_tools():
    """As start.py does for pip, a copy of the lock file marks what has been installed."""
    lock, installed = Path("package-lock.json"), Path("node_modules/installed-lock.json")
    if NPM and not (installed.exists() and installed.read_bytes() == lock.read_bytes()):
        if subprocess.call([NPM, "ci", "--no-audit", "--no-fund"]):
            sys.exit("Installing ESLint and TypeScript failed, for the reason above.")
        shutil.copyfile(lock, installed)


def with_node(name, script):
    if not NPM:
        return skipped(
            name, f"The JavaScript was not checked: {name} needs Node.js 18.18 or later, with npm."
        )
    return run(name, [NPM, "run", "--silent", script], os.environ)


def on_postgres(pytest):
    name = "service and race tests on PostgreSQL"
    if not Postgres.installed():
        return skipped(name, Postgres.missing)
    with Postgres() as postgres:
        env = {**os.environ, "SPADEWORK_TEST_DATABASE_URL": postgres.url}
        which = ON_POSTGRES_IN_FULL if "--full" in pytest else ON_POSTGRES
        return run(name, [*pytest, "-p", "no:cacheprovider", *which], env, always_show=True)


if __name__ == "__main__":
    sys.exit(main())
