"""Django, run as WSGI on a few threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any
from wsgiref.types import WSGIEnvironment

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from tournament.infra import listeners
from tournament.server.front.protocol import Download, Reply, Scope

_environ: Callable[..., Any] = build_environ


class Pool:
    """A thread pool that runs Django on buffered requests and responses, so a slow client holds no thread.

    a2wsgi's own middleware streams both, and each of its five hand-overs waits for a busy event loop.
    """

    def __init__(self, threads: int) -> None:
        self.django: Callable[..., Any] = WSGIHandler()
        self.threads = ThreadPoolExecutor(threads, thread_name_prefix="django")
        self.unanswered = 0

    async def answer(self, scope: Scope, body: IO[bytes]) -> Reply | Download:
        """Run Django on the request. `body` must be positioned at its end."""
        environ = _environ(scope, body)
        # Django reads no more than the stated length, and a chunked request states none.
        environ["CONTENT_LENGTH"] = str(body.tell())
        body.seek(0)
        loop = asyncio.get_running_loop()
        self.unanswered += 1
        try:
            return await loop.run_in_executor(self.threads, self._run, environ, listeners.by_tunnel())
        finally:
            self.unanswered -= 1

    def close(self) -> None:
        self.threads.shutdown(cancel_futures=True)

    def _run(self, environ: WSGIEnvironment, by_tunnel: bool) -> Reply | Download:
        stated: list[tuple[str, str]] = []
        with listeners.answering(by_tunnel=by_tunnel):
            response = self.django(environ, lambda status, headers: stated.extend(headers))
        headers = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in stated
        ]
        if response.streaming:
            return Download(headers, response)
        response.close()
        return Reply(response.status_code, headers, response.content)
