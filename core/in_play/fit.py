"""Fitting the live model's constants to events, and reading them back from a file."""

from dataclasses import asdict, fields
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..columns import Columns
from ..errors import TouchlineError
from ..evaluation.backtest import weekly
from ..models import DEFAULT, Options, ScoreModel, fit, model_named
from ..models.laws import Poisson
from ..models.newton import Derivatives, minimise
from ..reading import Source
from ..snapshot import before
from ..types import Floats
from . import clock
from .events import RED, Events
from .live import MOST_REDS, Constants

# Each minute, and each half's added time as a whole, is one spell.
_EDGES = np.sort(np.r_[: clock.FULL + 1, clock.HALF_TIME, clock.FULL_TIME])
_PRIOR_SPREAD = 0.3  # around the shipped values, so that a file with no red cards keeps their effect
_LENGTHS = ("first_added", "second_added")


class KickOffs(NamedTuple):
    """The pre-match forecast of each of the events' matches."""

    rates: Floats  # (2, matches)
    laws: list[Poisson]


def kick_offs(events: Events, model: str = DEFAULT, options: Options | None = None) -> KickOffs:
    """Forecast each match from the results before its week. Until the model can be fitted, the default stands in."""
    if not model_named(model).scores:
        raise TouchlineError(f'"{model}" forecasts only wins, draws and losses, and this needs a model of scores.')
    trial = weekly(events.history, np.isin(np.arange(len(events.history)), events.rows))
    tested, rates, laws = trial.tested, [], []
    for week, fitted in trial.weeks(model, options or Options()):
        ready = fitted if isinstance(fitted, ScoreModel) else fit(before(events.history, trial.stops[week.start]))
        rates.append(ready.rates(tested.sides[:, week], tested.neutral[week]))
        laws += [ready.law] * (week.stop - week.start)
    return KickOffs(np.hstack(rates), laws)


def fit_constants(events: Events, rates: Floats) -> Constants:
    """A Poisson regression of each side's goals in each spell, for the first n matches, whose `rates` are (2, n)."""
    chosen = slice(rates.shape[1])
    score, reds = events.score(_EDGES)[:, chosen], events.count((RED,), _EDGES)[:, chosen, :-1].clip(max=MOST_REDS)
    lead = np.sign(score - score[::-1])[..., :-1] + 1
    shape = (len(_EDGES) - 1, 3, MOST_REDS + 1, MOST_REDS + 1)
    cell = np.ravel_multi_index((np.arange(shape[0]), lead, reds, reds[::-1]), shape).ravel()
    goals, exposure = (
        np.bincount(cell, np.broadcast_to(values, lead.shape).ravel(), np.prod(shape))
        for values in (np.diff(score), rates[..., None] / shape[0])
    )
    spell, state, own, theirs = np.indices(shape).reshape(4, -1)
    end = _EDGES[1:][spell]
    # In the order of the fields of Constants, and then a level, which the pre-match rates make needless afterwards.
    columns = [
        end // 1 / clock.FULL,
        end == clock.HALF_TIME,
        end == clock.FULL_TIME,
        state == 2,
        state == 0,
        own,
        theirs,
    ]
    design = np.column_stack([*columns, np.ones(len(end))])
    shipped = asdict(Constants())
    prior = np.array([np.log(value) if name in _LENGTHS else value for name, value in shipped.items()] + [0])

    def objective(point: Floats) -> tuple[float, Derivatives]:
        expected, pull = exposure * np.exp(design @ point), (point - prior) / _PRIOR_SPREAD**2

        def derivatives() -> tuple[Floats, Floats]:
            curvature = (design.T * expected) @ design + np.eye(len(point)) / _PRIOR_SPREAD**2
            return design.T @ (expected - goals) + pull, curvature

        return expected.sum() - goals @ design @ point + pull @ (point - prior) / 2, derivatives

    best = dict(zip(shipped, minimise(objective, prior)[0], strict=False))
    return Constants(**{name: float(np.exp(value) if name in _LENGTHS else value) for name, value in best.items()})


def constants_table(constants: Constants) -> pd.DataFrame:
    return pd.DataFrame(asdict(constants).items(), columns=["constant", "value"])


def read_constants(source: Source) -> Constants:
    """Read a `constants_table`. Any constant that it leaves out keeps its shipped value."""
    columns = Columns(source, "constants", {"constant": (), "value": ()})
    columns.require("constant", "value")
    names, values = columns.text("constant"), columns.numbers("value")
    known = [field.name for field in fields(Constants)]
    columns.refuse(~names.isin(known).to_numpy(), "constant", f"is not one of {', '.join(known)}")
    return Constants(**dict(zip(names, values.tolist(), strict=True)))
