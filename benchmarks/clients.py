"""Light HTTP clients: thousands of them share the machine with the server that they measure."""

import asyncio
import gzip
import re
import time
from urllib.parse import urljoin


class Link:
    """One kept-alive connection."""

    def __init__(self, port):
        self.port, self.received, self.writer = port, 0, None

    async def request(self, path, body=b"", headers=None):
        if self.writer is None:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        every = {
            "Host": "localhost",
            "Accept-Encoding": "gzip",
            "Content-Length": len(body),
            **(headers or {}),
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in every.items())
        self.writer.write(f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\n{lines}\r\n".encode() + body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), (path, head)
        content = await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        self.received += len(head) + len(content)
        return gzip.decompress(content) if b"content-encoding: gzip" in head else content

    async def load(self, path, cached):
        """A page and all that it needs, one after another, but for what is in `cached`."""
        content = await self.request(path)
        # A browser fetches only the font file for the letters on the page, here the Latin one.
        for found in re.findall(rb'"((?:/static|\.\.?)/[^"]+(?:\.css|\.js|\.svg|latin\.woff2))"', content):
            if (needed := urljoin(path, found.decode())) not in cached:
                cached.add(needed)
                await self.load(needed, cached)

    def close(self):
        if self.writer is not None:
            self.writer.close()


class Viewer(asyncio.Protocol):
    """An open stream. It keeps what arrives, with the time, to be read when the run is over."""

    def __init__(self, path):
        self.path, self.heard, self.gone = path, [], False
        self.stirred = asyncio.Event()

    @classmethod
    async def open(cls, port, path):
        _, viewer = await asyncio.get_running_loop().create_connection(lambda: cls(path), "127.0.0.1", port)
        while not any(b"event: snapshot" in data for _, data in viewer.heard):
            await viewer.stirred.wait()
            viewer.stirred.clear()
            assert not viewer.gone, viewer.heard
        return viewer

    def connection_made(self, transport):
        self.transport = transport
        transport.write(f"GET {self.path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())

    def data_received(self, data):
        self.heard.append((time.monotonic(), data))
        self.stirred.set()

    def connection_lost(self, error):
        self.gone = True
        self.stirred.set()

    def received(self, since=0):
        return sum(len(data) for at, data in self.heard if at >= since)
