"""The files that every command takes, and the `matches` command."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from ..analysis import Analysis, CutOff
from ..errors import TouchlineError
from ..league import Answers, League
from ..reading import AmbiguousDates, BadLines, SeveralSheets, UnknownColumns, opened
from ..reading.dates import ORDERS
from ..reading.problems import quoted, some

_ANSWERS: dict[type[TouchlineError], str] = {
    AmbiguousDates: "Add --date-order day-first or --date-order month-first.",
    BadLines: "Correct the file, or add --skip-bad-lines to go on without such lines.",
    SeveralSheets: "Add --sheet NAME, once for each sheet that you want.",
    UnknownColumns: "Name the columns, as in --column home=Hosts --column away=Guests --column score=4.",
}


def add_files(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="results; several files make one history")
    parser.add_argument("--competition", help="keep only this competition")
    reading = parser.add_argument_group("reading the files")
    reading.add_argument(
        "--column",
        type=_pair,
        action="append",
        default=[],
        metavar="ROLE=HEADER",
        help="the header or number of a column: date, home, away, score, home_goals, away_goals, ...",
    )
    reading.add_argument("--sheet", action="append", default=[], metavar="NAME", help="a sheet of a workbook")
    reading.add_argument("--date-order", choices=ORDERS, help="for files whose dates could be read either way")
    reading.add_argument(
        "--merge", type=_pair, action="append", default=[], metavar="OLD=NEW", help="read one team's name as another's"
    )
    reading.add_argument("--skip-bad-lines", action="store_true", help="set aside the lines that cannot be read")


def _pair(text: str) -> tuple[str, str]:
    left, sign, right = text.partition("=")
    if not sign:
        raise ArgumentTypeError(f'"{text}" needs an equals sign')
    return left.strip(), right.strip()


def add_cut_off(parser: ArgumentParser) -> None:
    parser.add_argument("--season", help="such as 2019/20 (default: the latest begun by the cut-off)")
    parser.add_argument("--until", metavar="DATE", help="the last day whose results are known, such as 2020-03-13")
    parser.add_argument("--first", type=int, metavar="N", help="know only the season's first N results")


def tell(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"note: {notice}", file=sys.stderr)


def open_analysis(chosen: Namespace) -> Analysis:
    """The files as read and the cut-off, with the default model."""
    answers = Answers(
        columns=dict(chosen.column),
        sheets=tuple(chosen.sheet),
        date_order=chosen.date_order,
        merge=dict(chosen.merge),
        skip_bad_lines=chosen.skip_bad_lines,
    )
    league = League(Path(chosen.files[0]).stem, tuple(opened(Path(name)) for name in chosen.files), answers)
    analysis = Analysis(league, CutOff(chosen.competition, chosen.season, chosen.until, chosen.first))
    try:
        reading = analysis.reading
    except tuple(_ANSWERS) as question:
        raise TouchlineError(f"{question} {_ANSWERS[type(question)]}") from None
    tell(reading.matches.notices)
    if alike := [quoted(f"{old}={new}") for old, new in reading.near_names]:
        tell([f"Some names may be one team, and are kept apart. To join them, give --merge for each: {some(alike)}."])
    return analysis


def _matches_options(parser: ArgumentParser) -> None:
    add_files(parser)
    add_cut_off(parser)


def _matches(chosen: Namespace) -> pd.DataFrame:
    """Print every match that was read."""
    analysis = open_analysis(chosen)
    return (analysis.snapshot.current if chosen.season else analysis.known).to_frame()


COMMANDS = {"matches": (_matches_options, _matches)}
