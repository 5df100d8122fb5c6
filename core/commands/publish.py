"""The `publish` command."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import pandas as pd

from ..basics import TouchlineError
from ..report import published_page
from .common import add_adjust, adjusted
from .season import add_schedule, analyse_season, tell_assumptions


def _options(parser: ArgumentParser) -> None:
    add_schedule(parser)
    add_adjust(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="PAGE.html", help="the file to write")
    parser.add_argument("--title", help="the page's heading (default: the league and the season)")


def _publish(chosen: Namespace) -> pd.DataFrame:
    """Write the table, the chances, this week's briefing and any match's scores as one web page."""
    inputs = [Path(name) for name in (*chosen.files, *chosen.history)]
    if chosen.out.exists() and any(name.exists() and chosen.out.samefile(name) for name in inputs):
        raise TouchlineError(f"{chosen.out} holds the results. Give --out another name.")
    analysis = adjusted(analyse_season(chosen), chosen)
    tell_assumptions(analysis)
    size = chosen.out.write_bytes(published_page(analysis, chosen.title).encode())
    return pd.DataFrame({"file": [chosen.out], "bytes": [size]})


COMMANDS = {"publish": (_options, _publish)}
