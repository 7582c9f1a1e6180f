"""Fetching from conda-forge and the package index, each through its own client, into a cache."""

import asyncio
import hashlib
import sys
import tempfile
from pathlib import Path

import rattler
from rattler import package_streaming

from release.build import BuildError, run
from release.targets import PYTHON, Target

CHANNEL = "conda-forge"
Pins = dict[str, str]
"""Maps a file's name, which holds its package, version and build, to its SHA-256."""


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def newest_python(target: Target) -> Pins:
    """Solve for Python and its dependencies. Each name starts with its folder in the channel."""
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in target.provides.items()
    ]
    wanted = [f"python {PYTHON}.*", *target.also]
    places = [rattler.Subdir(target.name), rattler.Subdir("noarch")]
    records = asyncio.run(rattler.solve([CHANNEL], wanted, platforms=places, virtual_packages=system))
    return {f"{each.subdir}/{each.file_name}": (each.sha256 or b"").hex() for each in records}


def conda_package(name: str, digest: str, cache: Path) -> Path:
    path = cache / CHANNEL / name
    if not _is_cached(path, digest):
        path.parent.mkdir(parents=True, exist_ok=True)
        url = rattler.Channel(CHANNEL).base_url + name
        try:
            asyncio.run(package_streaming.download_to_path(rattler.Client(), url, path))
        except Exception as error:
            raise BuildError(f"Could not download {name} from {CHANNEL}: {error}") from error
    return _checked(path, digest)


def wheels(pins: Pins, target: Target, cache: Path) -> list[Path]:
    folder = cache / "wheels"
    missing = [name for name, digest in pins.items() if not _is_cached(folder / name, digest)]
    if missing:
        # With a hash, pip takes the pinned file even if the release has since gained a better one.
        lines = ["==".join(name.split("-")[:2]) + f" --hash=sha256:{pins[name]}" for name in missing]
        download_wheels(lines, target, folder)
    return [_checked(folder / name, digest) for name, digest in pins.items()]


def download_wheels(requirements: list[str], target: Target, folder: Path) -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as file:
        print(*requirements, sep="\n", file=file, flush=True)
        flags = ["--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}", f"--dest={folder}"]
        flags += [f"--platform={platform}" for platform in target.wheel_platforms]
        doing = f"Downloading the wheels for {target.name}"
        run(sys.executable, "-m", "pip", "download", "--quiet", *flags, "-r", file.name, doing=doing)


def _is_cached(path: Path, digest: str) -> bool:
    return path.exists() and sha256(path) == digest


def _checked(path: Path, digest: str) -> Path:
    if not _is_cached(path, digest):
        raise BuildError(f"{path.name} is not the file that release/lock.json pins: its SHA-256 differs.")
    return path
