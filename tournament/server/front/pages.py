"""Public pages, shared between a server's processes through Redis."""

import hashlib
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import Error, close_old_connections

from tournament.infra import assets, redis_link
from tournament.models import Event
from tournament.server.front.protocol import Reply

SECONDS = 2
"""A change to the event is seen at once, since its revision is in the key. This bounds the clock's age."""
_PUBLIC_PAGE = re.compile(r"/(?:e|api/v1/events)/([-\w]{1,60})(?:/|$)", re.ASCII)
_PERSONAL = re.compile(rb"set-cookie:|vary:.*cookie|cache-control:.*(private|no-store)", re.IGNORECASE)


def cached(render: Callable[[dict[str, Any]], Reply], environ: dict[str, Any]) -> Reply:
    key = _key(environ)
    if key is None:
        return render(environ)
    stored = redis_link.ask(lambda redis: redis.get(key))
    if isinstance(stored, bytes):
        head, _, body = stored.partition(b"\n\n")
        pairs = (line.partition(b":") for line in head.split(b"\n"))
        return Reply(200, [(name, value) for name, _, value in pairs], body)
    reply = render(environ)
    lines = [b":".join(pair) for pair in reply.headers]
    if reply.status == 200 and not any(map(_PERSONAL.match, lines)):
        redis_link.ask(lambda redis: redis.set(key, b"\n".join([*lines, b"", reply.body]), ex=SECONDS))
    return reply


def _key(environ: dict[str, Any]) -> str | None:
    match = _PUBLIC_PAGE.match(environ["PATH_INFO"])
    if not (settings.REDIS_URL and match and environ["REQUEST_METHOD"] == "GET"):
        return None
    try:
        close_old_connections()
        event = Event.objects.filter(slug=match[1]).values_list("pk", "revision").first()
    except Error:
        # Django meets the same fault next, and has the page for it.
        return None
    asked = [environ.get(name) for name in ("wsgi.url_scheme", "HTTP_HOST", "PATH_INFO", "QUERY_STRING")]
    compressed = "gzip" in environ.get("HTTP_ACCEPT_ENCODING", "")
    marks = ascii([event, asked, compressed, "HTTP_HX_REQUEST" in environ, assets.version()])
    return f"spadework:page:{hashlib.sha256(marks.encode()).hexdigest()}" if event else None
