"""Time a click on every page, a typed score, and first openings, beside a one-chart Streamlit page."""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser, Page

from core import Analysis, League, league_of_teams
from core.league.entries import PLAYED
from core.league.file import to_bytes
from core.league.value import PREMIER_LEAGUE
from core.reading import opened
from tests.browser.driver import chromium, open_page, serving, settle, sign_in, upload, visit

from .common import arguments, report
from .controls import ANOTHER_MODEL, CONTROLS, Click, pick, type_a_score
from .inputs import write_inputs
from .watch import ONE_CHART, new_page, redraw_ms

CLICKS, OPENINGS = 7, 3
SAMPLE = "league=Sample: Premier League"
Row = dict[str, object]


class Bench(NamedTuple):
    browser: Browser
    ours: str
    theirs: str
    plain: Page  # the one-chart page, open


class Data(NamedTuple):
    name: str
    league: League
    running: int  # results known while the pages are clicked
    late: int  # and when they are first opened


def load(bench: Bench, content: bytes, address: str = "") -> Page:
    page = new_page(bench.browser)
    sign_in(page, bench.ours)
    visit(page, f"{bench.ours}/{address}?{SAMPLE}")
    upload(page, {"league.csv": content}, wait=False)
    page.get_by_test_id("stSidebar").get_by_text("Files (").wait_for(timeout=120_000)
    settle(page)
    return page


def stop_after(page: Page, results: int) -> None:
    box = page.get_by_role("spinbutton", name="Or after this many matches")
    box.fill(str(results))
    box.press("Enter")
    settle(page)


def beside(times: list[tuple[float, float]]) -> Row:
    mine, yardstick = np.nanmedian(times, 0)
    return {"ms": round(mine), "one chart ms": round(yardstick), "ratio": round(mine / yardstick, 1)}


def timed(bench: Bench, page: Page, click: Click) -> Row:
    times = []
    for turn in range(CLICKS):
        click(page, turn)
        mine = redraw_ms(page)
        pick("Chart", 1)(bench.plain, turn)
        times.append((mine, redraw_ms(bench.plain)))
    return beside(times)


def clicks(bench: Bench, data: Data) -> Iterator[Row]:
    is_league = not data.league.history
    for title, what, click in [*CONTROLS, *ANOTHER_MODEL] if is_league else CONTROLS:
        if is_league or title not in ("Suspended season", "Attendance"):
            page = load(bench, to_bytes(data.league), "your_data")
            stop_after(page, data.running - (title == "Suspended season"))  # so that it finds no projection made
            open_page(page, title)
            yield {"data": data.name, "page": title, "click": what} | timed(bench, page, click)
            page.context.close()


def openings(bench: Bench, data: Data) -> Iterator[Row]:
    """From opening the menu until the page has stopped working, with only the projection made before."""
    page = load(bench, to_bytes(data.league), "your_data")
    for offset, title in enumerate(("This week", "The race")):
        times = []
        for turn in range(OPENINGS):
            stop_after(page, data.late - 11 * turn - offset)
            open_page(page, "Projected table")
            start = time.perf_counter()
            open_page(page, title)
            mine, tab, start = 1000 * (time.perf_counter() - start), new_page(bench.browser), time.perf_counter()
            tab.goto(bench.theirs)
            tab.locator(".js-plotly-plot .heatmaplayer image").wait_for(state="attached")
            times.append((mine, 1000 * (time.perf_counter() - start)))
            tab.context.close()
            open_page(page, "Your data")
        yield {"data": data.name, "page": title} | beside(times)
    page.context.close()


def typed_season() -> bytes:
    """A league file of 20 teams, with every score of its season typed."""
    analysis = Analysis(league_of_teams("Typed", [f"Club {number}" for number in range(20)], "2025/26"))
    book = analysis.keeping.scorebook
    goals = np.random.default_rng(0).poisson(1.4, (len(book.lines), 2)).tolist()
    entries = [line.entry(tuple(score), PLAYED) for line, score in zip(book.lines.values(), goals, strict=True)]
    return to_bytes(replace(analysis.league, entries=tuple(entries)))


def typing(bench: Bench, season: Path) -> Iterator[Row]:
    """Each score is also saved to the disk before the table is drawn."""
    leagues = {
        "one season, uploaded": season.read_bytes(),
        "one season, all typed": typed_season(),
        "twelve seasons, uploaded": PREMIER_LEAGUE.read_bytes() + b"\n",
    }
    for name, content in leagues.items():
        page = load(bench, content, "results")
        yield {"league": name} | timed(bench, page, type_a_score)
        page.context.close()


def main() -> None:
    parts = ("clicks", "typing", "openings")
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder, real = Path(name), chosen.shared / "data"
        season = write_inputs(chosen.shared, folder)["one season"]
        nations = (opened(real / "internationals.csv"),)
        world_cup = League("World Cup", (opened(real / "formats/world-cup-2026.json"),), history=nations)
        both = Data("league", League("One season", (opened(season),)), 280, 280), Data("World Cup", world_cup, 24, 100)
        with serving(TOUCHLINE_DATA=name) as (ours, _), serving(ONE_CHART, folder) as (theirs, _):
            bench = Bench(browser, ours, theirs, new_page(browser))
            visit(bench.plain, theirs)
            if "typing" in chosen.only:
                report("Typed score to redrawn table", list(typing(bench, season)))
            for data in both:
                if "clicks" in chosen.only:
                    report("Click to the last change", list(clicks(bench, data)))
                if "openings" in chosen.only:
                    report("First opening", list(openings(bench, data)))


if __name__ == "__main__":
    main()
