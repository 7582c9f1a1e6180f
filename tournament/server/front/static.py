"""Static files, compressed once and answered from memory."""

import gzip
from functools import cache
from pathlib import PurePosixPath

from django.conf import settings

from tournament.infra import assets
from tournament.server.front.protocol import Reply, Scope, header

# Not `mimetypes`: on Windows it reads the registry, which often calls a script plain text.
TEXT = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
PACKED = {".png": "image/png", ".woff2": "font/woff2"}


def find(scope: Scope) -> Reply | None:
    if scope["method"] not in ("GET", "HEAD"):
        return None
    asked = scope["path"]
    path = "favicon.svg" if asked == "/favicon.ico" else asked.removeprefix(settings.STATIC_URL)
    version, _, name = path.partition("/")
    if path in assets.contents():
        version, name = "", path
    elif path == asked or name not in assets.contents():
        return None
    return _reply(name, version == assets.version(), "gzip" in header(scope, b"accept-encoding"))


@cache
def _reply(name: str, current: bool, compress: bool) -> Reply:
    body, suffix = assets.contents()[name], PurePosixPath(name).suffix
    headers = {
        "content-type": TEXT.get(suffix) or PACKED.get(suffix, "application/octet-stream"),
        "cache-control": "public, max-age=31536000, immutable" if current else "no-cache",
        "vary": "Accept-Encoding",
    }
    if compress and suffix in TEXT:
        body, headers["content-encoding"] = gzip.compress(body), "gzip"
    return Reply.of(200, body, headers)
