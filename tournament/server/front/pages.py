"""The API's answers, shared between a server's processes through Redis."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.core.cache.backends.redis import RedisCache
from django.db import Error, close_old_connections

from tournament.infra import assets, redis_link
from tournament.models import Event
from tournament.server.front.protocol import Download, Reply

SECONDS = 2
"""A change to the event is seen at once, since its revision is in the key. This bounds the clock's age."""
_OF_AN_EVENT = re.compile(r"/api/v1/events/([-\w]{1,60})(?:/|$)", re.ASCII)


def cached(
    render: Callable[[WSGIEnvironment], Reply | Download], environ: WSGIEnvironment
) -> Reply | Download:
    key = _key(environ)
    if key is None:
        return render(environ)
    stored: Reply | None = redis_link.ask(lambda _: _pages(settings.REDIS_URL).get(key))
    reply = stored or render(environ)
    if isinstance(reply, Download):
        return reply
    if not stored and reply.for_anyone:
        redis_link.ask(lambda _: _pages(settings.REDIS_URL).set(key, reply, SECONDS))
    return reply


@cache
def _pages(url: str) -> RedisCache:
    return RedisCache(url, {"KEY_PREFIX": "spadework:page", "OPTIONS": redis_link.options()})


def _key(environ: WSGIEnvironment) -> str | None:
    match = _OF_AN_EVENT.match(environ["PATH_INFO"])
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
    return hashlib.sha256(marks.encode()).hexdigest() if event else None
