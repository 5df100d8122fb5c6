"""What the user's adjustments changed, told as What if tells what a result did."""

from typing import NamedTuple

from ..analysis import Analysis
from .chances import chances_of
from .season_text import what_if_answer
from .tables.html_table import Sheet
from .tables.season_sheets import what_if_sheet


class Effects(NamedTuple):
    sentences: list[str]  # plain text, one for each adjusted team
    sheet: Sheet  # every team's chances, and how far they moved
    teams: list[int]  # the adjusted ones' rows


def effects(analysis: Analysis) -> Effects | None:
    """There are none unless an adjusted team is in a season that has matches to project."""
    if not (analysis.fitting.adjustments and analysis.tables.has_season):
        return None
    season = analysis.season
    teams = [season.team(team) for team, _ in analysis.fitting.adjustments if team in season.names]
    if not teams or season.finished or season.question:
        return None
    now, baseline = analysis.projection(), analysis.fitting.unadjusted.projection()
    bounds = analysis.endings.proved_bounds()

    def sentence(team: int) -> str:
        target = baseline.open_target(team)
        before, after = (chances_of(one, target, bounds)[team] for one in (baseline, now))
        chance = what_if_answer(season, team, target, before, after._replace(supposing="with your adjustments"))
        if not season.has_table or season.league_finished:
            return chance
        was, will_be = (one.expected_points[team] for one in (baseline, now))
        return f"{chance} Their final points go from {was:.1f} to {will_be:.1f}."

    return Effects([sentence(team) for team in teams], what_if_sheet(now, baseline, bounds, teams[0]), teams)
