"""The server's memory under many uploads, and under the largest that the limits allow. It needs Linux."""

import argparse
import io
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from openpyxl import Workbook
from playwright.sync_api import Browser, Page

from tests.browser.driver import chromium, serving

from .extremes import heap, leagues

FILES = 40
AT_ONCE = 4
PATIENCE = 600_000  # ms
IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"


@dataclass
class Server:
    browser: Browser
    address: str
    pid: int
    folder: Path

    def visit(self) -> Page:
        """A new visitor, on a page that needs the model fitted."""
        page = self.browser.new_page(viewport={"width": 900, "height": 500}, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE)
        page.goto(f"{self.address}/match")
        page.locator(".js-plotly-plot").first.wait_for()
        return page

    def upload(self, page: Page, name: str, content: bytes) -> None:
        (self.folder / name).write_bytes(content)
        page.get_by_test_id("stSidebar").locator("input[type=file]").first.set_input_files(self.folder / name)

    def megabytes(self) -> dict[str, object]:
        status = Path(f"/proc/{self.pid}/status").read_text()
        kilobytes = dict(re.findall(r"(\w+):\s+(\d+) kB", status))
        return {
            "MB now": int(kilobytes["VmRSS"]) * 1024 // 10**6,
            "MB at most": int(kilobytes["VmHWM"]) * 1024 // 10**6,
        }


@contextmanager
def server(browser: Browser) -> Iterator[Server]:
    with serving() as (address, process), tempfile.TemporaryDirectory() as folder:
        yield Server(browser, address, process.pid, Path(folder))


def outcome(page: Page, name: str) -> str:
    """Wait until the page has dealt with this upload, and say how."""
    refusal = page.get_by_test_id("stAlertContentError")
    heading = page.get_by_test_id("stSidebar").get_by_text(f"{name}: results")
    heading.or_(refusal).first.wait_for(state="attached")
    page.locator(IDLE).wait_for()
    return refusal.first.inner_text()[:60] if refusal.count() else "forecast"


def as_csv(frame: pd.DataFrame) -> bytes:
    return frame.to_csv(index=False).encode()


def as_workbook(frame: pd.DataFrame) -> bytes:
    book, saved = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [tuple(frame), *frame.astype(object).where(frame.notna(), None).itertuples(index=False)]:
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def twelve_megabytes() -> Iterator[tuple[str, bytes]]:
    """Different files, each of 170,000 results."""
    content = as_csv(leagues(18, 20, 25))
    for number in range(FILES):
        yield f"results-{number}.csv", content.replace(b" League", f" Lg {number:03}".encode())


def one_visitor(browser: Browser) -> Iterator[dict[str, object]]:
    """Each file starts a league of its own, and the tab keeps them all."""
    with server(browser) as running:
        page = running.visit()
        for done, (name, content) in enumerate(twelve_megabytes(), 1):
            running.upload(page, name, content)
            if done > 1:
                page.get_by_test_id("stMain").get_by_role("button", name="Start a new league").click()
            yield {"files": done, "last": outcome(page, name), **running.megabytes()}


def many_visitors(browser: Browser) -> Iterator[dict[str, object]]:
    """Each has one file, and they come a few at once."""
    files = twelve_megabytes()
    with server(browser) as running:
        for done in range(AT_ONCE, FILES + 1, AT_ONCE):
            visitors = [(running.visit(), *next(files)) for _ in range(AT_ONCE)]
            for page, name, content in visitors:
                running.upload(page, name, content)
            outcomes = {outcome(page, name) for page, name, _ in visitors}
            yield {"files": done, "last": "; ".join(outcomes), **running.megabytes()}
            for page, _, _ in visitors:
                page.close()


def largest(browser: Browser) -> Iterator[dict[str, object]]:
    """All at once, each in a tab of its own."""
    many_rows = leagues(100, 20, 26)
    files = {
        "million-rows.csv": as_csv(many_rows.assign(referee="x" * 28)),
        "wide.csv": as_csv(many_rows[:59_000].join(pd.DataFrame(10, range(59_000), range(490)).add_prefix("x"))),
        "joined-teams.csv": as_csv(heap(2_000, 10)),
        "workbook.xlsx": as_workbook(many_rows[:200_000]),
    }
    with server(browser) as running:
        pages = {name: running.visit() for name in files}
        for name, page in pages.items():
            running.upload(page, name, files[name])
        for name, page in pages.items():
            yield {"file": name, "MB": len(files[name]) // 10**6, "got": outcome(page, name), **running.megabytes()}


def main() -> None:
    parts = {part.__name__: part for part in (one_visitor, many_visitors, largest)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    for name in parser.parse_args().only:
        with chromium() as browser:
            print(f"\n{name}")
            for row in parts[name](browser):
                print(*(f"{what}: {value}" for what, value in row.items()), sep=", ", flush=True)


if __name__ == "__main__":
    main()
