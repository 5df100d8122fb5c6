"""The Match, Team strengths and Model comparison pages, and the sidebar."""

from datetime import date

import pytest

from core.models import models
from pages.ui.text import ordinal, percent, plain

SECTIONS = {
    "match": ["Scores", "Coming fixtures", "Odds", "Over and under", "Handicaps", "Form"],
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


@pytest.mark.parametrize("name", SECTIONS)
def test_every_section_draws(open_page, name):
    app = open_page(name)
    for section in SECTIONS[name]:
        app.session_state["show"] = section
        app.run()
        assert not app.exception and not app.error
        assert app.get("plotly_chart") or app.dataframe


@pytest.mark.parametrize("label", [model.label for model in models().values() if model.scores])
def test_every_model_ranks_the_teams(open_page, label):
    app = open_page("strengths")
    app.selectbox(key="model").select(label).run()
    assert set(app.dataframe[0].value.team[:2]) == {"Liverpool", "Manchester City"} and label in words(app)


def test_it_opens_on_the_suspension_and_a_new_season_resets_the_day(open_page):
    app = open_page("match")
    assert "2019/20 as of 13 March 2020, 288 results" in words(app)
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
    assert "last fifth of the season is held out" in words(app)


def test_wording():
    assert [percent(0.004), percent(0.996), percent(1, proved=True), percent(0.456)] == ["<1%", ">99%", "100%", "46%"]
    assert [ordinal(number) for number in (1, 2, 3, 11, 22)] == ["1st", "2nd", "3rd", "11th", "22nd"]
    assert plain("*A* $5 [b]") == r"\*A\* \$5 \[b\]"
