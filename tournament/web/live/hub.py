"""Who follows which event, and the loop that keeps each event's channels up to date."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count

from django.db import connections

from tournament.infra import listeners
from tournament.published import snapshot_cache
from tournament.web.live.channels import Channel, Viewer
from tournament.web.live.limiter import ConnectionLimiter, use_of
from tournament.web.live.renderer import StreamRenderer
from tournament.web.live.topics import Topic

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0
"""Covers a command run beside the server, a lost Redis message and a restored backup."""
REST, LONGEST_REST = 3, 3.0
"""After rendering, pause this many times as long, up to so many seconds, so that saves come first."""
LONGEST_WAIT = 5.0
"""While tables' requests are queued, rendering waits for them, up to so many seconds."""
GAP_SECONDS = 0.04
"""Saves that come closer together than this are sent as one change."""
BEAT_SECONDS = 10
"""static/shared/live.js takes a longer silence than this for a lost connection."""


class Feed:
    """One event's channels on one listener. It lasts as long as somebody follows one of them."""

    def __init__(self, slug: str) -> None:
        self.renderer = StreamRenderer(slug)
        self.channels: dict[Topic, Channel] = {}
        self.stirred = asyncio.Event()


class Hub:
    """Runs on the event loop, and reads and renders on a thread of its own."""

    def __init__(self, tables_are_queued: Callable[[], bool]) -> None:
        self._tables_are_queued = tables_are_queued
        self.limiter = ConnectionLimiter()
        self._numbers = count()
        self._feeds: dict[tuple[str, bool], Feed] = {}
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="live")
        self._tasks = {self._loop.create_task(self._beat())}

    def changed(self, event_id: int | None) -> None:
        """A `notify` listener, so it may be called from any thread."""
        for feed in list(self._feeds.values()):
            if event_id is None or feed.renderer.event_id in (event_id, None):
                self._loop.call_soon_threadsafe(feed.stirred.set)

    @contextmanager
    def join(self, slug: str, topic: Topic, address: str) -> Iterator[Viewer]:
        feed = self._feeds.get((slug, listeners.by_tunnel())) or self._open(slug)
        if topic not in feed.channels:
            feed.channels[topic] = Channel()
            feed.stirred.set()
        channel = feed.channels[topic]
        viewer = Viewer(channel, next(self._numbers))
        channel.viewers.add(viewer)
        self.limiter.take(address, use_of(slug, topic), viewer)
        try:
            yield viewer
        finally:
            self.limiter.leave(address, use_of(slug, topic), viewer)
            channel.viewers.remove(viewer)
            if not channel.viewers and feed.channels.get(topic) is channel:
                del feed.channels[topic]

    async def close(self) -> None:
        for feed in self._feeds.values():
            for channel in feed.channels.values():
                channel.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._loop.run_in_executor(self._thread, connections.close_all)
        await self._loop.run_in_executor(self._thread, snapshot_cache.clear)
        self._thread.shutdown(wait=False)

    def _open(self, slug: str) -> Feed:
        feed = self._feeds[slug, listeners.by_tunnel()] = Feed(slug)
        task = self._loop.create_task(self._run(slug, feed))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return feed

    async def _run(self, slug: str, feed: Feed) -> None:
        while feed.channels:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_WAIT):
                    while self._tables_are_queued():
                        await asyncio.sleep(GAP_SECONDS)
            feed.stirred.clear()
            try:
                await self._render(feed)
            except Exception:
                logger.exception("The live screens could not be updated. They will connect again.")
                await self._start_over(feed)
            rest = min(max(GAP_SECONDS, REST * feed.renderer.cost), LONGEST_REST)
            await asyncio.sleep(rest)
            with suppress(TimeoutError):
                async with asyncio.timeout(min(POLL_SECONDS - rest, feed.renderer.due_in())):
                    await feed.stirred.wait()
        del self._feeds[slug, feed.renderer.by_tunnel]

    async def _render(self, feed: Feed) -> None:
        channels = dict(feed.channels)
        new = {topic for topic, channel in channels.items() if not channel.ready.is_set()}
        rendered = await self._loop.run_in_executor(self._thread, feed.renderer.render, channels.keys(), new)
        for topic, changes in rendered.items():
            if changes is not None:
                channels[topic].publish(changes)
                continue
            channels[topic].close(exists=False)
            if feed.channels.get(topic) is channels[topic]:
                del feed.channels[topic]

    async def _start_over(self, feed: Feed) -> None:
        """End the streams, so that screens say they are out of touch, and drop a broken connection."""
        for channel in feed.channels.values():
            channel.close()
        feed.channels.clear()
        await self._loop.run_in_executor(self._thread, connections.close_all)

    async def _beat(self) -> None:
        # A share of the viewers each second, so that thousands of heartbeats never hold up a save.
        for second in count():
            await asyncio.sleep(1)
            for feed in self._feeds.values():
                for channel in feed.channels.values():
                    for viewer in channel.viewers:
                        if (viewer.number + second) % BEAT_SECONDS == 0:
                            viewer.stirred.set()
