"""The `attendance` command."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

import pandas as pd

from ..analysis import Analysis
from ..attendance import Period, Settings
from ..attendance.evaluation import FOLDS
from ..attendance.games import Games
from ..attendance.models import DEFAULT, MODELS, QUICK
from ..basics import TouchlineError
from ..models import Options
from ..neural.extra import NEURAL_MISSING, has_neural
from ..snapshot import as_date
from .common import add_seed
from .inputs import add_cut_off, add_files, open_analysis, tell

_NETWORKS_UNASKED = 5_000  # games times folds: about a minute of training
_LISTED = 10


def _options(parser: ArgumentParser) -> None:
    add_files(parser)
    add_cut_off(parser)
    add_seed(parser)
    parser.add_argument("--model", nargs="+", action="extend", help=f"one or more of {', '.join(MODELS)}")
    test = parser.add_argument_group("testing the models")
    test.add_argument("--since", metavar="DATE", help="forecast from this day on (default: five random folds)")
    test.add_argument("--by-team", action="store_true", help="give each home team's errors")
    test.add_argument("--forecasts", metavar="OUT", help="save every tested forecast to this CSV file")
    ahead = parser.add_argument_group("forecasting instead")
    ahead.add_argument("--fixtures", action="store_true", help="the games still to play")
    ahead.add_argument("--home", help="one game's home team")
    ahead.add_argument("--away", help="and its visitor")
    ahead.add_argument("--date", help="and its day (default: a week after the last crowd)")
    inputs = parser.add_argument_group("further inputs; all but --country may be repeated")
    inputs.add_argument("--country", default="", help="whose weekend and public holidays to use, such as KR or GB-ENG")
    repeated = {
        "--period": (("NAME", "FIRST", "LAST"), "days out of the ordinary"),
        "--derby": (("TEAM", "TEAM"), "two rivals"),
        "--input": (("NAME",), "a column of the file that is known before kick-off"),
    }
    for flag, (parts, meaning) in repeated.items():
        inputs.add_argument(flag, nargs=len(parts), metavar=parts, action="append", default=[], help=meaning)


def _attendance(chosen: Namespace) -> pd.DataFrame:
    """Print how far each crowd model misses, in per cent, or forecast crowds."""
    settings = Settings(
        chosen.country,
        periods=tuple(Period(name, as_date(first), as_date(last)) for name, first, last in chosen.period),
        derbies=tuple((one, other) for one, other in chosen.derby),
        columns=tuple(name for [name] in chosen.input),
    )
    analysis = replace(open_analysis(chosen, takes_all=True), options=Options(seed=chosen.seed))
    games = analysis.crowds.games(settings)
    _tell_set_aside(games)
    if chosen.fixtures or chosen.home or chosen.away or chosen.date:
        models = chosen.model or [DEFAULT]
        return pd.concat(_forecast(chosen, analysis, settings, model).assign(model=model) for model in models)

    since = as_date(chosen.since) if chosen.since else None
    models = chosen.model or _affordable(games, folds=1 if since else FOLDS)
    accuracy = analysis.crowds.accuracy(settings, tuple(models), since)
    if chosen.forecasts:
        accuracy.tested.to_csv(chosen.forecasts, index=False)
    return accuracy.by_team.reset_index(names="team") if chosen.by_team else accuracy.by_model


def _tell_set_aside(games: Games) -> None:
    for reason, rows in games.set_aside.groupby("reason"):
        named = rows.home + " v " + rows.away + rows.date.dt.strftime(" on %Y-%m-%d").fillna("")
        more = f"; and {len(rows) - _LISTED:,} more" if len(rows) > _LISTED else ""
        tell([f"Set aside ({reason.lower()}): {'; '.join(named[:_LISTED])}{more}."])


def _forecast(chosen: Namespace, analysis: Analysis, settings: Settings, model: str) -> pd.DataFrame:
    if chosen.fixtures:
        return analysis.crowds.of_fixtures(settings, model)
    if not (chosen.home and chosen.away):
        raise TouchlineError("One game needs both --home and --away.")
    day = as_date(chosen.date) if chosen.date else None
    return analysis.crowds.of_one_game(settings, model, chosen.home, chosen.away, day)


def _affordable(games: Games, folds: int) -> tuple[str, ...]:
    if not has_neural():
        tell([NEURAL_MISSING])
    elif len(games.counted) * folds > _NETWORKS_UNASKED:
        tell(["The networks would take minutes on this many games. To test them, add: --model network ensemble"])
    else:
        tell([f"Training the networks takes about a minute. To skip them, add: --model {' '.join(QUICK)}"])
        return tuple(MODELS)
    return QUICK


COMMANDS = {"attendance": (_options, _attendance)}
