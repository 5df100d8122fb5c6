"""The `strengths`, `predict` and `backtest` commands."""

from argparse import ArgumentParser, Namespace

import pandas as pd

from ..basics import TouchlineError
from ..markets import forecast_table
from ..models import DEFAULT, ScoreModel
from .common import add_adjust, add_shared, adjusted, analyse
from .inputs import tell
from .season import add_schedule, analyse_schedule, tell_schedule


def _strengths_options(parser: ArgumentParser) -> None:
    add_shared(parser)
    add_adjust(parser)


def _strengths(chosen: Namespace) -> pd.DataFrame:
    """Print each team's attack and defence. Higher is better for both."""
    analysis = adjusted(analyse(chosen), chosen)
    tell(analysis.model.notices)
    return analysis.strengths()


def _predict_options(parser: ArgumentParser) -> None:
    add_schedule(parser)
    add_adjust(parser)
    parser.add_argument("--home", help="with --away, one match instead of the remaining fixtures")
    parser.add_argument("--away")
    parser.add_argument("--neutral", action="store_true", help="play that match at a neutral venue")


def _predict(chosen: Namespace) -> pd.DataFrame:
    """Forecast one match, or the remaining fixtures."""
    if (chosen.home is None) != (chosen.away is None) or (chosen.neutral and chosen.home is None):
        raise TouchlineError("To forecast one match, give both --home and --away.")
    analysis = adjusted(analyse_schedule(chosen), chosen)
    if chosen.home is None:
        tell_schedule(analysis.tables.fixtures_left.notices)
        table = analysis.coming_forecasts()
        tell([] if len(table) else ["No fixtures remain. Give --home and --away, or an earlier --until."])
    else:
        table = forecast_table(
            analysis.fitting.forecaster, analysis.teams.fixture(chosen.home, chosen.away, chosen.neutral)
        )
    if isinstance(analysis.fitting.forecaster, ScoreModel):
        tell(analysis.fitting.forecaster.notices)
    return table


def _backtest_options(parser: ArgumentParser) -> None:
    add_shared(parser, many_models=True)
    parser.add_argument("--since", metavar="DATE", help="the first day to forecast (default: after the cut-off)")
    parser.add_argument("--forecasts", metavar="OUT", help="write every forecast to this CSV file")
    parser.add_argument("--single-split", action="store_true", help="fit once, instead of every week")


def _backtest(chosen: Namespace) -> pd.DataFrame:
    """Score models on past matches, each forecast from the results before its week."""
    names = tuple(name for given in chosen.model or [DEFAULT] for name in given.split(","))
    analysis = analyse(chosen, takes_all=bool(chosen.since))
    if analysis.backtests.trial(chosen.since).held_out:
        tell(["No results follow the cut-off, so the last fifth of the season is held out."])
    comparison = analysis.comparison(names, chosen.since, chosen.single_split)
    tell([*comparison.notices, comparison.verdict()])
    if chosen.forecasts:
        comparison.to_frame().to_csv(chosen.forecasts, index=False)
    return comparison.scores


COMMANDS = {
    "strengths": (_strengths_options, _strengths),
    "predict": (_predict_options, _predict),
    "backtest": (_backtest_options, _backtest),
}
