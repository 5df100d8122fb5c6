"""Whether a season's goals are spread as Poisson counts would be."""

from typing import NamedTuple

import pandas as pd
lazy from scipy.special import chdtr

from ..basics import Floats
from ..matches import Matches
from ..models import Options, ScoreModel, fit
from ..models.sample import FEW_MATCHES
from ..scores import in_batches

_RAREST = 0.005  # of sides expected, in the last row of the counts
_SIGNIFICANT = 0.05


class Dispersion(NamedTuple):
    """Pearson's statistic, the sum of (goals - rate)^2 / rate, is chi-squared if goals are Poisson."""

    statistic: float
    freedom: int  # scores less parameters

    @property
    def ratio(self) -> float:
        """The variance of goals over their mean, once the teams and the venue are allowed for."""
        return self.statistic / self.freedom

    @property
    def p_value(self) -> float:
        """Two-sided."""
        below = float(chdtr(self.freedom, self.statistic))
        return 2 * min(below, 1 - below)


def goal_counts(model: ScoreModel, results: Matches) -> pd.DataFrame:
    """How often a side scored each number of `goals`: `seen`, and `expected` by the model."""
    seen = pd.Series(results.goals.ravel().astype(int)).value_counts()
    expected = pd.Series(dtype=float)
    for rows in in_batches(0, len(results)):
        cells: Floats = model.grids(results[rows]).cells.sum(0)
        expected = expected.add(pd.Series(cells.sum(0) + cells.sum(1)), fill_value=0)
    most = max([0, *seen.index, *expected.index[expected >= _RAREST]])
    counts = pd.DataFrame({"seen": seen, "expected": expected}, pd.RangeIndex(most + 1, name="goals"))
    return counts.fillna(0).astype({"seen": int}).reset_index()


def dispersion(results: Matches) -> Dispersion | None:
    """The test of a plain Poisson fit to these results, unless they are too few for one."""
    teams = len(results.present)
    if not results.goals.any() or results.goals.size < FEW_MATCHES * teams:
        return None
    rates = fit(results, "poisson", Options(half_life=0)).rates(results.sides, results.neutral)
    return Dispersion(float(((results.goals - rates) ** 2 / rates).sum()), results.goals.size - 2 * teams)


def dispersion_in_words(test: Dispersion | None) -> str:
    if not test:
        return "There are too few results in this season to tell whether its goals are Poisson."
    p_value = "p < 0.001" if test.p_value < 0.001 else f"p = {test.p_value:.3f}"
    found = f"their variance is {test.ratio:.2f} times their mean (χ² = {test.statistic:.1f} on {test.freedom}"
    found += f" degrees of freedom, {p_value})"
    if test.p_value >= _SIGNIFICANT:
        return f"This season's goals fit a Poisson law: {found}, which is within chance."
    if test.ratio > 1:
        return f"This season's goals vary more than a Poisson law allows: {found}. Try the Negative binomial model."
    return f"This season's goals vary less than a Poisson law expects: {found}."
