"""python -m benchmarks [NAME ...] [--seconds S]"""

import argparse
import os
import platform
import signal
import sys
import tempfile

import django

NAMES = ["start", "save", "pairing", "fan-out", "hall", "phones"]
NAMES += ["ending", "sizes", "long-game", "horn"]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure Spadework's speed.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)} (all)")
    parser.add_argument("--seconds", type=int, default=60, help="how long each run under load lasts (60)")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"there is no benchmark called {min(unknown)}")
    if sys.platform != "linux":
        parser.error("the server's CPU time and memory are read as Linux gives them")

    # Stopped either way, it takes its server and its folder with it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Not /tmp, which is often memory: a commit must wait for a real disk.
    with tempfile.TemporaryDirectory(prefix="spadework-benchmark-", dir="/var/tmp") as folder:
        os.environ.update(SPADEWORK_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="benchmarks.settings")
        os.environ.update(DATABASE_URL="", REDIS_URL="", SPADEWORK_PUBLIC_URL="")
        # An installed copy has its bytecode cached.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        django.setup()
        from benchmarks import alone, crowds, endings, horn, stage

        runs = [alone.start, alone.save, alone.pairing, crowds.fan_out, crowds.hall, crowds.phones]
        runs += [endings.ending, endings.sizes, endings.long_game, horn.horn]
        print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.2f}")
        for name, run in zip(NAMES, runs, strict=True):
            if name in (options.names or NAMES):
                print(f"\n{name}: {run.__doc__}", flush=True)
                with stage.Stage(options.seconds) as fresh:
                    for label, figure in run(fresh):
                        print(f"  {label:<58}{figure}", flush=True)


main()
