from datetime import date

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

import core
from core import Matches
from core.attendance import Period, Settings, backtest, errors, explain, fit, mixed, pooled, prepare
from core.attendance.posterior import Block, Design, regress

from .crowds import crowded


def test_the_block_solver_agrees_with_the_dense_formulas(monkeypatch):
    monkeypatch.setattr("core.attendance.posterior._SMALL", 2)
    rng = np.random.default_rng(0)
    x = rng.normal(size=(30, 11))
    x[:15, 8:] = x[15:, 5:8] = 0
    spans = [(slice(0, 15), slice(5, 8)), (slice(15, 30), slice(8, 11))]
    blocks = [Block(rows, columns, x[rows, columns], x[rows, :5]) for rows, columns in spans]
    prior, noise, y = rng.uniform(0.1, 2, 11), rng.uniform(0.1, 1, 30), rng.normal(size=30)
    posterior = regress(Design(sparse.csr_array(x[:, :5]), blocks), y, prior, noise)
    covariance = np.linalg.inv(x.T / noise @ x + np.diag(1 / prior))
    inverse = np.linalg.inv(x * prior @ x.T + np.diag(noise))
    assert posterior.mean == pytest.approx(covariance @ x.T @ (y / noise))
    assert posterior.determined == pytest.approx(1 - covariance.diagonal() / prior)
    assert posterior.weighted_y == pytest.approx(inverse @ y)
    assert posterior.precision_diagonal == pytest.approx(inverse.diagonal())
    new = np.vstack([x, rng.normal(size=(3, 11))])  # the last rows touch both blocks
    assert posterior.compact().variance(sparse.csr_array(new)) == pytest.approx((new @ covariance * new).sum(1))


def test_a_sell_out_moves_belief_as_at_least_that_many_would():
    grid = np.linspace(-8, 8, 20_001)
    exact = stats.norm.pdf(grid, 0.2, 0.7) * stats.norm.sf(1, grid, 0.5)
    target, spread = mixed._at_least(1, mixed.Normal(np.array([0.2]), 0.49), 0.25)
    ours = stats.norm.pdf(grid, 0.2, 0.7) * stats.norm.pdf(target, grid, np.sqrt(spread))
    for power in (1, 2):
        assert np.average(grid**power, weights=ours) == pytest.approx(np.average(grid**power, weights=exact))


def test_known_effects_are_recovered():
    frame = crowded()
    offer = Period("Offer", date(2024, 11, 1), date(2024, 12, 1))
    frame["Wet"] = np.where(np.random.default_rng(1).random(len(frame)) < 0.5, "wet", "dry")
    frame["attendance"] *= np.where(frame.Wet == "wet", 0.9, 1) * np.where(frame.date.dt.month == 11, 1.3, 1)
    model = fit(prepare(Matches.from_frame(frame), Settings(periods=(offer,), columns=("Wet",))))
    factor = 1 + explain.effects(model).set_index("value").effect / 100
    assert factor["Sunday"] / factor["Saturday"] == pytest.approx(np.exp(-0.2), abs=0.03)
    assert factor["wet"] / factor["dry"] == pytest.approx(0.9, abs=0.03)
    assert explain.effects(model).set_index("input").effect["Offer"] == pytest.approx(30, abs=6)


@pytest.mark.parametrize("dated", [True, False])
def test_errors_are_near_the_noise_and_ranges_hold(dated):
    frame = crowded(legs=6, noise=0.1, sunday=-0.4 * dated)
    games = prepare(Matches.from_frame(frame if dated else frame.drop(columns="date")))
    scores = errors(backtest(games)).set_index("model")
    assert scores.mape["pooled"] < 9.5 and 74 < scores.in_range["pooled"] < 88  # the noise alone gives 8.0
    assert (scores.games == len(frame)).all()


@pytest.mark.parametrize("given", [True, False])
def test_capacity_caps_the_forecast(given):
    frame = crowded().assign(attendance=lambda frame: frame.attendance.clip(upper=7500))
    games = prepare(Matches.from_frame(frame.assign(capacity=7500) if given else frame))
    forecast = fit(games).forecast(games.table)
    assert (forecast.low <= forecast.forecast).all() and (forecast.forecast <= forecast.high).all()
    assert (forecast.forecast[games.table.home == "T09"] == 7500).all()
    assert (fit(games, "linear").forecast(games.table).forecast[games.table.home >= "T07"] <= 7500).all()


def test_held_out_crowds_never_reach_a_model():
    frame = crowded()
    since = frame.date[140]
    doubled = frame.assign(attendance=frame.attendance.mask(frame.date >= since, frame.attendance * 2))
    one, other = (backtest(prepare(Matches.from_frame(each)), since=since.date()) for each in (frame, doubled))
    assert one.forecast.equals(other.forecast) and one.date.min() == since
    frame.loc[7, "attendance"] *= 2
    one, other = (backtest(prepare(Matches.from_frame(each))) for each in (crowded(), frame))
    changed = one.crowd != other.crowd
    assert changed.sum() == 3 and one.forecast[changed].equals(other.forecast[changed])


def test_mape_is_the_mean_over_home_teams():
    tested = pd.DataFrame({"model": "mean", "home": ["A", "A", "B"], "crowd": 100, "miss": [10, -30, 50]})
    assert errors(tested).mape.item() == 35


def test_a_new_team_gets_a_wide_range():
    frame = crowded()
    new = frame[-1:].assign(home="New", home_goals=np.nan, away_goals=np.nan, attendance=np.nan)
    games = prepare(Matches.from_frame(pd.concat([frame, new])))
    forecast = fit(games).forecast(games.fixtures).iloc[0]
    assert 1000 < forecast.forecast < 10_000 and forecast.high / forecast.low > 3


@pytest.mark.parametrize("own_crowds", [[], [800], [800, 800]])
def test_a_new_team_at_a_small_ground_is_not_a_certain_sell_out(own_crowds):
    frame = crowded().assign(capacity=20_000)
    crowds = [*own_crowds, np.nan]
    new = frame.tail(len(crowds)).assign(home="New", home_goals=np.nan, away_goals=np.nan, capacity=800)
    games = prepare(Matches.from_frame(pd.concat([frame, new.assign(attendance=crowds)])))
    forecast = fit(games).forecast(games.fixtures).iloc[0]
    assert 0 < forecast.low < 760 and forecast.low <= forecast.forecast <= forecast.high <= 800


@pytest.mark.parametrize(("most", "lengths"), [(65, [50, 65, 65]), (70, [110, 70])])
def test_a_long_history_is_fitted_in_bounded_spells(monkeypatch, most, lengths):
    monkeypatch.setattr(pooled, "_MOST_GAMES", most)
    games = prepare(Matches.from_frame(crowded()))
    model = fit(games)
    spells = list(model.spells(games.table))
    assert [len(spell.games) for _, spell in spells] == lengths
    assert np.concatenate([rows for rows, _ in spells]).tolist() == list(range(180))
    assert spells[-1][1].games.day.max() == games.table.day.max()


@pytest.mark.parametrize(
    ("name", "since", "most"),
    [("kbo-2015", None, 16.5), ("kbo-2015", date(2015, 9, 1), 22), ("kbo-2016-2017", date(2017, 1, 1), 25)],
)
def test_real_crowds(shared, name, since, most):
    games = prepare(core.read(shared / f"data/attendance/{name}.csv"), Settings("KR"))
    scores = errors(backtest(games, ["pooled"], since)).iloc[0]
    assert scores.mape <= most and (since or 75 <= scores.in_range <= 85)
