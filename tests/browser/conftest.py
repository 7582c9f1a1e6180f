"""Fixtures for tests in a real browser. `server` and `serve` come from tests/harness/plugin.py."""

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.harness import browsers

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def chromium_path():
    path = browsers.find_chromium()
    if path is None:
        pytest.skip("No Chromium. Install it (apt install chromium), or name one in SPADEWORK_CHROMIUM.")
    return path


@pytest.fixture(scope="session")
def playwright(chromium_path, django_db_setup):
    # Django mistakes Playwright's event loop for async code, and would refuse every query.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as driver:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield driver


@pytest.fixture(scope="session")
def chromium(playwright, chromium_path):
    browser = playwright.chromium.launch(executable_path=chromium_path, args=browsers.ARGUMENTS)
    yield browser
    browser.close()


@pytest.fixture
def watch():
    """Fails the test on a console error or a request to another host, unless `watch.allow` expects it."""
    watching = browsers.Watch()
    yield watching
    assert watching.unexpected() == []


@pytest.fixture
def open_page(chromium, server, watch):
    """Call it for a page on a device of its own, signed in if `user` is given.

    `on` is the server, if not this process's. Other keywords go to Playwright's `new_context`.
    """
    contexts = []

    def open_page(path=None, *, user=None, size=browsers.DESK, on=server, **options):
        context = watch.over(chromium.new_context(base_url=on.url, viewport=size, **options))
        contexts.append(context)
        if user is not None:
            client = Client()
            client.force_login(user)
            session = client.cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": on.url}])
        page = context.new_page()
        if path is not None:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def desk_page(open_page, director):
    """A blank page, signed in as the director."""
    return open_page(user=director)


@pytest.fixture
def screenshot():
    return browsers.screenshot
