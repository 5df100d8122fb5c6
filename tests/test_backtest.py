import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import core
from core import Matches, TouchlineError
from core.evaluation import metrics
from core.evaluation.backtest import after_cut_off, forecast, since
from core.evaluation.comparison import Comparison
from core.models import models
from core.models.negative_binomial import NegativeBinomial

from .leagues import simulated, with_evidence


def compare(frame, first_day, *names):
    trial = since(Matches.from_frame(frame), first_day)
    return Comparison(trial.tested, {name: forecast(trial, name) for name in names})


def test_metrics_on_paper():
    chances, outcome = np.array([[0.5, 0.3, 0.2]] * 2), np.array([0, 2])
    assert metrics.rps(chances, outcome) == approx([(0.25 + 0.04) / 2, (0.25 + 0.64) / 2])
    assert metrics.log_loss(chances, outcome) == approx(np.log([2, 5]))
    assert metrics.brier(chances, outcome) == approx([0.38, 0.98])
    assert metrics.confusion(chances, outcome).tolist() == [[1, 0, 0], [0, 0, 0], [1, 0, 0]]
    assert metrics.calibration_error(chances, outcome) == approx((0 + 0.3 + 0.3) / 3)


@pytest.mark.parametrize("name", models())
def test_rewriting_the_future_does_not_move_that_weeks_forecasts(name):
    if models()[name].neural:
        pytest.importorskip("jax")
    frame = with_evidence(simulated(8, 18))
    frame["season"] = (frame.index // 112).astype(str)
    frame["date"] += pd.to_timedelta(np.where(frame.index % 4, 0, -5), "D")  # one match of each week is on its Monday
    monday = frame.date[480]
    future = frame.date >= monday
    rewritten = frame.copy()
    columns = [column for column in frame if column.startswith(("home_", "away_", "odds_"))]
    # The market is the one forecaster that reads a match's own odds.
    columns = [column for column in columns if name != "market" or not column.startswith("odds_")]
    rewritten.loc[future, columns] = with_evidence(simulated(8, 18, seed=5, level=0.9), 1).loc[future, columns]
    one, other = (compare(rows, frame.date[476], name).forecasts[name].chances for rows in (frame, rewritten))
    assert monday.day_name() == "Monday" and np.isfinite(one).all()
    assert one[:8] == approx(other[:8], abs=1e-9)
    assert not models()[name].scores or one[8:] != approx(other[8:], abs=1e-9)


def test_a_week_is_forecast_from_the_matches_before_its_monday(premier_league):
    trial = since(premier_league[:380], "2014-12-28")  # a Sunday, with a whole round on the Friday before
    by_hand = core.fit(core.snapshot(premier_league, until="2014-12-21").known, "poisson")
    assert forecast(trial, "poisson").chances[:5] == approx(by_hand.outcomes(trial.tested[:5]), abs=1e-5)


def test_a_single_split_learns_nothing_after_the_cut_off(premier_league):
    stopped = core.snapshot(premier_league, season="2014/15", first=340)
    trial = after_cut_off(stopped).single_split()
    scores = Comparison(trial.tested, {"ratio": forecast(trial, "ratio")}).scores
    assert not trial.held_out and (scores.matches[0], scores.exact_scores[0]) == (40, 4)


@pytest.mark.parametrize("dated", [True, False])
def test_the_last_fifth_is_held_out_where_nothing_follows(dated):
    frame = simulated(6, 4)
    trial = after_cut_off(core.snapshot(Matches.from_frame(frame if dated else frame.drop(columns="date"))))
    assert trial.held_out and len(trial.rows) == 12
    assert np.isfinite(forecast(trial, "dynamic").chances).all()


def test_every_match_is_forecast_and_all_models_are_scored_on_the_same_ones():
    frame = with_evidence(simulated())
    frame.loc[[20, 30], "odds_home"] = np.nan
    comparison = compare(frame, "2000-01-01", "dynamic", "poisson", "market")
    assert list(comparison.scores.matches) == [88] * 3
    assert comparison.to_frame().groupby("model").size().to_dict() == {"dynamic": 90, "market": 88, "poisson": 90}
    assert "for 5 matches" in comparison.notices[0] and comparison.notices[1].startswith("2 matches")
    with pytest.raises(TouchlineError, match="odds"):
        compare(simulated(), "2024-09-01", "market")


def test_the_verdict_tells_skill_from_luck():
    comparison = compare(with_evidence(simulated(60, 1, spread=0.4)), "2024-08-31", "poisson", "base-rates", "market")
    interval = stats.ttest_rel(comparison.rps.poisson, comparison.rps.market).confidence_interval()
    gap, margin = comparison.gap("poisson", "market")
    assert (gap - margin, gap + margin) == approx(tuple(interval))
    assert comparison.verdict().count("more than luck") == 2 and "market beat Poisson" in comparison.verdict()
    assert "cannot tell the models apart" in compare(simulated(), "2024-10-01", "poisson", "dixon-coles").verdict()
    assert "too few" in compare(simulated(), "2024-12-01", "poisson", "ratio").verdict()


def test_routs_are_found_to_be_under_predicted_only_by_the_model_that_lacks_them():
    frame = simulated(16, 8, law=NegativeBinomial(0.7), spread=0.1)
    comparison = compare(frame, "2025-03-01", "poisson", "negative-binomial")
    assert comparison.surprises("poisson").endswith("under-predicts them.")
    assert comparison.surprises("negative-binomial").endswith("within chance.")
    assert comparison.margins("poisson").expected.sum() == approx(len(comparison.tested))


def test_next_seasons_fixtures_leave_the_usual_test_as_it_was(touchline, tmp_path):
    finished, following = simulated(6), simulated(6).drop(columns=["home_goals", "away_goals"])
    finished.to_csv(results := tmp_path / "results.csv", index=False)
    following.assign(date=following.date + np.timedelta64(364, "D")).to_csv(fixtures := tmp_path / "f.csv", index=False)
    code, alone, _ = touchline("backtest", results)
    assert (code, alone) == touchline("backtest", results, fixtures)[:2] and code == 0
