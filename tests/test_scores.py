import numpy as np
import pytest
from pytest import approx
from scipy import stats

from core import ScoreGrid, TouchlineError
from core.models.bivariate import Bivariate
from core.models.close_scores import CloseScores
from core.models.dixon_coles import DixonColes
from core.models.laws import Poisson
from core.models.negative_binomial import NegativeBinomial
from core.models.zero_inflated import ZeroInflated
from core.scores import fair_chances

# Home by 2: 0.1. Home by 1: 0.3. Draw: 0.35. Away by 1: 0.2. Away by 2: 0.05.
GRID = ScoreGrid(np.array([[0.10, 0.15, 0.05], [0.20, 0.20, 0.05], [0.10, 0.10, 0.05]]))
LAWS = [Poisson(), DixonColes(-0.15), DixonColes(0.2), NegativeBinomial(0.3), Bivariate(0.3), ZeroInflated(0.1)]
LAWS += [CloseScores()]


def test_a_grid_on_paper():
    assert GRID.outcomes == approx([0.4, 0.35, 0.25])
    assert GRID.expected_goals == approx([0.95, 0.75])
    assert GRID.both_score == approx(0.4)
    assert GRID.clean_sheets == approx([0.4, 0.3])
    assert GRID.margins(1) == approx([0.25, 0.35, 0.4])
    assert (GRID.chance(2, 1), GRID.chance(9, 0)) == (0.1, 0)


@pytest.mark.parametrize(
    ("line", "win", "lose"),
    [(0, 0.4, 0.25), (-0.25, 0.4, 0.425), (0.25, 0.575, 0.25), (-0.5, 0.4, 0.6), (-0.75, 0.25, 0.6), (-1, 0.1, 0.6)],
)
def test_asian_handicaps_on_paper(line, win, lose):
    bet = GRID.handicap(line)
    assert (bet.win, bet.lose, bet.fair_odds) == approx((win, lose, 1 + lose / win))


def test_totals_on_paper():
    assert tuple(GRID.over(2.5)) == approx((0.2, 0.8))
    assert GRID.over(2).push == approx(0.35)
    assert GRID.over(2.25).opposite.win == approx(0.45 + 0.175)
    with pytest.raises(TouchlineError, match=r"0\.25"):
        GRID.over(2.1)


@pytest.mark.parametrize("rates", [(0.01, 0.3), (1.5, 1.1), (9, 0.4), (28, 26), (110, 100)])
def test_the_grid_grows_to_match_skellam(rates):
    margin = stats.skellam(*rates)
    assert Poisson().grid(*rates).outcomes == approx([margin.sf(0), margin.pmf(0), margin.cdf(-1)], abs=1e-7)


@pytest.mark.parametrize("law", LAWS, ids=repr)
@pytest.mark.parametrize("rates", [(1.6, 0.9), (8.0, 0.2), (27.0, 25.0)])
def test_draws_follow_the_grid(law, rates):
    grid = law.grid(*rates)
    home, away = law.draw(*np.tile(rates, (200, 1)).T, np.random.default_rng(0), repeats=500)
    seen = np.histogram2d(home.ravel(), away.ravel(), [np.arange(grid.size + 1)] * 2)[0] / home.size
    assert grid.cells.min() >= 0 and grid.cells.sum() == approx(1)
    assert (abs(seen - grid.cells) < 5 * np.sqrt(grid.cells / home.size) + 3e-5).all()


def test_the_margin_comes_off_long_shots_most():
    even, lopsided, missing, impossible = fair_chances(np.array([[2.7] * 3, [1.2, 6, 15], [2, np.nan, 3], [1, 3, 3]]).T)
    assert even == approx([1 / 3] * 3)
    powers = np.log(lopsided) / -np.log([1.2, 6, 15])
    assert lopsided.sum() == approx(1) and powers == approx([powers[0]] * 3) and powers[0] > 1
    assert np.isnan([missing, impossible]).all()
