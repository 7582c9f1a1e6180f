"""Running a test in a network of its own, where nothing that a browser does in the background can get out."""

import os
import shutil
import subprocess
import sys

import pytest

LAPTOP = "10.77.0.1"
"""A private address, so that browsers treat the origin as they do a laptop's in a hall."""
INSIDE = "SPADEWORK_IN_OWN_NETWORK"
# Its own processes too, so that every browser ends with the test, however that ends.
UNSHARE = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]


def is_inside():
    return INSIDE in os.environ


def run_inside(node):
    """Run this pytest item again in new namespaces, and fail if it does."""
    ip = shutil.which("ip") or shutil.which("ip", path="/usr/sbin:/sbin")
    if not (ip and shutil.which("unshare")) or subprocess.call([*UNSHARE, "true"]):
        pytest.skip("No network namespaces. They need Linux, unshare and ip (apt install iproute2).")
    set_up = f'{ip} link set lo up && {ip} address add {LAPTOP}/32 dev lo && "$@"'
    test = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", "--full"]
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTEST_", "SPADEWORK_TEST_")) and not name.lower().endswith("_proxy")
    }
    done = subprocess.run(
        [*UNSHARE, "sh", "-c", set_up, "sh", *test, node.nodeid],
        env={**inherited, INSIDE: "1"},
        cwd=node.config.rootpath,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout + done.stderr
