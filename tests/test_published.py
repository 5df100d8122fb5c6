"""The published figures of the ratio and additive models, from the bundled seasons."""

import numpy as np
import pytest
from pytest import approx

import core


@pytest.fixture(scope="module")
def may_2015(premier_league):
    stopped = core.snapshot(premier_league, season="2014/15", first=340)
    return stopped, core.fit(stopped.known, "ratio")


def test_ratio_strengths(may_2015):
    stopped, model = may_2015
    leicester = model.strengths(stopped.league.present).set_index("team").loc["Leicester"]
    assert model.means == approx([1.447059, 1.123529], abs=1e-6)
    assert list(leicester[-4:]) == approx([0.777439, 1.16819, 0.890052, 1.26694], abs=5e-6)
    assert model.predict("Leicester", "Newcastle").expected_goals == approx([1.417683, 0.893325], abs=1e-6)


@pytest.mark.parametrize(
    ("home", "away", "score", "chance"),
    [
        ("Leicester", "Newcastle", (1, 0), 0.1406),
        ("Leicester", "Newcastle", (3, 0), 0.0471),
        ("Liverpool", "QPR", (2, 0), 0.1060),
        ("Manchester United", "West Brom", (2, 0), 0.1695),
    ],
)
def test_ratio_scores(may_2015, home, away, score, chance):
    assert may_2015[1].predict(home, away).chance(*score) == approx(chance, abs=5e-5)


def test_ratio_against_the_last_forty_matches(may_2015):
    stopped, model = may_2015
    assert np.ravel(model.predict("Leicester", "Newcastle").likeliest()[:2]).tolist() == [1, 0]
    last = stopped.actual[340:]
    picked = np.array(model.grids(last).likeliest()[:2])[..., 0]
    exact = (picked == last.goals).all(0).sum()
    assert (exact, (1 - np.sign(picked[0] - picked[1]) == last.outcome).sum() - exact) == (4, 14)


def test_additive_ranking_of_the_suspended_season(premier_league):
    season = core.snapshot(premier_league, until="2020-03-13").league
    model = core.fit(season, "additive")
    ranking = model.strengths(season.present).iloc[[0, 1, 2, 3, 4, 17, 18, 19]].set_index("team")
    published = {
        "Liverpool": [2.267, 0.451, 2.718],
        "Manchester City": [2.385, 0.186, 2.571],
        "Leicester": [1.879, 0.463, 2.341],
        "Chelsea": [1.789, -0.021, 1.768],
        "Manchester United": [1.532, 0.157, 1.689],
        "Bournemouth": [1.017, -0.287, 0.730],
        "Aston Villa": [1.197, -0.541, 0.655],
        "Norwich": [0.990, -0.429, 0.560],
    }
    assert list(ranking.index) == list(published)
    assert ranking.to_numpy() == approx(np.array(list(published.values())), abs=5.1e-4)
    assert model.losses[-1] == approx(802.7189, abs=5e-5) and (np.diff(model.losses) < 0).all()
