"""Throwaway databases and proxies on private loopback ports."""

import os
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.harness.waiting import accepts, free_port, until

DEPLOY = Path(__file__).parents[2] / "deploy"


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
                command, stdout=output, stderr=output, cwd=self.folder, env=self.env(), **self.owner()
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

    def env(self):
        return None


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


class Nginx(Service):
    """deploy/nginx.conf as it stands, but for its name, ports and certificate."""

    program = "nginx"
    missing = "No nginx with openssl. Install them (apt install nginx-light openssl)."

    def __init__(self):
        super().__init__()
        self.plain_port, self.upstream = free_port(), [free_port(), free_port()]
        self.folder.chmod(0o755)
        self.certificate = self.folder / "fullchain.pem"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=spades.test"
        files = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        subprocess.run(
            ["openssl", *request.split(), *files.split()], check=True, capture_output=True, cwd=self.folder
        )

    @classmethod
    def installed(cls):
        return super().installed() and shutil.which("openssl") is not None

    def arguments(self):
        recipe = (DEPLOY / "nginx.conf").read_text()
        ours = {
            "127.0.0.1:8001;": f"127.0.0.1:{self.upstream[0]};",
            "127.0.0.1:8002;": f"127.0.0.1:{self.upstream[1]};",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "spades.example.org": "spades.test",
            "/etc/ssl/spadework": str(self.folder),
        }
        for theirs, mine in ours.items():
            assert theirs in recipe
            recipe = recipe.replace(theirs, mine)
        scratch = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        frame = f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {scratch}\n{recipe} }}"
        (self.folder / "nginx.conf").write_text(frame)
        return ["-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]


class Caddy(Service):
    """deploy/Caddyfile as it stands, kept to loopback and its own folder, with a certificate of its own."""

    program = "caddy"
    missing = "No Caddy. Install it (apt install caddy, or brew install caddy)."

    def __init__(self):
        super().__init__()
        self.plain_port, self.upstream = free_port(), [free_port()]
        self.certificate = self.folder / "storage/pki/authorities/local/root.crt"

    def env(self):
        return {
            **dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.folder)),
            "SPADEWORK_PUBLIC_URL": f"https://127.0.0.1:{self.port}",
            "SPADEWORK_UPSTREAMS": " ".join(f"127.0.0.1:{port}" for port in self.upstream),
        }

    def arguments(self):
        ours = [
            "admin off",
            "local_certs",
            "skip_install_trust",
            "ocsp_stapling off",
            "default_bind 127.0.0.1",
            "grace_period 1s",
            f"http_port {self.plain_port}",
            f"https_port {self.port}",
            f"storage file_system {self.folder / 'storage'}",
        ]
        _, options, rest = (DEPLOY / "Caddyfile").read_text().partition("\n{\n")
        assert options
        (self.folder / "Caddyfile").write_text("\n".join(["{", *ours, rest]))
        return ["run", "--config", "Caddyfile"]

    def answers(self):
        """Caddy listens before it has its certificate."""
        try:
            trust = ssl.create_default_context(cafile=self.certificate)
            with socket.create_connection(("127.0.0.1", self.port), 5) as plain:
                trust.wrap_socket(plain, server_hostname="127.0.0.1").close()
        except OSError:
            return False
        return True


def running(kind):
    """A service to use in a `with` block, or a skip that says how to get it."""
    if not kind.installed():
        pytest.skip(kind.missing)
    return kind()
