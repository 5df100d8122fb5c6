"""The `bets` command."""

from argparse import ArgumentParser, Namespace

import pandas as pd

from ..basics import TouchlineError
from ..basics.text import counted
from ..betting.stakes import Staking
from .common import add_adjust, adjusted
from .inputs import tell
from .season import add_schedule, analyse_schedule


def _options(parser: ArgumentParser) -> None:
    add_schedule(parser)
    add_adjust(parser)
    parser.add_argument(
        "--kelly", type=float, default=Staking.kelly, metavar="SHARE", help="of Kelly's stake (default: %(default)s)"
    )
    parser.add_argument(
        "--min-edge", type=float, default=0.0, metavar="EDGE", help="back only edges above this: 0.05 is 5%%"
    )
    parser.add_argument("--since", metavar="DATE", help="print what such bets would have returned from this day on")
    parser.add_argument(
        "--stakes", choices=["level", "kelly"], help="with --since: 1 on each bet (the default), or Kelly's stakes"
    )


def _bets(chosen: Namespace) -> pd.DataFrame:
    """Set the model's chances beside the odds on the coming fixtures, or test such bets on the past."""
    if chosen.stakes and chosen.since is None:
        raise TouchlineError("--stakes is for the test of past bets. Give --since too.")
    staking = Staking(chosen.kelly, chosen.min_edge)
    analysis = analyse_schedule(chosen)
    if chosen.since is not None:
        record = analysis.betting_record(chosen.since, staking, level=chosen.stakes != "kelly")
        if chosen.adjust or analysis.fitting.adjustments:
            tell(["Adjustments are left out of a test of the past."])
        tell([record.verdict()])
        return pd.DataFrame([record.summary])
    bets = adjusted(analysis, chosen).coming_bets(staking)
    if stale := analysis.bets.stale_odds.sum():
        tell([f"The file's odds are left out for {counted(stale, 'fixture')} dated before the latest result."])
    if bets.empty:
        tell(["No coming fixture has odds. Add them to the file, or give an earlier --until."])
    else:
        tell(["Stakes are shares of the bank. An edge is no profit: --since DATE tests such bets on the past."])
    return bets


COMMANDS = {"bets": (_options, _bets)}
