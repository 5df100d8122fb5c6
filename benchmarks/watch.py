"""Timing a page in Chromium, and the one-chart Streamlit page that is the yardstick."""

import sys
from pathlib import Path

from playwright.sync_api import Browser, Page

from tests.browser.driver import settle

ONE_CHART = [sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("one_chart.py"))]
ONE_CHART += ["--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false"]

# Notes the last click, and the last moment at which a chart, table or sentence changed.
WATCH = """
for (const kind of ["click", "input"])
  addEventListener(kind, () => { window.clicked = performance.now(); window.changed = 0 }, true);
new MutationObserver(changes => {
  const drawn = "[data-testid=stMain] :is(.league, [class*=st-key-picture-], h5, ul, [role=tabpanel]), .js-plotly-plot";
  if (changes.some(({target}) => (target.closest ? target : target.parentElement)?.closest(drawn)))
    window.changed = performance.now();
}).observe(document, {subtree: true, childList: true, characterData: true, attributeFilter: ["d", "href"]});
"""


def new_page(browser: Browser) -> Page:
    page = browser.new_context(viewport={"width": 1600, "height": 1000}).new_page()
    page.add_init_script(WATCH)
    return page


def redraw_ms(page: Page) -> float:
    settle(page)
    page.wait_for_timeout(400)
    return page.evaluate("changed ? changed - clicked : NaN")
