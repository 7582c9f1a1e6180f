"""The data folder, and the small files in it. Settings import this, so it must not import Django."""

import os
import secrets
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

DATABASE = "spadework.sqlite3"
STORE_PYTHONS = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"
"""Where, under %LOCALAPPDATA%, Windows really keeps what a Python from the Microsoft Store writes there."""


def usual_location() -> Path:
    return user_data_path("Spadework", appauthor=False)


def location() -> Path:
    return Path(os.environ.get("SPADEWORK_DATA_DIR") or usual_location()).expanduser().absolute()


def hidden_by_the_store(folder: Path) -> Path | None:
    """Where the data really is, if that is inside the Store's Python, which deletes it when uninstalled."""
    real = (folder / DATABASE).resolve().parent
    return real if real.parent.match(STORE_PYTHONS) else None


@cache
def secret_key(folder: Path) -> str:
    """The key that signs sessions and links, made the first time that it is needed."""
    path = folder / "secret-key"
    # Web processes that start together must all end up with the same key.
    with FileLock(folder / "secret-key.lock"):
        if not read(path):
            write(path, secrets.token_urlsafe(50))
        return read(path)


def read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except FileNotFoundError:
        return ""


def write(path: Path, text: str) -> None:
    """Replace a file whole, readable by its owner alone."""
    draft = path.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(f"{text}\n", encoding="utf-8")
    draft.replace(path)
