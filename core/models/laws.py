"""Independent Poisson goals: the law of scores that the other laws adjust."""

import math
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from ..basics import Floats, Ints, TouchlineError
from ..scores import ScoreGrid

# Goals a match for one side. The ceiling is beyond any sport's scoring, and bounds the size of a grid.
MIN_RATE, MAX_RATE = 1e-6, 150.0
UNIFORM_STEPS = 2**16  # random scores follow their chances to within one part in this many
_MOST_CELLS = 100_000_000  # in the grids of one call: 800 MB
_FEW = 0.03  # of the counts in one draw
_INVERT_BELOW = 12  # Above this rate, walking up the distribution is slower than NumPy's sampler.
_SINGLE_PRECISION_BELOW = 80  # Above this rate, exp(-rate) underflows a float32.


class Terms(NamedTuple):
    """A law's weighted log-likelihood and its derivatives, in the log rates and in the law's own shape.

    Curvatures are negated second derivatives. Constants that depend on no parameter are left out.
    """

    value: float
    slope: Floats  # (2, n)
    curvature: Floats  # (2, n)
    shape_slope: float = 0.0
    shape_curvature: float = 1.0
    cross: Floats | None = None  # (2, n), between the shape and each log rate
    link: Floats | None = None  # (n,), between a match's two log rates


@dataclass(frozen=True)
class Poisson:
    """Turns two goal rates into a score grid or random scores. `shape` is a subclass's one extra parameter."""

    shape: float = 0.0
    bounds: ClassVar[tuple[float, float]] = (0.0, 0.0)
    shape_name: ClassVar[str] = ""

    def grid(self, home: Floats, away: Floats) -> ScoreGrid:
        home, away = np.minimum(home, MAX_RATE, dtype=float), np.minimum(away, MAX_RATE, dtype=float)
        size = self.size(max(home.max(initial=0), away.max(initial=0)))
        if home.size * size**2 > _MOST_CELLS:
            raise TouchlineError(
                f"{home.size:,} score grids of up to {size} goals are too many. Ask for fewer at once."
            )
        return ScoreGrid(self.cells(home, away, size))

    def mean(self, rates: Floats) -> Floats:
        """The goals that a side scores on average at these rates."""
        return rates

    def rates_for(self, means: Floats) -> Floats:
        """The inverse of `mean`."""
        return means

    def size(self, rate: float) -> int:
        """Enough goals to leave less than 1e-8 of the chance outside the grid."""
        return int(rate + 6 * rate**0.5 + 7)

    def cells(self, home: Floats, away: Floats, size: int) -> Floats:
        return np.einsum("...h,...a->...ha", poisson_chances(home, size), poisson_chances(away, size))

    def draw(self, home: Floats, away: Floats, rng: np.random.Generator, repeats: int = 1) -> tuple[Ints, Ints]:
        """Home and away goals, each (repeats, *home.shape). Repeats share their rates, which makes them cheap."""
        return draw_poisson(home, rng, repeats), draw_poisson(away, rng, repeats)

    def terms(self, goals: Floats, log_rates: Floats, weights: Floats) -> Terms:
        expected, seen = weights * np.exp(log_rates), weights * goals
        return Terms(float(np.vdot(seen, log_rates) - expected.sum()), seen - expected, expected)

    def valid_shapes(self, attack: Floats, defence: Floats, home_advantage: float) -> tuple[float, float]:
        """The shapes that give a proper grid for every pairing, where a log rate is attack - defence (+ home)."""
        return self.bounds


def poisson_chances(rate: Floats, size: int) -> Floats:
    """(..., size): the chances of 0 to size - 1 goals, scaled to sum to 1."""
    chances = np.empty((size, *rate.shape))
    chances[0] = 1
    for goals in range(1, size):
        chances[goals] = chances[goals - 1] * rate / goals
    return np.ascontiguousarray(np.moveaxis(chances / chances.sum(0), 0, -1))


def draw_poisson(rate: Floats, rng: np.random.Generator, repeats: int, blank: Floats | None = None) -> Ints:
    """Poisson counts, by comparing uniform numbers with the running total of the chances.

    `blank` scales the chance of no goal, at the expense of one goal.
    """
    shape = (repeats, *rate.shape)
    highest = float(rate.max(initial=0))
    if highest > MAX_RATE:
        rate, highest = np.minimum(rate, MAX_RATE), MAX_RATE
    if highest > _INVERT_BELOW and blank is None:
        return rng.poisson(rate, shape).astype(np.int16)
    uniform = draw_uniform(shape, rng)
    rate = rate.astype(np.float32 if highest < _SINGLE_PRECISION_BELOW else float, copy=False)
    chance = np.exp(-rate) * UNIFORM_STEPS
    # Less half a step, cutting off a total's fraction rounds it, and the last total still fits in 16 bits.
    total = chance - 0.5
    scores = uniform > (total if blank is None else chance * blank - 0.5).astype(np.uint16)
    further = _totals_passed(uniform, rate, chance, total, range(1, Poisson().size(highest)))
    return np.add(scores, further, dtype=np.int16)


def _totals_passed(uniform: Ints, rate: Floats, chance: Floats, total: Floats, goals: range) -> Ints:
    """How many of the running totals for `goals` each number passes. `chance` and `total` are for one goal fewer.

    Most of a simulation's time is spent here, so the arrays are small types and are updated in place.
    """
    passed = np.zeros(uniform.shape, np.uint8)  # a side at `MAX_RATE` stays under 256 goals
    for done, count in enumerate(goals, 1):
        chance *= rate / count
        total += chance
        passes = uniform > total.astype(np.uint16)
        passed += passes.view(np.uint8)
        left = np.count_nonzero(passes)
        if left == 0:
            break
        if left < _FEW * passes.size:  # the rare high scores go on by themselves
            high = np.flatnonzero(passes)
            match = high % rate.size
            rate, chance, total = (values.take(match) for values in (rate, chance, total))
            passed.put(high, done + _totals_passed(uniform.take(high), rate, chance, total, goals[done:]))
            break
    return passed


def draw_uniform(shape: tuple[int, ...], rng: np.random.Generator) -> Ints:
    """Whole numbers below `UNIFORM_STEPS`. Cutting each 64 random bits in four is thrice as quick as drawing floats."""
    count = math.prod(shape)
    return rng.bit_generator.random_raw(count // 4 + 1).view(np.uint16)[:count].reshape(shape)
