"""`/live/SLUG/TOPIC` and `/live/site` as server-sent events. With `?once`, only the first is sent.

A plain ASGI route: through Django, every open stream would hold a thread and a database connection.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from tournament.infra import addresses, notify
from tournament.web.live.channels import Viewer
from tournament.web.live.hub import Hub
from tournament.web.live.limiter import use_of
from tournament.web.live.topics import Site, read_topic

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

MOST_VIEWERS = 5000
_PATH = re.compile(r"/live/(?P<slug>[-\w]{1,60})/(?P<topic>[a-z]+(?:/\d{1,9})?)/?", re.ASCII)
_GONE = b"event: gone\ndata: {}\n\n"
"""A browser does not tell a script a stream's status code."""
_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    # Otherwise nginx holds the events back until its buffer is full.
    (b"x-accel-buffering", b"no"),
]

_hub: Hub | None = None


async def startup(tables_are_queued: Callable[[], bool]) -> None:
    global _hub
    if _hub is None:
        _hub = Hub(tables_are_queued)
        notify.listeners.append(_hub.changed)


async def shutdown() -> None:
    """End every stream. Call it before waiting for connections to close; calling it twice is harmless."""
    global _hub
    hub, _hub = _hub, None
    if hub is not None:
        notify.listeners.remove(hub.changed)
        await hub.close()


async def app(scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
    match = _PATH.fullmatch(scope["path"])
    slug, topic = (match["slug"], read_topic(match["topic"])) if match else ("", Site())
    if topic is None or not (match or scope["path"] == "/live/site"):
        return await _refuse(send, 404, "There is no such stream.")
    if scope["method"] != "GET":
        return await _refuse(send, 405, "A stream can only be read.")
    address = addresses.network_of(scope["client"][0] if scope["client"] else "")
    use = use_of(slug, topic)
    if _hub is None or (_hub.limiter.taken >= MOST_VIEWERS and not _hub.limiter.make_room(address, use)):
        return await _refuse(send, 503, "No more screens can follow just now.")
    with _hub.join(slug, topic, address) as viewer:
        await viewer.channel.ready.wait()
        if viewer.channel.closed and viewer.channel.exists:
            return await _refuse(send, 503, "The event cannot be read just now.")
        await _start(send, 200, b"text/event-stream")
        if not viewer.channel.exists:
            await send({"type": "http.response.body", "body": _GONE})
        elif scope["query_string"] == b"once":
            await send({"type": "http.response.body", "body": await viewer.next_message()})
        else:
            await _stream(viewer, receive, send)


async def _stream(viewer: Viewer, receive: Receive, send: Send) -> None:
    async def until_gone() -> None:
        try:
            while (await receive())["type"] != "http.disconnect":
                pass
        finally:
            viewer.end()

    # Only one extra task for each stream, since there are thousands.
    watching = asyncio.create_task(until_gone())
    with suppress(TimeoutError, OSError):
        async with asyncio.timeout(None) as going_on:
            viewer.on_end = lambda: going_on.reschedule(0)
            try:
                while not viewer.ended:
                    message = await viewer.next_message()
                    await send({"type": "http.response.body", "body": message, "more_body": True})
            finally:
                viewer.on_end = None
                watching.cancel()
    # A viewer that has stopped reading must not hold up a shutdown.
    last = b"" if viewer.channel.exists else _GONE
    goodbye = asyncio.wait_for(send({"type": "http.response.body", "body": last}), 0.5)
    await asyncio.gather(goodbye, return_exceptions=True)


async def _start(send: Send, status: int, content_type: bytes) -> None:
    headers = [(b"content-type", content_type), *_HEADERS]
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def _refuse(send: Send, status: int, why: str) -> None:
    await _start(send, status, b"text/plain; charset=utf-8")
    await send({"type": "http.response.body", "body": why.encode()})
