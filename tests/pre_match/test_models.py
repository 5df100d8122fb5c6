import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from core import Matches, Options, TouchlineError
from core.evaluation import metrics
from core.evaluation.backtest import forecast, weekly
from core.league.value import PREMIER_LEAGUE
from core.models import pairing
from core.pre_match import NETWORKS, contest, fit_network
from core.pre_match.form import Form
from core.pre_match.squads.ratings import read_ratings
from tests.conftest import ROOT
from tests.leagues import simulated

pytest.importorskip("jax")

FRAME = simulated(teams=10, legs=20, spread=0.6)
FRAME["season"] = (2000 + FRAME.index // 90).astype(str)
LEAGUE = Matches.from_frame(FRAME)
TRIAL = weekly(LEAGUE, np.arange(len(LEAGUE)) >= 720)


def test_the_eight_inputs_on_paper():
    quality = np.arange(10.0)
    rated = pd.DataFrame({"date": "2020-01-01", "team": LEAGUE.teams, "overall": 70 + quality, "att": 70 + 2 * quality})
    form = Form(LEAGUE, read_ratings(rated))
    facts, recent = form.inputs(np.array([[2], [7]]), np.array([3]), LEAGUE.day[[300]], 300)
    last = FRAME[FRAME.season == "2002"].assign(margin=FRAME.home_goals - FRAME.away_goals)
    home, away = last.margin[last.home == "T02"], -last.margin[last.away == "T07"]
    assert facts[0] == pytest.approx(
        [*(test.mean() for test in (home > 0, home == 0, away > 0, away == 0)), -2.5, -5, 2.5, 5]
    )
    played = FRAME[:300].query("home == 'T02' or away == 'T02'").tail(recent.shape[2])
    assert (
        recent[0, 0, :, 1].tolist()
        == (np.sign(played.home_goals - played.away_goals) * np.where(played.home == "T02", 1, -1)).tolist()
    )


@pytest.mark.parametrize("name", NETWORKS)
def test_each_network_learns_planted_strengths_and_repeats_itself(name):
    first, second = (forecast(TRIAL, name, Options(seed=3)).chances for _ in range(2))
    blind = forecast(TRIAL, "base-rates").chances
    ours, theirs = (metrics.log_loss(chances, TRIAL.tested.outcome).mean() for chances in (first, blind))
    assert ours < theirs - (0.03 if name == "dense" else 0.05)  # by seed, the dense network gains 0.04 to 0.06
    assert np.array_equal(first, second)


@pytest.mark.parametrize("name", ["logistic", "lstm"])
def test_later_results_cannot_change_an_earlier_forecast(name):
    changed = FRAME.copy()
    changed.loc[850:, ["home_goals", "away_goals"]] = 0, 5
    usual, other = (
        forecast(weekly(matches, np.arange(900) >= 810), name).chances
        for matches in (LEAGUE, Matches.from_frame(changed))
    )
    assert np.array_equal(usual[:45], other[:45])
    assert not np.allclose(usual[45:], other[45:]) or name == "logistic"


def test_logistic_regression_agrees_with_scikit_learn():
    model = fit_network("logistic", LEAGUE, Options())
    inputs = model.standardise(model.form.inputs(LEAGUE.sides, LEAGUE.season, LEAGUE.day, np.arange(len(LEAGUE))))
    theirs = LogisticRegression(alpha=25, tol=1e-8).fit(inputs.facts, LEAGUE.outcome)
    assert model.chances(inputs) == pytest.approx(theirs.predict_proba(inputs.facts), abs=1e-3)


def test_balancing_picks_more_draws_at_a_cost():
    plain, balanced = (forecast(TRIAL, "logistic", Options(balance=on)).chances for on in (False, True))
    assert (balanced.argmax(1) == 1).sum() > (plain.argmax(1) == 1).sum()
    assert (
        metrics.log_loss(balanced, TRIAL.tested.outcome).mean() > metrics.log_loss(plain, TRIAL.tested.outcome).mean()
    )


def test_a_neutral_venue_favours_nobody():
    model = fit_network("logistic", LEAGUE, Options())
    one, other = (
        model.outcomes(pairing(LEAGUE, *teams, neutral=True))[0] for teams in (("T01", "T02"), ("T02", "T01"))
    )
    assert one == pytest.approx(other[::-1])


def test_the_contest_is_the_usual_backtest_and_keeps_the_networks_from_before_it():
    held = contest(TRIAL, "poisson", Options())
    assert np.array_equal(held.comparison.forecasts["dense"].chances, forecast(TRIAL, "dense").chances)
    assert {network.known for network in held.networks.values()} == {720}


def test_too_few_results_are_refused():
    with pytest.raises(TouchlineError, match="at least 30 results"):
        fit_network("lstm", LEAGUE[:10], Options())


def test_without_the_extra_the_message_says_how_to_add_it():
    script = "import sys; sys.modules['jax'] = None; from core.__main__ import main; sys.exit(main())"
    command = [
        sys.executable,
        "-c",
        script,
        "predict",
        PREMIER_LEAGUE,
        "--home",
        "Arsenal",
        "--away",
        "Leeds",
        "--model",
        "lstm",
    ]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 2
    assert "pip install jax equinox optax" in run.stderr
