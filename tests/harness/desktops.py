"""A screen of the test's own, and what a host does with a window on it."""

import gzip
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.harness.servers import ROOT
from tests.harness.waiting import until


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"No {', '.join(missing)}. `.ci/run --full` installs what is needed on Debian.")


def put_first_release_in(folder):
    """The data of 1.0.0: one account, `director`, and a knockout with four games in play."""
    folder.mkdir(parents=True, exist_ok=True)
    packed = ROOT / "tests/upgrade/1.0.0/spadework.sqlite3.gz"
    (folder / "spadework.sqlite3").write_bytes(gzip.decompress(packed.read_bytes()))


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen():
    """Yields the value for DISPLAY."""
    need("Xvfb")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1366x768x24",
        "-dpi",
        "96",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        yield f":{int(screen.stdout.readline())}"


class Desktop:
    """With a window manager, so that windows can be minimized and closed."""

    def __init__(self, display):
        self.display = display

    def do(self, *words):
        env = {**os.environ, "DISPLAY": self.display}
        return subprocess.run(["xdotool", *words], env=env, capture_output=True, text=True, timeout=60).stdout

    def windows(self):
        return self.do("search", "--onlyvisible", "--name", "^Spadework$").split()

    def press(self, *keys):
        self.do("windowactivate", "--sync", until(self.windows, 60)[0])
        self.do("key", *keys)

    def picture(self):
        from PIL import ImageGrab

        return ImageGrab.grab(xdisplay=self.display)

    def shows(self, color):
        return color in {f"#{r:02x}{g:02x}{b:02x}" for _, (r, g, b) in self.picture().getcolors(1 << 24)}


@contextmanager
def desktop():
    need("xdotool", "openbox")
    with virtual_screen() as display, running(["openbox"], env={**os.environ, "DISPLAY": display}):
        found = Desktop(display)
        until(lambda: found.do("get_desktop"), what="the window manager")
        yield found
