"""The heatmap of finishing places. It is a table, which a browser draws far sooner than a chart of as many cells."""

from html import escape

from ...basics import Ints
from ...season import Projection
from ...season.answers.clinching import Bounds
from ...season.answers.records import lines_in_table
from ..kits import kits
from .league_table import place_chances

_FAINTEST = 0.0005  # a smaller chance has no shade
_FEW_PLACES, _MOST_LABELLED = 10, 30  # the most that have room for numbers on a phone, and on a laptop


def places_html(projection: Projection, bounds: Bounds, real: Ints | None = None) -> str:
    """Each team's chance of each place, with a box around the place in which it `real`ly finished."""
    season, among = projection.season, kits(projection.season.names)
    texts, lines = list(place_chances(projection, bounds).items()), lines_in_table(season)

    def cell(team: int, place: int) -> str:
        chance, (name, text) = projection.positions[team, place], texts[place]
        style = "real" if real is not None and real[team] == place + 1 else "edge" if place + 1 in lines else ""
        if chance < _FAINTEST:
            return f'<td class="{style}"></td>'
        shade = f"--shade:{chance**0.5:.2f}"  # the root keeps the long tails visible
        number = escape(text[team].removesuffix("%")) if chance >= 0.01 else ""
        return f'<td class="{style}" style="{shade}" title="{name}: {escape(text[team])}">{number}</td>'

    def row(team: int) -> str:
        cells = "".join(cell(team, place) for place in range(season.places))
        return f"<tr><th>{escape(among[season.names[team]].name)}</th>{cells}</tr>"

    step = 1 + season.places // (_MOST_LABELLED + 1)
    head = "".join(f"<th>{'' if place % step else place + 1}</th>" for place in range(season.places))
    size = "few" if season.places <= _FEW_PLACES else "some" if season.places <= _MOST_LABELLED else "many"
    body = "".join(row(team) for team in projection.order)
    return f'<div class="places"><table class="{size}"><thead><tr><th></th>{head}</tr></thead>{body}</table></div>'
