"""Throwaway PostgreSQL and Redis servers on private loopback ports."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from tests.harness.waiting import accepts, free_port, until


def find_program(name):
    """Debian keeps PostgreSQL's programs and nginx off an ordinary user's PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, debian), "/usr/sbin"]))


class Service:
    program = missing = ""
    process = None

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix=f"spadework-{self.program}-"))
        self.port = free_port()

    @classmethod
    def installed(cls):
        return os.name == "posix" and find_program(cls.program) is not None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        log = self.folder / "log.txt"
        with log.open("ab") as output:
            command = [find_program(self.program), *self.arguments()]
            self.process = subprocess.Popen(
                command, stdout=output, stderr=output, cwd=self.folder, **self.owner()
            )
        until(lambda: self.process.poll() is not None or self.answers(), 60, self.program)
        assert self.process.poll() is None, log.read_text()
        return self

    def stop(self):
        if self.process is not None and self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
            self.process.wait(30)

    def answers(self):
        return accepts(self.port)

    def owner(self):
        return {}


class Redis(Service):
    program = "redis-server"
    missing = "No Redis. Install it (apt install redis-server, or brew install redis)."

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def arguments(self):
        return ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class Postgres(Service):
    program = "postgres"
    missing = "No PostgreSQL. Install it (apt install postgresql, or brew install postgresql)."

    def __init__(self, durable=False):
        super().__init__()
        self.durable = durable
        if self.owner():
            shutil.chown(self.folder, **self.owner())
        initdb = [
            find_program("initdb"),
            "--no-sync",
            "--auth=trust",
            "-U",
            "spadework",
            "-E",
            "UTF8",
            "data",
        ]
        subprocess.run(initdb, check=True, capture_output=True, cwd=self.folder, **self.owner())

    @property
    def url(self):
        return f"postgres://spadework@127.0.0.1:{self.port}/postgres"

    def arguments(self):
        return [
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
            "-c",
            f"fsync={self.durable}",
        ]

    def answers(self):
        return (
            subprocess.call([find_program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]) == 0
        )

    def owner(self):
        # PostgreSQL will not run as root.
        return {"user": "nobody"} if os.geteuid() == 0 else {}
