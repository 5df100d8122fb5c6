"""Who sees a saved league, and what a visitor's own browser keeps."""

import sys
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from core import load_league
from core.league.file import to_bytes
from core.reading import File
from core.serving.store import Store

from ..league.common import drawn_up, saved
from .driver import PRINTED, press, serving, settle, sign_in, upload, visit
from .keeping import DROPPABLE, PATIENCE, Server, eventually, has_points, reconnected, shows, type_scores

ODDS_PAGE = "fixtures?show=Odds"


def leagues_listed(page):
    page.get_by_test_id("stSidebar").get_by_role("combobox", name="League").click()
    names = page.get_by_role("option").all_inner_texts()
    page.keyboard.press("Escape")
    return [name for name in names if name.startswith("Yours")]


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("public"), TOUCHLINE_SAVE="off")
    server.restart()
    with server.running:
        yield server
    assert not list(server.folder.iterdir())


def start_typing(page, public, answer):
    page.add_init_script(DROPPABLE)
    visit(page, f"{public.address}/results")
    upload(page, {"sunday.touchline.json": to_bytes(drawn_up().league)})
    press(page, answer)
    type_scores(page, "Rovers v Town", 1, 0)
    has_points(page, Rovers=3)


def test_a_league_outlasts_a_reload_and_a_restart_in_its_own_browser_alone(page, browser, public):
    start_typing(page, public, "Keep it here")
    visit(page, page.url)
    has_points(page, Rovers=3)
    public.restart()
    reconnected(page)
    type_scores(page, "Wanderers v Athletic", 2, 0)
    has_points(page, Rovers=3, Wanderers=3)
    visit(page, f"{public.address}/results")
    has_points(page, Rovers=3, Wanderers=3)
    press(page, "Undo")
    has_points(page, Rovers=3, Wanderers=0)
    with browser.new_context() as context:
        stranger = context.new_page()
        visit(stranger, page.url)
        shows(stranger, "not saved here")
        assert leagues_listed(stranger) == [] and "Sunday" not in stranger.content()
    press(page, "Forget it in this browser")
    eventually(lambda: "Sunday" not in page.evaluate("JSON.stringify(localStorage)"))


def test_on_a_shared_computer_only_the_tab_holds_it(page, public):
    start_typing(page, public, "No, this computer is shared")
    public.restart()
    reconnected(page)
    has_points(page, Rovers=3)
    with page.expect_download() as download:
        press(page, "Download the league")
    assert len(load_league(download.value.path()).entries) == 1
    assert "Sunday" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_two_tabs_follow_each_other_and_ask_where_they_have_parted(page, public):
    start_typing(page, public, "Keep it here")
    other = page.context.new_page()
    visit(other, page.url)
    type_scores(other, "Wanderers v Athletic", 2, 0)
    has_points(page, Rovers=3, Wanderers=3)
    page.evaluate("onstorage = null; Object.defineProperty(window, 'onstorage', {set() {}})")  # as if it were asleep
    type_scores(other, "Wanderers v Athletic", 0)
    has_points(other, Wanderers=1)
    type_scores(page, "Rovers v Town", 0, 4)
    shows(page, "Which should this browser keep?")
    press(page, "Keep the other tab's")
    has_points(page, Rovers=3, Wanderers=1)


def test_a_league_that_is_too_large_says_so(page, public):
    league = replace(
        drawn_up().league, ratings=File("ratings.csv", b"season,club,rating\n" + b"2023/24,Rovers,60\n" * 250_000)
    )
    visit(page, f"{public.address}/results")
    upload(page, {"large.touchline.json": to_bytes(league)})
    shows(page, "too large for your browser")


@pytest.mark.parametrize(
    "command", [("-m", "core"), ("-m", "streamlit", "run", "app.py")], ids=["touchline", "streamlit"]
)
def test_saved_leagues_open_only_with_the_secret(page, browser, tmp_path, command):
    key = saved(drawn_up().league, Store(tmp_path / "leagues")).key
    with serving((sys.executable, *command), TOUCHLINE_DATA=str(tmp_path)) as (address, _):
        (printed,) = PRINTED[address]
        for link in (address, f"{address}/results?league={key}", f"{address}/?token=guess"):
            visit(page, link)
            shows(page, "address that Touchline printed")
            assert leagues_listed(page) == [] and "Sunday" not in page.content()
        visit(page, printed)
        assert printed.partition("token=")[2] not in page.url + page.content()
        visit(page, address)
        assert leagues_listed(page) == ["Yours: Sunday"]


def test_the_sample_is_saved_once_from_two_tabs_and_a_link_changes_nothing_in_it(page, browser, tmp_path):
    store = Store(tmp_path / "leagues")
    with serving(TOUCHLINE_DATA=str(tmp_path)) as (address, _):
        sign_in(page, address)
        other = page.context.new_page()
        visit(page, f"{address}/{ODDS_PAGE}")
        visit(other, f"{address}/what_if")
        page.get_by_text("Type in bookmakers' odds").click()
        page.get_by_placeholder("Home  draw  away").first.fill("2 3.5 4")
        page.keyboard.press("Enter")
        eventually(store.names)
        other.get_by_role("radio", name="Draw").first.click()
        (key,) = store.names()
        eventually(lambda: store.load(key)[0].what_ifs and store.load(key)[0].prices)
        settle(other)
        before, link = store.path(key).read_bytes(), other.url
        visit(page, f"{address}/strengths?adjust=Man City=-0.3")
        shows(page, "Manchester City -0.3")
        visit(other, link)
        assert leagues_listed(other) == ["Yours: Premier League"]
        expect(other.get_by_role("radio", name="Draw").first).to_be_checked()
        with browser.new_context() as context:
            friend = context.new_page()
            visit(friend, link)
            expect(friend.get_by_role("radio", name="Draw").first).to_be_checked(timeout=PATIENCE)
        assert list(store.names()) == [key] and store.path(key).read_bytes() == before
