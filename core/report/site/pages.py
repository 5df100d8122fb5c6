"""The values that each of the site's templates is given."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from ...scores import ScoreGrid
from ..chances import chances_by_week, chances_of, contenders
from ..colours import GREY, PALETTE, zone_colour
from ..kits import line_styles
from ..match_parts import match_answer, outcome_bar_html
from ..provenance import as_things_stood
from ..published.page import Status, headline, season_page, sources
from ..published.pairs import heatmap
from ..season_text import aim, points_answer, race_answer
from ..tables.league_table import most_telling
from ..team_parts import chance_tiles, figures, luck_and_run_in, team_answer, tiles
from .charts import Chart, chart
from .competition import Competition
from .listing import ListedMatch, by_month, in_order_of_play

_MOST_RACES = 4
_TOP = 5  # teams on the front page
_ROW_HEIGHT, _AROUND_A_TABLE = 29, 140  # pixels

type Races = dict[str, pd.DataFrame]
"""By the name of each target, its `chances_by_week`."""


class Card(NamedTuple):
    """A competition on the front page."""

    slug: str
    name: str
    headline: str
    status: Status
    top: str


class Preview(NamedTuple):
    match: ListedMatch
    is_next: bool  # the data may not say which is
    title: str
    answer: str
    bar: str
    heatmap: list[object]


def races_of(competition: Competition) -> Races:
    """There are none before the second week."""
    weeks = competition.analysis.race()
    races = {target.name: chances_by_week(weeks, target) for target in competition.analysis.season.targets}
    return {name: chances for name, chances in races.items() if len(chances) > 1}


def card(competition: Competition) -> Card:
    """The top of the table or, outside a league, the likeliest winners."""
    analysis, season = competition.analysis, competition.analysis.season
    has_table = season.has_league and season.standings["played"].any()
    sheet = competition.sheets["Table"] if has_table else next(iter(competition.sheets.values()))
    groups = [list(rows) for rows in sheet.groups.values()]
    top = groups[0][:_TOP] if len(groups) == 1 else [rows[0] for rows in groups]
    drawn = competition.linked_html(sheet._replace(groups={"": top}, lines=()), f"{competition.slug}/")
    return Card(competition.slug, analysis.title, headline(analysis), Status.of(analysis), drawn)


def competition_page(competition: Competition, races: Races) -> dict[str, Any]:
    analysis, season = competition.analysis, competition.analysis.season
    drawn = []
    for target in most_telling(analysis.projection(), season.targets, _MOST_RACES) if races else []:
        teams = contenders(races[target.name])
        styles, names = line_styles(teams, competition.kits), list(map(competition.short, teams))
        lines = chart(f"The chance of {aim(target)}", races[target.name][teams], styles, names)
        drawn.append((lines, race_answer(races[target.name], target, season)))
    return season_page(analysis, competition.linked_html) | {
        "title": analysis.title,
        "slugs": competition.slugs,
        "races": drawn,
        "fixtures": by_month(in_order_of_play(competition.fixtures)),
        "results": by_month(reversed(competition.results)),
        "embed_height": _ROW_HEIGHT * len(season.names) + _AROUND_A_TABLE,
    }


def embedded_page(competition: Competition) -> dict[str, Any]:
    analysis, sheets = competition.analysis, competition.sheets
    sheet = sheets["Projection"] if analysis.season.is_plain_league else next(iter(sheets.values()))
    return _around(competition, analysis.title, headline(analysis)) | {"table": sheet.html()}


def team_page(competition: Competition, team: str, races: Races, others: Sequence[Competition]) -> dict[str, Any]:
    analysis, name = competition.analysis, competition.short(team)
    projection, bounds = analysis.projection(), analysis.endings.proved_bounds()
    answer = as_things_stood(analysis) + team_answer(projection, bounds, team, name)
    fixtures = in_order_of_play(match for match in competition.fixtures if team in (match.home, match.away))
    return _around(competition, f"{name}: {analysis.title}", answer) | {
        "team": team,
        "also_in": [other for other in others if other is not competition and team in other.slugs],
        "chances": tiles(chance_tiles(projection, bounds, team)),
        "figures": tiles([*figures(projection, analysis.strengths(), team), *luck_and_run_in(analysis, team)]),
        "preview": _preview(competition, fixtures[0]) if fixtures else None,
        "needed": _points_needed(competition, team),
        "course": _course(competition, team, races) if races else None,
        "fixtures": fixtures,
        "results": [match for match in reversed(competition.results) if team in (match.home, match.away)],
    }


def _around(competition: Competition, title: str, answer: str) -> dict[str, Any]:
    analysis = competition.analysis
    return {"title": title, "answer": answer, "status": Status.of(analysis), "small_print": sources(analysis)}


def _preview(competition: Competition, match: ListedMatch) -> Preview:
    analysis, row = competition.analysis, competition.fixtures.index(match)
    grid = ScoreGrid(analysis.model.grids(analysis.tables.fixtures_left.matches[row : row + 1]).cells[0])
    home, away = competition.short(match.home), competition.short(match.away)
    answer, bar = match_answer(grid, home, away), outcome_bar_html(grid.outcomes, home, away)
    return Preview(match, not match.unscheduled, f"{home} v {away}", answer, bar, [*heatmap(grid), [home, away]])


def _points_needed(competition: Competition, team: str) -> list[str]:
    analysis = competition.analysis
    in_doubt = set(analysis.week.points_needed_by(team).outcome)
    projection, bounds = analysis.projection(), analysis.endings.proved_bounds()
    index = analysis.season.team(team)
    return [
        points_answer(analysis.endings.outlook_by_points(team), target, chances_of(projection, target, bounds)[index])
        for target in analysis.season.targets
        if target.name in in_doubt
    ]


def _course(competition: Competition, team: str, races: Races) -> Chart:
    """A line for each target, in its own colour unless an earlier one has that."""
    styles: dict[str, dict[str, str]] = {}
    for target in competition.analysis.season.targets:
        used = {style["color"] for style in styles.values()}
        free = [colour for colour in (zone_colour(target), *reversed(PALETTE)) if colour not in used]
        styles[target.name] = {"color": free[0], "dash": "solid"} if free else {"color": GREY, "dash": "dash"}
    chances = pd.DataFrame({name: race[team] for name, race in races.items()})
    return chart("How their chances have moved", chances, styles, list(chances))
