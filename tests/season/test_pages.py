import json
import re
from urllib.parse import unquote

import pytest

from core.season.rules.settings import from_settings

from ..conftest import ROOT
from ..leagues import simulated
from ..test_pages import paste, tables, words
from .tournaments import CUP, GROUPS_AND_KNOCKOUT, tournament

TABS = {
    "projection": ["Projection", "Table", "Home", "Away", "Last five"],
    "suspended": ["Side by side", "Final table", "Track record"],
    "what_if": ["Set results", "Matches that matter", "Points needed"],
    "race": [None],
    "rules": [None],
}
LEAGUES = {
    "odd and unfinished": simulated(5)[:13],
    "undated": simulated(4).drop(columns="date")[:7],
    "finished": simulated(4),
    "not begun": simulated(4).assign(home_goals=None, away_goals=None),
    "one goalless match": simulated(2).assign(home_goals=0, away_goals=0)[:1],
}


def html(app):
    return "".join(element.proto.body for element in app.get("html"))


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def titles(app):
    """Of the pictures that can be saved."""
    return [json.loads(unquote(words))[1] for words in re.findall(r'data-words="([^"]*)"', html(app))]


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


@pytest.mark.parametrize("league", LEAGUES)
def test_every_page_holds_up(open_page, monkeypatch, league):
    monkeypatch.setattr("core.season.answers.settlement.TRACK_SEASONS", 1)
    app = open_page("rules")
    paste(app, LEAGUES[league])
    for name, tabs in TABS.items():
        app.switch_page(str(ROOT / f"pages/{name}.py")).run()
        for tab in tabs:
            app.session_state["show"] = tab
            app.run()
            assert not app.exception and not app.error, (name, tab)
            assert "Liverpool" not in html(app) and "nan" not in words(app).split()


def test_the_opening_page_says_100_only_where_it_is_proved(open_page):
    app = open_page("projection")
    assert "Liverpool are all but certain of the title" in words(app)
    assert "What really happened:** Liverpool won the title" in words(app)
    liverpool = html(app).split("<tr")[2]
    assert liverpool.index("&gt;99%") < liverpool.index("100%") < liverpool.index("1st–2nd")


def test_names_stay_text(open_page):
    app = open_page("projection")
    paste(app, simulated(4)[:9].replace({"T00": "<img src=x>", "T01": "![a](b)"}))
    app.run()
    assert "&lt;img src=x&gt;" in html(app) and "<img" not in html(app)
    assert not any("![a]" in element.value for element in app.markdown)


def test_an_inferred_schedule_is_said_and_can_be_changed(open_page):
    app = open_page("projection")
    paste(app, simulated(4, 1))
    assert "adds 6 fixtures" in app.run().info[0].value
    labelled(app.selectbox, "Each pair meets").select(1).run()
    assert "The season is over" in words(app)


def test_the_methods_that_decide_relegation_are_picked_out(open_page):
    assert "Norwich under every method; Bournemouth under five" in words(open_page("suspended"))


def test_a_set_result_moves_the_table_and_lives_in_the_link(open_page):
    app = open_page("what_if")
    assert "▼" not in html(app)
    app.button_group[1].set_value(0).run()
    assert "With these results" in words(app) and "▼" in html(app)
    labelled(app.selectbox, "Score").select((4, 0)).run()
    assert str(app.query_params["set"]).strip("[']").endswith(".4.0")
    press(app, "Clear all results")
    assert "With no result set" in words(app) and "set" not in app.query_params


def test_a_link_names_its_matches_whatever_has_been_played_since(open_page):
    app = open_page("what_if", until="2020-02-01")
    [group for group in app.button_group if group.key.startswith("result-")][-1].set_value(2).run()
    link, (title,) = "".join(app.query_params["set"]), titles(app)
    assert title.startswith("What if: ") and " 0–1 " in title
    assert titles(open_page("what_if", set=link)) == [title]
    assert titles(open_page("what_if", set="0.3.1")) == ["What if: Aston Villa 3–1 Sheffield United"]


def test_set_results_stay_when_the_data_change(open_page):
    app = open_page("what_if")
    paste(app, simulated(6)[:15])
    app.run()
    [group for group in app.button_group if group.key.startswith("result-")][-1].set_value(0).run()
    before = titles(app)
    app.number_input("first").set_value(12).run()
    assert titles(app) == before != ["The chances as things stand"]


def test_winning_a_semi_final_puts_a_team_in_the_final(open_page):
    app = open_page("what_if")
    paste(app, tournament(GROUPS_AND_KNOCKOUT[:14], 12))
    labelled(app.run().selectbox, "Team").select("Ayr").run()
    app.button_group[1].set_value(0).run()
    assert tables(app)[0].set_index("Team").Final[["Ayr", "Deal"]].tolist() == ["100%", "0%"]


def test_a_tournament_has_its_groups_rounds_and_bracket(open_page):
    app = open_page("projection")
    paste(app, tournament(GROUPS_AND_KNOCKOUT))
    assert app.run().button_group("show").value == "Bracket"
    app.number_input("first").set_value(9).run()
    assert list(tables(app)[0]) == ["Team", "Group", "Semi-final", "Final", "Champion", "Really"]
    assert "Group B</h4>" in html(app.button_group("show").set_value("Groups").run())
    assert "Semi-final</h4>" in html(app.button_group("show").set_value("Bracket").run())


def test_a_column_that_says_nothing_is_left_out(open_page):
    assert {"Form", "Goal diff.", "Can finish"} < set(tables(open_page("projection"))[0])
    assert "Can finish" not in tables(open_page("projection", first="30"))[0]


def test_an_unknown_format_is_settled_without_champions_or_relegation(open_page):
    app = open_page("suspended")
    paste(app, simulated(8)[:40])
    said = words(app.run())
    assert "finish last" in said and not any(word in said for word in ("champion", "title", "go down"))


def test_rules_are_edited_carried_by_the_link_and_undone(open_page):
    app = open_page("rules")
    labelled(app.selectbox, "Team").select("Liverpool")
    labelled(app.number_input, "Points off").set_value(30)
    press(app, "Add deduction")
    labelled(app.number_input, "Points for a win").set_value(2).run()
    assert tables(app)[0].set_index("Team").Points["Liverpool"] == str(27 * 2 + 1 - 30)
    link = "".join(app.query_params["rules"])
    assert from_settings(link).win == 2 and "Liverpool -30" in words(open_page("projection", rules=link))
    labelled(app.number_input, "Points for a draw").set_value(5).run()
    assert "most for a win" in app.error[0].value
    press(app, "Undo all changes")
    assert tables(app)[0].Points[0] == "82" and "rules" not in app.query_params


def test_a_preset_brings_its_split(open_page):
    app = open_page("rules")
    paste(app, simulated(12, 3)[:150])
    labelled(app.run().selectbox, "Start from a league's rules").select("scotland").run()
    assert "Split (into 6 and 6 teams)" in words(app)
    assert "Top six" in html(app.switch_page(str(ROOT / "pages/projection.py")).run())


@pytest.mark.parametrize("page", ["projection", "what_if", "race", "suspended"])
def test_half_a_season_with_a_blank_is_asked_about_once(open_page, page):
    frame = simulated(6, 1)
    frame.loc[4, ["home_goals", "away_goals"]] = None
    app = open_page(page)
    paste(app, frame)
    assert "whole season, or half" in app.run().warning[0].value and "%" not in words(app)
    press(app, "Half: each pair meets twice")
    assert not app.warning and "adds 15 fixtures" in app.info[-1].value
    assert not app.switch_page(str(ROOT / "pages/projection.py")).run().warning


def test_points_needed_speak_of_a_middle_zone_or_beyond(open_page):
    app = open_page("rules")
    paste(app, simulated(12, 3)[:150])
    labelled(app.run().selectbox, "Start from a league's rules").select("scotland").run()
    app.switch_page(str(ROOT / "pages/what_if.py")).run().session_state["show"] = "Points needed"
    labelled(app.run().radio, "Zone").set_value("Relegation play-off or worse").run()
    assert "avoiding the relegation play-off or worse" in words(app)


def test_an_award_on_the_opening_view_is_counted(open_page):
    app = open_page("rules")
    labelled(app.selectbox, "Home team").select("Manchester City")
    labelled(app.selectbox, "Away team").select("Arsenal")
    press(app, "Award result")
    assert tables(app)[0].set_index("Team").Points["Man City"] == "60"


@pytest.mark.parametrize("played", [0, 13, 99])
@pytest.mark.parametrize("rows", [GROUPS_AND_KNOCKOUT, CUP], ids=["groups", "cup"])
def test_the_season_pages_draw_a_tournament(open_page, rows, played):
    app = open_page("projection")
    paste(app, tournament(rows, played))
    for name in ("projection", "what_if", "race", "suspended", "rules", "match"):
        app.switch_page(str(ROOT / f"pages/{name}.py")).run()
        assert not app.exception and not app.error, name
