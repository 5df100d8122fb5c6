"""The list of models. A module of this package adds one with `@register`, and every page and command offers it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import pandas as pd

from ..errors import TouchlineError
from ..matches import Matches
from ..names import find
from ..snapshot import before
from .fitted import Forecaster, ScoreModel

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
Walk = Callable[[Matches, Sequence[int], Options], Iterator[Forecaster]]
"""Given rising row numbers, yields for each a forecaster that has learnt only from the rows before it."""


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
F = TypeVar("F", bound=Fit)


def register(name: str, label: str, summary: str, **traits: Any) -> Callable[[F], F]:
    def add(fit: F) -> F:
        _MODELS[name] = Model(name, label, summary, fit, **traits)
        return fit

    return add


def models() -> dict[str, Model]:
    return {model.name: model for model in sorted(_MODELS.values(), key=lambda model: model.order)}


def model_named(name: str) -> Model:
    names = list(models())
    return _MODELS[name if name in _MODELS else names[find(name, names, "model")]]


def fit_forecaster(matches: Matches, model: str = DEFAULT, options: Options | None = None) -> Forecaster:
    """Fit any model, including those that forecast only the outcome."""
    return model_named(model).fit(matches, options or Options())


def walk(matches: Matches, model: str, rows: Sequence[int], options: Options) -> Iterator[Forecaster | None]:
    """For each of the rising `rows`, the model as it was before that match, or None if it could not be fitted then."""
    chosen = model_named(model)
    if chosen.walk:
        yield from chosen.walk(matches, rows, options)
        return
    fitted = False
    for row in rows:
        try:
            yield chosen.fit(before(matches, row), options)
            fitted = True
        except TouchlineError:
            if row == rows[-1] and not fitted:
                raise
            yield None


def fit(matches: Matches, model: str = DEFAULT, options: Options | None = None) -> ScoreModel:
    """Fit a model of scores to the results among `matches`."""
    fitted = fit_forecaster(matches, model, options) if model_named(model).scores else None
    if not isinstance(fitted, ScoreModel):
        able = ", ".join(name for name, other in models().items() if other.scores)
        raise TouchlineError(f'"{model}" forecasts only wins, draws and losses. For scores, choose from: {able}.')
    return fitted
