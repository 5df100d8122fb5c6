"""A team adjusted by hand: what it moves, by how much, and what it must leave alone."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core import Analysis, League, Matches, TouchlineError, fit, sample_league
from core.league.file import from_file, to_bytes
from core.models import models
from core.models.adjustments import Adjustment, DatedAdjustment, adjust, parse_adjustment
from core.reading import File
from core.report.adjusted import effects

from .leagues import simulated, with_evidence
from .test_pages import paste, tables, words

SCORE_MODELS = [name for name, model in models().items() if model.scores]
FRAME = simulated(8, seed=3)
FRAME.loc[40:, ["home_goals", "away_goals"]] = np.nan


def margin(grid):
    return grid.expected_goals[0] - grid.expected_goals[1]


@pytest.fixture
def analysis():
    return Analysis(League("test", (File("test.csv", FRAME.to_csv(index=False).encode()),)))


@pytest.fixture
def results(tmp_path):
    FRAME.to_csv(tmp_path / "results.csv", index=False)
    return tmp_path / "results.csv"


@pytest.mark.parametrize("name", SCORE_MODELS)
@pytest.mark.parametrize("goals", [-0.3, 4.0])
def test_the_expected_margin_moves_by_just_that_much(name, goals):
    matches = Matches.from_frame(FRAME)
    fixtures, days = matches.fixtures, np.array([30.0, 90.0])
    fitted = fit(matches, name)
    adjusted = adjust(fitted, (Adjustment("T01", goals), Adjustment("T02", 0.2)))
    by_team = np.array([0, goals, 0.2, 0, 0, 0, 0, 0])
    change = by_team[fixtures.sides[0]] - by_team[fixtures.sides[1]]
    for before, after in ((fitted, adjusted), (fitted.ahead(days), adjusted.ahead(days))):
        assert margin(after.grids(fixtures)) - margin(before.grids(fixtures)) == pytest.approx(change, abs=2e-3)
        assert (after.rates(fixtures.sides, fixtures.neutral) > 0).all()


def test_rates_keep_their_product():
    fitted = fit(Matches.from_frame(FRAME), "poisson")
    level = replace(fitted, attack=np.zeros(8), defence=np.zeros(8), level=0.0, home_advantage=0.0)
    # From 1 and 1, a margin of 1.5 is 2 and 1/2.
    assert adjust(level, (Adjustment("T00", 1.5),)).predict("T00", "T01").expected_goals == pytest.approx([2, 0.5])


def test_it_moves_the_projection_the_live_model_and_the_strengths_without_a_new_fit(analysis):
    worse = analysis.with_adjustment("t01", -0.5)
    assert worse.fitting.fitted is analysis.fitting.fitted
    assert worse.projection().expected_points[1] < analysis.projection().expected_points[1] - 0.5
    fixture = analysis.teams.fixture("T01", "T02")
    before, after = (margin(one.live.follow(fixture).at(0)) for one in (analysis, worse))
    assert after - before == pytest.approx(-0.5, abs=2e-3)
    before, after = (one.strengths().set_index("team") for one in (analysis, worse))
    assert (after.margin - before.margin).sort_index().tolist() == pytest.approx([0, -0.5, 0, 0, 0, 0, 0, 0])
    assert (after.scores - after.concedes).tolist() == pytest.approx(after.margin.tolist())
    assert after.overall["T01"] < before.overall["T01"]


def test_it_never_enters_the_past(analysis):
    worse = replace(analysis, cache=type(analysis.cache)()).with_adjustment("T01", -2)
    before, after = (one.backtests.backtest("2024-09-20", False).chances for one in (analysis, worse))
    assert (before == after).all() and analysis.teams.strength_history().equals(worse.teams.strength_history())
    before, after = analysis.race(), worse.race()
    is_past = before.results < before.results.max()
    assert before[is_past].equals(after[is_past]) and not before.equals(after)
    before, after = (one.teams.fixture_difficulty().set_index("team").sort_index() for one in (analysis, worse))
    assert before.played.equals(after.played) and not before.to_come.equals(after.to_come)


def test_a_real_match_is_replayed_without_it():
    plain = Analysis(sample_league())
    match = next(plain.live.real_matches("2015/16").itertuples())
    adjusted = Analysis(sample_league()).with_adjustment(match.home, 2)
    assert adjusted.live.real_timeline(match.Index).equals(plain.live.real_timeline(match.Index))


def test_a_team_that_has_left_the_data_is_named_and_can_be_removed(analysis):
    stale = replace(analysis, league=replace(analysis.league, adjustments=(DatedAdjustment("Gone", 1.0),)))
    assert stale.model is stale.fitting.fitted and "Gone is not used" in stale.fitting.adjustments_note
    assert stale.with_adjustment("Gone", 0).league == analysis.league


@pytest.mark.parametrize(
    ("columns", "half_life"), [([], 8), (["date"], 8), (["odds"], 3)], ids=["goals", "undated", "odds"]
)
def test_it_fades_with_the_teams_later_results_and_is_saved_with_its_date(columns, half_life):
    frame = with_evidence(simulated(8)) if columns == ["odds"] else simulated(8).drop(columns=columns)
    whole = Analysis(League("test", (File("test.csv", frame.to_csv(index=False).encode()),)))
    made = whole.at(first=8).with_adjustment("T01", -0.8)  # after two rounds
    kept = replace(made, league=from_file(File("kept.json", to_bytes(made.league))))
    left = [dict(kept.at(first=4 * rounds).fitting.adjustments)["T01"] for rounds in (1, 2, 2 + half_life)]
    assert left == [-0.8, -0.8, -0.4]
    assert "T01 -0.4 (faded from the -0.8" in kept.at(first=4 * (2 + half_life)).fitting.adjustments_note
    assert kept.at(first=40).with_adjustment("T01", -0.8).fitting.adjustments == (("T01", -0.8),)


def test_a_link_keeps_its_date(open_page):
    app = open_page("projection", adjust="Arsenal=-0.4", adjusted_on="2019-08-01")
    assert f"Arsenal {-0.4 * 0.5 ** (28 / 30):.3f}".rstrip("0") in words(app)
    assert "2019-08-01" in app.query_params["adjusted_on"] and "Arsenal=-0.4" in app.query_params["adjust"]


def test_it_says_what_it_changed(analysis):
    worse = analysis.with_adjustment("T01", -1)
    before, after = (one.projection().expected_points[1] for one in (analysis, worse))
    changed = effects(worse)
    assert effects(analysis) is None and f"from {before:.1f} to {after:.1f}" in changed.sentences[0]
    assert changed.sheet.columns[1].cells[1].note == f"▼{before - after:.1f}"


def test_typed_adjustments():
    assert parse_adjustment(" A=B = −0,3") == ("A=B", -0.3)
    for text in ("Arsenal", "Arsenal=", "=1", "Arsenal=much"):
        with pytest.raises(TouchlineError, match="not an adjustment"):
            parse_adjustment(text)


@pytest.mark.parametrize(
    "command",
    [
        ["predict"],
        ["strengths"],
        ["project", "--simulations", 500],
        ["settle", "--method", "expected", "--simulations", 500],
        ["live", "--home", "T01", "--away", "T02", "--minute", 30],
    ],
    ids=lambda command: command[0],
)
def test_commands_take_it_and_name_it(touchline, results, command):
    _, plain, _ = touchline(command[0], results, *command[1:], "--csv")
    code, adjusted, notes = touchline(command[0], results, *command[1:], "--csv", "--adjust", "T01=-0.3")
    assert code == 0 and "T01 -0.3" in notes
    assert not pd.read_csv(io.StringIO(adjusted)).equals(pd.read_csv(io.StringIO(plain)))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["Nobody=1"], "no team called"),
        (["T01=nan"], "from -10 to 10"),
        (["T01=11"], "from -10 to 10"),
        (["T01=1", "--model", "base-rates"], "cannot be adjusted"),
    ],
)
def test_bad_adjustments_are_refused(touchline, results, options, cause):
    code, _, error = touchline("predict", results, "--adjust", *options)
    assert code == 2 and cause in error


def press(app, label):
    next(button for button in app.button if button.label.replace("\\", "").startswith(label)).click().run()


def test_the_page_sets_it_and_other_pages_name_it(open_page):
    app = open_page("strengths")
    before = float(tables(app)[0].set_index("Team").Difference["Arsenal"])
    app.selectbox(key="adjusted_team").select("Arsenal")
    app.number_input(key="adjusted_goals").set_value(-0.3)
    press(app, "Adjust")
    assert float(tables(app)[0].set_index("Team").Difference["Arsenal"]) == pytest.approx(before - 0.3)
    assert "Arsenal=-0.3" in app.query_params["adjust"]
    assert "Arsenal -0.3" in words(open_page("match", adjust="Arsenal=-0.3"))
    assert "Arsenal -0.3" not in words(open_page("rules", adjust="Arsenal=-0.3"))


def test_the_page_removes_one_whose_team_has_gone(open_page):
    app = open_page("strengths")
    paste(app, FRAME)
    app.run().number_input(key="adjusted_goals").set_value(1.0)
    press(app, "Adjust")
    paste(app, FRAME.replace("T00", "Renamed"))
    assert "T00 is not used" in words(app.run())
    press(app, "Remove T00")
    assert "T00" not in words(app)
