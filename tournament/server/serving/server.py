"""Uvicorn, set up for a hall."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import uvicorn

from tournament.server.front import tunnel
from tournament.server.front.app import Front
from tournament.server.serving.accepting import Acceptor

if sys.platform != "win32":
    import resource


class Server(uvicorn.Server):
    def __init__(self, on_ready: Callable[[], None], for_tunnel: socket.socket | None = None) -> None:
        self.front = Front()
        self.on_ready, self.for_tunnel = on_ready, for_tunnel
        self.acceptors: list[Acceptor] = []
        config = uvicorn.Config(
            self.front,
            ws="none",
            lifespan="on",
            log_config=None,
            # Paths hold one-time links.
            access_log=False,
            server_header=False,
            # The front reads them, on a listener that is behind a proxy.
            proxy_headers=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        self.acceptors = [Acceptor(listener, self._protocol) for listener in sockets or []]
        if self.for_tunnel:
            self.acceptors.append(Acceptor(self.for_tunnel, partial(self._protocol, **{tunnel.STATE: True})))
        self.on_ready()

    async def main_loop(self) -> None:
        """Wait to be stopped. Uvicorn's own loop wakes ten times a second, which an idle laptop notices."""
        while not await self.on_tick(0):
            await asyncio.sleep(0.3)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for acceptor in self.acceptors:
            await acceptor.stop()
        await self.front.end_streams()
        await super().shutdown(sockets)

    def _protocol(self, **state: bool) -> asyncio.Protocol:
        make: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return make(config=self.config, server_state=self.server_state, app_state=self.lifespan.state | state)


def raise_descriptor_limit() -> None:
    """Every viewer holds a descriptor, and macOS starts a process with 256."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, and then refuses anything over its own.
        for wanted in (65_536, 10_240, hard):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return
