"""The two team pickers. Every pairing is worked out here, so the page's script only draws."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from ...analysis import Analysis
from ...basics import Floats, Ints
from ...scores import ScoreGrid, in_batches
from ..kits import kits
from ..match_parts import likely_goals, match_answer, outcome_bar_html
from ..text import percent

_MOST_TEAMS = 64  # a larger cup offers its likeliest winners, since the pairings grow as the square
_MOST_GOALS = 12  # rows or columns of a heatmap: all that a phone can show


class Picker(NamedTuple):
    labels: tuple[str, str]
    teams: dict[str, str]  # each one's short name, in the order of the lists
    opening: list[str]
    forecasts: list[list[object]]
    blank_bar: str


def match_picker(analysis: Analysis) -> Picker:
    season, among = analysis.season, kits(analysis.season.names)
    teams = sorted(teams_on_offer(analysis), key=lambda team: among[team].name)
    is_neutral = analysis.teams.usually_neutral
    sides = season.teams[np.array(list(permutations(map(season.team, teams), 2))).T]
    pairs = season.matches.between(sides, is_neutral)
    grids = (analysis.model.grids(pairs[rows]) for rows in in_batches(0, len(pairs)))
    forecasts = [_forecast(ScoreGrid(cells)) for batch in grids for cells in batch.cells]
    labels = ("One team", "The other, at a neutral venue") if is_neutral else ("Home team", "Away team")
    names, blank_bar = {team: among[team].name for team in teams}, outcome_bar_html(np.ones(3) / 3, "", "")
    return Picker(labels, names, _opening(analysis), forecasts, blank_bar)


def teams_on_offer(analysis: Analysis) -> list[str]:
    """The best first."""
    return list(analysis.season.names[analysis.projection().order[:_MOST_TEAMS]])


def heatmap(grid: ScoreGrid) -> list[object]:
    """What page.js draws: the goals of the first row and the first column, and the cells in tenths of a per cent."""
    rows, columns = likely_goals(grid)
    rows, columns = _likeliest_run(rows, grid.cells.sum(1)), _likeliest_run(columns, grid.cells.sum(0))
    cells = (1000 * grid.cells[np.ix_(rows, columns)]).round().astype(int)
    return [int(rows[0]), int(columns[0]), cells.tolist()]


def _opening(analysis: Analysis) -> list[str]:
    """The next match that matters most or, failing that, the two best teams."""
    teams = teams_on_offer(analysis)
    coming = ([match.home, match.away] for match in analysis.next_round().itertuples())
    return next((sides for sides in coming if set(sides) <= set(teams)), teams[:2])


def _forecast(grid: ScoreGrid) -> list[object]:
    """What page.js unpacks."""
    outcomes = [[percent(chance), round(chance, 3)] for chance in grid.outcomes.tolist()]
    return [match_answer(grid, "{0}", "{1}"), outcomes, *heatmap(grid)]


def _likeliest_run(goals: Ints, chances: Floats) -> Ints:
    return np.sort(goals[np.argsort(-chances[goals], kind="stable")[:_MOST_GOALS]])
