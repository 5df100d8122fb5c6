"""The pre-match networks, and the logistic regression that they have to beat. They forecast only the outcome."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from ..basics import Floats, Ints, TouchlineError
from ..clubs.connections import without_other_divisions
from ..matches import Matches
from ..models.fitted import sides_in
from ..models.registry import Options, register
from ..neural.extra import require_neural
from .form import Form, Inputs
from .logistic import fit_logistic
lazy from . import networks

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
_WIDEST_INPUT = 4  # standard deviations


class Scaler(NamedTuple):
    """Standardises the facts by those of the training set. A missing one takes the mean."""

    mean: Floats
    deviation: Floats

    def __call__(self, inputs: Inputs) -> Inputs:
        facts = np.nan_to_num((inputs.facts - self.mean) / self.deviation)
        return inputs._replace(facts=facts.clip(-_WIDEST_INPUT, _WIDEST_INPUT).astype(np.float32))


@dataclass(frozen=True, eq=False)
class PreMatch:
    """A trained network, with the record from which it describes a match."""

    form: Form
    known: int  # how many of the record's results it may see
    standardise: Scaler
    chances: Callable[[Inputs], Floats]
    curve: Floats | None  # (epochs, 2): the log loss on the training set, and on the latest fifth
    notices: tuple[str, ...] = ()

    def knowing(self, matches: Matches) -> Self:
        """The same weights, describing fixtures from all the results of `matches`."""
        results = without_other_divisions(matches).results
        return replace(self, form=Form(results, self.form.ratings), known=len(results))

    def outcomes(self, fixtures: Matches) -> Floats:
        if not len(fixtures):
            return np.empty((0, 3))
        sides = sides_in(self.form.results.teams, fixtures)
        chances = self._forecast(sides, fixtures)
        if not fixtures.neutral.any():
            return chances
        mirrored = self._forecast(sides[::-1], fixtures)[:, ::-1]
        return np.where(fixtures.neutral[:, None], (chances + mirrored) / 2, chances)

    def _forecast(self, sides: Ints, fixtures: Matches) -> Floats:
        results, latest = self.form.results, self.known - 1
        same_seasons = fixtures.seasons == results.seasons
        season = fixtures.season if same_seasons else np.full(len(fixtures), results.season[latest])
        day = np.maximum(fixtures.day, results.day[latest])
        return self.chances(self.standardise(self.form.inputs(sides, season, day, self.known)))


def fit_network(name: str, matches: Matches, options: Options) -> PreMatch:
    results = without_other_divisions(matches).results
    require_results(len(results))
    return _train(name, Form(results, options.ratings), len(results), options)


def require_results(count: int) -> None:
    if count < FEWEST_RESULTS:
        raise TouchlineError(
            f"This model needs at least {FEWEST_RESULTS} results to learn from, and there are {count}."
        )


def _walk(name: str, matches: Matches, rows: Sequence[int], options: Options) -> Iterator[PreMatch | None]:
    """The inputs follow every result, but the weights are learnt afresh only once a season."""
    matches = without_other_divisions(matches)
    results_before = np.r_[0, np.cumsum(matches.played & ~matches.awarded)]
    require_results(results_before[max(rows, default=-1)])
    form = Form(matches.results, options.ratings)
    model, trained_in = None, -1
    for row in rows:
        known = int(results_before[row])
        if known < FEWEST_RESULTS:
            yield None
            continue
        season = matches.season[: row + 1].max()
        if model is None or season > trained_in or known > _RETRAIN_GROWTH * model.known:
            model, trained_in = _train(name, form, known, options), season
        yield replace(model, known=known)


def _train(name: str, form: Form, known: int, options: Options) -> PreMatch:
    rows = np.arange(max(known - MOST_RESULTS, 0), known)
    past = form.results[rows]
    raw = form.inputs(past.sides, past.season, past.day, rows)
    facts = pd.DataFrame(raw.facts)  # pandas skips what is missing
    standardise = Scaler(facts.mean().to_numpy(), facts.std().clip(lower=0.01).to_numpy())
    weights = _balanced(past.outcome) if options.balance else np.ones(len(past))
    notices = () if options.ratings is None else (_coverage(raw), *options.ratings.attrs.get("notices", ()))
    if name == "logistic":
        return PreMatch(form, known, standardise, fit_logistic(standardise(raw), past.outcome, weights), None, notices)
    require_neural()
    classifier = networks.fit(name, standardise(raw), past.outcome, weights, options.seed)
    return PreMatch(form, known, standardise, classifier, classifier.curve, notices)


def _balanced(outcome: Ints) -> Floats:
    """Weights that give each of the three outcomes a third of the total."""
    return len(outcome) / 3 / np.bincount(outcome)[outcome]


def _coverage(inputs: Inputs) -> str:
    share = np.isfinite(inputs.ratings).mean()
    return f"Ratings from before the match were found for {share:.0%} of the squads that it learnt from."


for _order, (_name, (_label, _summary)) in enumerate(NETWORKS.items(), 130):
    _traits = {"order": _order, "scores": False, "neural": _name != "logistic", "walk": partial(_walk, _name)}
    register(_name, _label, _summary, **_traits)(partial(fit_network, _name))
