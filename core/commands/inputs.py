"""The files that every command takes, and the `matches` command."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

import pandas as pd

from ..matches import Matches
from ..reading import read
from ..snapshot import in_competition, snapshot


def add_files(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="results; several files make one history")
    parser.add_argument("--competition", help="keep only this competition")


def add_cut_off(parser: ArgumentParser) -> None:
    parser.add_argument("--season", help="such as 2019/20 (default: the latest begun by the cut-off)")
    parser.add_argument("--until", metavar="DATE", help="the last day whose results are known, such as 2020-03-13")
    parser.add_argument("--first", type=int, metavar="N", help="know only the season's first N results")


def tell(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"note: {notice}", file=sys.stderr)


def load(chosen: Namespace) -> Matches:
    matches = read(*chosen.files)
    tell(matches.notices)
    return in_competition(matches, chosen.competition)


def _matches_options(parser: ArgumentParser) -> None:
    add_files(parser)
    add_cut_off(parser)


def _matches(chosen: Namespace) -> pd.DataFrame:
    """Print every match that was read."""
    matches = load(chosen)
    if chosen.season or chosen.until or chosen.first is not None:
        stopped = snapshot(matches, season=chosen.season, until=chosen.until, first=chosen.first)
        matches = stopped.current if chosen.season else stopped.known
    return matches.to_frame()


COMMANDS = {"matches": (_matches_options, _matches)}
