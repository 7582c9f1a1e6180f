"""Pinned programs from conda-forge that check the project's files.

They are fetched by a process of its own, because a test cannot start an event loop once Playwright has one.
"""

import subprocess
import sys
from pathlib import Path

from rattler import package_streaming

from release.downloads import conda_package

TOOLS = {
    "actionlint": (
        "linux-64/actionlint-1.7.12-h8bc977c_0.conda",
        "1fff5ee0d83045ef90104ca83f52b4c44feb4ab2036fc7903fe9733f50721209",
    ),
    "docker-compose": (
        "linux-64/docker-compose-5.5.1-hfc2019e_0.conda",
        "3e0d851dd1a79de75ae7b07d4821179dac2724d870a76b207a6832670bec1bc0",
    ),
}


def fetch(name, folder):
    """Unpack the tool in that folder, and return its program."""
    subprocess.run([sys.executable, "-m", __name__, name, folder], cwd=Path(__file__).parents[2], check=True)
    return next(path for path in (folder / name).rglob(name) if path.is_file())


if __name__ == "__main__":
    tool, into = sys.argv[1], Path(sys.argv[2])
    package_streaming.extract(conda_package(*TOOLS[tool], into), into / tool)
