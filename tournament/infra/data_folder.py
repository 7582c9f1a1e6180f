"""The small files kept beside the database. Settings import this, so it must not import Django."""

import secrets
from functools import cache
from pathlib import Path

from filelock import FileLock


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
