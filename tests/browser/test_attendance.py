from playwright.sync_api import expect

from ..attendance.crowds import crowded
from .driver import open_page, settle, visit


def test_an_upload_replaces_the_simulated_season_and_outlives_a_page_switch(server, page, tmp_path):
    path = tmp_path / "crowds.csv"
    crowded().to_csv(path, index=False)
    visit(page, f"{server}/attendance")
    expect(page.get_by_text("Every club and crowd here is made up")).to_be_visible()
    page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(path)
    expect(page.get_by_text("180 crowds")).to_be_visible(timeout=60_000)
    settle(page)
    open_page(page, "Match")
    open_page(page, "Attendance")
    expect(page.get_by_text("180 crowds")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("should draw about")).to_be_visible(timeout=60_000)
    assert not page.get_by_text("A simulated season").count()
