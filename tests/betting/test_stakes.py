"""Stakes and returns, against cases worked on paper and a general optimiser."""

import numpy as np
import pytest
from scipy.optimize import minimize

from core import Matches, Staking, TouchlineError
from core.betting.record import Record
from core.evaluation.backtest import Trial

from .common import GOALS, ODDS


def stakes(chances, odds, **staking):
    return Staking(**staking).stakes(np.array([chances]), np.array([odds]))[0]


def record(rows, level=True, **staking):
    """From (score, odds, chances) for each match. Each is in a week of its own."""
    scores, odds, chances = (np.array(column, float) for column in zip(*rows, strict=True))
    columns = dict(zip([*GOALS, *ODDS], np.hstack([scores, odds]).T, strict=True))
    matches = Matches.from_frame({"home": ["A"] * len(rows), "away": ["B"] * len(rows), **columns})
    order = np.arange(len(rows))
    return Record.of(Trial(matches, order, order), chances, Staking(**staking), level)


def test_one_edge_gets_kellys_stake():
    # The edge is 0.5 * 2.5 - 1 = 0.25, and 0.25 / 1.5 = 1/6.
    assert stakes([0.5, 0.25, 0.25], [2.5, 3, 3], kelly=1) == pytest.approx([1 / 6, 0, 0])
    assert stakes([0.5, 0.25, 0.25], [2.5, 3, 3]) == pytest.approx([1 / 24, 0, 0])


def test_two_edges_in_a_match_are_staked_together():
    # The reserve is 0.4 / (1 - 1/4 - 1/5) = 8/11, so the stakes are 0.3 - 2/11 and 0.3 - 8/55.
    assert stakes([0.4, 0.3, 0.3], [1.7, 4, 5], kelly=1) == pytest.approx([0, 13 / 110, 17 / 110])


def test_no_stake_at_fair_odds_without_odds_or_below_the_least_edge():
    assert not stakes([0.5, 0.3, 0.2], [2, 1 / 0.3, 5]).any()
    assert not stakes([0.5, 0.3, 0.2], [np.nan] * 3).any()
    assert not stakes([0.5, 0.25, 0.25], [2.5, 3, 3], min_edge=0.25).any()


def test_a_round_never_takes_more_than_the_bank():
    chances, odds = np.tile([0.8, 0.1, 0.1], (5, 1)), np.tile([2.0, 3.5, 4.0], (5, 1))
    staked = Staking(kelly=1).stakes(chances, odds, [np.arange(4), np.array([4])])
    assert staked[:, 0] == pytest.approx([0.25, 0.25, 0.25, 0.25, 0.6])


@pytest.mark.parametrize("seed", range(10))
def test_no_other_stakes_on_those_outcomes_grow_the_bank_faster(seed):
    chances, market = np.random.default_rng(seed).dirichlet([8, 6, 6], 2)
    odds = 0.97 / market

    def shrinkage(staked):
        return -chances @ np.log(np.maximum(1 - staked.sum() + staked * odds, 1e-9))

    bounds = [(0, 0.9 if edge else 0) for edge in chances * odds > 1]
    best = minimize(shrinkage, np.zeros(3), bounds=bounds, method="SLSQP", tol=1e-12).x
    assert stakes(chances, odds, kelly=1) == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("staking", [{"kelly": 0}, {"kelly": 25}, {"kelly": np.nan}, {"min_edge": 5}])
def test_senseless_staking_is_refused(staking):
    with pytest.raises(TouchlineError):
        Staking(**staking)


FOUR = [
    ((1, 0), (2.5, 3, 3), (0.5, 0.25, 0.25)),  # the home win, won
    ((0, 0), (2.5, 3, 3), (0.5, 0.25, 0.25)),  # the home win, lost
    ((2, 2), (1.7, 4, 5), (0.4, 0.3, 0.3)),  # the draw, won, and the away win, lost
    ((0, 3), (1.9, 3.2, 4.5), (0.5, 0.3, 0.2)),  # no bet
]


def test_returns_at_level_stakes():
    found = record(FOUR)
    assert found.bets().profit.tolist() == [1.5, -1, 3, -1] and found.bets().total.iloc[-1] == 2.5
    expected = {"bets": 4, "staked": 4, "profit": 2.5, "yield": 0.625, "expected_yield": 0.3, "matches": 4}
    assert {name: found.summary[name] for name in expected} == pytest.approx(expected)
    assert found.verdict().startswith("No profit is shown") and "too few" in found.verdict()


def test_returns_at_kellys_stakes():
    summary = record(FOUR, level=False, kelly=1).summary
    assert summary["staked"] == pytest.approx(2 / 6 + 30 / 110)
    assert summary["profit"] == pytest.approx((1.5 - 1) / 6 + (3 * 13 - 17) / 110)


def evens(won, lost):
    return record([(score, (2, 3.5, 4), (0.6, 0.2, 0.2)) for score in [(1, 0)] * won + [(0, 1)] * lost])


def test_the_interval():
    # 50 of 100 at evens: the standard error is 1 / sqrt(99), and Student's t for 99 degrees of freedom is 1.984.
    summary = evens(50, 50).summary
    assert [summary["yield_low"], summary["yield_high"]] == pytest.approx([-0.1994, 0.1994], abs=1e-4)


def test_a_profit_is_claimed_only_beyond_luck():
    assert evens(45, 55).verdict().startswith("No profit is shown")
    assert evens(55, 45).verdict().startswith("No profit is shown") and "luck can explain" in evens(55, 45).verdict()
    assert "more than luck explains" in evens(65, 35).verdict()
    assert record(FOUR[3:]).verdict().startswith("No profit is shown")


def test_the_interval_holds_the_true_yield_about_95_times_in_100():
    rng, chances = np.random.default_rng(0), np.array([0.5, 0.3, 0.2])
    held = []
    for _ in range(400):
        scores = np.array([(1, 0), (0, 0), (0, 1)])[rng.choice(3, 150, p=chances)]
        summary = record([(score, 0.95 / chances, (0.4, 0.35, 0.25)) for score in scores]).summary
        held.append(summary["yield_low"] < -0.05 < summary["yield_high"])
    assert 0.92 < np.mean(held) < 0.985
