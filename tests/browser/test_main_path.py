"""The main path, as a visitor walks it."""

import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

from ..leagues import simulated, with_evidence
from .driver import choose, downloaded, open_page, serving, settle, upload, visit

# A server that logs the number of results in each fit.
COUNTING = (
    sys.executable,
    "-c",
    """
import os, core.__main__
fit = core.fit
def logged(matches, *rest):
    with open(os.environ["FITS_LOG"], "a") as log:
        print(len(matches.results), file=log)
    return fit(matches, *rest)
core.analysis.fitting.fit = logged
core.__main__.main()
""",
)


def runaway(team):
    """Half a season that `team` is winning by a mile."""
    frame = simulated(8).head(28)
    frame.loc[frame.home == team, "home_goals"] = frame.loc[frame.away == team, "away_goals"] = 7
    return frame


def test_upload_a_season_pick_two_teams_and_read_the_projected_table(page, server):
    visit(page, server)
    upload(page, {"season.csv": runaway("T03")})
    expect(page.get_by_role("heading", level=5).first).to_contain_text("T03")
    table = downloaded(page)
    assert table.loc[0, ["Now", "Team", "Played", "Points"]].tolist() == [1, "T03", 7, 21] and len(table) == 8
    assert 21 < table["Final points"][0] < 42 and set(table.Left) == {7}
    assert (table["5th"][0], table["8th"][0]) == ("<1%", "0%")  # only the second is proved

    open_page(page, "Match")
    choose(page, "Home team", "T06")
    choose(page, "Away team", "T03")
    expect(page.get_by_role("heading", level=5)).to_contain_text("The chance that T03 beat T06")
    expect(page.get_by_text("T06 goals")).to_be_visible()


def test_a_deep_link_opens_on_a_fresh_server_and_its_choices_survive_a_page_switch(page):
    with serving() as (address, _):
        visit(page, f"{address}/match?season=2014%2F15&until=2015-05-02&model=Ratio&home=Liverpool&away=QPR")
        expect(page.get_by_role("heading", level=5)).to_contain_text("Liverpool 2-0 QPR")
        open_page(page, "Team strengths")
        expect(page.get_by_text("As of 2 May 2015")).to_be_visible()
        assert "until=2015-05-02" in page.url and "model=Ratio" in page.url
        open_page(page, "Match")
        expect(page.get_by_role("heading", level=5)).to_contain_text("Liverpool 2-0 QPR")
        choose(page, "Season", "2016/17")
        page.reload()
        settle(page)
        expect(page.get_by_text("As of 21 May 2017")).to_be_visible()


def test_an_edited_upload_is_refitted_and_an_unchanged_one_is_not(page, tmp_path):
    log, season = tmp_path / "fits.log", runaway("T03")
    edited = season.copy()
    edited.loc[0, "home_goals"] += 1
    seen = []
    with serving(COUNTING, FITS_LOG=str(log)) as (address, _):
        for frame in (season, season, edited):
            visit(page, f"{address}/strengths")
            upload(page, {"season.csv": frame})
            seen.append((log.read_text().split().count("28"), downloaded(page)))
    assert [fits for fits, _ in seen] == [1, 1, 2]
    assert seen[0][1].equals(seen[1][1]) and not seen[0][1].equals(seen[2][1])


def test_price_a_coming_round_and_check_the_model_against_the_market(page, server):
    seasons = [with_evidence(simulated(12), seed) for seed in range(3)]
    for years, frame in enumerate(seasons):
        frame["date"] += pd.Timedelta(weeks=52 * years)
    coming = seasons[2].tail(6)[["date", "home", "away", "odds_home", "odds_draw", "odds_away"]]
    files = {"2024.csv": seasons[0], "2025.csv": seasons[1], "2026.csv": seasons[2][:-6], "fixtures.csv": coming}
    visit(page, f"{server}/match")
    upload(page, files)
    open_page(page, "Fixtures")
    page.get_by_role("radio", name="Odds").click()
    settle(page)
    prices = downloaded(page)
    assert sorted(prices.Match) == sorted(coming.home + " v " + coming.away)
    assert (prices["Fair home"] / prices["Bookie home"]).between(0.7, 1.5).all()

    open_page(page, "Model comparison")
    expect(page.get_by_role("heading", level=5)).to_contain_text("betting market")
    expect(page.get_by_role("heading", level=5)).to_contain_text("198 matches")
    rps = downloaded(page).set_index("Model")["Forecast error (RPS)"]
    assert max(rps["Betting market"], rps["Dynamic"]) < rps["League base rates"]


def test_the_teams_on_show_are_in_the_link(page, server):
    visit(page, f"{server}/match")
    assert "home=" in page.url and "away=" in page.url
    choose(page, "Season", "2018/19")
    sentence = page.get_by_role("heading", level=5).inner_text()
    page.reload()
    settle(page)
    expect(page.get_by_role("heading", level=5)).to_have_text(sentence)


def test_a_heading_sorts_its_table_and_a_grid_has_no_download_of_its_own(page, server):
    visit(page, f"{server}/strengths")
    page.locator("th", has_text="Scores").click()
    scores = [float(text) for text in page.locator(".league td:nth-child(3)").all_inner_texts()]
    assert scores == sorted(scores, reverse=True) and len(scores) == 20
    open_page(page, "Your data")
    page.get_by_role("tab", name="Matches").click()
    page.get_by_test_id("stDataFrame").hover()
    expect(page.get_by_role("button", name="Search").first).to_be_visible()
    assert not page.get_by_role("button", name="Download as CSV").count()


@pytest.mark.parametrize("stopped", ["season=2019/20&until=2020-03-12", "season=2024/25&until=2025-04-01"])
def test_the_projected_table_fits_a_small_laptop(page, server, stopped):
    page.set_viewport_size({"width": 1280, "height": 960})
    visit(page, f"{server}/?league=Sample: Premier League&{stopped}")
    expect(page.get_by_role("columnheader", name="Really")).to_be_visible()
    assert page.locator(".league").first.evaluate("table => table.scrollWidth <= table.clientWidth")
