"""An organiser builds a tournament's format, and a fan follows it on a phone."""

from playwright.sync_api import expect

from ..season.tournaments import GROUPS_AND_KNOCKOUT, tournament
from .driver import choose, open_page, press, settle, upload, visit

OVERFLOWS = "[...document.querySelectorAll('.league, .knockouts')].some(one => one.scrollWidth > one.clientWidth + 1)"
SPILLS = """[...document.querySelectorAll('.league small')].some(
    note => note.getBoundingClientRect().right > note.parentElement.getBoundingClientRect().right
)"""


def show(page, section):
    page.get_by_test_id("stButtonGroup").get_by_text(section, exact=True).first.dispatch_event("click")
    settle(page)


def test_building_a_tournament_and_saving_its_bracket(page, server):
    visit(page, server)
    upload(page, {"summer.csv": tournament(GROUPS_AND_KNOCKOUT[:12], 9)})
    main = page.get_by_test_id("stMain")
    open_page(page, "League rules")
    choose(page, "Build your own format", "Groups and knockout")
    expect(main).to_contain_text("The teams placed 1st and 2nd in each group play one match")
    press(page, "Use this format")
    page.get_by_role("spinbutton", name="Points for a win").fill("2")  # and neither Enter nor any button

    open_page(page, "Projected table")
    expect(main).to_contain_text("Own rules: 2 for a win")
    expect(main).to_contain_text("title favourites")
    page.set_viewport_size({"width": 390, "height": 900})
    for section, text in {"Groups": "Group B", "Rounds": "Champion", "Bracket": "1A v 2B"}.items():
        show(page, section)
        expect(main).to_contain_text(text)
        assert not page.evaluate(OVERFLOWS)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save picture").dispatch_event("click")
    assert download.value.suggested_filename == "bracket.png"
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_arrows_stay_in_their_cells_and_the_table_in_view(page, server):
    visit(page, f"{server}/what_if?set=0.0.3_1.0.3_2.3.0")
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 900})
        expect(page.locator(".league")).to_contain_text("▼")
        expect(page.get_by_role("columnheader", name="Relegation")).to_be_visible()
        assert not page.evaluate(OVERFLOWS) and not page.evaluate(SPILLS)
