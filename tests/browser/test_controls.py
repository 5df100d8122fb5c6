"""Every control that edits a league, through a double click, a restart, a dropped connection and a second tab.

Each is checked in the stored file: the edit is there, once.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from core import Analysis, league_of_teams, load_league
from core.league import Draw
from core.reading import File
from core.season import Deduction, Rules, templates
from core.season.rules.stages import Knockout, Table

from ..league.common import another_tab, drawn_up, of_text, saved, with_rules
from .driver import choose, press, settle, sign_in, visit
from .keeping import DROPPABLE, Server, drop_connection, eventually, reconnected, type_scores

DEDUCTIONS = (Deduction("Rovers", 1), Deduction("Town", 2))
EARLIER = File("earlier.csv", b"date,home,away,score\n2023-09-09,Rovers,Town,1-0\n")
START = with_rules(drawn_up().with_result("Rovers", "Town", (2, 1)), deductions=DEDUCTIONS)
LEAGUE = replace(START.league, history=(EARLIER, replace(EARLIER, name="copy.csv")))


def button(name):
    return lambda page, clicks: page.get_by_role("button", name=name, exact=True).first.click(click_count=clicks)


def typing(label, text):
    def act(page, clicks):
        page.get_by_label(label).first.fill(text)
        for _ in range(clicks):
            page.keyboard.press("Enter")

    return act


def unfold(title, *steps):
    def prepare(page):
        page.get_by_text(title, exact=True).first.click()
        settle(page)
        for step in steps:
            step(page)
            settle(page)

    return prepare


def picks(label, option):
    return lambda page: choose(page, label, option)


def fills(label, text):
    return lambda page: (page.get_by_label(label).first.fill(text), page.keyboard.press("Tab"))


def score(page, clicks):
    page.get_by_label("Wanderers v Athletic: goals of").first.click(click_count=clicks)
    page.keyboard.type("4\n0")


def walkover(page, clicks):
    for _ in range(clicks):
        page.get_by_label("Wanderers v Athletic: status").select_option(label="Walkover for Athletic")


def what_if(page, clicks):
    page.get_by_role("radio", name="Draw").first.click(click_count=clicks)


def rules(league):
    return Analysis(league).rules


def goals(league):
    return [entry.goals for entry in league.entries if entry.match.home != "Town"]


class Control(NamedTuple):
    page: str
    act: Callable
    holds: Callable
    prepare: Callable = lambda page: None


TO_ADD = unfold("Add a match that is not listed", picks("Home team", "Athletic"), picks("Away team", "Town"))
CONTROLS = {
    "score": Control("results", score, lambda league: goals(league) == [(2, 1), (4, 0)]),
    "status": Control("results", walkover, lambda league: goals(league) == [(2, 1), (0, 3)]),
    "extra match": Control(
        "results",
        button("One extra match that counts in the table"),
        lambda league: goals(league) == [(2, 1), None],
        lambda page: (TO_ADD(page), press(page, "Add it")),
    ),
    "paste": Control(
        "results",
        button("Add to this league"),
        lambda league: goals(league) == [(2, 1), (5, 5)],
        unfold("Paste results", fills("Copy a table", "Wanderers 5-5 Athletic")),
    ),
    "remove a file": Control(
        "results", button("Remove"), lambda league: len(league.files + league.history) == 2, unfold("Files (3)")
    ),
    "name": Control("my_league", typing("Name", "Ours"), lambda league: league.name == "Ours"),
    "team's name": Control(
        "my_league",
        button("Rename"),
        lambda league: league.renames == (("Rovers", "City"),),
        unfold("Rename a team", picks("Team", "Rovers"), fills("New name", "City")),
    ),
    "deduction": Control("rules", button("Add deduction"), lambda league: len(rules(league).deductions) == 3),
    "remove a ruling": Control("rules", button("Remove"), lambda league: rules(league).deductions == DEDUCTIONS[1:]),
    "award": Control("rules", button("Award result"), lambda league: len(rules(league).awards) == 1),
    "withdrawal": Control("rules", button("Withdraw team"), lambda league: len(rules(league).withdrawals) == 1),
    "points": Control("rules", typing("Win", "2"), lambda league: rules(league).win == 2),
    "undo all": Control("rules", button("Undo all changes"), lambda league: not league.rules),
    "adjustment": Control(
        "strengths",
        button("Adjust"),
        lambda league: [(one.team, one.goals) for one in league.adjustments] == [("Athletic", 0.5)],
        unfold("Adjust a team", fills("Goals a match", "0.5")),
    ),
    "odds": Control(
        "fixtures",
        typing("Wanderers v Athletic", "2 3.5 4"),
        lambda league: [price.odds for price in league.prices] == [(2, 3.5, 4)],
        lambda page: (page.get_by_role("radio", name="Odds").click(), unfold("Type in bookmakers' odds")(page)),
    ),
    "what if": Control("what_if", what_if, lambda league: [one.goals for one in league.what_ifs] == [(1, 1)]),
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("home"))
    server.restart()
    with server.running:
        yield server


def opened(page, home, name, league=LEAGUE):
    tab = saved(league, home.store)
    page.add_init_script(DROPPABLE)
    sign_in(page, home.address)
    visit(page, f"{home.address}/{name}?league={tab.key}")
    return lambda: another_tab(tab)


def restart(page, home):
    home.restart()
    reconnected(page)


def dropped_connection(page, _home):
    drop_connection(page)
    reconnected(page)


def second_tab(page, home):
    other = page.context.new_page()
    visit(other, page.url.replace(urlsplit(page.url).path, "/results"))
    choose(other, "Team", "Town")
    type_scores(other, "Town v Rovers", 6, 6)
    other.close()


def double_click(_page, _home):
    pass


@pytest.mark.parametrize("upset", [double_click, restart, dropped_connection, second_tab])
@pytest.mark.parametrize("name", CONTROLS)
def test_an_edit_is_stored_once(page, home, name, upset):
    control = CONTROLS[name]
    stored = opened(page, home, control.page)
    if upset in (restart, dropped_connection):
        upset(page, home)
    control.prepare(page)
    if upset is second_tab:
        upset(page, home)
        eventually(lambda: stored().history.steps)
    control.act(page, 2 if upset is double_click else 1)
    eventually(lambda: control.holds(stored().league))
    settle(page)
    others = [entry.goals for entry in stored().league.entries if entry.match.home == "Town"]
    assert others == [(6, 6)] * (upset is second_tab)
    assert control.holds(stored().league) and len(stored().history.steps) == 1 + len(others)


@pytest.mark.parametrize("upset", [double_click, restart, dropped_connection])
def test_a_shoot_out_and_a_draw_are_stored_once(page, home, upset):
    teams = list("ABCDEFG")
    first_round = Draw(by_hand=["AB", "CD", "EF"])
    cup = Analysis(league_of_teams("Cup", teams, "2027", rules=templates.cup(Rules(), teams=7), draw=first_round))
    cup = cup.with_result("A", "B", (1, 0)).with_result("C", "D", (1, 0)).with_result("E", "F", (1, 1))
    stored = opened(page, home, "results", cup.league)
    for steps, name in enumerate(["F, on penalties", "Make the draw"], start=1):
        upset(page, home)
        button(name)(page, 2 if upset is double_click else 1)
        eventually(lambda steps=steps: len(stored().history.steps) == steps)
        settle(page)
    drawn = [entry.match for entry in stored().league.entries if entry.goals is None]
    assert sorted(team for match in drawn for team in (match.home, match.away)) == list("ACFG")
    assert len(stored().history.steps) == 2


@pytest.mark.parametrize("upset", [restart, dropped_connection])
def test_an_undone_score_stays_undone(page, home, upset):
    stored = opened(page, home, "results")
    type_scores(page, "Rovers v Town", 7, 3)
    eventually(lambda: goals(stored().league) == [(7, 3)])
    button("Undo")(page, 2)
    eventually(lambda: goals(stored().league) == [(2, 1)])
    upset(page, home)
    press(page, "Later")
    press(page, "Earlier")
    assert goals(stored().league) == [(2, 1)] and len(stored().history.steps) == 2
    assert page.get_by_label("Rovers v Town: goals of").first.input_value() == "2"


def test_a_score_typed_while_the_server_is_down_is_not_shown_as_saved_until_it_is(page, home):
    stored = opened(page, home, "results")
    home.running.close()
    score(page, 1)
    marked, says_saved = page.locator(".match.sending").count(), page.get_by_text("Saved on this computer").is_visible()
    home.restart()
    assert marked == 1 and not says_saved
    eventually(lambda: goals(stored().league) == [(2, 1), (4, 0)])
    page.get_by_text("Saved on this computer").wait_for()


@pytest.mark.parametrize(("answer", "kept"), [("Use mine", (0, 5)), ("Leave it as it is", (1, 0))])
def test_two_tabs_that_type_one_score_are_asked_and_either_downloads_the_outcome(page, home, answer, kept):
    stored = opened(page, home, "results")
    other = page.context.new_page()
    visit(other, page.url)
    type_scores(other, "Rovers v Town", 1, 0)
    eventually(lambda: goals(stored().league) == [(1, 0)])
    visit(other, other.url.replace("/results", "/my_league"))
    type_scores(page, "Rovers v Town", 0, 5)
    page.get_by_text("now 1–0, and yours is 0–5").wait_for()
    assert goals(stored().league) == [(1, 0)]
    press(page, answer)
    with other.expect_download() as download:
        press(other, "Download the league")
    assert goals(stored().league) == goals(load_league(download.value.path())) == [kept]


def test_a_refused_score_and_a_mistaken_walkover_leave_nothing(page, home):
    stored = opened(page, home, "results")
    page.get_by_label("Rovers v Town: goals of").first.click()
    page.keyboard.type("999", delay=400)
    settle(page)
    assert goals(stored().league) == [(2, 1)] and not stored().history.steps
    walkover(page, 1)
    eventually(lambda: len(stored().league.entries) == 2)
    settle(page)
    page.get_by_label("Wanderers v Athletic: status").select_option(label="To play")
    eventually(lambda: goals(stored().league) == [(2, 1)])


def test_the_cursor_stays_while_the_next_round_of_play_offs_appears(page, home):
    teams = [f"Club {letter}" for letter in "ACEGHFDB"]
    results = "".join(f"{better} 1-0 {worse}\n" for better, worse in combinations(teams, 2))
    table = of_text(results)
    rules = templates.league_with_play_offs(table.rules, last=8, legs=1, meetings=1)
    bracket = (*rules.stages[:2], *(replace(stage, pairing="bracket") for stage in rules.stages[2:]))
    stored = opened(page, home, "results", with_rules(table.with_rules(rules), stages=bracket).league)
    page.locator("input.goals").first.click()
    for goals_for in "1234":
        for key in (goals_for, "Tab", "0", "Tab"):
            page.keyboard.press(key)
        settle(page)
    assert goals(stored().league) == [(1, 0), (2, 0), (3, 0), (4, 0)] and page.locator(".match").count() == 4
    press(page, "Go to Play-off semi-final")
    assert page.locator(".match").count() == 2


def test_a_score_is_kept_when_its_page_is_left_at_once(page, home):
    stored = opened(page, home, "results")
    score(page, 1)
    page.get_by_role("link", name="See what was read").click()
    page.get_by_role("heading", name="Your data").wait_for()
    page.get_by_text("Saved on this computer").wait_for()
    assert goals(stored().league) == [(2, 1), (4, 0)]


def test_rules_come_back_from_the_history_after_a_reload(page, home):
    stored = opened(page, home, "rules")
    press(page, "Undo all changes")
    visit(page, page.url)
    unfold("History")(page)
    press(page, "Undo this")
    assert stored().league == LEAGUE


def test_results_and_its_history_open_when_the_rules_do_not_fit(page, home):
    misfit = replace(START.rules, stages=(Table(), Knockout("Final", ("1", "1"))))
    stored = opened(page, home, "results", replace(LEAGUE, rules={(None, "2024/25"): misfit}))
    page.get_by_text("a team would be in two ties").wait_for()
    score(page, 1)
    eventually(lambda: goals(stored().league) == [(2, 1), (4, 0)])
    settle(page)
    press(page, "Undo")
    assert goals(stored().league) == [(2, 1)]
