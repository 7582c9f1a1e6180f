"""What every build holds: a Python for each kind of computer, and one `app` folder that they share.

No program file is rewritten, since that would break its signature on a Mac. Each finds its libraries by a
path relative to itself.
"""

import os
import re
import shutil
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from rattler import package_streaming

from release import downloads, icons, lock
from release.build import BuildError, run
from release.targets import PYTHON, Target

UNIX_FILES = re.compile(
    rf"bin/python{PYTHON}|lib/(python{PYTHON}|tcl8|tcl8\.6|tk8\.6)/.*"
    r"|lib/lib(?!python|atomic|itm|quadmath)[^/]*\.(dylib|so[.\d]*)"
)
WINDOWS_FILES = re.compile(
    r"pythonw?\.exe|(python3\d*|vcruntime140(_1)?|msvcp140)\.dll|DLLs/.*\.pyd|Lib/.*"
    r"|Library/bin/(?!vc|msvcp|concrt).*\.dll|Library/lib/(tcl8|tcl8\.6|tk8\.6)/.*"
)
UNUSED = re.compile(
    r"/(__pycache__|test|idlelib|ensurepip|turtledemo|pydoc_data|venv|demos|tzdata|config-3[^/]*)/"
    r"|/(_?test|_ctypes_test|_?xx|_curses|readline\.)[^/]*\.(so|pyd)$"
)
UNUSED_IN_WHEELS = re.compile(r"\.[pm]o$|^icalendar/(tests|fuzzing)/|^ninja/static/")


def assemble(folder: Path, pythons: dict[str, Target], cache: Path) -> None:
    """Fill `folder` with the app and its Pythons. `pythons` maps folder names to targets."""
    app = folder / "app"
    with tempfile.TemporaryDirectory() as scratch:
        hatchling = sys.executable, "-m", "hatchling"
        run(*hatchling, "build", "-t", "wheel", "-d", scratch, doing="Building the wheel")
        _unpack_wheel(next(Path(scratch).glob("*.whl")), app)
    icons.save(app / "tournament/launcher/icon.png", 128)
    for name, target in pythons.items():
        python = folder / name
        packages, wheels = lock.pins_for(target)
        for package, digest in packages.items():
            _unpack_conda(
                downloads.conda_package(package, digest, cache), target, python, folder / "licenses"
            )
        own = python / ("Lib" if target.system == "Windows" else f"lib/python{PYTHON}") / "site-packages"
        own.mkdir(exist_ok=True)
        (own / "spadework.pth").write_text(os.path.relpath(app, own) + "\n", encoding="utf-8")
        for wheel in downloads.wheels(wheels, target, cache):
            _unpack_wheel(wheel, app if wheel.name.endswith("-none-any.whl") else own)
        check_requirements([app, own], target)


def check_requirements(folders: list[Path], target: Target) -> None:
    """Fail if requirements.txt lacks a dependency that only the target system needs."""
    found = list(metadata.distributions(path=[str(folder) for folder in folders]))
    names = {canonicalize_name(each.name) for each in found}
    for each in found:
        for needed in map(Requirement, each.requires or []):
            applies = needed.marker is None or needed.marker.evaluate(target.markers)
            if applies and canonicalize_name(needed.name) not in names:
                raise BuildError(
                    f"On {target.system}, {each.name} needs {needed.name}. Pin it in requirements.txt."
                )


def _unpack_conda(package: Path, target: Target, python: Path, licenses: Path) -> None:
    wanted = WINDOWS_FILES if target.system == "Windows" else UNIX_FILES
    with tempfile.TemporaryDirectory() as scratch:
        unpacked = Path(scratch)
        package_streaming.extract(package, unpacked)
        if (unpacked / "info/licenses").exists():
            shutil.copytree(
                unpacked / "info/licenses", licenses / lock.package_of(package.name), dirs_exist_ok=True
            )
        for path in list(unpacked.rglob("*")):
            name = path.relative_to(unpacked).as_posix()
            if not path.is_dir() and wanted.fullmatch(name) and not UNUSED.search(name):
                # Windows looks for libraries beside the program, and Python looks for Tcl in tcl/.
                kept = python / name.removeprefix("Library/bin/").replace("Library/lib/", "tcl/")
                kept.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(path, kept)


def _unpack_wheel(wheel: Path, folder: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if not UNUSED_IN_WHEELS.search(name)])
