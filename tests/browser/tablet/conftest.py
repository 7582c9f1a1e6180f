from functools import partial

import pytest

from tests.harness.tablet_driver import sit_at


@pytest.fixture
def sit(open_page):
    return partial(sit_at, open_page)


@pytest.fixture
def failing_network(watch):
    watch.allow("net::ERR_", "status of 401")
