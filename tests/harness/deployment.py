"""The whole server set-up of docs/server.md: PostgreSQL, Redis, two web processes, and nginx with https."""

import http.client
import re
import ssl
from contextlib import ExitStack, contextmanager
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import psycopg

from tests.harness.events import PASSWORD
from tests.harness.servers import Reachable, ServeProcess
from tests.harness.services import Nginx, Postgres, Redis, running


class Deployment(Reachable):
    """Its requests go through nginx. `webs` reaches each process directly."""

    def __init__(self, folder, stack: ExitStack):
        self.folder, self.cookies = folder, SimpleCookie()
        self.postgres, self.redis, self.nginx = (
            stack.enter_context(running(kind)) for kind in (Postgres, Redis, Nginx)
        )
        self.port = self.nginx.port
        self.origin = f"https://127.0.0.1:{self.port}"
        self.env = {
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "SPADEWORK_PUBLIC_URL": self.origin,
        }
        self.webs = [ServeProcess(folder, **self.env) for _ in self.nginx.upstream]
        # Both start at once on an empty database, so both would migrate it and make a secret key.
        for web, port in zip(self.webs, self.nginx.upstream, strict=True):
            web.port = port
            stack.callback(web.start(wait=False).kill)
        link = re.search(r"/welcome/\w+/", self.webs[0].wait().output)[0]
        assert link in self.webs[1].wait().output
        assert self.submit(link, username="host", password1=PASSWORD, password2=PASSWORD).status == 302

    def connect(self, timeout=30):
        trust = ssl.create_default_context(cafile=self.nginx.certificate)
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=timeout, context=trust)

    def browse(self, path, body=None, **headers):
        """A request with the host's cookies."""
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self.cookies.items())
        answer = self.request(path, body, {"Cookie": cookies, "Origin": self.origin, **headers})
        for line in answer.headers.get_all("Set-Cookie", []):
            self.cookies.load(line)
        return answer

    def submit(self, path, **fields):
        return self._post(path, urlencode(fields).encode(), "application/x-www-form-urlencoded")

    def load(self, export):
        """Upload an event's export as its director would. Returns its slug here."""
        head = b'--cut\r\nContent-Disposition: form-data; name="export"; filename="event.json"\r\n\r\n'
        answer = self._post(
            "/events/load/", head + export + b"\r\n--cut--\r\n", "multipart/form-data; boundary=cut"
        )
        assert answer.status == 302, answer.body
        return answer.headers["Location"].split("/")[2]

    def sql(self, query, *values):
        with psycopg.connect(self.postgres.url, autocommit=True) as database:
            return database.execute(query, values).fetchall()

    @contextmanager
    def celery(self):
        with ExitStack() as stack:
            parts = [ServeProcess(self.folder, command, **self.env) for command in ("worker", "beat")]
            for part in parts:
                stack.callback(part.start(wait=False).stop)
            yield parts

    def _post(self, path, body, kind):
        self.browse(path)
        return self.browse(
            path, body, **{"Content-Type": kind, "X-CSRFToken": self.cookies["spadework_csrf"].value}
        )
