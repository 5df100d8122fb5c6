"""The ways in which a season is shown: which of them suit its format, and each one's table."""

from ...analysis import Analysis
from ...season import Season
from ...season.answers.clinching import Bounds
from ...season.answers.records import PARTS
from ..bracket import bracket_html
from .html_table import Sheet
from .season_sheets import part_sheet, plain_sheet, projected_sheet, rounds_on_show, rounds_sheet

# Each section's file name, and its title.
SECTIONS = {
    "Projection": ("projected-table", "The projected table"),
    "Groups": ("groups", "The groups, and the chance of going through"),
    "Rounds": ("rounds", "The chance of reaching each round"),
    "Bracket": ("bracket", "The bracket"),
    "Table": ("table", "The table"),
    "Home": ("home-table", "The table of home results"),
    "Away": ("away-table", "The table of away results"),
    "Last five": ("last-five", "The table of each team’s last five results"),
}
_LONGEST_WITHOUT_PARTS = 5  # matches for each team


def sections_of(season: Season) -> list[str]:
    """The one that best answers "who will win?" comes first."""
    knockouts = (["Rounds"] if rounds_on_show(season) else []) + (["Bracket"] if season.rounds else [])
    if season.finished or season.league_finished:
        knockouts.reverse()
    if not season.has_table:
        return knockouts
    title = season.prize("title")
    is_in_knockouts = season.league_finished and (not season.finished or bool(title and title.parts))
    projected = ["Projection" if season.has_league else "Groups"]
    forecasts = projected + knockouts if season.has_league and not is_in_knockouts else knockouts + projected
    has_parts = season.has_league or season.standings["played"].max() > _LONGEST_WITHOUT_PARTS
    return [*forecasts, "Table", *(part.capitalize() for part in PARTS if has_parts)]


def section_html(analysis: Analysis, section: str, bounds: Bounds, later: Season | None = None) -> str:
    if section == "Bracket":
        return bracket_html(analysis.projection(), bounds)
    return section_sheet(analysis, section, bounds, later).html()


def section_sheet(analysis: Analysis, section: str, bounds: Bounds, later: Season | None = None) -> Sheet:
    """`later` is the season with every result in the data, to show beside the forecast."""
    projection, season = analysis.projection(), analysis.season
    match section:
        case "Projection" | "Groups":
            return projected_sheet(projection, bounds, analysis.tables.form, analysis.tables.places_gained, later)
        case "Rounds":
            return rounds_sheet(projection, bounds, later)
        case "Table":
            return plain_sheet(season, analysis.tables.form, analysis.tables.places_gained)
        case _:
            form = analysis.tables.form if section == "Last five" else ()
            return part_sheet(season, analysis.tables.part_table(section.lower()), form)


def section_caption(season: Season, section: str) -> str:
    if section == "Bracket" and not season.finished:
        return "Each slot has its likeliest teams, with the chance of being in that very slot."
    if section.lower() in PARTS:
        return "By points, goal difference and goals in these matches alone. Nothing is deducted or halved."
    return ""
