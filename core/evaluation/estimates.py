"""A fit as a statistics package prints it: each parameter with its standard error, the log-likelihood and AIC."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..basics import Floats, Ints
from ..models import ScoreModel
from ..models.additive import Additive
from ..models.log_linear import LogLinear
from ..models.ratings import Rated
from ..models.ratio import Ratio
from ..models.sample import Sample

_STILL_PUSHING = 1e-2  # a slope of the log-likelihood that only a shape held at its limit can have
_WIDEST_ERROR = 100  # a wider one comes from the solver's own ridge: the results say nothing of the term
_NO_LIKELIHOOD = "This model is not fitted by maximum likelihood, so it has no log-likelihood or AIC."


@dataclass(frozen=True, eq=False)
class Estimates:
    table: pd.DataFrame  # term, team, estimate, std_error
    matches: int
    notes: tuple[str, ...]
    parameters: int | None = None  # those that are free
    log_likelihood: float = np.nan  # the whole of it, factorials included

    @property
    def aic(self) -> float:
        return 2 * (self.parameters or 0) - 2 * self.log_likelihood

    def summary(self) -> pd.DataFrame:
        names = ("matches", "parameters", "log_likelihood", "aic")
        return pd.DataFrame([{name: getattr(self, name) for name in names}]).astype({"parameters": "Int64"})


def estimates(fitted: ScoreModel, teams: Ints) -> Estimates:
    """Those of the fit that holds `teams`. A likelihood model gives every team that it was fitted to."""
    match model := fitted.about(teams):
        case LogLinear():
            return _log_linear(model)
        case Additive():
            return _additive(model)
        case Ratio():
            ratios = np.array([model.scoring, model.conceding])[..., teams].reshape(4, -1)
            names: tuple[str, ...] = ("home_attack", "away_attack", "home_defence", "away_defence")
            table = _table(model, teams, names, ("home_mean", "away_mean"), np.append(ratios, model.means))
            note = "These are plain means and ratios, with no standard errors. A lower defence is better."
        case Rated():
            ratings = model.ratings[:, teams]
            names = ("rating",) if np.array_equal(*ratings) else ("home_rating", "away_rating")
            values = np.append(ratings[: len(names)], [model.level, model.home_advantage, model.slope])
            table = _table(model, teams, names, ("level", "home", "slope"), values)
            note = "Ratings have no standard errors. The slope is the log goals for each point of a gap in ratings."
        case _:
            table = _centred(model, teams, model.covariance_of(teams))
            note = "These are today's strengths, and each error is a posterior standard deviation."
    return Estimates(table, len(model.matches.results), (note, _NO_LIKELIHOOD))


def _log_linear(model: LogLinear) -> Estimates:
    """The covariance is the inverse of the observed information. A shape at its limit counts as fixed."""
    sample, shape = model.sample, model.law.shape_name
    gradient, hessian = model.derivatives()
    is_at_limit = bool(shape) and abs(gradient[-1]) > _STILL_PUSHING
    is_free = bool(shape) and not is_at_limit
    covariance = np.linalg.inv(hessian if is_free else hessian[:-1, :-1])
    others = slice(len(hessian) - 1)
    table = _centred(model, sample.teams, covariance[others, others])
    if shape:
        error = np.sqrt(covariance[-1, -1]) if is_free else np.nan
        table = pd.concat([table[:2], _row(shape, model.law.shape, error), table[2:]], ignore_index=True)
    notes = ["Attack and defence each sum to zero, and their errors are under that constraint.", *_caveats(sample)]
    if is_at_limit:
        notes.append(f"The {shape.replace('_', ' ')} is at the edge of its range, so it has no standard error.")
    if (is_unknown := table.std_error > _WIDEST_ERROR).any():
        table["std_error"] = table.std_error.mask(is_unknown)
        notes.append("These results cannot fix some of the terms, whose standard errors are left blank.")
    return Estimates(table, len(sample.results), tuple(notes), 2 * sample.size + bool(shape), model.log_likelihood)


def _additive(model: Additive) -> Estimates:
    sample, size = model.sample, model.sample.size
    _, hessian = model.derivatives()
    less_mean_defence = np.eye(2 * size) - np.repeat([0, 1 / size], size)
    point = np.r_[model.attack[sample.teams], model.defence[sample.teams]]
    errors = _errors(less_mean_defence, np.linalg.inv(hessian))
    table = _table(model, sample.teams, ("attack", "defence"), (), less_mean_defence @ point, errors)
    notes = ("Strengths are in goals. The defences sum to zero, and the errors are under that constraint.",)
    caveats = _caveats(sample, is_steadied=model.cushion >= 1)
    return Estimates(table, len(sample.results), (*notes, *caveats), 2 * size - 1, model.log_likelihood)


def _centred(model: ScoreModel, teams: Ints, covariance: Floats) -> pd.DataFrame:
    """The same rates, from attacks and defences that each sum to zero. The level takes up what they lose."""
    size = len(teams)
    attacks, defences, level = slice(size), slice(size, 2 * size), 2 * size
    centring = np.eye(2 * size + 2)
    centring[attacks, attacks] -= 1 / size
    centring[defences, defences] -= 1 / size
    centring[level, :level] = np.repeat([1, -1], size) / size
    point = np.r_[model.attack[teams], model.defence[teams], model.level, model.home_advantage]
    values, errors = centring @ point, _errors(centring, covariance)
    return _table(model, teams, ("attack", "defence"), ("level", "home"), values, errors)


def _errors(contrasts: Floats, covariance: Floats) -> Floats:
    return np.sqrt((contrasts @ covariance * contrasts).sum(1))


def _table(
    model: ScoreModel,
    teams: Ints,
    of_a_team: tuple[str, ...],
    shared: tuple[str, ...],
    values: Floats,
    errors: Floats | float = np.nan,
) -> pd.DataFrame:
    """`values` has each term `of_a_team` for all the teams, and then the `shared` terms, which come out on top."""
    terms = [*np.repeat(of_a_team, len(teams)).tolist(), *shared]
    names = [*model.matches.names(teams).tolist() * len(of_a_team), *[None] * len(shared)]
    table = pd.DataFrame({"term": terms, "team": names, "estimate": values, "std_error": errors})
    return table.sort_values("team", key=pd.notna, kind="stable", ignore_index=True)


def _row(term: str, estimate: float, error: float) -> pd.DataFrame:
    return pd.DataFrame({"term": [term], "estimate": estimate, "std_error": error})


def _caveats(sample: Sample, is_steadied: bool = False) -> list[str]:
    causes = {
        "older results count for less": bool(sample.half_life),
        "some strengths are pulled towards the average": is_steadied or sample.thin.any(),
    }
    because = " and ".join(cause for cause, holds in causes.items() if holds)
    return [f"The errors, the log-likelihood and AIC are approximate, because {because}."] if because else []
