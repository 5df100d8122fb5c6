"""The `strengths`, `fit`, `predict` and `backtest` commands."""

from argparse import ArgumentParser, Namespace

import pandas as pd

from ..basics import TouchlineError
from ..evaluation.goals import dispersion_in_words
from ..markets import forecast_table
from ..models import DEFAULT, ScoreModel
from ..report.provenance import market_source
from ..report.team_parts import luck_basis
from ..tips import Scheme, tip_table
from .common import add_adjust, add_shared, adjusted, analyse
from .inputs import tell
from .season import add_schedule, analyse_schedule, tell_schedule


def _strengths_options(parser: ArgumentParser) -> None:
    add_schedule(parser)
    add_adjust(parser)
    parser.add_argument(
        "--show", choices=("strengths", "luck", "run-in"), default="strengths", help="default: strengths"
    )


def _strengths(chosen: Namespace) -> pd.DataFrame:
    """Print each team's attack and defence, where higher is better; or its luck, or how hard its run-in is."""
    analysis = analyse(chosen) if chosen.show == "strengths" else analyse_schedule(chosen)
    tell(analysis.model.notices)
    if chosen.show == "luck":
        tell([luck_basis(analysis.fitting.luck())])
        tell(["Luck is about the past, so --adjust changes nothing here."] if chosen.adjust else [])
        return analysis.fitting.luck()
    analysis = adjusted(analysis, chosen)
    if chosen.show == "run-in":
        tell_schedule(analysis.tables.fixtures_left.notices)
        return analysis.teams.fixture_difficulty()
    return analysis.strengths()


def _fit_options(parser: ArgumentParser) -> None:
    add_shared(parser)
    parser.add_argument("--show", choices=("terms", "summary", "goals"), default="terms", help="default: terms")


def _fit(chosen: Namespace) -> pd.DataFrame:
    """Print a model's parameters and their errors; or its log-likelihood and AIC, or the goals seen and expected."""
    fitting = analyse(chosen).fitting
    tell(fitting.fitted.notices)
    if chosen.show == "goals":
        tell([dispersion_in_words(fitting.dispersion())])
        return fitting.goal_counts()
    estimates = fitting.estimates()
    tell(estimates.notes)
    return estimates.summary() if chosen.show == "summary" else estimates.table


def _predict_options(parser: ArgumentParser) -> None:
    add_schedule(parser)
    add_adjust(parser)
    parser.add_argument("--home", help="with --away, one match instead of the remaining fixtures")
    parser.add_argument("--away")
    parser.add_argument("--neutral", action="store_true", help="play that match at a neutral venue")
    parser.add_argument(
        "--tips",
        metavar="4,3,2",
        help="add the best tip, given the points for the score, a win's margin and the outcome",
    )


def _predict(chosen: Namespace) -> pd.DataFrame:
    """Forecast one match, or the remaining fixtures."""
    if (chosen.home is None) != (chosen.away is None) or (chosen.neutral and chosen.home is None):
        raise TouchlineError("To forecast one match, give both --home and --away.")
    analysis = adjusted(analyse_schedule(chosen), chosen)
    if chosen.home is None:
        tell_schedule(analysis.tables.fixtures_left.notices)
        fixtures, table = analysis.tables.fixtures_left.matches, analysis.coming_forecasts()
        tell([] if len(table) else ["No fixtures remain. Give --home and --away, or an earlier --until."])
    else:
        fixtures = analysis.teams.fixture(chosen.home, chosen.away, chosen.neutral)
        table = forecast_table(analysis.fitting.forecaster, fixtures)
    if chosen.tips is not None:
        table = table.join(tip_table(analysis.model, fixtures, Scheme.parse(chosen.tips)))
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
    odds_used = market_source(analysis.reading) if "market" in comparison.forecasts else ""
    tell(filter(None, [comparison.heatmap_verdict(), odds_used]))
    if chosen.forecasts:
        comparison.to_frame().to_csv(chosen.forecasts, index=False)
    return comparison.scores


COMMANDS = {
    "strengths": (_strengths_options, _strengths),
    "fit": (_fit_options, _fit),
    "predict": (_predict_options, _predict),
    "backtest": (_backtest_options, _backtest),
}
