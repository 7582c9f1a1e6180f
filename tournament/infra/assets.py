"""Static files under one address that changes whenever any of them does.

One version for all lets modules import each other by relative paths and still be cached for good,
with no build step.
"""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache
def contents() -> dict[str, bytes]:
    """Every static file, by its name as `{% static %}` takes it."""
    found: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)).read_bytes())
    return found


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, content in sorted(contents().items()):
        digest.update(f"{name} {len(content)} ".encode() + content)
    return digest.hexdigest()[:10]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{settings.STATIC_URL}{version()}/{name}"
