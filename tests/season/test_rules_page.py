import pandas as pd
import pytest

from ..conftest import ROOT
from ..leagues import simulated
from ..test_pages import paste, tables, words
from .test_pages import html, labelled, press
from .tournaments import CUP, GROUPS_AND_KNOCKOUT, tournament

# Ayr and Bath are level on everything, and Cork v Deal is still to be played.
LEVEL = pd.DataFrame(
    [
        ("Ayr", "Bath", 1, 1),
        ("Ayr", "Cork", 2, 0),
        ("Bath", "Cork", 2, 0),
        ("Deal", "Ayr", 0, 1),
        ("Deal", "Bath", 0, 1),
    ],
    columns=["home", "away", "home_goals", "away_goals"],
)


@pytest.fixture
def rules_page(open_page):
    def opened(sheet):
        app = open_page("rules")
        paste(app, sheet)
        return app.run()

    return opened


def column(app, label):
    return tables(app)[0].set_index("Team")[label].astype(int).to_dict()


def visit(app, page):
    app.switch_page(str(ROOT / f"pages/{page}.py")).run()
    assert not app.exception and not app.error
    return app


def test_typed_points_are_in_force_at_once_and_stay(rules_page):
    app = rules_page(LEVEL)
    labelled(app.number_input, "Points for a win").set_value(2).run()
    assert column(app, "Points")["Ayr"] == 5
    assert "2 for a win" in words(visit(app, "projection"))
    assert labelled(visit(app, "rules").number_input, "Points for a win").value == 2


def test_points_that_cannot_be_wait_for_the_rest(rules_page):
    app = rules_page(LEVEL)
    labelled(app.number_input, "Points for a draw").set_value(4).run()
    assert "not in force" in app.run().error[0].value and column(app, "Points")["Ayr"] == 7
    labelled(app.number_input, "Points for a win").set_value(6).run()
    assert not app.error and column(app, "Points")["Ayr"] == 16


def test_points_for_overtime(rules_page):
    app = rules_page(LEVEL.assign(score=["1-1 (4-3 pens)", "2-0", "2-0", "0-1", "0-1"])[["home", "away", "score"]])
    labelled(app.checkbox, "Level matches go to overtime or a shoot-out").check().run()
    assert column(app, "Points") == {"Ayr": 8, "Bath": 7, "Cork": 0, "Deal": 0}
    labelled(app.number_input, "Points for a loss in overtime").set_value(0).run()
    assert column(app, "Points")["Bath"] == 6


def test_an_order_by_hand_parts_level_teams(rules_page):
    app = rules_page(LEVEL)
    assert column(app, "Place")["Ayr"] == column(app, "Place")["Bath"] == 1
    labelled(app.multiselect, "Order by hand, for teams that stay level").select("Bath").run()
    assert (column(app, "Place")["Bath"], column(app, "Place")["Ayr"]) == (1, 2)


def test_a_double_forfeit_is_a_defeat_for_both_until_it_is_removed(rules_page):
    app = rules_page(LEVEL)
    labelled(app.selectbox, "Home team").select("Cork")
    labelled(app.selectbox, "Away team").select("Deal")
    labelled(app.checkbox, "Double forfeit: both teams lose, with no goals").check()
    press(app, "Award result")
    assert column(app, "L") == {"Ayr": 0, "Bath": 0, "Cork": 3, "Deal": 3}
    press(app, "Remove")
    assert column(app, "L")["Cork"] == 2


def test_a_withdrawn_team_is_struck_out_whichever_rules_are_borrowed(rules_page):
    app = rules_page(LEVEL)
    labelled(app.selectbox, "Team that has withdrawn").select("Deal")
    press(app, "Withdraw team")
    labelled(app.selectbox, "Start from a league's rules").select("spain").run()
    assert column(app, "Points") == {"Ayr": 4, "Bath": 4, "Cork": 0}


@pytest.mark.parametrize(
    ("template", "sheet", "said"),
    [
        ("League", simulated(8)[:30], "8 teams play in one table, and each pair meets twice"),
        ("League with play-offs", simulated(8)[:30], "The teams placed 1st to 4th play two legs"),
        ("League that splits", simulated(8)[:30], "Upper half has 4 teams with all their points"),
        (
            "Groups and knockout",
            tournament(GROUPS_AND_KNOCKOUT[:12]),
            "placed 1st and 2nd in each group play one match",
        ),
        ("Cup", tournament(CUP[:8], 4).drop(columns="round"), "16 teams play one match. The ties are drawn by lot"),
    ],
)
def test_a_template_says_what_it_will_do_and_then_does_it(rules_page, template, sheet, said):
    app = rules_page(sheet)
    labelled(app.selectbox, "Build your own format").select(template).run()
    assert said in words(app) and "Own rules" not in words(app)
    press(app, "Use this format")
    assert said in words(app) and "What it will do" not in words(app)
    assert "title" in words(visit(app, "projection"))
    assert "chance of" in words(visit(app, "what_if")) and "chance of" in words(visit(app, "race"))


def test_a_template_that_does_not_fit_says_why(rules_page):
    app = rules_page(simulated(8)[:30])
    labelled(app.selectbox, "Build your own format").select("Groups and knockout").run()
    assert "which teams are in them" in app.error[0].value
    assert "Use this format" not in [button.label for button in app.button]


def test_a_host_plays_at_home(rules_page):
    app = rules_page(tournament(GROUPS_AND_KNOCKOUT[:12]))
    labelled(app.checkbox, "Matches are on neutral grounds").check().run()
    labelled(app.multiselect, "Hosts, who play at home").select("Hull").run()
    assert "Hull play at home" in words(app)
    labelled(app.checkbox, "Matches are on neutral grounds").uncheck().run()
    assert "neutral" not in words(app) and "Group B" in html(app)
