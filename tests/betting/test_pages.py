"""The Fixtures page, and typed figures on the Match page."""

from datetime import date

import pytest

from ..conftest import ROOT
from ..test_pages import paste, tables, words
from .common import ODDS, league_frame


@pytest.fixture
def open_fixtures(open_page):
    def run(frame, section="Chances"):
        app = open_page("fixtures")
        paste(app, frame)
        app.session_state["show"] = section
        assert not app.run().exception
        return app

    return run


def odds_boxes(app):
    app.session_state["typing_odds"] = True
    return [box for box in app.run().text_input if box.key.startswith("odds ")]


def test_it_opens_on_the_next_round_and_follows_the_cut_off(open_page):
    app = open_page("fixtures")
    assert app.selectbox(key="round").value == "17–22 Jun 2020" and len(tables(app)[0]) == 12
    app.date_input(key="until").set_value(date(2020, 3, 2)).run()
    assert app.selectbox(key="round").value == "7–9 Mar 2020"
    app.selectbox(key="club").select("Arsenal").run()
    assert (tables(app)[0][["Home", "Away"]] == "Arsenal").sum(axis=1).tolist() == [1] * 11


def test_inferred_fixtures_are_marked(open_fixtures):
    app = open_fixtures(league_frame()[:80])
    assert tables(app)[0].Day.tolist() == ["Sat"] * 5
    app.selectbox(key="round").select("All the fixtures left").run()
    assert tables(app)[0].Day.str.endswith("*").sum() == 10 and "Not in the fixture list" in words(app)
    app = open_fixtures(league_frame()[:75])
    assert len(tables(app)[0]) == 15 and "order is unknown" in words(app)


def test_stakes_stand_beside_the_verdict_of_the_past(open_fixtures):
    app = open_fixtures(league_frame(), "Bets")
    bets, record = tables(app)
    assert (bets.Odds.astype(float) >= bets["Fair odds"].astype(float)).all() and len(record) == 2
    assert "No profit is shown" in app.warning[0].value
    app.number_input(key="bank").set_value(1000).run()
    assert tables(app)[0].Stake.astype(float).tolist() == pytest.approx(10 * bets.Stake.astype(float), abs=0.06)


def test_a_finished_season_still_shows_its_past_bets(open_fixtures):
    app = open_fixtures(league_frame(90))
    assert "No fixtures remain" in app.info[0].value and "No profit is shown" in app.warning[0].value


def test_typed_odds_are_checked_and_kept(open_fixtures):
    app = open_fixtures(league_frame().drop(columns=ODDS), "Odds")
    odds_boxes(app)[0].set_value("2 3.5")
    odds_boxes(app)[1].set_value("evens 5/2 3/1")
    assert odds_boxes(app)[1].value == "2 3.5 4" and "not three odds" in app.error[0].value
    app.switch_page(str(ROOT / "pages/match.py")).run().switch_page(str(ROOT / "pages/fixtures.py")).run()
    paste(app, league_frame(76).drop(columns=ODDS))
    app.session_state["show"] = "Odds"
    assert tables(app.run())[0]["Bookie draw"].tolist() == ["3.50", "", "", ""]
    odds_boxes(app)[0].set_value("")
    assert odds_boxes(app)[0].value == "" and "Bookie draw" not in tables(app)[0]


def test_a_match_from_typed_goals_leaves_adjustments_out(open_page):
    app = open_page("match", adjust="Arsenal=-0.3")
    app.selectbox(key="model").select("Poisson").run()
    app.radio(key="from").set_value("Typed goals").run()
    app.number_input(key="home_rate").set_value(0.5)
    app.number_input(key="away_rate").set_value(0.25).run()
    assert tables(app)[0].iloc[0].tolist() == ["0-0", "47.24%"]  # exp(-0.75)
    assert "From your goals" in words(app) and "Arsenal -0.3" not in words(app)
    app.selectbox(key="home").select("Everton").run()
    assert "From your goals" not in words(app) and "Arsenal -0.3" in words(app)


def test_a_match_from_typed_odds(open_page):
    app = open_page("match")
    app.radio(key="from").set_value("Typed odds").run()
    app.text_input(key="prices").set_value("2 4 4").run()
    app.session_state["show"] = "Odds"
    assert tables(app.run())[0].Chance[:3].tolist() == ["50%", "25%", "25%"]
    app.text_input(key="prices").set_value("2 4").run()
    assert "not three odds" in app.error[0].value and "this is the model's forecast" in words(app)


def test_a_listed_match_at_a_neutral_venue_opens_as_one(open_page):
    app = open_page("match")
    paste(app, league_frame().assign(neutral=True))
    assert app.run().toggle(key="neutral").value
