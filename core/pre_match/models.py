"""The pre-match networks, and the logistic regression that they have to beat. They forecast only the outcome."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..extras import require_neural
from ..matches import Matches
from ..models.fitted import sides_in
from ..models.newton import Derivatives, minimise
from ..models.registry import Options, register
from ..types import Floats, Ints, Progress, quietly
from .form import Form, Inputs

NETWORKS = {
    "logistic": ("Logistic regression", "A straight-line fit to last season's record and the squads' ratings."),
    "rnn": ("Simple RNN", "A small network that reads each side's recent matches in order."),
    "lstm": ("LSTM", "A network with a longer memory for each side's recent matches."),
    "bilstm": ("Bidirectional LSTM", "An LSTM that reads the recent matches both forwards and backwards."),
    "dense": ("Dense network", "Five layers on last season's record and the squads' ratings."),
}
FEWEST_RESULTS = 30
MOST_RESULTS = 8_000  # the latest so many are learnt from: over twenty seasons of one league
_RETRAIN_GROWTH = 1.5  # within a season, a backtest retrains only once the history has grown by half
_RIDGE = 25.0  # a prior standard deviation of 0.2 on the effect of each standardised input
_WIDEST_INPUT = 4  # standard deviations


@dataclass(frozen=True, eq=False)
class PreMatch:
    """A trained network, with the record from which it describes a match."""

    form: Form
    before: Ints | int  # only the results in rows below this are known; it may differ for each fixture
    standardise: Callable[[Inputs], Inputs]
    chances: Callable[[Inputs], Floats]
    curve: Floats | None  # (epochs, 2): the log loss while learning, and on the latest fifth
    notices: tuple[str, ...] = ()

    def knowing(self, matches: Matches, rows: Ints | int) -> Self:
        """The same weights, describing fixtures from the results of `matches` in the rows below `rows`."""
        return replace(self, form=Form(matches.results, self.form.ratings), before=_results_before(matches)[rows])

    def inputs(self, fixtures: Matches, swapped: bool = False) -> Inputs:
        results, last = self.form.results, self.before - 1
        sides = sides_in(results.teams, fixtures)[:: -1 if swapped else 1]
        season = (
            fixtures.season if fixtures.seasons == results.seasons else np.full(len(fixtures), results.season[last])
        )
        return self.form.inputs(sides, season, np.maximum(fixtures.day, results.day[last]), self.before)

    def outcomes(self, fixtures: Matches) -> Floats:
        if not len(fixtures):
            return np.empty((0, 3))
        chances = self.chances(self.standardise(self.inputs(fixtures)))
        if not fixtures.neutral.any():
            return chances
        mirrored = self.chances(self.standardise(self.inputs(fixtures, swapped=True)))[:, ::-1]
        return np.where(fixtures.neutral[:, None], (chances + mirrored) / 2, chances)


def fit_network(name: str, matches: Matches, options: Options, progress: Progress = quietly) -> PreMatch:
    _require_results(len(matches.results))
    return _train(name, Form(matches.results, options.ratings), len(matches.results), options, progress)


def _walk(name: str, matches: Matches, rows: Sequence[int], options: Options) -> Iterator[PreMatch | None]:
    """The inputs follow every result, but the weights are learnt afresh only once a season."""
    known = _results_before(matches)
    _require_results(known[max(rows, default=-1)])
    form, model, trained_in = Form(matches.results, options.ratings), None, -1
    for row in rows:
        before, season = int(known[row]), matches.season[: row + 1].max()
        if before >= FEWEST_RESULTS and (not model or season > trained_in or before > _RETRAIN_GROWTH * model.before):
            model, trained_in = _train(name, form, before, options, quietly), season
        yield model and replace(model, before=before)


def _results_before(matches: Matches) -> Ints:
    return np.r_[0, np.cumsum(matches.played & ~matches.awarded)]


def _require_results(count: int) -> None:
    if count < FEWEST_RESULTS:
        raise TouchlineError(
            f"This model needs at least {FEWEST_RESULTS} results to learn from, and there are {count}."
        )


def _train(name: str, form: Form, before: int, options: Options, progress: Progress) -> PreMatch:
    rows = np.arange(max(before - MOST_RESULTS, 0), before)
    past = form.results[rows]
    inputs, outcome = form.inputs(past.sides, past.season, past.day, rows), past.outcome
    facts = pd.DataFrame(inputs.facts)
    standardise = partial(_standardise, facts.mean().to_numpy(), facts.std().clip(lower=0.01).to_numpy())
    weights = len(rows) / 3 / np.bincount(outcome)[outcome] if options.balance else np.ones(len(rows))
    notices = _coverage(inputs) if options.ratings is not None else ()
    if name == "logistic":
        return PreMatch(form, before, standardise, _logistic(standardise(inputs), outcome, weights), None, notices)
    require_neural()
    from . import networks

    fitted = networks.fit(name, standardise(inputs), outcome, weights, options.seed, progress)
    return PreMatch(form, before, standardise, fitted, fitted.curve, notices)


def _standardise(mean: Floats, spread: Floats, inputs: Inputs) -> Inputs:
    """A missing value takes the mean."""
    facts = np.nan_to_num((inputs.facts - mean) / spread).clip(-_WIDEST_INPUT, _WIDEST_INPUT)
    return inputs._replace(facts=facts.astype(np.float32))


def _coverage(inputs: Inputs) -> tuple[str, ...]:
    share = np.isfinite(inputs.facts[:, 4:]).mean()
    return (f"Ratings from before the match were found for {share:.0%} of the squads that it learnt from.",)


def _logistic(inputs: Inputs, outcome: Ints, weights: Floats) -> Callable[[Inputs], Floats]:
    """Multinomial logistic regression with a ridge penalty, fitted to the optimum."""
    design = _with_ones(inputs.facts)
    size = design.shape[1]
    ridge = np.repeat(np.r_[1, np.full(size - 1, _RIDGE)], 3)

    def objective(point: Floats) -> tuple[float, Derivatives]:
        chances = _softmax(design @ point.reshape(size, 3))

        def derivatives() -> tuple[Floats, Floats]:
            gradient = (design.T * weights) @ (chances - np.eye(3)[outcome])
            spread = weights[:, None, None] * chances[:, :, None] * (np.eye(3) - chances[:, None])
            hessian = np.einsum("ni,nj,nab->iajb", design, design, spread, optimize=True).reshape(3 * size, -1)
            return gradient.ravel() + ridge * point, hessian + np.diag(ridge)

        return ridge @ point**2 / 2 - weights @ np.log(chances[np.arange(len(outcome)), outcome]), derivatives

    effects = minimise(objective, np.zeros(3 * size))[0].reshape(size, 3)
    return lambda inputs: _softmax(_with_ones(inputs.facts) @ effects)


def _with_ones(facts: Floats) -> Floats:
    return np.c_[np.ones(len(facts)), facts]


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


for _order, (_name, (_label, _summary)) in enumerate(NETWORKS.items(), 130):
    register(
        _name, _label, _summary, order=_order, scores=False, neural=_name != "logistic", walk=partial(_walk, _name)
    )(partial(fit_network, _name))
