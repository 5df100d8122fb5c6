"""What every model of scores must do, and the static models against independent optimisers."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize, stats

import core
from core import Matches, Options, TouchlineError
from core.models import models, newton
from core.models.bivariate import Bivariate
from core.models.dixon_coles import DixonColes
from core.models.laws import MAX_RATE, Poisson
from core.models.negative_binomial import NegativeBinomial
from core.models.ratings import elo_ratings, pi_ratings
from core.models.registry import walk
from core.models.zero_inflated import ZeroInflated
from core.snapshot import before

from .leagues import simulated, typed

SCORE_MODELS = [name for name, model in models().items() if model.scores]
LAWS = {
    "poisson": None,
    "dixon-coles": DixonColes(-0.15),
    "negative-binomial": NegativeBinomial(0.25),
    "bivariate": Bivariate(0.3),
    "zero-inflated": ZeroInflated(0.08),
}


def every_pairing(model):
    return model.grids(model.matches.between(np.array(list(permutations(model.matches.present, 2))).T))


def assert_proper(grids):
    assert grids.cells.min() >= 0 and grids.cells.sum((1, 2)) == approx(1)


def chances(name, x, y, h, a, shape):
    """Each law as its paper writes it, sharing nothing with the package."""
    poisson = stats.poisson.pmf
    if name == "negative-binomial":
        return stats.nbinom.pmf(x, 1 / shape, 1 / (1 + shape * h)) * stats.nbinom.pmf(y, 1 / shape, 1 / (1 + shape * a))
    if name == "bivariate":
        k = np.arange(np.minimum(x, y).max() + 1)[:, None]
        return (poisson(x - k, h) * poisson(y - k, a) * poisson(k, shape)).sum(0)
    plain = poisson(x, h) * poisson(y, a)
    if name == "zero-inflated":
        return (1 - shape) * plain + shape * (x + y == 0)
    low = [(x == i) & (y == j) for i in (0, 1) for j in (0, 1)]
    tau = np.select(low, [1 - h * a * shape, 1 + h * shape, 1 + a * shape, 1 - shape], 1)
    return plain * tau if name == "dixon-coles" else plain


def optimum(name, matches, weights=1):
    teams, (home, away) = np.unique(matches.sides, return_inverse=True)
    size = len(teams)

    def loss(point):
        attack, defence = point[:size], np.append(point[size:-2], 0)
        h = np.exp(attack[home] - defence[away] + point[-2] * np.where(matches.neutral, 0.5, 1))
        a = np.exp(attack[away] - defence[home] + point[-2] * np.where(matches.neutral, 0.5, 0))
        return -(weights * np.log(chances(name, *matches.goals, h, a, point[-1]).clip(1e-300))).sum()

    bounds = [(-2, 2)] * 2 * size + [(-0.3, 0.1) if name == "dixon-coles" else (1e-4, 0.9)]
    tight = {"ftol": 1e-15, "gtol": 1e-7, "maxfun": 10**6, "maxcor": 50}
    return -optimize.minimize(loss, np.full(2 * size + 1, 0.05), jac="3-point", bounds=bounds, options=tight).fun


@pytest.mark.parametrize("name", ["poisson", "dixon-coles"])
def test_a_real_season_reaches_an_independent_optimum(premier_league, name):
    season = core.snapshot(premier_league, season="2019/20").league
    assert core.fit(season, name).log_likelihood == approx(optimum(name, season), abs=1e-6)


@pytest.mark.parametrize("name", LAWS)
def test_decay_and_neutral_venues_reach_an_independent_optimum(name):
    frame = simulated(6, 12, seed=1, law=LAWS[name])
    matches = Matches.from_frame(frame.assign(neutral=frame.index % 5 == 0))
    weights = 0.5 ** ((matches.day.max() - matches.day) / 300)
    fitted = core.fit(matches, name, Options(half_life=300))
    assert fitted.log_likelihood == approx(optimum(name, matches, weights), abs=1e-6)


@pytest.mark.parametrize("name", LAWS)
def test_known_parameters_are_recovered(name):
    frame = simulated(10, 200, home=-0.15, law=LAWS[name])
    model = core.fit(Matches.from_frame(frame), name)
    assert model.attack == approx(frame.attrs["attack"], abs=0.08)
    assert model.defence == approx(frame.attrs["defence"], abs=0.08)
    assert model.home_advantage == approx(-0.15, abs=0.04)  # three standard errors
    assert model.law.shape == approx(LAWS[name].shape if LAWS[name] else 0, rel=0.25)


@pytest.mark.parametrize("name", ["dynamic", "ratio", "elo", "pi-ratings"])
def test_known_strengths_are_recovered(name):
    frame = simulated(12, 24, spread=0.3)
    model = core.fit(Matches.from_frame(frame), name)
    assert np.corrcoef(model.attack + model.defence, np.add(frame.attrs["attack"], frame.attrs["defence"]))[0, 1] > 0.9
    assert model.home_advantage == approx(0.25, abs=0.08)


def test_additive_recovers_known_strengths():
    attack, defence = np.array([2.2, 1.5, 1.3, 0.9]), np.array([0.4, 0, -0.1, -0.3])
    home, away = np.array(list(permutations(range(4), 2)) * 500).T
    goals = np.random.default_rng(0).poisson([attack[home] - defence[away], attack[away] - defence[home]])
    model = core.fit(typed(*zip(home, away, *goals, strict=True)), "additive")
    assert model.attack == approx(attack, abs=0.07) and model.defence == approx(defence, abs=0.07)


def test_ratings_on_paper():
    match = typed(("A", "B", 2, 0))
    assert elo_ratings(match)[0] == approx(np.array([1, -1]) * 20 * 1.5 * (1 - 1 / (1 + 10 ** (-65 / 400))))
    change = 0.035 * 3 * np.log10(1 + 2)
    assert pi_ratings(match)[0] == approx(change * np.array([[1, -0.7], [0.7, -1]]))


@pytest.mark.parametrize("seed", range(25))
def test_small_random_leagues_get_proper_grids_that_ignore_names(seed):
    rng = np.random.default_rng(seed)
    frame = simulated(rng.integers(2, 9), rng.integers(1, 4), seed, rng.choice([-0.5, 0.2, 1, 2.5]), spread=0.4)
    frame = frame.head(rng.integers(1, len(frame) + 1))
    frame.loc[0, "home_goals"] += 1
    mirrored = frame.replace({f"T0{team}": f"T0{9 - team}" for team in range(10)})
    for name in SCORE_MODELS:
        grids = every_pairing(core.fit(Matches.from_frame(frame), name))
        assert_proper(grids)
        assert every_pairing(core.fit(Matches.from_frame(mirrored), name)).outcomes[::-1] == approx(
            grids.outcomes, abs=1e-3
        )


def test_rho_stops_where_a_cell_would_turn_negative():
    rows = (
        [(h, a, 1, 1) for h, a in permutations("BCDE", 2)] + [("A", t, 9, 1) for t in "BCDE"] * 2 + [("B", "C", 0, 0)]
    )
    model = core.fit(typed(*rows), "dixon-coles")
    sides = np.array(list(permutations(range(5), 2))).T
    assert -1 <= model.law.shape * model.rates(sides, np.zeros(20, bool)).max() < -0.9


def test_non_convergence_is_an_error(monkeypatch):
    monkeypatch.setattr(newton, "MAX_STEPS", 1)
    with pytest.raises(TouchlineError, match="did not converge"):
        core.fit(Matches.from_frame(simulated()), "poisson")


@pytest.mark.parametrize("name", SCORE_MODELS)
def test_awarded_results_are_not_fitted_and_a_neutral_venue_is_even(name):
    frame = simulated(6).assign(awarded=False)
    walkover = pd.concat([frame, frame.tail(1).assign(home_goals=30, awarded=True)])
    model, other = (core.fit(Matches.from_frame(rows), name) for rows in (frame, walkover))
    assert other.predict("T00", "T01").outcomes == approx(model.predict("T00", "T01").outcomes)
    assert model.predict("T00", "T01", True).outcomes == approx(model.predict("T01", "T00", True).outcomes[::-1])


@pytest.mark.parametrize("name", SCORE_MODELS)
def test_a_goalless_team_and_an_unseen_one_get_sane_forecasts(name):
    frame = simulated(10, 1)
    frame.loc[frame.home == "T00", "home_goals"] = frame.loc[frame.away == "T00", "away_goals"] = 0
    frame.loc[len(frame)] = [frame.date.max(), "New", "T01", None, None]
    grids = every_pairing(core.fit(Matches.from_frame(frame), name))
    assert_proper(grids)
    assert grids.expected_goals.min() > 0.05


@pytest.mark.parametrize("name", SCORE_MODELS)
def test_expected_goals_are_the_means_of_the_grid(name):
    matches = Matches.from_frame(simulated(8, 4, law=LAWS.get(name)))
    model = core.fit(matches, name)
    assert model.expected_goals(matches.sides, matches.neutral) == approx(model.grids(matches).expected_goals, abs=1e-4)


@pytest.mark.parametrize("name", SCORE_MODELS)
def test_a_model_says_whether_it_measures_attack_and_defence_apart(name):
    model = core.fit(Matches.from_frame(simulated()), name)
    assert model.attack_and_defence_apart == (model.attack != approx(model.defence))


@pytest.mark.parametrize("name", SCORE_MODELS)
@pytest.mark.filterwarnings("error")
def test_absurd_scores_give_finite_chances_or_a_refusal(name):
    for seed in range(12):
        rng = np.random.default_rng(seed)
        frame = simulated(5, 2, seed).sample(14, random_state=seed)
        frame[["home_goals", "away_goals"]] = rng.choice([0, 0, 1, 1, 2, 60, 149, 200], (14, 2))
        matches = Matches.from_frame(frame)
        try:
            model = core.fit(matches, name)
        except TouchlineError:
            assert name != "dynamic"
            continue
        rates = model.rates(np.array(list(permutations(range(5), 2))).T, np.zeros(20, bool))
        assert rates.min() > 0 and rates.max() <= MAX_RATE
        assert_proper(every_pairing(model))
        assert np.isfinite(model.covariance).all()


def test_a_rate_at_the_ceiling_is_reported():
    matches = typed(*[(home, away, 200, 1) for home, away in permutations("ABCD", 2)])
    assert "held at 150" in core.fit(matches, "poisson").notices[-1]


@pytest.mark.parametrize("law", [Poisson(), *filter(None, LAWS.values())], ids=repr)
def test_a_law_holds_any_rate_to_the_ceiling(law):
    home, away = np.array([1e9, 200]), np.array([1.0, 22_626])
    assert_proper(law.grid(home, away))
    goals = np.array(law.draw(home, away, np.random.default_rng(0), 50))
    assert goals.min() >= 0 and goals.max() < 2 * MAX_RATE
    with pytest.raises(TouchlineError, match="too many"):
        law.grid(np.full(10_000, 100), np.full(10_000, 100))


def test_additive_starts_each_week_from_the_last_and_ends_where_a_fresh_fit_does():
    matches = Matches.from_frame(simulated(12, 2, spread=0.5))
    rows = list(range(6, 132, 6))
    warm = list(walk(matches, "additive", rows, Options()))
    fresh = [core.fit(before(matches, row), "additive") for row in rows]
    assert np.array([one.attack for one in warm]) == approx(np.array([one.attack for one in fresh]), abs=1e-4)
    assert sum(len(one.losses) for one in warm) < 0.8 * sum(len(one.losses) for one in fresh)


def test_unknown_names_are_explained(premier_league):
    with pytest.raises(TouchlineError, match="nearest are: Liverpool"):
        core.fit(premier_league, "ratio").predict("Liverpol", "Arsenal")
    with pytest.raises(TouchlineError, match="only wins, draws and losses"):
        core.fit(premier_league, "base-rates")


HARD = {
    "two-rounds": lambda model, grids: grids.expected_goals.min() > 0.3 and grids.expected_goals.max() < 4,
    "never-scored": lambda model, grids: grids.expected_goals.min() > 0.05,
    "never-conceded": lambda model, grids: grids.expected_goals.min() > 0.05,
    "unseen-team": lambda model, grids: "Promoted" in model.teams,
    "two-groups": lambda model, grids: "never met" in " ".join(model.notices),
    "two-spellings": lambda model, grids: len(model.teams) == 10,
    "handball": lambda model, grids: grids.size > 50 and grids.outcomes[:, 1].max() < 0.12,
    "away-advantage": lambda model, grids: model.home_advantage < 0 or type(model).__name__ == "Additive",
    "amateur-high-scoring": lambda model, grids: len(model.teams) == 9,
    "slow-to-converge": lambda model, grids: grids.expected_goals.max() > 5,
    "amateur-typed": lambda model, grids: len(model.teams) == 9 and len(model.matches.results) == 46,
    "names-stay-text": lambda model, grids: {"NA", "1860"} < set(model.teams),
}


@pytest.mark.parametrize("name", SCORE_MODELS)
@pytest.mark.parametrize("file", HARD)
def test_hard_leagues(shared, file, name):
    model = core.fit(core.read(shared / f"inputs/hard/{file}.csv"), name)
    grids = every_pairing(model)
    assert_proper(grids)
    assert HARD[file](model, grids)
