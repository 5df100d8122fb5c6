"""Time clicks on the season's pages, and The race's first opening, for a league and for a World Cup."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from tests.browser.driver import choose, chromium, open_page, serving, settle, upload, visit

from .browser import CLICKS, ONE_CHART, new_page, pick, radio, redraw_ms, sections
from .common import arguments, report
from .inputs import write_inputs

Click = Callable[[Page, int], None]
OPENINGS = 5


def set_a_result(page: Page, turn: int) -> None:
    row = page.locator("[class*=st-key-what-if-]").nth(turn // 3)
    row.get_by_test_id("stButtonGroup").locator("button").nth(turn % 3).click()


def add_a_point(page: Page, turn: int) -> None:
    step = "stNumberInputStepUp" if turn < 6 else "stNumberInputStepDown"
    page.locator(".st-key-rules-win").get_by_test_id(step).click()


def controls(*section_names: str) -> list[tuple[str, str, Click]]:
    return [
        ("Projected table", "another section", sections(*section_names)),
        ("Projected table", "another model", pick("Model", 1)),
        ("Suspended season", "another model", pick("Model", 1)),
        ("What if", "set a result", set_a_result),
        ("The race", "another outcome", radio),
        ("League rules", "points for a win", add_a_point),
    ]


def load(page: Page, address: str, path: Path, results: int) -> None:
    visit(page, address)
    upload(page, {path.name: path.read_bytes()})
    type_in(page, "Or after this many matches", results)


def type_in(page: Page, label: str, number: int) -> None:
    box = page.get_by_role("spinbutton", name=label)
    box.fill(str(number))
    box.press("Enter")
    settle(page)


def clicks(page: Page, plain: Page, click: Click) -> dict[str, float]:
    times = []
    for turn in range(CLICKS):
        click(page, turn)
        mine = redraw_ms(page)
        pick("Chart", 1)(plain, turn)
        times.append((mine, redraw_ms(plain)))
    return beside(times)


def first_openings(browser: Browser, page: Page, theirs: str, results: int) -> dict[str, float]:
    """From the click in the menu, each time at a new cut-off, beside the one-chart page's opening in a new tab."""
    times = []
    for turn in range(1, OPENINGS + 1):
        open_page(page, "League rules")
        type_in(page, "Or after this many matches", results - turn)
        open_page(page, "The race")
        mine, tab, start = redraw_ms(page), new_page(browser), time.perf_counter()
        tab.goto(theirs)
        tab.locator(".js-plotly-plot .heatmaplayer image").wait_for(state="attached")
        times.append((mine, 1000 * (time.perf_counter() - start)))
        tab.context.close()
    return beside(times)


def beside(times: list[tuple[float, float]]) -> dict[str, float]:
    mine, yardstick = np.nanmedian(times, 0)
    return {"ms": mine, "one chart ms": yardstick, "ratio": mine / yardstick}


def main() -> None:
    shared, rows = arguments(__doc__).parse_args().shared, []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        inputs = {
            "league": (write_inputs(shared, Path(folder))["one season"], 280, ("Table", "Home", "Projection")),
            "World Cup": (shared / "data/formats/world-cup-2026.json", 24, ("Groups", "Bracket", "Rounds")),
        }
        with serving() as (ours, _), serving(ONE_CHART, Path(folder)) as (theirs, _):
            plain = new_page(browser)
            visit(plain, theirs)
            for name, (path, results, section_names) in inputs.items():
                page = new_page(browser)
                load(page, ours, path, results)
                for title, what, click in controls(*section_names):
                    if title == "Suspended season" and name != "league":
                        continue
                    open_page(page, title)
                    choose(page, "Model", "Dynamic")
                    rows.append({"data": name, "page": title, "click": what} | clicks(page, plain, click))
                late = 280 if name == "league" else 100
                opening = first_openings(browser, page, theirs, late)
                rows.append({"data": name, "page": "The race", "click": "first opening"} | opening)
                page.context.close()
    report("The season's pages", rows)


if __name__ == "__main__":
    main()
