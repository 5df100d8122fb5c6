"""A click on each page. Each takes its turn, so that no two in a row ask for the same thing."""

from collections.abc import Callable

from playwright.sync_api import Page

from tests.browser.driver import settle

Click = Callable[[Page, int], None]


def pick(label: str, skip: int = 0) -> Click:
    def click(page: Page, turn: int) -> None:
        box = page.get_by_test_id("stSelectbox").get_by_role("combobox", name=label).first
        box.click()
        page.get_by_role("option").nth(skip + turn % (page.get_by_role("option").count() - skip)).click()

    return click


def another_section(page: Page, turn: int) -> None:
    """The first three in turn."""
    buttons = page.locator(".st-key-show").get_by_test_id("stButtonGroup").locator("button")
    buttons.nth((turn + 1) % min(buttons.count(), 3)).click()


def another_tab(page: Page, turn: int) -> None:
    page.get_by_test_id("stMain").get_by_role("tab", name=("Teams", "Seasons")[turn % 2]).click()


def another_outcome(page: Page, turn: int) -> None:
    choices = page.get_by_test_id("stMain").get_by_test_id("stRadio").locator("label").filter(visible=True)
    choices.nth(-2 - turn % 2).click()


def set_a_result(page: Page, turn: int) -> None:
    row = page.locator("[class*=st-key-what-if-]").nth(turn // 3)
    row.get_by_test_id("stButtonGroup").locator("button").nth(turn % 3).click()


def another_team_in(section: str, label: str) -> Click:
    def click(page: Page, turn: int) -> None:
        if not turn:
            page.get_by_text(section, exact=True).first.click()
            settle(page)
        pick(label, 2)(page, turn)

    return click


def add_a_goal(page: Page, turn: int) -> None:
    page.get_by_test_id("stMain").get_by_test_id("stNumberInputStepUp").nth(turn % 2).click()


def add_a_point(page: Page, turn: int) -> None:
    step = "stNumberInputStepUp" if turn < 6 else "stNumberInputStepDown"
    page.locator(".st-key-rules-win").get_by_test_id(step).click()


def type_a_score(page: Page, turn: int) -> None:
    for side in (0, 1):
        settle(page)
        page.locator("input.goals").nth(2 * turn + side).fill(str(10 + turn + side))


# The page, what is done, and how. Those that change the league come last.
CONTROLS: list[tuple[str, str, Click]] = [
    ("Projected table", "another section", another_section),
    ("The race", "another outcome", another_outcome),
    ("Suspended season", "another section", another_section),
    ("Fixtures", "another team", pick("Or one team's fixtures", 1)),
    ("Match", "another team", pick("Home team", 2)),
    ("In play", "a goal", add_a_goal),
    ("Attendance", "another team", another_team_in("Pick a game", "Home team")),
    ("Team", "another team", pick("Team")),
    ("Team strengths", "another section", another_section),
    ("Your data", "another tab", another_tab),
    ("Model comparison", "another section", another_section),
    ("What if", "another team's key matches", another_team_in("Matches that matter", "Team")),
    ("What if", "set a result", set_a_result),
    ("League rules", "points for a win", add_a_point),
]
ANOTHER_MODEL = [(title, "another model", pick("Model", 1)) for title in ("Projected table", "Suspended season")]
