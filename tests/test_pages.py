"""The Match, Team strengths and Model comparison pages, and the sidebar."""

import html
import json
import re
from datetime import date

import pandas as pd
import pytest

from core.basics.text import ordinal
from core.models import models
from core.report.text import Chance, percent
from pages.ui.text import plain

from .leagues import simulated, with_evidence

SECTIONS = {
    "match": ["Scores", "Odds", "Over and under", "Handicaps", "Form"],
    "fixtures": ["Chances", "Odds"],
    "strengths": [
        "Attack and defence",
        "Ranking",
        "Over time",
        "Fixture difficulty",
        "Home and away",
        "Additive ranking",
    ],
    "comparison": ["Scores", "Over time", "Calibration", "Hits and misses", "Draws and routs", "Every forecast"],
}


def words(app):
    return " ".join(element.value for element in [*app.markdown, *app.caption]).replace("\\", "")


def tables(app):
    """The page's tables as they read on the screen."""
    drawn = [table for element in app.get("html") for table in tables_in(element.proto.body)]
    return drawn + [element.value for element in app.dataframe]


def tables_in(page):
    """The tables of some HTML, without their small print."""

    def texts(tag, markup):
        return [html.unescape(text) for text in re.findall(rf"<{tag} [^>]*>([^<]*)", markup)]

    return [
        pd.DataFrame([texts("td", row) for row in one.split("<tr ")[1:]], columns=texts("th", one))
        for one in re.findall(r"<table>.*?</table>", page, re.DOTALL)
    ]


def paste(app, frame):
    """Start a league from this text or, if it was started so, edit its text. The next run takes it in."""
    boxes = {box.label.split()[0]: box for box in app.sidebar.text_area}
    box, label = (boxes["The"], "Use the edited text") if "The" in boxes else (boxes["Copy"], "Use this text")
    box.set_value(frame.to_csv(index=False))
    next(button for button in app.sidebar.button if button.label == label).click()


@pytest.mark.parametrize("name", SECTIONS)
def test_every_section_draws(open_page, name):
    app = open_page(name)
    for section in SECTIONS[name]:
        app.session_state["show"] = section
        app.run()
        assert not app.exception and not app.error
        assert app.get("plotly_chart") or tables(app)


@pytest.mark.parametrize("label", [model.label for model in models().values() if model.scores])
def test_every_model_ranks_the_teams(open_page, label):
    app = open_page("strengths")
    app.selectbox(key="model").select(label).run()
    assert set(tables(app)[0].Team[:2]) == {"Liverpool", "Man City"}
    assert any(label in caption.help for caption in app.caption)


def test_it_opens_on_the_suspension_and_a_new_season_resets_the_day(open_page):
    app = open_page("match")
    assert "As of 13 March 2020, after 288 results" in words(app)
    app.selectbox(key="season").select("2014/15").run()
    assert app.date_input(key="until").value == date(2015, 5, 24) and "380 results" in words(app)


def test_swapping_teams_and_choosing_one_twice(open_page):
    app = open_page("match")
    app.selectbox(key="home").select("Liverpool")
    app.selectbox(key="away").select("Norwich").run()
    next(button for button in app.button if button.label == "Swap").click().run()
    assert (app.selectbox(key="home").value, app.selectbox(key="away").value) == ("Norwich", "Liverpool")
    app.selectbox(key="home").select("Liverpool").run()
    assert "cannot play itself" in app.error[0].value


def test_a_finished_season_holds_out_its_last_fifth(open_page):
    app = open_page("comparison")
    app.selectbox(key="season").select("2014/15").run()
    app.selectbox(key="period").select("This season, after the cut-off").run()
    assert "last fifth of the season is held out" in words(app)


def test_a_dated_season_stops_after_a_number_of_matches(open_page):
    app = open_page("match", season="2014/15", first="340", model="Ratio", home="Leicester", away="Newcastle")
    assert tables(app)[0].iloc[0].tolist() == ["1-0", "14.06%"] and "340 results" in words(app)
    assert app.date_input(key="until").disabled


@pytest.mark.parametrize("name", ["seed", "half_life", "first", "home_goals"])
def test_a_link_with_an_infinite_number_opens(open_page, name):
    assert not open_page("in_play", **{name: "1e999"}).error


def test_strengths_over_time_follow_the_chosen_model(open_page):
    charts = [open_page("strengths", show="Over time", season="2014/15", model=model) for model in ("Dynamic", "Elo")]
    figures = [json.loads(app.get("plotly_chart")[0].proto.spec) for app in charts]
    dynamic, elo = ({line["name"]: line["y"] for line in figure["data"]} for figure in figures)
    assert dynamic["Chelsea"] != elo["Chelsea"]


@pytest.mark.parametrize("model", ["Elo", "Pi-ratings"])
def test_one_rating_names_no_best_attack(open_page, model):
    app = open_page("strengths", model=model)
    assert "strongest side" in words(app) and "best attack" not in words(app) and "Scores" not in tables(app)[0]


def test_a_handicap_reads_zero_only_where_it_cannot_happen(open_page):
    app = open_page("match", home="Manchester City", away="Norwich")
    app.session_state["show"] = "Handicaps"
    bets = tables(app.run())[0]
    assert (bets["Stake back"] == "0%").tolist() == [float(line) % 1 == 0.5 for line in bets["Home handicap"]]
    assert not {"0%", "100%"} & {*bets.Home, *bets.Away}


def test_the_market_joins_the_comparison_when_odds_arrive(open_page):
    app = open_page("comparison", season="2014/15")
    app.multiselect(key="models").unselect("Additive").run()
    paste(app, with_evidence(simulated(8)))
    assert "Betting market" in tables(app.run())[0].Model.tolist()


def test_the_comparison_tests_on_enough_matches_and_from_the_first_day(open_page):
    assert re.search(r"1,0\d\d matches", words(open_page("comparison", models=["Dynamic", "Ratio"])))
    app = open_page("comparison", season="2014/15", since="2014-08-16")
    assert not app.error and "380 matches" in words(app)
    app.selectbox(key="refit").select("Once, at the start").run()
    assert "No results come before this test" in app.error[0].value


def test_wording():
    assert [percent(0.004), percent(0.996), percent(Chance(1, proved=True)), percent(0.456)] == [
        "<1%",
        ">99%",
        "100%",
        "46%",
    ]
    assert [ordinal(number) for number in (1, 2, 3, 11, 22)] == ["1st", "2nd", "3rd", "11th", "22nd"]
    assert plain("*A* $5 [b]") == r"\*A\* \$5 \[b\]"
