"""Fitting the live model's constants to events."""

import math
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from ..basics import Floats, TouchlineError
from ..evaluation.backtest import weekly
from ..models import DEFAULT, Options, ScoreModel, fit, model_named
from ..models.laws import Poisson
from ..models.newton import Derivatives, minimise
from ..snapshot import before
from . import clock
from .constants import SETTLED_LEAD, Constants, constants_on
from .events import RED, Events
from .live import MOST_REDS

# Each minute, and each half's added time as a whole, is one spell.
_EDGES = np.sort(np.r_[: clock.FULL + 1, clock.HALF_TIME, clock.FULL_TIME])
LEAST_RATE = 0.1  # where a log is taken
_PRIOR_SPREAD = 0.3  # around the shipped values, so that a file with no red cards keeps their effect
_LENGTHS = ("first_added", "second_added")  # these multiply a rate, so their logs are fitted
# A cell is a spell, the side's lead (counted up from two goals behind), its red cards and its opponent's.
_CELLS = (len(_EDGES) - 1, 2 * SETTLED_LEAD + 1, MOST_REDS + 1, MOST_REDS + 1)


class KickOffs(NamedTuple):
    """The pre-match forecast of each of the events' matches."""

    rates: Floats  # (2, matches)
    laws: list[Poisson]


def log_edge(rates: Floats) -> Floats:
    """The log of the home side's rate over the visitors'."""
    home, away = rates.clip(LEAST_RATE)
    return np.log(home / away)


def kick_offs(events: Events, model: str = DEFAULT, options: Options | None = None) -> KickOffs:
    """Forecast each match from the results before its week. Until the model can be fitted, the default stands in."""
    if not model_named(model).scores:
        raise TouchlineError(f'"{model}" forecasts only wins, draws and losses, and this needs a model of scores.')
    has_events = np.isin(np.arange(len(events.history)), events.rows)
    trial = weekly(events.history, has_events)
    tested = trial.tested
    rates, laws = [], []
    for week, fitted in trial.weeks(model, options or Options()):
        ready = fitted if isinstance(fitted, ScoreModel) else fit(before(events.history, trial.stops[week.start]))
        rates.append(ready.rates(tested.sides[:, week], tested.neutral[week]))
        laws += [ready.law] * (week.stop - week.start)
    return KickOffs(np.hstack(rates), laws)


def fit_constants(events: Events, rates: Floats, prior: Constants | None = None) -> Constants:
    """A Poisson regression of each side's goals in each spell, for the first n matches, whose `rates` are (2, n).

    The usual `prior` is the era of the first match, so that a test on later matches learns nothing of a later era.
    """
    goals, exposure = _goals_and_exposure(events, rates)
    terms = _terms()
    design = np.column_stack(list(terms.values()))
    usual = asdict(prior or constants_on(events.matches.date[0]))
    usual |= {name: math.log(usual[name]) for name in _LENGTHS}
    centre = np.array([usual.get(name, 0) for name in terms])
    precision = np.eye(len(centre)) / _PRIOR_SPREAD**2

    def objective(point: Floats) -> tuple[float, Derivatives]:
        log_rate = design @ point
        expected = exposure * np.exp(log_rate)
        offset = point - centre

        def derivatives() -> tuple[Floats, Floats]:
            gradient = design.T @ (expected - goals) + precision @ offset
            hessian = (design.T * expected) @ design + precision
            return gradient, hessian

        return expected.sum() - goals @ log_rate + offset @ precision @ offset / 2, derivatives

    best = dict(zip(terms, minimise(objective, centre)[0].tolist(), strict=True))
    return Constants(**{name: math.exp(best[name]) if name in _LENGTHS else best[name] for name in usual})


def _goals_and_exposure(events: Events, rates: Floats) -> tuple[Floats, Floats]:
    """For each cell, the goals scored in it, and those that the pre-match rates expect at an even pace."""
    count, spells = rates.shape[1], _CELLS[0]
    score = events.score(_EDGES)[:, :count]
    starting_score = score[..., :-1]
    lead = np.clip(starting_score - starting_score[::-1], -SETTLED_LEAD, SETTLED_LEAD)
    reds = events.count((RED,), _EDGES[:-1])[:, :count].clip(max=MOST_REDS)
    cell = np.ravel_multi_index((np.arange(spells), lead + SETTLED_LEAD, reds, reds[::-1]), _CELLS)

    def total(values: Floats) -> Floats:
        return np.bincount(cell.ravel(), np.broadcast_to(values, cell.shape).ravel(), math.prod(_CELLS))

    return total(np.diff(score)), total(rates[..., None] / spells)


def _terms() -> dict[str, Floats]:
    """What each constant multiplies in each cell's log rate. The pre-match rates make `level` needless afterwards."""
    spell, state, own_reds, their_reds = np.indices(_CELLS).reshape(4, -1)
    end, lead = _EDGES[spell + 1], state - SETTLED_LEAD
    return {
        "rise": np.floor(end) / clock.FULL,
        "first_added": end == clock.HALF_TIME,
        "second_added": end == clock.FULL_TIME,
        "leading": lead > 0,
        "trailing": lead < 0,
        "own_red": own_reds,
        "their_red": their_reds,
        "settled": (end == clock.FULL_TIME) & (abs(lead) == SETTLED_LEAD),
        "level": np.ones(len(end)),
    }
