import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import desktops
from tests.harness.servers import ROOT

MOST_BYTES = 60_000_000


@pytest.fixture
def build(tmp_path):
    """Call it with a system, for the file that a host would download."""

    def build(system):
        if already := os.environ.get("SPADEWORK_BUILDS"):
            return next(path for path in Path(already).absolute().glob(f"*-{system}*") if path.is_file())
        command = [sys.executable, "-m", "release", system, "--out", tmp_path / "out"]
        made = Path(subprocess.check_output(command, cwd=ROOT, text=True).strip())
        assert made.stat().st_size < MOST_BYTES
        return made

    return build


@pytest.fixture
def desktop():
    with desktops.desktop() as found:
        yield found
