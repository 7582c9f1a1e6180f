"""A Windows of the test's own: a Wine prefix."""

import os
import subprocess
import threading
from contextlib import contextmanager

from tests.harness.desktops import need

COMPILER = "x86_64-w64-mingw32-gcc"
# Wine 8 lacks this function, which Rust's standard library calls.
PROCESS_PRNG = """
#include <windows.h>
BOOLEAN WINAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, size);
}
"""
# Python crashes in Wine's WMI. The rest would offer downloads, or add to the real desktop's menus.
TURNED_OFF = "wbemprox,mscoree,mshtml,winemenubuilder.exe=d"


class Wine:
    def __init__(self, prefix, display):
        self.prefix, self.output = prefix, ""
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix.parent),
            "LANG": "C.UTF-8",
            # Windows' user names have spaces and accents, and so then has every path.
            "USER": "Zoë Hall",
            "DISPLAY": display,
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": TURNED_OFF,
        }

    @property
    def home(self):
        return next(path for path in (self.prefix / "drive_c/users").iterdir() if path.name != "Public")

    def start(self, *command):
        """Python under Wine cannot write to a Unix file, so its output comes through a pipe."""
        process = subprocess.Popen(
            ["wine", *command],
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        # Wine's own processes keep the pipe open, so nothing may wait for its end.
        threading.Thread(target=self._read, args=[process.stdout], daemon=True).start()
        return process

    def run(self, *command):
        return self.start(*command).wait(600)

    def wait_until_all_have_ended(self):
        subprocess.run(["wineserver", "--wait"], env=self.env, check=True, timeout=180)

    def _read(self, pipe):
        with pipe:
            for line in pipe:
                self.output += line.decode(errors="replace")


@contextmanager
def windows(folder, display):
    need("wine", "wineserver", COMPILER)
    wine = Wine(folder / "prefix", display)
    try:
        assert wine.run("wineboot", "--init") == 0, wine.output
        assert wine.run("winecfg", "-v", "win10") == 0, wine.output
        library = wine.prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            compile_it = [COMPILER, "-shared", "-x", "c", "-", "-o", library, "-ladvapi32"]
            subprocess.run(compile_it, input=PROCESS_PRNG, text=True, check=True)
        yield wine
    finally:
        # Only this prefix's processes.
        subprocess.run(["wineserver", "--kill"], env=wine.env)
