"""Works out what each of an event's streams must be sent."""

import time
from collections.abc import Collection
from math import inf

from django.utils import timezone

from tournament.infra import listeners
from tournament.models import Game
from tournament.published import snapshot_cache, versions
from tournament.published.snapshot import EventSnapshot
from tournament.web.live.channels import Changes
from tournament.web.live.pieces import Pieces, encode
from tournament.web.live.topics import Desk, Site, Topic


class StreamRenderer:
    def __init__(self, slug: str) -> None:
        """With no slug, it serves the `Site` topic."""
        self.slug, self.by_tunnel = slug, listeners.by_tunnel()
        self.event_id: int | None = None
        self.cost = 0.0
        """Seconds of CPU that the last rendering took."""
        self._snapshot: EventSnapshot | None = None
        self._site_version = ""
        self._sent: dict[Topic, Pieces] = {}
        self._paced_until: dict[Topic, float] = {}

    def due_in(self) -> float:
        """Seconds until there may be something to send, even with no write."""
        paced = min(self._paced_until.values(), default=inf) - time.monotonic()
        clock = (self._snapshot.expires_at - timezone.now()).total_seconds() if self._snapshot else inf
        return min(paced, clock)

    def render(self, topics: Collection[Topic], new: Collection[Topic]) -> dict[Topic, Changes | None]:
        """The changes for each topic that may have any, and None for one that does not exist.

        The `new` topics get all of their pieces.
        """
        with listeners.answering(by_tunnel=self.by_tunnel):
            return self._render(topics, new)

    def _render(self, topics: Collection[Topic], new: Collection[Topic]) -> dict[Topic, Changes | None]:
        began, now, site_version = time.thread_time(), time.monotonic(), versions.of_site()
        event = listeners.events().filter(slug=self.slug).first() if self.slug else None
        self.event_id = event.pk if event else None
        for topic in [*new, *(self._sent.keys() - topics)]:
            self._sent.pop(topic, None)
            self._paced_until.pop(topic, None)
        self._paced_until = {topic: until for topic, until in self._paced_until.items() if until > now}

        rendered: dict[Topic, Changes | None] = {}
        snapshot, played = None, None
        for topic in topics:
            if topic in self._paced_until:
                continue
            if isinstance(topic, Site):
                rendered[topic] = self._changes(topic, {"version": site_version})
            elif event is None or (event.casual and not topic.casual):
                rendered[topic] = None
            elif isinstance(topic, Desk):
                rendered[topic] = self._changes(topic, {"version": versions.of_desk(event, site_version)})
            else:
                if snapshot is None:
                    snapshot = snapshot_cache.current(event)
                    played = self._played(snapshot) if site_version == self._site_version else None
                touched = played is None or any(topic.concerns(snapshot, game) for game in played)
                if touched or topic.pace or topic in new:
                    rendered[topic] = self._changes(topic, topic.pieces(snapshot, site_version))
        self._snapshot, self._site_version, self.cost = snapshot, site_version, time.thread_time() - began
        return rendered

    def _played(self, snapshot: EventSnapshot) -> list[Game] | None:
        """The games that have had a hand since the last rendering. None if anything else has happened."""
        before = self._snapshot
        if before is None or before.stages is not snapshot.stages:
            return None
        return (
            [] if snapshot is before else [g for pk, g in snapshot.games.items() if g is not before.games[pk]]
        )

    def _changes(self, topic: Topic, pieces: Pieces | None) -> Changes | None:
        if pieces is None:
            return None
        sent, self._sent[topic] = self._sent.get(topic, {}), pieces
        changes: dict[str, bytes | None] = dict.fromkeys(sent.keys() - pieces.keys())
        for name, piece in pieces.items():
            if name not in sent or (sent[name] is not piece and sent[name] != piece):
                changes[name] = encode(piece)
        if topic.pace and sent and changes:
            self._paced_until[topic] = time.monotonic() + topic.pace
        return changes
