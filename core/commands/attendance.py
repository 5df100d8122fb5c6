"""The `attendance` command."""

from argparse import ArgumentParser, Namespace

import pandas as pd

from ..attendance import (
    DEFAULT,
    MODELS,
    Games,
    Period,
    Settings,
    backtest,
    errors,
    errors_by_team,
    fit,
    forecasts,
    prepare,
)
from ..attendance.evaluation import FOLDS
from ..attendance.models import QUICK
from ..errors import TouchlineError
from ..extras import NEURAL_MISSING, has_neural
from ..snapshot import as_date, snapshot
from .common import add_seed
from .inputs import add_cut_off, add_files, load, tell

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
    inputs.add_argument("--country", help="whose public holidays to use, such as KR or GB-ENG; '' for none")
    repeated = {
        "--period": (("NAME", "FIRST", "LAST"), "days out of the ordinary"),
        "--derby": (("TEAM", "TEAM"), "two rivals"),
        "--input": (("NAME",), "a column of the file that is known before kick-off"),
    }
    for flag, (parts, meaning) in repeated.items():
        inputs.add_argument(flag, nargs=len(parts), metavar=parts, action="append", default=[], help=meaning)


def _attendance(chosen: Namespace) -> pd.DataFrame:
    """Print how far each crowd model misses, in per cent, or forecast crowds."""
    games = _games(chosen)
    if chosen.fixtures or chosen.home or chosen.away or chosen.date:
        return _ahead(chosen, games)
    since = chosen.since and as_date(chosen.since)
    tested = backtest(games, chosen.model or _affordable(games, 1 if since else FOLDS), since, chosen.seed)
    if chosen.forecasts:
        tested.to_csv(chosen.forecasts, index=False)
    return errors_by_team(tested).reset_index(names="team") if chosen.by_team else errors(tested)


def _games(chosen: Namespace) -> Games:
    settings = Settings(
        chosen.country,
        tuple(Period(name, as_date(first), as_date(last)) for name, first, last in chosen.period),
        tuple((one, other) for one, other in chosen.derby),
        tuple(name for [name] in chosen.input),
    )
    matches = load(chosen)
    if chosen.season or chosen.until or chosen.first is not None:
        matches = snapshot(matches, season=chosen.season, until=chosen.until, first=chosen.first).known
    games = prepare(matches, settings)
    if games.settings.country and not chosen.country:
        tell([f"The file's script points to the public holidays of {games.settings.country}. --country changes that."])
    for reason, rows in games.set_aside.groupby("reason"):
        named = rows.home + " v " + rows.away + rows.date.dt.strftime(" on %Y-%m-%d").fillna("")
        more = f"; and {len(rows) - _LISTED:,} more" if len(rows) > _LISTED else ""
        tell([f"Set aside ({reason.lower()}): {'; '.join(named[:_LISTED])}{more}."])
    return games


def _ahead(chosen: Namespace, games: Games) -> pd.DataFrame:
    if chosen.fixtures:
        rows = games.fixtures
    elif chosen.home and chosen.away:
        rows = games.pairing(chosen.home, chosen.away, chosen.date and as_date(chosen.date))
    else:
        raise TouchlineError("One game needs both --home and --away.")
    names = chosen.model or [DEFAULT]
    return pd.concat(forecasts(fit(games, name, chosen.seed), rows).assign(model=name) for name in names)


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
