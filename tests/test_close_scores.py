from dataclasses import fields

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import core
from core import Matches, ScoreModel
from core.models.close_scores import CloseScores
from core.models.laws import Poisson, draw_poisson
from core.season import Rules, Season
from core.season.engine.simulation import simulate

from .leagues import simulated
from .season.common import Certain, stopped_league

RATES = [(0.01, 0.02), (0.3, 0.4), (1.5, 1.1), (3.5, 0.4), (5, 5), (10, 5), (10, 0.1), (25, 0.02), (28, 26), (110, 100)]


def test_the_grid_is_the_documented_equation():
    x, y, s = 1.6, 0.9, 3.5
    k = 1 + 1.4 * 0.2 / s**2
    poisson, redraw = np.zeros((2, 16, 16))
    for h, a in np.ndindex(16, 16):
        poisson[h, a] = stats.poisson.pmf(h, k * x) * stats.poisson.pmf(a, k * y)
        redraw[h, a] = min(0.05 * (h != a) + 0.04 * (h * a == 0 and h + a > 0) + 0.2 * abs(h - a - (x - y)) / s, 1)
    expected = poisson * (1 - redraw + (poisson * redraw).sum())
    assert CloseScores().grid(x, y).cells == approx(expected, abs=1e-9)


def test_it_has_more_draws_and_fewer_routs_and_clean_sheets_than_poisson():
    close, plain = CloseScores().grid(1.5, 1.1), Poisson().grid(1.5, 1.1)
    assert close.outcomes[1] > plain.outcomes[1] + 0.01
    assert close.both_score > plain.both_score + 0.01
    assert close.handicap(-3.5).win < 0.9 * plain.handicap(-3.5).win
    assert CloseScores(0, 0, 0).grid(1.5, 1.1).cells == approx(plain.cells)


@pytest.mark.parametrize("rates", RATES)
def test_any_level_of_play_stays_near_poisson(rates):
    close, plain = CloseScores().grid(*rates), Poisson().grid(*rates)
    assert close.cells.min() >= 0 and close.cells.sum() == approx(1)
    assert close.expected_goals == approx(rates, abs=0.04)
    assert close.outcomes == approx(plain.outcomes, abs=0.03)
    assert close.cells == approx(CloseScores().grid(*rates[::-1]).cells.T)


def test_expected_goals_are_the_grids_own_and_can_be_asked_for():
    law, wanted = CloseScores(), np.array([*RATES, (0, 2), (0, 0)], float).T
    rates = law.rates_for(wanted)
    assert law.mean(rates) == approx(wanted, abs=1e-6)
    assert law.grid(*rates).expected_goals == approx(wanted, abs=1e-6)
    assert law.grid(*law.rates_for(np.array([1.6, 1.1]))).expected_goals == approx([1.6, 1.1])


def test_each_match_of_a_mixed_draw_follows_its_own_grid():
    law, rates = CloseScores(), np.array([(0.4, 0.3), (1.5, 1.1), (6, 0.3)], np.float32).T
    home, away = law.draw(*rates, np.random.default_rng(0), repeats=200_000)
    for match, pair in enumerate(rates.T):
        assert_follows(home[:, match], away[:, match], law.grid(*pair))


def test_a_simulated_season_follows_the_default_models_heatmap():
    stopped = stopped_league(first=28)
    fitted, season = core.fit(stopped.known), Season.of(stopped, Rules())
    sure = Certain(**{field.name: getattr(fitted, field.name) for field in fields(ScoreModel)} | {"drift": 0})
    home, away = np.hstack([batch.scores[:2] for batch in simulate(season, sure, 200_000, seed=0)])
    assert fitted.law.shape > 0
    for match in range(len(season.remaining)):
        assert_follows(home[:, match], away[:, match], fitted.grids(season.remaining)[match])


def test_changing_one_match_leaves_the_next_draw_alone():
    def second_batch(first_rate):
        rng, rates = np.random.default_rng(0), np.full(500, 1.3)
        CloseScores().draw(rates * first_rate, rates, rng)
        return np.array(CloseScores().draw(rates, rates, rng))

    assert (second_batch(1) == second_batch(3)).all()


@pytest.mark.parametrize("rate", [0.05, 1.3, 11.9])
def test_rare_high_counts_are_drawn_as_often_as_they_should_be(rate):
    counts = draw_poisson(np.full(100_000, rate, np.float32), np.random.default_rng(0), repeats=10)
    expected = stats.poisson.pmf(np.arange(40), rate)
    seen = np.bincount(counts.ravel(), minlength=40) / counts.size
    assert (abs(seen - expected) < 5 * np.sqrt(expected / counts.size) + 2**-16).all()


def test_margins_are_not_narrowed_among_very_unequal_teams():
    even, unequal = (core.fit(Matches.from_frame(simulated(12, 4, spread=spread))).law for spread in (0.15, 0.8))
    assert even.shape > unequal.shape == 0


def assert_follows(home, away, grid):
    seen = np.histogram2d(home, away, [np.arange(grid.size + 1)] * 2)[0] / len(home)
    assert (abs(seen - grid.cells) < 5 * np.sqrt(grid.cells / len(home)) + 3e-5).all()
