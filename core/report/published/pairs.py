"""The two team pickers. Every pairing is worked out here, so the page's script only draws."""

import json
from html import escape
from itertools import permutations

import numpy as np

from ...analysis import Analysis
from ...basics import Floats, Ints
from ...scores import ScoreGrid, in_batches
from ..kits import kits
from ..match_parts import likely_goals, match_answer, outcome_bar_html
from ..text import percent

_MOST_TEAMS = 64  # a larger cup offers its likeliest winners, since the pairings grow as the square
_MOST_GOALS = 12  # rows or columns of a heatmap: all that a phone can show


def match_picker(analysis: Analysis) -> str:
    season, among = analysis.season, kits(analysis.season.names)
    short = [among[name].name for name in season.names]
    teams = sorted(analysis.projection().order[:_MOST_TEAMS].tolist(), key=short.__getitem__)
    is_neutral = season.rules.neutral or season.matches.neutral.mean() > 0.5
    sides = season.teams[np.array(list(permutations(teams, 2))).T]
    pairs = season.matches.between(sides, bool(is_neutral))
    grids = (analysis.model.grids(pairs[rows]) for rows in in_batches(0, len(pairs)))
    forecasts = [_forecast(ScoreGrid(cells)) for batch in grids for cells in batch.cells]

    labels = ("One team", "The other, at a neutral venue") if is_neutral else ("Home team", "Away team")
    names, opening = [short[team] for team in teams], _opening(analysis, teams)
    pickers = [_picker(label, names, teams.index(team)) for label, team in zip(labels, opening, strict=True)]
    return (
        f'<form id="teams">{"".join(pickers)}</form><p id="verdict" class="answer"></p>'
        f'<div id="forecast">{outcome_bar_html(np.ones(3) / 3, "", "")}<table id="scores"></table></div>'
        f'<script id="pairs" type="application/json">{_as_json(forecasts)}</script>'
    )


def _opening(analysis: Analysis, teams: list[int]) -> list[int]:
    """The next match that matters most or, failing that, the two best teams."""
    for match in analysis.next_round().itertuples():
        sides = [team for name in (match.home, match.away) for team in teams if analysis.season.names[team] == name]
        if len(sides) == 2:
            return sides
    return analysis.projection().order[:2].tolist()


def _picker(label: str, names: list[str], chosen: int) -> str:
    options = [f"<option{' selected' if at == chosen else ''}>{escape(name)}</option>" for at, name in enumerate(names)]
    return f"<label>{label}<select>{''.join(options)}</select></label>"


def _forecast(grid: ScoreGrid) -> list[object]:
    """What page.js unpacks. The heatmap is in tenths of a per cent."""
    rows, columns = likely_goals(grid)
    rows, columns = _likeliest_run(rows, grid.cells.sum(1)), _likeliest_run(columns, grid.cells.sum(0))
    heatmap = (1000 * grid.cells[np.ix_(rows, columns)]).round().astype(int)
    outcomes = [[percent(chance), round(chance, 3)] for chance in grid.outcomes.tolist()]
    return [match_answer(grid, "{0}", "{1}"), outcomes, int(rows[0]), int(columns[0]), heatmap.tolist()]


def _likeliest_run(goals: Ints, chances: Floats) -> Ints:
    return np.sort(goals[np.argsort(-chances[goals], kind="stable")[:_MOST_GOALS]])


def _as_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
