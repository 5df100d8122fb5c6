"""The heatmap of finishing places. It is a table, which a browser draws far sooner than a chart of as many cells."""

from ...basics import Ints
from ...season import Projection
from ...season.answers.clinching import Bounds
from ...season.answers.records import lines_in_table
from ..kits import kits
from ..markup import macros
from .league_table import place_chances

_FAINTEST = 0.0005  # a smaller chance has no shade
_FEW_PLACES, _MOST_LABELLED = 10, 30  # the most that have room for numbers on a phone, and on a laptop


def places_html(projection: Projection, bounds: Bounds, real: Ints | None = None) -> str:
    """Each team's chance of each place, with a box around the place in which it `real`ly finished."""
    season, among = projection.season, kits(projection.season.names)
    texts, lines = list(place_chances(projection, bounds).items()), lines_in_table(season)

    def cell(team: int, place: int) -> tuple[str, float, str, str]:
        """Its style, its shade, its tip and its number."""
        chance, (name, text) = projection.positions[team, place], texts[place]
        style = "real" if real is not None and real[team] == place + 1 else "edge" if place + 1 in lines else ""
        shade = chance**0.5 if chance >= _FAINTEST else 0  # the root keeps the long tails visible
        return style, shade, f"{name}: {text[team]}", text[team].removesuffix("%") if chance >= 0.01 else ""

    places, step = range(season.places), 1 + season.places // (_MOST_LABELLED + 1)
    rows = [(among[season.names[team]].name, [cell(team, place) for place in places]) for team in projection.order]
    size = "few" if season.places <= _FEW_PLACES else "some" if season.places <= _MOST_LABELLED else "many"
    return macros().places(rows, ["" if place % step else place + 1 for place in places], size)
