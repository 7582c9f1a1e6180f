import logging
import threading
from types import SimpleNamespace

import pytest

from tests.harness.waiting import until
from tournament.infra import logs


class Console(logging.Handler):
    """Blocks its writer while text is selected."""

    def __init__(self):
        super().__init__()
        self.free, self.lines = threading.Event(), []

    def emit(self, record):
        assert self.free.wait(30)
        self.lines.append(record.getMessage())


@pytest.fixture
def console(monkeypatch):
    console = Console()
    monkeypatch.setattr(logging.getLogger(), "handlers", [console])
    return console


def test_a_blocked_console_holds_up_neither_the_server_nor_the_file(console, tmp_path):
    with logs.in_background(tmp_path):
        for number in range(3):
            logging.getLogger("tournament").error("Fault %d at José’s table", number)
        until(lambda: "ERROR Fault 2 at José’s" in (tmp_path / "spadework.log").read_text(encoding="utf-8"))
        assert console.lines == []
        console.free.set()
    assert len(console.lines) == 3
    assert console in logging.getLogger().handlers


def test_a_blocked_console_does_not_fill_the_memory(console, monkeypatch):
    monkeypatch.setattr(logs, "MOST_WAITING", 5)
    with logs.in_background(None):
        for _ in range(100):
            logging.getLogger("tournament").error("Fault")
        console.free.set()
    assert len(console.lines) in (5, 6)


def test_hang_ups_and_secret_paths_stay_out_of_the_file(console, tmp_path):
    gone = OSError("The specified network name is no longer available")
    gone.winerror = 64
    request = SimpleNamespace(method="GET", resolver_match=SimpleNamespace(route="welcome/<str:token>/"))
    console.free.set()
    with logs.in_background(tmp_path):
        for error in (gone, ConnectionResetError(), ZeroDivisionError()):
            logging.getLogger("asyncio").error("Exception in callback", exc_info=error)
        never_retrieved = "Exception in callback <IocpProactor.accept.<locals>.accept_coro() done>"
        logging.getLogger("asyncio").error(never_retrieved, exc_info=OSError(10057, "Not connected"))
        logging.getLogger("django.request").error("/welcome/hush/", extra={"request": request})
    written = (tmp_path / "spadework.log").read_text(encoding="utf-8")
    assert written.count("Exception in callback") == written.count("ZeroDivisionError") == 1
    assert ("hush" in written, "GET /welcome/<str:token>/" in written) == (False, True)


def test_a_log_file_that_cannot_be_opened_stops_nothing(console, tmp_path):
    console.free.set()
    with logs.in_background(tmp_path / "missing"):
        logging.getLogger("tournament").error("Fault")
    assert console.lines == ["Fault"]
