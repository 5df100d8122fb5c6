"""Elo and pi-ratings. Each rates teams match by match, and a Poisson regression turns rating gaps into goals."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..basics import Bools, Floats, Ints
from ..clubs.connections import without_other_divisions
from ..matches import Matches
from .fitted import at_home
from .laws import Poisson
from .newton import Derivatives, minimise
from .registry import Options, register
from .sample import Sample, StaticModel

ELO_STEP, ELO_HOME = 20, 65  # points; 400 points are odds of ten to one
PI_STEP, PI_CROSS = 0.035, 0.7  # Constantinou and Fenton's learning rates


@dataclass(frozen=True, eq=False, kw_only=True)
class Rated(StaticModel):
    ratings: Floats  # (2, teams): at home and away
    slope: float  # log goals for each point of the gap between the ratings

    def raw_rates(self, sides: Ints, neutral: Bools) -> Floats:
        share = at_home(neutral)
        own = share * self.ratings[0, sides] + (1 - share) * self.ratings[1, sides]
        return np.exp(self.level + self.home_advantage * share + self.slope * (own - own[::-1]))


@register("elo", "Elo", "One rating for each team, which moves after every result.", order=90)
def fit_elo(matches: Matches, options: Options) -> Rated:
    sample = Sample.of(without_other_divisions(matches), options)
    ratings, gaps = elo_ratings(sample.results)
    return _rated(matches, sample, np.array([ratings, ratings]), gaps, usual_slope=0.002)


@register(
    "pi-ratings", "Pi-ratings", "A home and an away rating for each team, which move with its margins.", order=100
)
def fit_pi_ratings(matches: Matches, options: Options) -> Rated:
    sample = Sample.of(without_other_divisions(matches), options)
    return _rated(matches, sample, *pi_ratings(sample.results), usual_slope=0.4)


def elo_ratings(results: Matches) -> tuple[Floats, Floats]:
    """The final ratings about 0, and the gap before each match."""
    ratings, gaps = [0.0] * len(results.teams), []
    for home, away, margin, neutral in _one_by_one(results):
        gap = ratings[home] - ratings[away]
        edge = gap if neutral else gap + ELO_HOME
        expected = 1 / (1 + 10 ** (-edge / 400))
        actual = 0.5 if margin == 0 else float(margin > 0)
        change = ELO_STEP * _margin_weight(abs(margin)) * (actual - expected)
        ratings[home] += change
        ratings[away] -= change
        gaps.append(gap)
    return np.array(ratings), np.array(gaps)


def _margin_weight(margin: float) -> float:
    """Wide margins count more, as in World Football Elo."""
    if margin < 2:
        return 1
    return 1.5 if margin == 2 else (11 + margin) / 8


def pi_ratings(results: Matches) -> tuple[Floats, Floats]:
    """The final (2, teams) ratings, at home and away, and the gap before each match (Constantinou and Fenton, 2013)."""
    home_ratings, away_ratings = [0.0] * len(results.teams), [0.0] * len(results.teams)
    gaps = []
    for home, away, margin, _ in _one_by_one(results):
        gaps.append(home_ratings[home] - away_ratings[away])
        expected = _pi_margin(home_ratings[home]) - _pi_margin(away_ratings[away])
        error = margin - expected
        change = PI_STEP * math.copysign(3 * math.log10(1 + abs(error)), error)
        home_ratings[home] += change
        away_ratings[home] += PI_CROSS * change
        away_ratings[away] -= change
        home_ratings[away] -= PI_CROSS * change
    return np.array([home_ratings, away_ratings]), np.array(gaps)


def _pi_margin(rating: float) -> float:
    """The margin that a rating expects over an average side."""
    return math.copysign(10 ** (abs(rating) / 3) - 1, rating)


def _one_by_one(results: Matches) -> Iterator[tuple[int, int, float, bool]]:
    """Each match's home side, visitor, home margin and whether the venue was neutral."""
    home, away = results.sides
    margin = results.goals[0] - results.goals[1]
    return zip(home.tolist(), away.tolist(), margin.tolist(), results.neutral.tolist(), strict=True)


def _rated(matches: Matches, sample: Sample, ratings: Floats, gaps: Floats, usual_slope: float) -> Rated:
    """Fit the level, home advantage and slope. A prior keeps them sane while the ratings have hardly moved."""
    goals = sample.results.goals
    side_gaps = np.array([gaps, -gaps]) * usual_slope
    design = np.array([np.ones_like(goals), sample.home_share, side_gaps]).reshape(3, -1)
    usual_steepness = min(1, 1.4 / goals.mean())  # where goals are many, a gap is worth a smaller share of them
    prior_mean = np.array([np.log(goals.mean()) - 0.1, 0.2, usual_steepness])
    precision = np.array([1, 0.25, usual_steepness / 2]) ** -2

    def objective(point: Floats) -> tuple[float, Derivatives]:
        log_rates = (point @ design).reshape(2, -1)
        terms = Poisson().terms(goals, log_rates, sample.weights)
        prior_gradient = precision * (point - prior_mean)

        def derivatives() -> tuple[Floats, Floats]:
            gradient = prior_gradient - design @ terms.slope.ravel()
            hessian = np.diag(precision) + (design * terms.curvature.ravel()) @ design.T
            return gradient, hessian

        return float(prior_gradient @ (point - prior_mean)) / 2 - terms.value, derivatives

    optimum, _ = minimise(objective, prior_mean)
    level, home, steepness = optimum.tolist()
    slope = steepness * usual_slope
    # Home ratings run higher than away ones. That much belongs to the home advantage, not to the teams.
    means = ratings[:, sample.results.present].mean(1)
    edge = slope * (means[0] - means[1])
    ratings = ratings - means[:, None]
    strength = slope * ratings.mean(0)
    return Rated(
        matches=matches,
        sample=sample,
        law=Poisson(),
        level=level - edge,
        home_advantage=home + 2 * edge,
        attack=strength,
        defence=strength,
        attack_and_defence_apart=False,
        ratings=ratings,
        slope=slope,
    )
