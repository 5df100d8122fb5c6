"""The pre-match networks, each trained once and then tested week by week."""

from dataclasses import dataclass

import numpy as np

from ..evaluation.backtest import Forecasts, Trial
from ..models import Options
from ..snapshot import before
from ..types import Progress, quietly
from .models import PreMatch, fit_network


@dataclass(frozen=True, eq=False)
class Entry:
    model: PreMatch
    forecasts: Forecasts


def enter(name: str, trial: Trial, options: Options, progress: Progress = quietly) -> Entry:
    """Train on all that came before the trial. The weights then stay fixed, while the inputs follow the results."""
    model = fit_network(name, before(trial.matches, trial.stops[0]), options, progress)
    chances = model.knowing(trial.matches, trial.stops).outcomes(trial.tested)
    no_scores = np.full((2, len(chances)), np.nan)
    return Entry(model, Forecasts(chances, no_scores, no_scores, np.zeros((0, 0)), 0))
