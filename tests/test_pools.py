"""Teams that nothing connects are fitted apart, at their own cost."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import core
from core import Matches, TouchlineError
from core.clubs.connections import connected_to
from core.evaluation.backtest import forecast, since

from .leagues import simulated, with_evidence
from .test_models import LAWS, SCORE_MODELS


def division(name, teams=8, legs=2, seed=0, **traits):
    frame = with_evidence(simulated(teams, legs, seed, **traits))
    return frame.assign(home=name + frame.home, away=name + frame.away, competition=name)


def joined(*frames):
    return Matches.from_frame(pd.concat(frames, ignore_index=True))


@pytest.fixture(scope="module")
def county():
    """1,000 teams in 50 divisions."""
    one = division("", 20, 1).head(40)
    return pd.concat([one.assign(home=f"{n} " + one.home, away=f"{n} " + one.away, competition=n) for n in range(50)])


def peak_megabytes(matches, name):
    """Of a fit, and of what a projection asks of it."""
    fixtures = matches[matches.competition == 0]
    tracemalloc.start()
    model = core.fit(matches, name)
    model.loadings(fixtures.sides, fixtures.neutral, np.arange(len(fixtures), dtype=float))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


@pytest.mark.parametrize("name", SCORE_MODELS)
def test_memory_follows_the_connected_teams(county, name):
    matches = Matches.from_frame(county)
    division_alone = connected_to(matches, [0])
    core.fit(division_alone, name)  # the first fit with odds also builds a table that all later ones share
    assert peak_megabytes(division_alone, name) < 3
    assert peak_megabytes(matches, name) < 15


def test_divisions_need_no_names_to_be_fitted_apart(county):
    assert len(core.fit(Matches.from_frame(county.drop(columns="competition")), "poisson").parts) == 50


@pytest.mark.parametrize("name", SCORE_MODELS)
def test_a_division_is_forecast_as_it_would_be_alone(name):
    own, other = division("A", law=LAWS.get(name)), division("B", seed=1, level=1, home=-0.1, law=LAWS.get(name))
    alone, together = core.fit(joined(own), name), core.fit(joined(own, other), name)
    sides, neutral, teams = alone.matches.sides, alone.matches.neutral, alone.matches.present
    assert together.expected_goals(sides, neutral) == approx(alone.expected_goals(sides, neutral), abs=0.02)
    assert together.covariance_of(teams) == approx(alone.covariance_of(teams))
    assert together.about(teams).home_advantage == approx(alone.home_advantage)
    pd.testing.assert_frame_equal(together.strengths(teams), alone.strengths(teams))
    assert np.linalg.eigvalsh(together.covariance).min() > -1e-6


@pytest.mark.parametrize("name", SCORE_MODELS)
def test_twins_in_unconnected_divisions_are_evenly_matched(name):
    model = core.fit(joined(division("A"), division("B")), name)
    home, _, away = model.predict("AT00", "BT00", neutral=True).outcomes
    assert home == approx(away) and "never met" in " ".join(model.notices)
    across, within = model.predict("AT00", "BT01"), model.predict("AT00", "AT01")
    assert across.outcomes == approx(within.outcomes, abs=0.05)


def test_the_default_model_stands_in_for_a_division_that_has_not_begun():
    unplayed = [division(name)[["date", "home", "away", "competition"]] for name in "BC"]
    model = core.fit(joined(division("A"), unplayed[0]), "poisson")
    assert model.predict("BT00", "BT01").outcomes == approx([0.43, 0.26, 0.31], abs=0.03)
    assert "stands in for 8 teams" in " ".join(model.notices)
    with pytest.raises(TouchlineError, match="needs results"):
        core.fit(joined(*unplayed), "poisson")


@pytest.mark.parametrize("name", ["dynamic", "poisson", "additive"])
def test_a_backtest_joins_two_divisions_from_the_week_that_they_meet(name):
    first, second = division("A"), division("B", seed=1)
    tie = first.iloc[[32]].assign(away="BT00", competition="Cup", knockout=True)
    matches = joined(first, second, tie)
    trial = since(matches, "2024-09-01")
    chances = forecast(trial, name).chances
    for index in (0, 30, 50, len(chances) - 1):
        known = matches[matches.week <= trial.tested.week[index]]
        fresh = core.fit(known.hide(known.week == known.week[-1]), name)
        assert chances[index] == approx(fresh.outcomes(trial.tested[index : index + 1])[0], abs=1e-4)
