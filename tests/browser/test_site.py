"""The site from the disk, on a phone and on paper, and the way to it from a Google Sheet."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

import core
from core.report.text import percent

from ..leagues import simulated
from ..reading.files import csv
from ..site.common import running
from ..stand_in import SHEET
from .driver import open_page, press, serving, settle, visit


@pytest.mark.parametrize("played", [36, 516])
def test_a_league_of_24_from_the_disk(offline, touchline, tmp_path, played):
    frame = simulated(24).assign(time="15:00", ground="The Old Recreation Ground")
    frame.to_csv(results := tmp_path / "ours.csv", index=False)
    touchline("site", results, "--first", played, "--out", tmp_path / "site")
    page = offline(tmp_path / "site/index.html")
    page.get_by_role("link", name="ours 2024/25").click()
    page.locator("#season").get_by_role("link", name="T07").first.click()
    expect(page.locator("#scores td").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1

    match = page.locator("#fixtures li").last
    home, away = (match.locator(side).inner_text() for side in (".home", ".away"))
    match.locator(".chances").click()
    grid = core.fit(core.snapshot(core.read(frame), first=played).known).predict(home, away)
    expect(page.locator(".outcomes b")).to_have_text([percent(chance) for chance in grid.outcomes])
    page.get_by_label("Home team").select_option(label=min({"T01", "T02", "T03"} - {home, away}))
    verdict = page.locator("#verdict").inner_text()
    link = page.url
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("#verdict")).to_have_text(verdict)


def test_from_a_sheet_to_a_zip(page, web, tmp_path):
    web.share_sheet(csv(running()))
    with serving() as (address, _):
        visit(page, address)
        press(page, "Link a Google Sheet")
        page.get_by_role("textbox", name="Its sharing link").fill(SHEET)
        page.get_by_role("button", name="Fetch it").dblclick()
        settle(page)
        expect(page.get_by_text("6 results read")).to_be_visible()
        web.share_sheet(csv(running(played=8)))
        press(page, "Refresh")
        open_page(page, "Publish")
        page.get_by_text("A site", exact=True).click()
        settle(page)
        with page.expect_download() as download:
            press(page, "Download the site")
        assert b"after 8 results" in zipfile.ZipFile(download.value.path()).read("index.html")
        assert "SecretId" not in page.url and not (tmp_path / "cache").exists()
