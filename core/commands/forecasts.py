"""The `strengths`, `predict` and `backtest` commands."""

from argparse import ArgumentParser, Namespace

import pandas as pd

from ..errors import TouchlineError
from ..evaluation.backtest import after_cut_off, forecast, since
from ..evaluation.comparison import Comparison
from ..markets import forecast_table
from ..models import DEFAULT, fit_forecaster, model_named, pairing
from ..season import coming_fixtures, rules_for
from ..teams import listed_fixture, profile
from .common import add_shared, fitted, options, stop
from .inputs import tell


def _strengths(chosen: Namespace) -> pd.DataFrame:
    """Print each team's attack and defence. Higher is better for both."""
    stopped = stop(chosen)
    return profile(fitted(chosen, stopped), stopped.current.present)


def _predict_options(parser: ArgumentParser) -> None:
    add_shared(parser)
    parser.add_argument("--home", help="with --away, one match instead of the remaining fixtures")
    parser.add_argument("--away")
    parser.add_argument("--neutral", action="store_true", help="play that match at a neutral venue")


def _predict(chosen: Namespace) -> pd.DataFrame:
    """Forecast one match, or the remaining fixtures."""
    if (chosen.home is None) != (chosen.away is None) or (chosen.neutral and chosen.home is None):
        raise TouchlineError("To forecast one match, give both --home and --away.")
    stopped = stop(chosen)
    if chosen.home is None:
        fixtures = coming_fixtures(stopped, lambda: rules_for(stopped, chosen.rules))
        tell([] if len(fixtures) else ["No fixtures remain. Give --home and --away, or an earlier --until."])
    else:
        fixtures = listed_fixture(stopped.current, pairing(stopped.known, chosen.home, chosen.away, chosen.neutral))
    if model_named(chosen.model).scores:
        return forecast_table(fitted(chosen, stopped), fixtures)
    return forecast_table(fit_forecaster(stopped.known, chosen.model, options(chosen)), fixtures)


def _backtest_options(parser: ArgumentParser) -> None:
    add_shared(parser, many_models=True)
    parser.add_argument("--since", metavar="DATE", help="the first day to forecast (default: after the cut-off)")
    parser.add_argument("--forecasts", metavar="OUT", help="write every forecast to this CSV file")
    parser.add_argument("--single-split", action="store_true", help="fit once, instead of every week")


def _backtest(chosen: Namespace) -> pd.DataFrame:
    """Score models on past matches, each forecast from the results before its week."""
    names = [model_named(name).name for given in chosen.model or [DEFAULT] for name in given.split(",")]
    stopped = stop(chosen)
    trial = after_cut_off(stopped) if chosen.since is None else since(stopped.known, chosen.since)
    if trial.held_out:
        tell(["No results follow the cut-off, so the last fifth of the season is held out."])
    if chosen.single_split:
        trial = trial.single_split()
    comparison = Comparison(trial.tested, {name: forecast(trial, name, options(chosen)) for name in names})
    tell([*comparison.notices, comparison.verdict()])
    if chosen.forecasts:
        comparison.to_frame().to_csv(chosen.forecasts, index=False)
    return comparison.scores


COMMANDS = {
    "strengths": (add_shared, _strengths),
    "predict": (_predict_options, _predict),
    "backtest": (_backtest_options, _backtest),
}
