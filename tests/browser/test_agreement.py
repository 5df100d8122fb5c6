"""Every page agrees with the others: what was chosen stays chosen, and one chance has one wording."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from app import PAGES

from ..season.tournaments import GROUPS_AND_KNOCKOUT, tournament
from .driver import choose, downloaded, open_page, press, section, settle, upload, visit

# What each control of the page shows, and the page's answer.
CHOICES = """() => [...document.querySelectorAll(
    '[data-testid=stMain] :is([role=combobox], input:checked, [aria-checked=true], h5)'
)].map(one => [one.ariaLabel, one.role == 'combobox' ? one.value : (one.closest('label') ?? one).innerText])"""


def answer(page):
    return page.get_by_test_id("stMain").locator("h5").first


def open_world_cup(page, server):
    visit(page, server)
    upload(page, {"World Cup.csv": tournament(GROUPS_AND_KNOCKOUT[:12], 9).assign(neutral=True)})


@pytest.mark.parametrize("competition", ["league", "World Cup"])
def test_a_tour_in_each_direction_meets_no_error_and_no_changed_choice(page, server, competition):
    (visit if competition == "league" else open_world_cup)(page, server)
    titles, seen = list(PAGES.values()), {}
    for title in [*titles, *titles[-2::-1]]:
        open_page(page, title)
        assert not page.get_by_test_id("stAlertContentError").count(), title
        choices = page.evaluate(CHOICES)
        assert seen.setdefault(title, choices) == choices, title
    teams = [[value for label, value in seen[title] if "team" in (label or "")] for title in ("Match", "In play")]
    assert teams[0] == teams[1] and len(set(teams[0])) == 2


def test_a_world_cup_stays_on_neutral_ground(page, server):
    open_world_cup(page, server)
    open_page(page, "Match")
    neutral = page.get_by_label("Neutral venue")
    press(page, "Swap")
    expect(neutral).to_be_checked()
    choose(page, "Home team", "Ayr")
    expect(neutral).to_be_checked()
    open_page(page, "In play")
    expect(neutral).to_be_checked()
    expect(page.get_by_role("combobox", name="Home team")).to_have_value("Ayr")


def test_tabs_teams_and_points_are_as_they_were_left(page, server):
    visit(page, f"{server}/match?tip_score=9&neutral=true")
    open_page(page, "Neural networks")
    section(page, "Before a match")
    open_page(page, "Fixtures")
    section(page, "Tips")
    main = page.get_by_test_id("stMain")
    expect(main).to_contain_text("9 for the score")
    open_page(page, "In play")
    expect(page.get_by_label("Neutral venue")).to_be_checked()
    open_page(page, "Neural networks")
    expect(main).to_contain_text("Ratings and draws")
    expect(page.get_by_role("radio", name="Before a match")).to_be_checked()
    assert "show=Before" in page.url

    open_page(page, "The race")
    teams = page.get_by_test_id("stMultiSelect")
    teams.get_by_role("combobox").fill("Burnley")
    page.get_by_role("option", name="Burnley", exact=True).click()
    page.keyboard.press("Escape")
    settle(page)
    page.get_by_test_id("stRadio").get_by_text("Top four").click()
    expect(answer(page)).to_contain_text("top four")
    expect(teams).to_contain_text("Burnley")


def test_the_address_follows_the_date_while_a_result_is_set(page, server):
    visit(page, f"{server}/what_if?until=2020-02-01&set=0.1.0")
    page.get_by_test_id("stDateInput").get_by_role("spinbutton").nth(2).click()
    page.keyboard.type("25")
    page.keyboard.press("Enter")
    page.get_by_role("heading").first.click()
    expect(page.get_by_test_id("stMain")).to_contain_text("25 February 2020")
    settle(page)
    assert "until=2020-02-25" in page.url and "set=" not in page.url


def test_a_phones_menu_closes_over_the_chosen_page(page, server):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, server)
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_test_id("stSidebarNavLink").filter(has_text="Suspended season").click()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    expect(page.locator(".league small", has_text="▲").first).to_be_visible()


def test_the_same_chance_has_the_same_words_on_every_page_and_download(page, server):
    def on_screen(outcomes):
        cells = page.locator(".league").first.evaluate(
            "table => [...table.querySelectorAll('tr')].map(row => [...row.cells].map(one => one.firstChild?.data))"
        )
        return pd.DataFrame(cells[1:], columns=cells[0]).set_index("Team")[outcomes]

    outcomes = ["Title", "Top four", "Relegation"]
    visit(page, f"{server}/team?team=Liverpool")  # before the Projected table has made the proof
    tiles = page.locator(".tiles").first.locator("b").all_inner_texts()
    open_page(page, "Projected table")
    table, shown = downloaded(page).set_index("Team")[outcomes], on_screen(outcomes)
    assert (shown.to_numpy() == table.to_numpy()).all()
    assert tiles == table.loc["Liverpool"].tolist() == [">99%", "100%", "0%"]

    open_page(page, "This week")
    for _, move in downloaded(page).iterrows():
        assert move.Now == table.loc[move.Team, move["Chance of"]]

    open_page(page, "The race")
    for outcome in outcomes:
        page.get_by_test_id("stRadio").get_by_text(outcome).click()
        settle(page)
        assert downloaded(page).iloc[-1][table.index].tolist() == table[outcome].tolist()

    open_page(page, "What if")
    assert downloaded(page).set_index("Team")[outcomes].equals(table) and on_screen(outcomes).equals(shown)
    expect(answer(page)).to_contain_text(f"is {table.Title.Liverpool}.")
    for fixture in range(3):
        page.locator("[class*=st-key-what-if-]").get_by_role("radio", name="Liverpool").nth(fixture).click()
        settle(page)
    expect(answer(page)).to_contain_text("from >99% to 100%")
    assert downloaded(page)["Results set"][0].count("Liverpool") == 3
    section(page, "Points needed")
    assert downloaded(page)[outcomes].drop_duplicates().to_numpy().tolist() == [["100%", "100%", "0%"]]
