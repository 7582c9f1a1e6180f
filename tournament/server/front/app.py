"""Routing a request to the live stream, a static file or Django."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import IO, Any
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from tournament.infra import addresses, health, listeners, online, visitors
from tournament.infra.scratch import scratch_file
from tournament.server.front import render, static, tunnel
from tournament.server.front.bodies import SMALL, Bodies
from tournament.server.front.pools import Pool
from tournament.server.front.protocol import Download, Receive, Reply, Scope, Send, TurnedAway, header
from tournament.web.live import stream

CROWD_PATHS = ("/e/", "/s/", "/p/", "/api/")
SYNC_PATH = "/table/sync/"
QUEUE = 8
"""So many requests from tables at once are a rush, as at the horn, and the screens wait for it to pass."""


class Front:
    def __init__(self, while_running: Callable[[], AbstractContextManager[object]] = nullcontext) -> None:
        self.while_running = while_running
        self.bodies = Bodies()
        self.play = Pool(threads=8)
        # SQLite has one writer, and more threads would only compete with it for the GIL.
        self.tables = Pool(threads=2) if connection.vendor == "sqlite" else self.play
        # Spectators queue for a thread of their own, so that a hand never waits behind 500 phones.
        self.crowd = Pool(threads=1)
        # Reading a large upload can take a third of a small server's memory, so they take turns.
        self.uploads = Pool(threads=1)
        route: Any = self._route
        self.behind_a_proxy: Callable[..., Any] = (
            self._on_render if settings.ON_RENDER else ProxyHeadersMiddleware(route, settings.PROXIES)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif scope["type"] == "http":
            try:
                with listeners.answering(by_tunnel=tunnel.STATE in scope.get("state", ())):
                    if listeners.by_tunnel():
                        tunnel.admit(scope)
                    route = self.behind_a_proxy if listeners.is_public() else self._route
                    await route(scope, receive, send)
            except TurnedAway as refusal:
                await refusal.reply(scope).send(send)

    async def end_streams(self) -> None:
        """A server must call this before it waits for its connections: a stream never ends by itself."""
        await stream.shutdown()

    async def _on_render(self, scope: Scope, receive: Receive, send: Send) -> None:
        render.admit(scope)
        await self._route(scope, receive, send)

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not addresses.host_allowed(header(scope, b"host")):
            advice = "Use the address in Spadework's window. On a server, add this name to SPADEWORK_HOSTS."
            if header(scope, b"host") == urlsplit(online.state.url).netloc != "":
                advice = f"The tunnel leads to the wrong port. Point it at 127.0.0.1:{online.state.port}."
            raise TurnedAway(400, "unknown_host", "Spadework does not answer to that name", advice)
        if scope["client"] and not listeners.is_public():
            visitors.note(scope["client"][0], scope["server"][0], header(scope, b"user-agent"))
        if scope["path"].startswith("/live/") and not health.state.closed:
            await stream.app(scope, receive, send)
        elif reply := static.find(scope) or await self._from_django(scope, receive):
            await (reply.send(scope, receive, send) if isinstance(reply, Download) else reply.send(send))

    async def _from_django(self, scope: Scope, receive: Receive) -> Reply | Download | None:
        body = scratch_file()
        try:
            return await self._answer(scope, body) if await self.bodies.read(scope, receive, body) else None
        finally:
            # Closing flushes, which fails again on a full disk.
            with suppress(OSError):
                body.close()

    async def _answer(self, scope: Scope, body: IO[bytes]) -> Reply | Download:
        if scope["path"] == SYNC_PATH:
            return await self.tables.answer(scope, body)
        if body.tell() > SMALL:
            return await self.uploads.answer(scope, body)
        pool = self.crowd if scope["path"].startswith(CROWD_PATHS) else self.play
        return await pool.answer(scope, body)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        await stream.startup(tables_are_queued=lambda: self.tables.unanswered > QUEUE)
        with self.while_running():
            await send({"type": "lifespan.startup.complete"})
            await receive()
        for pool in (self.tables, self.play, self.crowd, self.uploads):
            await asyncio.to_thread(pool.close)
        await send({"type": "lifespan.shutdown.complete"})
