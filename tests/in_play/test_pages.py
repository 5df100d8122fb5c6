import json
import re
from threading import Event

import pytest

from core.in_play import shapes
from core.in_play.study import Study
from pages.charts.comparison import model_style

from ..conftest import ROOT
from ..test_pages import tables
from ..training import press_train, train, wait_for_training


def said(app):
    assert not app.exception
    assert not app.error
    return " ".join(text.value for text in app.markdown)


def test_the_live_page_answers_from_the_link(open_page):
    app = open_page("in_play", home="Liverpool", away="Norwich", minute="90+3", home_goals="2")
    assert "the chance of a win for Liverpool is >99%" in said(app)


def test_the_final_whistle_leaves_no_doubt(open_page):
    app = open_page("in_play", home="Liverpool", away="Norwich", minute="FT", home_goals="1")
    assert "It ended 1–0" in said(app)
    drawn = "".join(element.proto.body for element in app.get("html"))
    assert re.findall("<b>(.*?)</b></span>", drawn) == ["100%", "0%", "0%"]


@pytest.mark.parametrize(
    ("minute", "words"), [("1", "after 1 minute,"), ("45+2", "after 45+2 minutes,"), ("HT", "at half-time,")]
)
def test_the_moment_is_put_in_words(open_page, minute, words):
    assert f"At 1–0 {words}" in said(open_page("in_play", minute=minute, home_goals="1"))


def test_models_that_are_compared_have_different_colours():
    compared = ["dynamic", "additive", "logistic", "rnn", "lstm", "bilstm", "dense", "market"]
    assert len({model_style(name, compared)["color"] for name in compared}) == len(compared)


def test_what_can_still_happen_is_never_shown_as_impossible(open_page):
    app = open_page("in_play", show="Type in a match", home_goals_at="5, 10, 15, 80", away_goals_at="85")
    assert tables(app)[0].iloc[-1][["Home win", "Draw", "Away win"]].tolist() == [">99%", "<1%", "<1%"]
    away = json.loads(app.get("plotly_chart")[0].proto.spec)["data"][2]
    assert away["text"][-2:] == ["&lt;1%", "0%"]


def test_the_real_matches_say_how_many_are_missing(open_page):
    app = open_page("in_play", show="A real match", played_in="2018/19")
    missing = 380 - len(app.selectbox("real_match").options)
    assert missing > 0
    assert any(f"{missing} of that season's 380 results" in caption.value for caption in app.caption)


def test_a_typed_match_is_told_and_a_slip_is_named(open_page):
    app = open_page("in_play", show="Type in a match")
    assert "The biggest swing came after 90+2 minutes" in said(app)
    app.text_input("home_goals_at").set_value("ten").run()
    assert "is not a minute" in app.error[0].value


def test_a_real_match_is_told(open_page):
    title = "Liverpool 3-1 Manchester City, 10 November 2019"
    assert "Liverpool 3-1 Manchester City. The biggest swing" in said(
        open_page("in_play", show="A real match", real_match=title)
    )


def test_training_carries_on_while_the_visitor_is_on_another_page(open_page, monkeypatch):
    begun, let_go, runs = Event(), Event(), []
    run = Study.run

    def held_half_way(study, _networks, progress):
        runs.append(progress(0.5))
        begun.set()
        assert let_go.wait(20)
        return run(study, False)

    monkeypatch.setattr(Study, "run", held_half_way)
    app = open_page("networks", seed="23")
    press_train(app)
    assert begun.wait(20)
    app.switch_page(str(ROOT / "pages/match.py")).run()
    for visit in (app.switch_page(str(ROOT / "pages/networks.py")).run(), open_page("networks", seed="23")):
        (bar,) = visit.get("progress")
        assert (bar.value, bar.proto.text) == (50, "Training the networks")
    let_go.set()
    assert "The live model was the most accurate" in said(wait_for_training(app))
    assert len(runs) == 1


def test_training_that_fails_says_why_and_offers_another_try(open_page):
    app = train(open_page("networks", show="Before a match", season="2014/15", until="2014-08-20"))
    assert "at least 30 results" in app.error[0].value
    assert app.main.button[0].label == "Train and test"


def test_a_network_joins_the_comparison_once_it_is_trained(open_page):
    pytest.importorskip("jax")
    app = open_page("comparison", models=["Dynamic", "Dense network"])
    assert tables(app)[0].Model.tolist() == ["Dynamic"]
    assert set(tables(train(app))[0].Model) == {"Dynamic", "Dense network"}


@pytest.mark.parametrize(
    ("half", "details"),
    [
        ("During a match", ["Calibration", "Hits and misses", "Learning"]),
        ("Before a match", ["Hits and misses", "Learning"]),
    ],
)
def test_the_networks_train_from_a_button_and_stay_trained(open_page, monkeypatch, half, details):
    pytest.importorskip("jax")
    monkeypatch.setattr(shapes, "SEARCHED", (shapes.LSTM, shapes.CNN))
    app = open_page("networks", show=half)
    assert not tables(app)
    train(app)
    assert re.search("luck|cannot", said(app))
    assert "LSTM" in tables(app)[0].Model.tolist()
    for detail in details:
        assert open_page("networks", show=half, detail=detail).get("plotly_chart")
    if half == "During a match":
        train(app := open_page("networks", show=half, detail="Other sizes"))
        assert len(tables(app)[0]) == 2
    else:
        chances = tables(open_page("networks", show=half, detail="Pick two teams"))[0].set_index("Model")
        assert chances.map(lambda text: int(text[:-1])).sum(axis=1).tolist() == pytest.approx([100] * 6, abs=1)
