from playwright.sync_api import expect

from tests.in_play.made_up import played_out

from .driver import settle, visit


def test_uploaded_events_tell_a_match_and_outlast_a_change_of_page(server, page, tmp_path):
    for name, table in zip(("results", "events"), played_out(legs=2), strict=True):
        table.to_csv(tmp_path / f"{name}.csv", index=False)
    main = page.get_by_test_id("stMain")
    visit(page, f"{server}/in_play?show=A+real+match")
    page.get_by_test_id("stSidebar").locator("input[type=file]").first.set_input_files(tmp_path / "results.csv")
    expect(main).to_contain_text("Upload the goals and cards", timeout=60_000)
    settle(page)
    main.locator("input[type=file]").set_input_files(tmp_path / "events.csv")
    expect(main).to_contain_text("The biggest swing came in minute", timeout=60_000)
    for link in ("Match", "In play"):
        page.get_by_role("link", name=link, exact=True).click()
        settle(page)
    main.get_by_text("A real match").click()
    expect(main).to_contain_text("Remove events.csv", timeout=60_000)
    expect(main).to_contain_text("The biggest swing came in minute")
