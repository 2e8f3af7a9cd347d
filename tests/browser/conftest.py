from contextlib import ExitStack, closing

import pytest

from testbed.chromium import Pages, find_chromium, launch
from tests.browser.menu_driver import Guest
from tests.skipping import skip_outside_ci


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        skip_outside_ci("browser tests need chromium on PATH, or its path in TETRIS_CHROMIUM")
    with launch() as chromium:
        yield chromium


@pytest.fixture
def pages(browser):
    """Any uncaught error, console error or violation of the content policy fails the test."""
    pages = Pages(browser)
    yield pages
    pages.close()
    assert pages.problems == []


@pytest.fixture
def server(start_server, pages):
    """Pages close first, or they would report the server's going as an error."""
    yield start_server()
    pages.close()


@pytest.fixture
def guest():
    """Makes guests, and closes them after the test."""
    with ExitStack() as stack:
        yield lambda *arguments, **join: stack.enter_context(closing(Guest(*arguments, **join)))
