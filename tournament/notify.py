"""Telling the live screens that an event has changed. It is called after the commit."""

from collections.abc import Callable

Listener = Callable[[int, int], None]
"""Takes an event's id and its new revision. It is called on the writer's thread, so it must not block."""

listeners: list[Listener] = []


def event_changed(event_id: int, revision: int) -> None:
    for listener in listeners:
        listener(event_id, revision)
