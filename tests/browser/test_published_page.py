"""The published page, as someone without Python or a connection meets it."""

from playwright.sync_api import expect

import core
from core.report.text import percent

from ..leagues import simulated
from ..season.tournaments import GROUPS_AND_KNOCKOUT, tournament
from .driver import visit

HOSTILE = "</script><img src=http://127.0.0.1:9/x onerror=document.title=1> $title {1} $&"


def test_a_league_of_24_with_a_hostile_name(offline, touchline, tmp_path):
    frame = simulated(24).replace("T05", HOSTILE)
    frame.to_csv(results := tmp_path / "<i>ours.csv", index=False)
    touchline("publish", results, "--first", 300, "--out", out := tmp_path / "page.html")
    assert out.stat().st_size < 500_000
    page = offline(out)
    assert page.title() == page.locator("h1").inner_text() == "<i>ours 2024/25" and not page.locator("img").count()
    assert HOSTILE in page.locator("#season .league").first.locator("td.team").all_text_contents()
    expect(page.get_by_text("Who moved")).to_be_visible()

    model = core.fit(core.snapshot(core.read(frame), first=300).known)
    for home, away in ((HOSTILE, "T20"), ("T20", "T01")):
        page.get_by_label("Home team").select_option(label=home)
        page.get_by_label("Away team").select_option(label=away)
        grid = model.predict(home, away)
        expect(page.locator("#verdict")).to_contain_text(f"The likeliest score is {home} ")
        assert page.locator(".outcomes b").all_inner_texts() == [percent(chance) for chance in grid.outcomes]
        two_one = page.locator("#scores tr").nth(1 + 2).locator("td").nth(1)
        expect(two_one).to_have_text(f"{100 * grid.chance(2, 1):.1f}")
    page.get_by_label("Away team").select_option(label="T20")
    expect(page.locator("#verdict")).to_have_text("Choose two different teams.")


def test_a_tournament_has_its_groups_and_bracket(offline, touchline, tmp_path):
    tournament(GROUPS_AND_KNOCKOUT).to_csv(results := tmp_path / "cup.csv", index=False)
    touchline("publish", results, "--first", 10, "--out", out := tmp_path / "page.html")
    page = offline(out)
    expect(page.locator(".bracket")).to_be_visible()
    expect(page.get_by_role("heading", name="Group B").first).to_be_visible()


def test_one_button_saves_it(page, server, offline, tmp_path):
    visit(page, f"{server}/publish")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the page").click()
    assert download.value.suggested_filename == "premier-league-2019-20.html"
    download.value.save_as(saved := tmp_path / "page.html")
    expect(offline(saved).locator("#season .answer")).to_contain_text("Liverpool are all but certain of the title")
