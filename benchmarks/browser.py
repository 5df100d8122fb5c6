"""Time the dashboard's launch and each page's first opening, and load it with visitors."""

import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser

from app import PAGES
from tests.browser.driver import chromium, open_page, serving, upload, visit
from tests.leagues import simulated

from .common import arguments, report
from .inputs import write_inputs
from .watch import ONE_CHART, new_page


def launch(browser: Browser, folder: Path) -> None:
    def seconds(*server: object) -> float:
        page, start = new_page(browser), time.perf_counter()
        with serving(*server) as (address, _):
            page.goto(address)
            page.locator(".js-plotly-plot .heatmaplayer image, .places").wait_for(state="attached")
            taken = time.perf_counter() - start
        page.context.close()
        return taken

    ours, theirs = np.median([(seconds(), seconds(ONE_CHART, folder)) for _ in range(5)], 0)
    report("Launch to first chart", [{"seconds": ours, "one chart": theirs, "ratio": ours / theirs}])


def first_visits(browser: Browser, inputs: dict[str, Path]) -> None:
    """With nothing cached, until the page has stopped working. A page that refuses the input shows a dash."""
    columns = {}
    for name, path in inputs.items():
        with serving() as (address, _):
            page = new_page(browser)
            visit(page, f"{address}/match")
            start = time.perf_counter()
            upload(page, {path.name: path.read_bytes()})
            seconds: dict[str, object] = {"Upload, to the Match page": f"{time.perf_counter() - start:.1f}"}
            for title in PAGES.values():
                start = time.perf_counter()
                open_page(page, title)
                refused = page.get_by_test_id("stAlertContentError").count()
                seconds[title] = "-" if refused else f"{time.perf_counter() - start:.1f}"
            columns[name] = seconds
            page.context.close()
    report("Seconds to open each page", [{"page": row} | {n: c[row] for n, c in columns.items()} for row in seconds])


def own_league(number: int, teams: int = 8, legs: int = 2) -> dict[str, bytes]:
    """A league that only the club named after `number` can win."""
    frame = simulated(teams, legs, seed=number)[:-teams]
    frame.loc[frame.home == "T00", "home_goals"] = frame.loc[frame.away == "T00", "away_goals"] = 9
    return {"results.csv": frame.replace("T00", f"Club {number}").to_csv(index=False).encode()}


def crowd(browser: Browser) -> None:
    with serving() as (address, _):
        pages = [new_page(browser) for _ in range(10)]
        for page in pages:
            visit(page, address)
        for number, page in enumerate(pages):
            upload(page, own_league(number), wait=False)
        right = 0
        for number, page in enumerate(pages):
            page.locator(".league td.team").first.filter(has_text="Club").wait_for(timeout=120_000)
            right += page.locator(".league td.team").first.inner_text() == f"Club {number}"
            page.context.close()
        report("Ten visitors at once, each with a file of the same name", [{"right answers": right}])


def main() -> None:
    parts = ("launch", "pages", "crowd")
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        inputs = write_inputs(chosen.shared, Path(folder))
        if "launch" in chosen.only:
            launch(browser, Path(folder))
        if "pages" in chosen.only:
            first_visits(browser, inputs)
        if "crowd" in chosen.only:
            crowd(browser)


if __name__ == "__main__":
    main()
