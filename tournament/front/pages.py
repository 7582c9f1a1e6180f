"""Public pages, shared between a server's processes through Redis."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from django.conf import settings
from django.db import Error, close_old_connections

from tournament import assets, shared
from tournament.models import Event

StartResponse = Callable[..., object]
Application = Callable[[dict[str, Any], StartResponse], Iterable[bytes]]

SECONDS = 2
"""A change to the event is seen at once, since its revision is in the key. This bounds the clock's age."""
_PUBLIC_PAGE = re.compile(r"/(?:e|api/v1/events)/([-\w]{1,60})(?:/|$)", re.ASCII)
_PERSONAL = re.compile(r"set-cookie:|vary:.*cookie|cache-control:.*(private|no-store)", re.IGNORECASE)


def cached(django: Application) -> Application:
    def answer(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        key = _key(environ)
        if key is None:
            return django(environ, start_response)
        stored = shared.ask(lambda redis: redis.get(key))
        if isinstance(stored, bytes):
            head, _, body = stored.partition(b"\n")
            start_response("200 OK", json.loads(head))
            return [body]

        started: list[Any] = []
        response: Any = django(environ, lambda *arguments: started.extend(arguments))
        body = b"".join(response)
        response.close()
        status, headers = started
        if status.startswith("200") and not any(
            _PERSONAL.match(f"{name}:{value}") for name, value in headers
        ):
            shared.ask(lambda redis: redis.set(key, json.dumps(headers).encode() + b"\n" + body, ex=SECONDS))
        start_response(status, headers)
        return [body]

    return answer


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
