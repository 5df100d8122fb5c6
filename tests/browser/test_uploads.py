"""The front door: uploads, pasted text, the reader's questions and open leagues."""

import re

import pytest
from playwright.sync_api import expect

from app import PAGES

from ..open_leagues.openfootball import openfootball, published
from ..reading.files import csv, season, unplayed, workbook
from .driver import choose, open_page, press, serving, settle, upload, visit
from .keeping import shows

HOSTILE = [
    "![x](http://127.0.0.1:9/x.png)",
    '<a href="http://127.0.0.1:9/">A</a>',
    "[y](http://127.0.0.1:9/y) :smile:",
    "=1+1",
    "*Stars* $5 _United_",
    "NA",
]


def test_the_questions_lead_from_an_awkward_workbook_to_its_matches(page, server):
    rows = [
        ["Played", "Us", "Them", "Result"],
        ["03/08/2024", "Man Utd", "Town", "1-0"],
        ["10/08/2024", "Town", "Manchester United", "2-2"],
        ["10/08/2024", "Rovers", "Athletic", "ask Pat"],
        ["11/08/2024", "Rovers", "Town", "0-1"],
    ]
    visit(page, f"{server}/your_data")
    upload(page, {"two.xlsx": workbook(League=[["Home", "Away"], ["A", "B"]], Cup=[["Home", "Away"], ["C", "D"]])})
    press(page, "Read these sheets")
    shows(page, "1 fixture between 2 teams")
    visit(page, f"{server}/your_data")
    upload(page, {"league.xlsx": workbook(League=rows)})
    choose(page, "Home team", "Us")
    choose(page, "Away team", "Them")
    press(page, "Read with these columns")
    press(page, "Day first: 31/12")
    shows(page, "row 4")
    press(page, "Go on without those lines")
    press(page, "It is Manchester United")
    shows(page, "3 results between 3 teams, from 3 August 2024")
    press(page, "Forget my answers")
    shows(page, "no column was recognised")


def test_each_workbook_is_asked_for_its_own_sheet(page, server):
    def book(*names):
        return workbook(**{name: [["Home", "Away", "Score"], [name, "Town", "1-0"]] for name in names})

    visit(page, f"{server}/your_data")
    upload(page, {"a.xlsx": book("Ayr", "Bo"), "b.xlsx": book("Co", "Dee")})
    for name in ("a.xlsx", "b.xlsx"):
        shows(page, f"{name} has 2 sheets")
        press(page, "Read these sheets")
    shows(page, "2 results between 3 teams")


def test_a_file_uploaded_again_may_replace_the_first(page, server):
    visit(page, f"{server}/your_data")
    upload(page, {"league.csv": unplayed(season(), 12)})
    shows(page, "12 results and 18 fixtures")
    upload(page, {"league.csv": unplayed(season(seed=1), 15)})
    press(page, "Replace the first")
    shows(page, "15 results and 15 fixtures")


def test_choosing_the_alphabet_mends_the_names(page, server):
    visit(page, f"{server}/your_data")
    upload(page, {"liga.csv": "Home,Away,Score\nŁoś Śląsk,Bór,1-0\nŁoś Śląska,Dąb,0-0\n".encode("cp1250")})
    shows(page, "liga.csv is read as")
    choose(page, "If the names in liga.csv look wrong, choose its alphabet", "Central European (cp1250)")
    shows(page, "Łoś Śląsk")


def test_a_file_that_cannot_be_read_gets_its_cause_and_a_template_that_can(page, server):
    visit(page, server)
    upload(page, {"results.csv": b"<!DOCTYPE html><html></html>"})
    expect(page.get_by_test_id("stMain")).to_contain_text("it is a web page")
    with page.expect_download() as template:
        press(page, "Download this template")
    visit(page, f"{server}/your_data")
    upload(page, {"template.csv": template.value.path().read_bytes()})
    shows(page, "4 results and 2 fixtures between 4 teams")


def test_one_visitor_never_sees_what_another_pasted(page, browser, server):
    with browser.new_context() as context:
        visitors = {"Ayr 2-1 Bo": page, "Ayr 2-1 Bo\nBo 0-0 Co": context.new_page()}
        for text, visitor in visitors.items():
            visit(visitor, f"{server}/your_data")
            shows(visitor, "4,560 results")
            press(visitor, "Paste results")
            visitor.get_by_role("textbox", name="Copy a table").fill(text)
            press(visitor, "Use this text")
        shows(page, "1 result between 2 teams")
        shows(visitor, "2 results between 3 teams")
    page.get_by_text("Files (1)").click()
    press(page, "Remove the pasted text")
    press(page, "Paste results")
    shows(page, "This league has no results or fixtures")


@pytest.mark.parametrize("source", ["built", "reference"])
def test_names_make_no_request_and_no_link_on_any_page(page, server, source, request):
    if source == "built":
        frame = unplayed(season(teams=HOSTILE, league=HOSTILE[0], attendance=500), 24)
        content = csv(frame) + f"2024-01-01,{HOSTILE[0]},{HOSTILE[0].upper()}x,1,1\n".encode()
    else:
        content = (request.getfixturevalue("shared") / "inputs/hard/names-stay-text.csv").read_bytes()
    elsewhere, opened = [], 0
    page.route(
        re.compile(rf"^(?!{re.escape(server)}/)"), lambda route: (elsewhere.append(route.request.url), route.abort())
    )
    visit(page, server)
    upload(page, {"![z](z.png).csv": content})
    for title in reversed(PAGES.values()):
        open_page(page, title)
        for tab in [None, *page.get_by_test_id("stMain").locator("[role=tab], .st-key-show button").all()[1:]]:
            if tab and tab.is_visible():
                tab.click()
                opened += 1
                settle(page)
            links = page.locator("a, img").evaluate_all(
                "all => all.map(e => String(e.href?.baseVal ?? e.href ?? e.src))"
            )
            assert not [
                link for link in links if link.startswith(("http", "www")) and not link.startswith(server + "/")
            ], title
    assert opened > 25 and not elsewhere


def test_an_open_league_downloads_from_its_link_and_refreshes(page, tmp_path):
    files = {"/2018-19/de.1.json": published(2018), "/2019-20/de.1.json": published(2019, 12)}
    with (
        openfootball(files) as (site, asked),
        serving(TOUCHLINE_OPENFOOTBALL=site, TOUCHLINE_CACHE=str(tmp_path)) as (address, _),
    ):
        visit(page, f"{address}/your_data")
        assert asked == []
        choose(page, "League", "Germany: Bundesliga")
        shows(page, "openfootball has no recent season of Bundesliga")
        choose(page, "Season to fetch", "2019/20")
        visit(page, page.url)
        shows(page, "42 results read, the newest on 7 September 2019")
        files["/2019-20/de.1.json"] = published(2019, 15)
        press(page, "Refresh")
        shows(page, "45 results read, the newest on 14 September 2019")
