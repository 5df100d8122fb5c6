"""The `week` command."""

from argparse import ArgumentParser, Namespace

import pandas as pd

from ..analysis import Analysis
from ..report.week_parts import scenario_news
from .common import add_adjust, adjusted
from .inputs import tell
from .season import add_schedule, analyse_season, tell_assumptions

_PARTS = ("moves", "causes", "clinched", "next", "scenarios", "points")


def _options(parser: ArgumentParser) -> None:
    add_schedule(parser)
    add_adjust(parser)
    parser.add_argument("--show", choices=_PARTS, default=_PARTS[0], help="the part of the briefing (default: moves)")


def _week(chosen: Namespace) -> pd.DataFrame:
    """Print how each team's chances moved in the last round, or another part of the weekly briefing."""
    analysis = adjusted(analyse_season(chosen), chosen)
    tell_assumptions(analysis)
    match chosen.show:
        case "causes":
            return _causes(analysis)
        case "clinched":
            return analysis.clinched()
        case "next":
            return _next(analysis)
        case "scenarios":
            return _scenarios(analysis)
        case "points":
            return analysis.points_needed()
        case _:
            return _moves(analysis, all_of_them=chosen.csv)


def _moves(analysis: Analysis, all_of_them: bool) -> pd.DataFrame:
    moves, last = analysis.moves(), analysis.rounds.last
    has_moved = last and analysis.week.last_week
    tell([f"The last round was {last.label}." if last and has_moved else "No forecast came before these chances."])
    return moves if all_of_them or not has_moved else moves[moves.change.round(2) != 0]


def _causes(analysis: Analysis) -> pd.DataFrame:
    movers = analysis.movers()
    because = ["; ".join(f"{one.home} {one.score} {one.away}" for one in results) for results in movers.because]
    return movers.assign(because=because)


def _next(analysis: Analysis) -> pd.DataFrame:
    coming = analysis.rounds.next
    tell([f"The next round is {coming.label}." if coming else "No round is known to be next."])
    return analysis.next_round().filter(regex="^(date|home|away|p_(home|draw|away)|at_stake|team|outcome|if_.*)$")


def _scenarios(analysis: Analysis) -> pd.DataFrame:
    found = analysis.scenarios()
    rows = [(one.team, one.outcome.name, one.has_it, one.chance, scenario_news(one), one.way_chance) for one in found]
    return pd.DataFrame(rows, columns=["team", "outcome", "has_it", "chance", "how", "way_chance"])


COMMANDS = {"week": (_options, _week)}
