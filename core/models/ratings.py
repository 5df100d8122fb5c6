"""Elo and pi-ratings. Each rates teams match by match, and a Poisson regression turns rating gaps into goals."""

import math
from dataclasses import dataclass

import numpy as np

from ..matches import Matches
from ..types import Bools, Floats, Ints
from .fitted import at_home
from .laws import Poisson
from .newton import Derivatives, minimise
from .registry import Options, register
from .sample import Sample, StaticModel

ELO_STEP, ELO_HOME = 20, 65  # points; 400 points are odds of ten to one
PI_STEP, PI_CROSS = 0.035, 0.7  # Constantinou and Fenton's learning rates
_SIGNS = np.array([[1.0], [-1.0]])


@dataclass(frozen=True, eq=False, kw_only=True)
class Rated(StaticModel):
    ratings: Floats  # (2, teams): at home and away
    slope: float  # log goals for each point of the gap between the ratings

    def rates(self, sides: Ints, neutral: Bools) -> Floats:
        share = at_home(neutral)
        own = share * self.ratings[0, sides] + (1 - share) * self.ratings[1, sides]
        return np.exp(self.level + self.home_advantage * share + self.slope * (own - own[::-1]))


@register("elo", "Elo", "One rating for each team, which moves after every result.", order=90)
def fit_elo(matches: Matches, options: Options) -> Rated:
    sample = Sample.of(matches, options)
    ratings, gaps = elo_ratings(sample.results)
    return _rated(matches, sample, np.array([ratings, ratings]), gaps, usual_slope=0.002)


@register(
    "pi-ratings", "Pi-ratings", "A home and an away rating for each team, which move with its margins.", order=100
)
def fit_pi_ratings(matches: Matches, options: Options) -> Rated:
    sample = Sample.of(matches, options)
    return _rated(matches, sample, *pi_ratings(sample.results), usual_slope=0.4)


def elo_ratings(results: Matches) -> tuple[Floats, Floats]:
    """The final ratings about 0, and the gap before each match. Wide margins count more, as in World Football Elo."""
    margin = results.goals[0] - results.goals[1]
    steps = ELO_STEP * np.where(abs(margin) > 2, (11 + abs(margin)) / 8, np.maximum(abs(margin) * 0.75, 1))
    won, handicaps = steps * (np.sign(margin) + 1) / 2, 10 ** (-ELO_HOME / 400 * ~results.neutral)
    ratings, gaps, exp, scale = [0.0] * len(results.teams), [], math.exp, -math.log(10) / 400
    for home, away, step, gain, handicap in zip(*results.sides.tolist(), *np.array([steps, won, handicaps]).tolist()):  # noqa: B905
        gaps.append(gap := ratings[home] - ratings[away])
        change = gain - step / (1 + handicap * exp(scale * gap))
        ratings[home] += change
        ratings[away] -= change
    return np.array(ratings), np.array(gaps)


def pi_ratings(results: Matches) -> tuple[Floats, Floats]:
    """The final (2, teams) ratings, and the gap before each match (Constantinou and Fenton, 2013).

    A rating r expects a margin of 10^(r / 3) - 1 over an average side, and an error e moves it by 3 log10(1 + e).
    """
    at_home, on_road, gaps = [0.0] * len(results.teams), [0.0] * len(results.teams), []
    grow, shrink, scale = math.expm1, math.log1p, math.log(10) / 3
    step = PI_STEP / scale
    for home, away, margin in zip(*results.sides.tolist(), (results.goals[0] - results.goals[1]).tolist(), strict=True):
        host, visitor = at_home[home], on_road[away]
        gaps.append(host - visitor)
        margin -= grow(scale * host) if host > 0 else -grow(-scale * host)
        margin += grow(scale * visitor) if visitor > 0 else -grow(-scale * visitor)
        change = step * shrink(margin) if margin > 0 else -step * shrink(-margin)
        at_home[home], on_road[away] = host + change, visitor - change
        on_road[home] += PI_CROSS * change
        at_home[away] -= PI_CROSS * change
    return np.array([at_home, on_road]), np.array(gaps)


def _rated(matches: Matches, sample: Sample, ratings: Floats, gaps: Floats, usual_slope: float) -> Rated:
    """Fit the level, home advantage and slope. A prior keeps them sane while the ratings have hardly moved."""
    goals = sample.results.goals
    design = np.array([np.ones_like(goals), sample.home_share, _SIGNS * gaps * usual_slope]).reshape(3, -1)
    mean = goals.mean()
    usual = np.array([np.log(mean) - 0.1, 0.2, min(1, 1.4 / mean)])
    precision = np.array([1, 0.25, usual[2] / 2]) ** -2

    def objective(point: Floats) -> tuple[float, Derivatives]:
        terms = Poisson().terms(goals, (point @ design).reshape(2, -1), sample.weights)
        pull = precision * (point - usual)

        def derivatives() -> tuple[Floats, Floats]:
            return pull - design @ terms.slope.ravel(), design * terms.curvature.ravel() @ design.T + np.diag(precision)

        return float(pull @ (point - usual)) / 2 - terms.value, derivatives

    level, home, slope = minimise(objective, usual)[0].tolist()
    slope *= usual_slope
    # Home ratings run higher than away ones. That much belongs to the home advantage, not to the teams.
    means = ratings[:, sample.results.present].mean(1)
    ratings, edge = ratings - means[:, None], slope * (means[0] - means[1])
    strength = slope * ratings.mean(0)
    return Rated(
        matches=matches,
        sample=sample,
        law=Poisson(),
        level=level - edge,
        home_advantage=home + 2 * edge,
        attack=strength,
        defence=strength,
        ratings=ratings,
        slope=slope,
    )
