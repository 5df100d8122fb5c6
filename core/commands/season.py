"""The `table`, `project` and `settle` commands."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

import pandas as pd

from ..season import METHODS, SIMULATIONS, Projection, Season, project, rules_for, settle
from .common import add_shared, fitted, stop
from .inputs import tell


def _table_options(parser: ArgumentParser) -> None:
    add_shared(parser)
    parser.add_argument(
        "--meetings", type=int, metavar="N", help="how often each pair meets; 0 for the listed matches only"
    )


def _project_options(parser: ArgumentParser) -> None:
    _table_options(parser)
    parser.add_argument("--simulations", type=int, default=SIMULATIONS, metavar="N", help=f"default: {SIMULATIONS}")


def _settle_options(parser: ArgumentParser) -> None:
    _project_options(parser)
    parser.add_argument("--method", required=True, help=f"one of {', '.join(METHODS)}")


def _season(chosen: Namespace) -> Season:
    stopped = stop(chosen)
    rules = rules_for(stopped, chosen.rules)
    season = Season.of(stopped, rules if chosen.meetings is None else replace(rules, meetings=chosen.meetings))
    tell([season.describe_rules()])
    return season


def _projection(chosen: Namespace, season: Season) -> Projection:
    tell(f"{notice} Change that with --meetings." for notice in season.notices)
    return project(season, fitted(chosen, season.snapshot), chosen.simulations, chosen.seed)


def _table(chosen: Namespace) -> pd.DataFrame:
    """Print the league table. Teams that no tie-break separates share a position."""
    return _season(chosen).table()


def _project(chosen: Namespace) -> pd.DataFrame:
    """Print the projected final table, with each team's chance of each place."""
    table = _projection(chosen, _season(chosen)).table()
    if chosen.csv:
        return table
    chances = table.columns[table.columns.get_loc("p_1") :]
    return table.round({"expected_points": 1}).assign(**{name: table[name].map("{:.3f}".format) for name in chances})


def _settle(chosen: Namespace) -> pd.DataFrame:
    """Print the final order if no more matches are played."""
    season = _season(chosen)
    return settle(season, chosen.method, lambda: _projection(chosen, season))


COMMANDS = {
    "table": (_table_options, _table),
    "project": (_project_options, _project),
    "settle": (_settle_options, _settle),
}
