from functools import partial

import pytest

from tests.harness.tablet_driver import sit_at


@pytest.fixture
def sit(open_page):
    return partial(sit_at, open_page)


@pytest.fixture
def failing_network(watch):
    # A server that is stopping answers a new stream with 503.
    watch.allow("net::ERR_", "status of 401", "status of 503")
