"""Teams in a table, under their short names and beside their colours."""

from collections.abc import Iterable

from ..kits import Kit, Kits
from ..markup import macros
from .html_table import Cell, Column


def team_column(teams: Iterable[str], among: Kits, label: str = "Team") -> Column:
    """A download has the names in full."""
    teams = list(teams)
    shown = [team_cell(team, among) for team in teams]
    style = "team kitted" if any(cell.drawing for cell in shown) else "team"
    return Column(label, shown, style=style, saved={label: teams})


def team_cell(team: str, among: Kits) -> Cell:
    kit = among.get(team, Kit(team, ""))
    return Cell(kit.name, drawing=macros().swatch(kit.own_colours))
