"""A journalist's write-up of the suspended season, and a secretary's settlement of an abandoned one."""

from pathlib import Path

import pandas as pd
from playwright.sync_api import expect

from ..leagues import simulated
from .driver import choose, open_page, press, settle, visit

CLUBS = ["Athletic", "Dockers", "Kings Arms", "Old Boys", "Post Office", "Red Lion", "Rovers", "St Mary's", "Wanderers"]


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return Path(download.value.path())


def row(page, team):
    return page.locator(".league tr").filter(has=page.get_by_text(team, exact=True))


def test_writing_up_the_suspended_season(page, server):
    visit(page, server)
    main = page.get_by_test_id("stMain")
    expect(main).to_contain_text("Liverpool are all but certain of the title; Norwich (")
    expect(row(page, "Liverpool")).to_contain_text(">99%100%0%")
    assert saved(page, page.get_by_role("button", name="Save picture").last).read_bytes().startswith(b"\x89PNG")

    open_page(page, "Suspended season")
    expect(main).to_contain_text("the method decides whether Bournemouth, Watford or West Ham go down")
    methods = pd.read_csv(saved(page, page.get_by_role("button", name="Download CSV")), index_col="Team")
    assert methods.loc["West Ham", ["Points per game", "Home and away"]].tolist() == [16, 18]

    choose(page, "Model", "Poisson")
    open_page(page, "What if")
    choose(page, "Team", "Aston Villa")
    page.get_by_test_id("stButtonGroup").get_by_text("Aston Villa", exact=True).first.click()
    expect(main).to_contain_text("With these results", timeout=60_000)
    settle(page)
    link, table = page.url, page.locator(".league").inner_text()
    with page.context.browser.new_context() as fresh:
        reader = fresh.new_page()
        visit(reader, link)
        assert reader.locator(".league").inner_text() == table
        expect(reader.get_by_test_id("stMain")).to_contain_text("As of 13 March 2020, after 288 results")


def test_settling_an_abandoned_amateur_season(page, server, tmp_path):
    results = simulated(9, level=0.6)[:46].replace({f"T{n:02}": club for n, club in enumerate(CLUBS)})
    walkover, docked = results.loc[5], "Wanderers"
    typed = results.astype({"home_goals": int, "away_goals": int}).astype(str)
    typed["date"] = results.date.dt.strftime("%d/%m/%Y")
    typed.loc[5, ["home_goals", "away_goals"]] = "W/O", ""
    typed.to_csv(sheet := tmp_path / "sunday.csv", index=False)

    results.loc[5, ["home_goals", "away_goals"]] = 0, 3
    margins = results.home_goals - results.away_goals
    sides = pd.concat([margins.set_axis(results.home), -margins.set_axis(results.away)])
    points = (3 * (sides > 0) + (sides == 0)).groupby(level=0).agg(["sum", "size"])
    expected = (points["sum"] - 6 * (points.index == docked)) / points["size"]

    def open_rules():
        visit(page, server)
        page.get_by_test_id("stSidebar").locator("input[type=file]").first.set_input_files(sheet)
        expect(row(page, docked)).to_be_visible(timeout=60_000)
        page.get_by_role("link", name="Change the rules").click()
        expect(page.get_by_role("button", name="Save settings")).to_be_visible(timeout=60_000)
        settle(page)

    def final_table():
        open_page(page, "Suspended season")
        page.get_by_test_id("stButtonGroup").get_by_text("Final table").click()
        expect(page.get_by_text("Method", exact=True).first).to_be_visible(timeout=60_000)
        settle(page)
        return pd.read_csv(saved(page, page.get_by_role("button", name="Download CSV")))

    open_rules()
    expect(page.get_by_test_id("stMain")).to_contain_text(f"No result in the data: {walkover.home} v {walkover.away}")
    page.get_by_label("Home goals").fill("0")
    page.get_by_label("Away goals").fill("3")
    press(page, "Award result")
    choose(page, "Team", docked)
    page.get_by_role("spinbutton", name="Points off").fill("6")
    press(page, "Add deduction")
    settings = tmp_path / "league-rules.json"
    settings.write_bytes(saved(page, page.get_by_role("button", name="Save settings")).read_bytes())
    table = final_table()
    assert table.set_index("Team")["Points per game"].to_dict() == expected.round(3).to_dict()
    assert table["Points per game"].is_monotonic_decreasing

    open_rules()
    expect(page.get_by_test_id("stMain")).not_to_contain_text(f"{docked} -6")
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(settings)
    expect(page.get_by_test_id("stMain")).to_contain_text(f"{docked} -6", timeout=60_000)
    assert final_table().equals(table)
