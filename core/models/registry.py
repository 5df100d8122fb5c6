"""The list of models. A module of this package adds one with `@register`, and every page and command offers it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..basics import TouchlineError
from ..basics.text import find
from ..matches import Matches
from ..snapshot import before
from .fitted import Forecaster, ScoreModel
from .limits import check_fit, check_walk
from .pools import Pooled, is_one_league, members, runs, split

DEFAULT = "dynamic"
EVIDENCE = ("goals", "shots", "xg", "odds")


@dataclass(frozen=True)
class Options:
    """The choices that a fit may use. Each model reads those that concern it."""

    evidence: tuple[str, ...] = EVIDENCE  # `dynamic`: what it may learn from, where the file has it
    half_life: float | None = None  # days in which a match loses half its weight; 0 for never, None to let the data say
    seed: int = 0
    ratings: pd.DataFrame | None = None  # the networks: player or team ratings
    balance: bool = False  # the networks: weigh the three outcomes equally


Fit = Callable[[Matches, Options], Forecaster]
Walk = Callable[[Matches, Sequence[int], Options], Iterator[Forecaster | None]]
"""Given rising row numbers, yields for each a forecaster that has learnt only from the rows before it, if any can."""


@dataclass(frozen=True)
class Model:
    name: str
    label: str
    summary: str  # one sentence, in a fan's words
    fit: Fit
    order: int
    scores: bool = True  # whether `fit` gives a ScoreModel, or only wins, draws and losses
    neural: bool = False  # slow to train, and needs the `neural` extra
    walk: Walk | None = None  # a quicker way through a backtest than a fresh fit each week


_MODELS: dict[str, Model] = {}


def register[F: Fit](name: str, label: str, summary: str, **traits: Any) -> Callable[[F], F]:
    def add(fit: F) -> F:
        _MODELS[name] = Model(name, label, summary, fit, **traits)
        return fit

    return add


def models() -> dict[str, Model]:
    return {model.name: model for model in sorted(_MODELS.values(), key=lambda model: model.order)}


def model_named(name: str) -> Model:
    if name in _MODELS:
        return _MODELS[name]
    names = list(models())
    return _MODELS[names[find(name, names, "model")]]


def fit_forecaster(matches: Matches, model: str = DEFAULT, options: Options | None = None) -> Forecaster:
    """Fit any model, including those that forecast only the outcome."""
    chosen, options = model_named(model), options or Options()
    check_fit(chosen.name, matches)
    if not chosen.scores or is_one_league(matches):
        return chosen.fit(matches, options)
    # A tie still to be played connects nobody: after a cut-off, it would tell who won the earlier rounds.
    pool = split(matches, matches.played | ~matches.knockout)
    parts = [matches[rows] for rows in members(pool, len(matches))]
    if len(parts) < 2:
        return chosen.fit(matches, options)
    fits = [_attempt(chosen.fit, part, options) for part in parts]
    return _joined(matches, parts, fits, [len(part) for part in parts], options) or chosen.fit(parts[0], options)


def walk(matches: Matches, model: str, rows: Sequence[int], options: Options) -> Iterator[Forecaster | None]:
    """For each of the rising `rows`, the model as it was before that match, or None if it could not be fitted then.

    If it never can be, the last row raises the reason.
    """
    chosen = model_named(model)
    check_walk(chosen.name, matches, rows)
    by_pool = chosen.scores and not is_one_league(matches)
    fits = (_walk_pools if by_pool else _walk_whole)(chosen, matches, rows, options)
    ever_fitted = False
    for row, fitted in zip(rows, fits, strict=True):
        ever_fitted |= fitted is not None
        yield fitted if ever_fitted or row != rows[-1] else fit_forecaster(before(matches, row), model, options)


def refits(fit: Fit, matches: Matches, rows: Sequence[int], options: Options) -> Iterator[Forecaster | None]:
    """The plainest `Walk`: a fit for each row."""
    return (_attempt(fit, before(matches, row), options) for row in rows)


def fit(matches: Matches, model: str = DEFAULT, options: Options | None = None) -> ScoreModel:
    """Fit a model of scores to the results among `matches`."""
    fitted = fit_forecaster(matches, model, options) if model_named(model).scores else None
    if not isinstance(fitted, ScoreModel):
        able = ", ".join(name for name, other in models().items() if other.scores)
        raise TouchlineError(f'"{model}" forecasts only wins, draws and losses. For scores, choose from: {able}.')
    return fitted


def _attempt(fit: Fit, matches: Matches, options: Options) -> Forecaster | None:
    try:
        return fit(matches, options)
    except TouchlineError:
        return None


def _walk_whole(model: Model, matches: Matches, rows: Sequence[int], options: Options) -> Iterator[Forecaster | None]:
    return model.walk(matches, rows, options) if model.walk else refits(model.fit, matches, rows, options)


def _walk_pools(model: Model, matches: Matches, rows: Sequence[int], options: Options) -> Iterator[Forecaster | None]:
    for run, pools in runs(matches, rows):
        parts = [matches[pool] for pool in pools]
        stops = np.array([np.searchsorted(pool, run) for pool in pools])  # (pools, run)
        walks = [_walk_whole(model, part, own.tolist(), options) for part, own in zip(parts, stops, strict=True)]
        for own_rows, *fits in zip(stops.T.tolist(), *walks, strict=True):
            yield fits[0] if len(fits) == 1 else _joined(matches, parts, fits, own_rows, options)


def _joined(
    matches: Matches, parts: list[Matches], fits: Sequence[Forecaster | None], rows: list[int], options: Options
) -> Pooled | None:
    """One model from each part's fit before its row. The default model stands in where there is none."""
    fitted, learnt, refused = [], [], []
    for part, row, one in zip(parts, rows, fits, strict=True):
        if isinstance(one, ScoreModel):
            fitted.append(one)
            learnt.append(int(part.played[:row].sum()))
        else:
            refused.append(before(part, row))
    if not fitted:
        return None
    return Pooled.of(matches, fitted, learnt, [fit(part, DEFAULT, options) for part in refused])
