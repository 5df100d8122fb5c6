"""The `live`, `fit-live` and `in-play` commands."""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace

import pandas as pd

from ..analysis import Analysis
from ..basics import TouchlineError
from ..basics.text import counted
from ..in_play import clock
from ..in_play.constants import constants_table, read_constants
from ..in_play.live import summary
from .common import add_adjust, add_shared, adjusted, analyse
from .inputs import open_file, tell


def _live_options(parser: ArgumentParser) -> None:
    add_shared(parser)
    add_adjust(parser)
    parser.add_argument("--home", required=True)
    parser.add_argument("--away", required=True)
    parser.add_argument("--neutral", action="store_true", help="the match is at a neutral venue")
    parser.add_argument("--minute", default="0", help="such as 60, 45+2, HT or 90+4; 90 comes before added time")
    parser.add_argument("--score", default="0-0", help="the home side's goals first (default: 0-0)")
    parser.add_argument("--reds", default="0-0", help="red cards, the home side's first (default: 0-0)")
    parser.add_argument("--added-time", type=float, metavar="MINUTES", help="at the end of the match, if it is known")
    parser.add_argument("--constants", metavar="FILE", help="what `fit-live --csv` printed")


def _live(chosen: Namespace) -> pd.DataFrame:
    """Forecast a match in play from the minute, the score and the red cards."""
    when = clock.parse(chosen.minute)
    score, reds = _pair(chosen.score, "score"), _pair(chosen.reds, "red cards")
    analysis = adjusted(analyse(chosen), chosen)
    fixture = analysis.teams.fixture(chosen.home, chosen.away, chosen.neutral)
    live = analysis.live.follow(fixture)
    if chosen.constants:
        live = replace(live, constants=read_constants(chosen.constants, live.constants))
    if chosen.added_time is not None:
        live = live.with_added_time(chosen.added_time)
    tell(analysis.model.notices)
    return summary(fixture, live.at(when, score, reds))


def _pair(text: str, what: str) -> tuple[int, int]:
    """The home and away counts typed as 1-0."""
    found = re.fullmatch(r"\s*(\d{1,3})\s*[-–:]\s*(\d{1,3})\s*", text)
    if not found:
        raise TouchlineError(f'"{text}" cannot be the {what}. Write the home side\'s first, like 1-0.')
    return int(found[1]), int(found[2])


def _fit_options(parser: ArgumentParser) -> None:
    add_shared(parser)
    parser.add_argument("--events", metavar="FILE", help="goals, cards and substitutions by the minute")


def _with_events(chosen: Namespace) -> Analysis:
    analysis = analyse(chosen, takes_all=True)
    events = open_file(chosen, chosen.events, "events") if chosen.events else analysis.league.events
    if not events:
        raise TouchlineError("Give the matches' goals and cards with --events FILE.")
    analysis = replace(analysis, league=replace(analysis.league, events=events))
    tell(
        [
            f"There are events for {counted(len(analysis.live.events), 'match', 'matches')}.",
            *analysis.live.events.notices,
        ]
    )
    return analysis


def _fit_live(chosen: Namespace) -> pd.DataFrame:
    """Refit the live model's constants to a file of events."""
    return constants_table(_with_events(chosen).live.refitted_constants())


def _study_options(parser: ArgumentParser) -> None:
    _fit_options(parser)
    parser.add_argument("--lineups", metavar="FILE", help="each side's players")
    parser.add_argument("--since", metavar="DATE", help="the first day to test on (default: the latest season)")
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--by-step", action="store_true", help="a row for every fifteenth minute")
    shown.add_argument("--search", action="store_true", help="compare sizes of network on the validation matches")


def _in_play(chosen: Namespace) -> pd.DataFrame:
    """Train the in-play networks, and score them beside the live model and a rule of thumb."""
    analysis = _with_events(chosen)
    if chosen.lineups:
        analysis = replace(
            analysis, league=replace(analysis.league, lineups=open_file(chosen, chosen.lineups, "lineups"))
        )
    if analysis.live.lineups:
        tell(analysis.live.lineups.notices)
    if chosen.search:
        return analysis.live.sizes(chosen.since)
    results = analysis.live.results(chosen.since, True)
    return results.by_step if chosen.by_step else results.overall


COMMANDS = {
    "live": (_live_options, _live),
    "fit-live": (_fit_options, _fit_live),
    "in-play": (_study_options, _in_play),
}
