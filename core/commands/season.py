"""The `table`, `project` and `settle` commands."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from ..analysis import Analysis
from ..season.answers.settlement import METHODS
from ..season.engine.simulation import SIMULATIONS
from .common import add_adjust, add_shared, adjusted, analyse
from .inputs import stop_at, tell, with_options


def add_schedule(parser: ArgumentParser) -> None:
    """The shared options, and the one that says how long the season is."""
    add_shared(parser)
    parser.add_argument(
        "--meetings", type=int, metavar="N", help="how often each pair meets; 0 for the listed matches only"
    )


def analyse_schedule(chosen: Namespace) -> Analysis:
    return scheduled(analyse(chosen), chosen)


def scheduled(analysis: Analysis, chosen: Namespace) -> Analysis:
    """The analysis with the length of season that was asked for. A doubt about the season stops the command."""
    if chosen.meetings is not None:
        analysis = analysis.with_rules(replace(analysis.rules, meetings=chosen.meetings))
    stop_at(analysis.reading.doubts)  # those about the season, which the rules just set may have answered
    tell(map(with_options, analysis.reading.doubts_beside))
    if stale := analysis.tables.stale:
        tell([f"{stale.headline} {stale.note}"])
    return analysis


def tell_schedule(notices: Iterable[str]) -> None:
    tell(f"{notice} Set that with --meetings." for notice in notices)


def _table_options(parser: ArgumentParser) -> None:
    add_schedule(parser)
    parser.add_argument(
        "--stage", metavar="NAME", help="a stage, group or knockout round (default: the last table that has begun)"
    )


def _project_options(parser: ArgumentParser) -> None:
    add_schedule(parser)
    add_adjust(parser)
    parser.add_argument("--simulations", type=int, default=SIMULATIONS, metavar="N", help=f"default: {SIMULATIONS}")


def _settle_options(parser: ArgumentParser) -> None:
    _project_options(parser)
    parser.add_argument("--method", required=True, help=f"one of {', '.join(METHODS)}")


def analyse_season(chosen: Namespace) -> Analysis:
    analysis = analyse_schedule(chosen)
    tell([analysis.season.describe_rules()])
    return analysis


def tell_assumptions(analysis: Analysis) -> None:
    if not analysis.season.question:  # the projection asks it
        tell_schedule(analysis.season.notices)
    tell([*analysis.season.format_notices, *analysis.model.notices])


def _table(chosen: Namespace) -> pd.DataFrame:
    """Print the table, or a knockout round's ties. Teams that no tie-break separates share a position."""
    season = analyse_season(chosen).season
    tell(season.unplaced_notices)
    return season.table(chosen.stage)


def _project(chosen: Namespace) -> pd.DataFrame:
    """Print the projected final table, with each team's chance of each place, round and prize."""
    analysis = adjusted(analyse_season(chosen), chosen)
    tell_assumptions(analysis)
    table = analysis.projection(simulations=chosen.simulations).table()
    if chosen.csv:
        return table
    chances = table.filter(regex="^(p_|promotion)").dropna(axis="columns")
    table = table.dropna(axis="columns")
    return table.round({"expected_points": 1}).assign(**{name: table[name].map("{:.3f}".format) for name in chances})


def _settle(chosen: Namespace) -> pd.DataFrame:
    """Print the final order if no more matches are played."""
    analysis = analyse_season(chosen)
    if chosen.method == "expected":
        analysis = adjusted(analysis, chosen)
        tell_assumptions(analysis)
    elif chosen.adjust:
        tell(["Only --method expected makes a forecast, so --adjust changes nothing here."])
    return analysis.settlement(chosen.method, chosen.simulations)


COMMANDS = {
    "table": (_table_options, _table),
    "project": (_project_options, _project),
    "settle": (_settle_options, _settle),
}
