"""The Fixtures page as an analyst and a fan use it."""

from playwright.sync_api import expect

from ..betting.common import league_frame
from .driver import choose, downloaded, open_page, section, settle, upload, visit


def test_an_old_link_opens_it_with_its_season_and_adjustments(page, server):
    visit(page, f"{server}/match?show=Coming+fixtures&as_odds=true&season=2018/19&until=2019-04-20&adjust=Arsenal=-1")
    page.get_by_role("heading", name="Fixtures", exact=True).wait_for()
    settle(page)
    prices = downloaded(page)
    assert len(prices) == 38 and "Fair draw" in prices and prices.Adjustments.str.contains("Arsenal -1").all()


def test_a_fixture_of_an_upload_opens_on_the_match_page(page, server):
    frame = league_frame()
    home, away = frame.loc[78, ["home", "away"]]
    visit(page, f"{server}/match")
    upload(page, {"league.csv": frame})
    open_page(page, "Fixtures")
    choose(page, "Look closer at one match", f"{home} v {away}")
    page.get_by_role("link", name="See every score").click()
    expect(page.get_by_text(f"The likeliest score is {home} ")).to_contain_text(away, timeout=20_000)


def test_typed_odds_reach_the_bets_and_fit_a_phone(page, server):
    visit(page, f"{server}/fixtures?show=Bets")
    page.get_by_label("Aston Villa v Sheffield United").fill("4 3.4 2")
    page.keyboard.press("Tab")
    page.keyboard.type("1/10 10/1 25/1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("cell", name="26.00")).to_be_visible(timeout=20_000)
    open_page(page, "Match")
    open_page(page, "Fixtures")
    section(page, "Odds")
    assert downloaded(page)["Bookie away"].dropna().tolist() == [2, 26]
    page.get_by_test_id("stSidebarCollapseButton").locator("button").dispatch_event("click")
    page.set_viewport_size({"width": 390, "height": 844})
    for name in ("Chances", "Odds", "Bets"):
        section(page, name)
        assert page.locator(".league").first.evaluate("table => table.scrollWidth <= table.clientWidth")
