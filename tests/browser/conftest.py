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


@pytest.fixture
def offline(browser):
    """Open a file on a phone with the network off. The test fails on any request or error."""
    with browser.new_context(offline=True, viewport={"width": 390, "height": 800}) as context:
        page, faults = context.new_page(), []
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))

        def open_file(path):
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
            return page

        yield open_file
        assert not faults
