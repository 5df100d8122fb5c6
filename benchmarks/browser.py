"""Time the dashboard in Chromium beside a one-chart Streamlit page, and load it with visitors."""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from app import PAGES
from core import Analysis, league_of_teams
from core.league import PLAYED, to_bytes
from core.samples import PREMIER_LEAGUE
from tests.browser.driver import chromium, open_page, serving, settle, upload, visit
from tests.leagues import simulated

from .common import arguments, report
from .inputs import write_inputs

ONE_CHART = [sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("one_chart.py"))]
ONE_CHART += ["--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false"]
CLICKS = 9

# Notes the last click, and the last moment at which a chart, league table or sentence changed.
WATCH = """
for (const kind of ["click", "input"])
  addEventListener(kind, () => { window.clicked = performance.now(); window.changed = 0 }, true);
new MutationObserver(changes => {
  const drawn = ".js-plotly-plot, .league, [class*=st-key-picture-], [data-testid=stMain] h5";
  if (changes.some(({target}) => (target.closest ? target : target.parentElement)?.closest(drawn)))
    window.changed = performance.now();
}).observe(document, {subtree: true, childList: true, characterData: true, attributeFilter: ["d", "href"]});
"""


def pick(label: str, skip: int = 0) -> Callable[[Page, int], None]:
    def click(page: Page, turn: int) -> None:
        page.get_by_test_id("stSelectbox").filter(has=page.get_by_text(label, exact=True)).get_by_role(
            "combobox"
        ).click()
        page.get_by_role("option").nth(skip + turn % CLICKS).click()

    return click


def radio(page: Page, turn: int) -> None:
    page.get_by_test_id("stMain").get_by_test_id("stRadio").locator("label").filter(visible=True).nth(
        -1 - turn % 2
    ).click()


def sections(*names: str) -> Callable[[Page, int], None]:
    return lambda page, turn: page.get_by_text(names[turn % len(names)], exact=True).first.click()


def set_a_result(page: Page, turn: int) -> None:
    page.get_by_test_id("stMain").get_by_text("Draw", exact=True).nth(turn % 8).click()


def add_a_goal(page: Page, turn: int) -> None:
    page.get_by_test_id("stMain").get_by_test_id("stNumberInputStepUp").nth(turn % 2).click()


def another_host(page: Page, turn: int) -> None:
    if not turn:
        page.get_by_text("Pick a game").click()
        settle(page)
    pick("Home team", 2)(page, turn)


# A click on each page that has a chart: its main control or, where it has none, a new fit and simulation.
CONTROLS = {
    "Projected table": ("another model", pick("Model", 1)),
    "Suspended season": ("another model", pick("Model", 1)),
    "What if": ("set a result", set_a_result),
    "The race": ("another zone", radio),
    "Match": ("another team", pick("Home team", 2)),
    "In play": ("a goal", add_a_goal),
    "Team strengths": ("another chart", sections("Ranking", "Attack and defence")),
    "Model comparison": ("another chart", sections("Calibration", "Over time", "Scores")),
    "Attendance": ("another team", another_host),
}


def new_page(browser: Browser) -> Page:
    page = browser.new_context(viewport={"width": 1600, "height": 1000}).new_page()
    page.add_init_script(WATCH)
    return page


def redraw_ms(page: Page) -> float:
    settle(page)
    page.wait_for_timeout(400)
    return page.evaluate("changed ? changed - clicked : NaN")


def clicks(browser: Browser, season: Path) -> None:
    with serving() as (ours, _), serving(ONE_CHART, season.parent) as (theirs, _):
        page, plain, rows = new_page(browser), new_page(browser), []
        visit(plain, theirs)
        for title, (what, click) in CONTROLS.items():
            visit(page, ours)
            upload(page, {f"{len(rows)}.csv": season.read_bytes()})  # under a new name, so that nothing is cached
            open_page(page, title)
            times = []
            for turn in range(CLICKS):
                click(page, turn)
                mine = redraw_ms(page)
                pick("Chart", 1)(plain, turn)
                times.append((mine, redraw_ms(plain)))
            mine, yardstick = np.nanmedian(times, 0)
            rows.append(
                {"page": title, "click": what, "ms": mine, "one chart ms": yardstick, "ratio": mine / yardstick}
            )
        page.context.close()
        plain.context.close()
    report("Click to redrawn chart, one season", rows)


def typed_season() -> bytes:
    """A league file of 20 teams, with every score of its season typed."""
    analysis = Analysis(league_of_teams("Typed", [f"Club {number}" for number in range(20)], "2025/26"))
    book = analysis.scorebook
    goals = np.random.default_rng(0).poisson(1.4, (len(book.lines), 2)).tolist()
    entries = [line.entry(tuple(score), PLAYED) for line, score in zip(book.lines.values(), goals, strict=True)]
    return to_bytes(analysis.league.with_entries(*entries))


def typing(browser: Browser, inputs: dict[str, Path], folder: Path) -> None:
    """Each score is also saved to the disk before the table is drawn."""
    leagues = {
        "one season, uploaded": inputs["one season"].read_bytes(),
        "one season, all typed": typed_season(),
        "twelve seasons, uploaded": PREMIER_LEAGUE.read_bytes() + b"\n",
    }
    with serving(TOUCHLINE_DATA=str(folder)) as (ours, _), serving(ONE_CHART, folder) as (theirs, _):
        page, plain, rows = new_page(browser), new_page(browser), []
        visit(plain, theirs)
        for name, content in leagues.items():
            visit(page, f"{ours}/results?league=Sample: Premier League")
            upload(page, {"league.csv": content}, wait=False)
            page.get_by_text("This is the sample").wait_for(state="detached")
            settle(page)
            times = []
            for turn in range(CLICKS):
                for side in (0, 1):
                    settle(page)
                    page.locator("input.goals").nth(2 * turn + side).fill(str(10 + turn + side))
                mine = redraw_ms(page)
                pick("Chart", 1)(plain, turn)
                times.append((mine, redraw_ms(plain)))
            mine, yardstick = np.median(times, 0)
            rows.append({"league": name, "ms": mine, "one chart ms": yardstick, "ratio": mine / yardstick})
        page.context.close()
        plain.context.close()
    report("Typed score to redrawn table", rows)


def launch(browser: Browser, folder: Path) -> None:
    def seconds(*server: object) -> float:
        page, start = new_page(browser), time.perf_counter()
        with serving(*server) as (address, _):
            page.goto(address)
            page.locator(".js-plotly-plot .heatmaplayer image").wait_for(state="attached")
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
    parts = ("launch", "clicks", "typing", "pages", "crowd")
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        inputs = write_inputs(chosen.shared, Path(folder))
        if "launch" in chosen.only:
            launch(browser, Path(folder))
        if "clicks" in chosen.only:
            clicks(browser, inputs["one season"])
        if "typing" in chosen.only:
            typing(browser, inputs, Path(folder))
        if "pages" in chosen.only:
            first_visits(browser, inputs)
        if "crowd" in chosen.only:
            crowd(browser)


if __name__ == "__main__":
    main()
