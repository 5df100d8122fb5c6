"""The options that the commands share, and how they print."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace

import pandas as pd

from ..analysis import Analysis
from ..models import DEFAULT, EVIDENCE, Options, models
from ..models.adjustments import parse_adjustment
from ..report.tables.export import to_digits
from ..season import rules_for
from .inputs import add_cut_off, add_files, open_analysis, open_file, tell


def add_shared(parser: ArgumentParser, *, many_models: bool = False) -> None:
    add_files(parser)
    add_cut_off(parser)
    names = ", ".join(models())
    if many_models:
        parser.add_argument("--model", nargs="+", action="extend", help=f"one or more of {names}")
    else:
        parser.add_argument("--model", default=DEFAULT, help=f"one of {names} (default: {DEFAULT})")
    parser.add_argument(
        "--evidence", type=_evidence, default=EVIDENCE, help=f"what `dynamic` may use (default: {','.join(EVIDENCE)})"
    )
    parser.add_argument("--half-life", type=float, metavar="DAYS", help="time decay of the static models; 0 for none")
    parser.add_argument("--ratings", metavar="FILE", help="team or player ratings, for the networks")
    parser.add_argument("--balance", action="store_true", help="train the networks as if draws were as common as wins")
    parser.add_argument("--rules", help="a league, such as england or spain, or a settings file")
    add_seed(parser)


def add_adjust(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--adjust",
        action="append",
        default=[],
        metavar="TEAM=GOALS",
        help='a team is this many goals a match better than its results say, as in "Arsenal=-0.3"; may be repeated',
    )


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=_seed, default=0, help="for everything random (default: 0)")


def analyse(chosen: Namespace, takes_all: bool = False) -> Analysis:
    """What the options of `add_shared` ask for."""
    analysis = open_analysis(chosen, takes_all=takes_all)
    ratings = open_file(chosen, chosen.ratings, "ratings") if chosen.ratings else analysis.league.ratings
    league = replace(analysis.league, ratings=ratings)
    options = Options(chosen.evidence, chosen.half_life, chosen.seed, balance=chosen.balance)
    analysis = replace(analysis, league=league, options=options)
    if chosen.rules:
        analysis = analysis.with_rules(rules_for(analysis.snapshot, chosen.rules))
    return analysis.with_model(chosen.model) if isinstance(chosen.model, str) else analysis


def adjusted(analysis: Analysis, chosen: Namespace) -> Analysis:
    """The analysis with the adjustments of `add_adjust`. All that are in force are named in a note."""
    for text in chosen.adjust:
        analysis = analysis.with_adjustment(*parse_adjustment(text))
    tell(filter(None, [analysis.fitting.adjustments_note]))
    return analysis


def show(table: pd.DataFrame, as_csv: bool) -> None:
    if as_csv:
        table.to_csv(sys.stdout, index=False, lineterminator="\n")
    elif table.empty:
        print("Nothing to show.")
    else:
        cells = to_digits(table, 4).astype(str).fillna("")
        with pd.option_context("display.unicode.east_asian_width", True):
            print(cells.to_string(index=False))


def _evidence(text: str) -> tuple[str, ...]:
    kinds = tuple(kind.strip().lower() for kind in text.split(","))
    if not set(kinds) <= set(EVIDENCE):
        raise ArgumentTypeError(f"list some of {','.join(EVIDENCE)}, with commas between")
    return kinds


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError("the seed must be a whole number, 0 or more")
    return int(text)
