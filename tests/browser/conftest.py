import pytest

from .driver import CHROMIUM, chromium, serving


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on PATH, or its path in TOUCHLINE_CHROMIUM")
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server():
    with serving() as (address, _):
        yield address


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        context.set_default_timeout(60_000)
        yield context.new_page()
