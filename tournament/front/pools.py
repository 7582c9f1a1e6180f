"""Django, run as WSGI on a few threads."""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

from tournament.front.pages import cached
from tournament.front.protocol import Message, Reply, Scope


class Pool:
    def __init__(self, threads: int) -> None:
        self.wsgi: Any = WSGIMiddleware(cached(WSGIHandler()), workers=threads)  # type: ignore[arg-type]

    async def answer(self, scope: Scope, body: bytes) -> Reply:
        """Django's whole answer. It is gathered first, so that a slow reader holds no thread either."""
        sent: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            sent.append(message)

        # Django reads no more than the stated length, and a chunked request states none.
        headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
        await self.wsgi(
            {**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}, receive, send
        )
        start, *chunks = sent
        return Reply(start["status"], start["headers"], b"".join(chunk["body"] for chunk in chunks))

    def close(self) -> None:
        self.wsgi.executor.shutdown(cancel_futures=True)
