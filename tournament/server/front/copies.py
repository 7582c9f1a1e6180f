"""Public pages as they were last sent, given out again for as long as they are true."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from wsgiref.types import WSGIEnvironment

from django.db import Error, close_old_connections

from tournament.infra import health
from tournament.server.front.protocol import Download, Reply
from tournament.web.public.kept_pages import BASIS, Basis

MOST_BYTES, MOST_PAGES = 16 * 1024 * 1024, 512
OLDEST_SECONDS = 5
"""The most that a request's `Cache-Control: max-age` is taken to allow."""
_MAX_AGE = re.compile(r"max-age=(\d{1,6}(?:\.\d{1,3})?)", re.ASCII)
_ADDRESS = ("wsgi.url_scheme", "HTTP_HOST", "PATH_INFO", "QUERY_STRING")


@dataclass
class _Copy:
    reply: Reply
    basis: Basis
    true_at: float
    """It has everything that was saved before this instant of the monotonic clock."""


class Copies:
    """One thread uses it, so requests that queue behind a page's rendering find it here."""

    def __init__(self) -> None:
        self._copies: dict[tuple[object, ...], _Copy] = {}
        self._bytes = 0

    def answer(
        self, render: Callable[[WSGIEnvironment], Reply | Download], environ: WSGIEnvironment, arrived: float
    ) -> Reply | Download:
        if environ["REQUEST_METHOD"] != "GET" or health.state.closed:
            return render(environ)
        key = (*map(environ.get, _ADDRESS), "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""))
        began, copy = time.monotonic(), self._take(key)
        if copy is None or (copy.true_at <= arrived - _max_age(environ) and not _checked(copy, began)):
            reply = render(environ)
            if not (isinstance(reply, Reply) and reply.for_anyone and BASIS in environ):
                return reply
            copy = _Copy(reply, environ[BASIS], began)
        self._copies[key] = copy
        self._bytes += len(copy.reply.body)
        while self._bytes > MOST_BYTES or len(self._copies) > MOST_PAGES:
            self._take(next(iter(self._copies)))
        return copy.reply

    def _take(self, key: tuple[object, ...]) -> _Copy | None:
        copy = self._copies.pop(key, None)
        self._bytes -= len(copy.reply.body) if copy else 0
        return copy


def _max_age(environ: WSGIEnvironment) -> float:
    """A phone that follows a page says how long ago it heard of the last change."""
    asked = _MAX_AGE.fullmatch(environ.get("HTTP_CACHE_CONTROL", ""))
    return min(float(asked[1]), OLDEST_SECONDS) if asked else 0


def _checked(copy: _Copy, now: float) -> bool:
    try:
        close_old_connections()
        if not copy.basis.still_holds():
            return False
    except Error:
        # Django meets the same fault next, and has the page for it.
        return False
    copy.true_at = now
    return True
