"""The pre-match networks, backtested beside a model of scores."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..basics import Progress, part_of, quietly
from ..evaluation.backtest import Trial, forecast, gather
from ..evaluation.comparison import Comparison
from ..models import Options, model_named
from ..neural.extra import has_neural
from ..snapshot import before
from .models import NETWORKS, PreMatch, require_results


@dataclass(frozen=True, eq=False)
class Contest:
    networks: Mapping[str, PreMatch]  # each as it was before the first tested match
    comparison: Comparison


def contest(trial: Trial, rival: str, options: Options, progress: Progress = quietly) -> Contest:
    """Backtest the `rival` and every network that can be trained here."""
    require_results(len(before(trial.matches, trial.stops[0]).results))
    names = [name for name in NETWORKS if has_neural() or not model_named(name).neural]
    networks, forecasts = {}, {}
    for done, name in enumerate(names):
        weeks = list(trial.weeks(name, options))
        _, opening = weeks[0]
        assert isinstance(opening, PreMatch)
        networks[name] = opening
        forecasts[name] = gather(trial, weeks, part_of(progress, done, len(names)))
    forecasts[rival] = forecast(trial, rival, options)
    return Contest(networks, Comparison(trial.tested, forecasts))
