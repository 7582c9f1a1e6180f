"""Unpacks conda-forge's actionlint in the folder that is named, and prints the program's path.

It is a process of its own because a test cannot start an event loop once Playwright has one.
"""

import sys
from pathlib import Path

from rattler import package_streaming

from release.downloads import conda_package

FILE = "linux-64/actionlint-1.7.12-h8bc977c_0.conda"
SHA256 = "1fff5ee0d83045ef90104ca83f52b4c44feb4ab2036fc7903fe9733f50721209"

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    package_streaming.extract(conda_package(FILE, SHA256, folder), folder / "actionlint")
    print(folder / "actionlint/bin/actionlint")
