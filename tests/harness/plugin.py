"""What holds for the whole suite: which tests run, in what order, and what a skip means."""

import gc
import os

import pytest

from tests.harness.servers import ServeProcess, ThreadServer, sharing_the_test_database

NEED_MORE = ("browser/", "faults/", "launcher/", "release/", "server/")
"""These need more than Python, or start processes of their own."""
WALK_IT_ALL = (
    *("simulation/", "upgrade/", "web/test_every_", "web/public/test_promises", "web/players/test_privacy"),
    *("services/test_a_night_gone_wrong", "services/test_laws", "services/test_people_at_random"),
    *("services/test_follow_up", "services/test_run_it_for_me", "services/test_disqualifying"),
    *("seasons/test_season_", "transfer/test_loading", "web/teams/test_sign_up_f", "promotion/test_pictures"),
)
"""These go through every route, format or release, or play many whole events."""


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="Also make the long fault and load runs.")


def pytest_collection_finish():
    # Thousands of collected tests would otherwise be scanned at every full collection.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_itemcollected(item):
    if "chromium_path" in item.fixturenames:
        item.add_marker("browser")
    if item.nodeid.removeprefix("tests/").startswith(NEED_MORE + WALK_IT_ALL):
        item.add_marker("slow")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full") and "full" not in config.getoption("-m"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]
    # Once Playwright has started, its event loop occupies the main thread and `asyncio.run` fails there.
    items.sort(key=lambda item: item.get_closest_marker("browser") is not None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _nothing_remembered():
    from django.core.cache import cache

    from tournament.infra import erasures, rate_limits
    from tournament.published import snapshot_cache

    rate_limits.local.clear()
    snapshot_cache.clear()
    cache.clear()
    erasures.path().unlink(missing_ok=True)


@pytest.fixture
def server(transactional_db):
    """The real ASGI stack, in this process. It can be stopped and started again on the same port."""
    running = ThreadServer().start()
    yield running
    running.stop()


@pytest.fixture
def serve(transactional_db, tmp_path):
    """Call it to start a real `serve` process on the test's database, with any more environment."""
    started = []

    def start(wait=True, **env):
        started.append(ServeProcess(tmp_path / "data", **{**sharing_the_test_database(), **env}))
        return started[-1].start(wait)

    yield start
    for process in started:
        process.kill()
