"""Works out what each of an event's channels must be sent."""

from collections.abc import Collection

from tournament.models import Game
from tournament.published import rooms
from tournament.published.room import Room, event_at
from tournament.web.live.channels import Changes
from tournament.web.live.pieces import Pieces, encode
from tournament.web.live.topics import Revision, Topic


class Painter:
    def __init__(self, slug: str) -> None:
        self.slug = slug
        self.event_id: int | None = None
        self._room: Room | None = None
        self._sent: dict[Topic, Pieces] = {}

    def paint(self, topics: Collection[Topic], new: Collection[Topic]) -> dict[Topic, Changes | None]:
        """The changes for each topic that may have any, and None for one that does not exist.

        The `new` topics get all of their pieces.
        """
        event = event_at(self.slug)
        if event is None:
            return dict.fromkeys(topics)
        self.event_id = event.pk
        self._sent = {topic: sent for topic, sent in self._sent.items() if topic in topics}
        for topic in new:
            self._sent.pop(topic, None)

        painted: dict[Topic, Changes | None] = {}
        room, played = None, None
        for topic in topics:
            if event.hidden and not topic.casual:
                painted[topic] = None
            elif isinstance(topic, Revision):
                painted[topic] = self._changes(topic, {"revision": event.revision})
            else:
                if room is None:
                    room = rooms.current(event)
                    played = self._played(room)
                if topic in new or played is None or any(topic.concerns(room, game) for game in played):
                    painted[topic] = self._changes(topic, topic.pieces(room))
        self._room = room
        return painted

    def _played(self, room: Room) -> list[Game] | None:
        """The games that have moved on since the last painting; None if anything else may have."""
        before = self._room
        if before is None or before.layout is not room.layout:
            return None
        return [game for pk, game in room.games.items() if game is not before.games[pk]]

    def _changes(self, topic: Topic, pieces: Pieces | None) -> Changes | None:
        if pieces is None:
            return None
        sent, self._sent[topic] = self._sent.get(topic, {}), pieces
        changes: dict[str, bytes | None] = dict.fromkeys(sent.keys() - pieces.keys())
        for name, piece in pieces.items():
            if name not in sent or (sent[name] is not piece and sent[name] != piece):
                changes[name] = encode(piece)
        return changes
