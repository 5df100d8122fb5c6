"""The knockouts as HTML, with the likeliest teams in each slot."""

from collections.abc import Sequence

from ..season import Projection, Season
from ..season.answers.bracket import Path, known_paths, paths
from ..season.answers.clinching import Bounds
from .kits import kits
from .markup import macros


def bracket_html(projection: Projection, bounds: Bounds) -> str:
    return _drawn(paths(projection, bounds), projection.season)


def known_bracket_html(season: Season) -> str:
    """The bracket as the results have it, with no forecast."""
    return _drawn(known_paths(season), season, "plain")


def _drawn(found: Sequence[Path], season: Season, style: str = "") -> str:
    among = kits(season.names)
    teams = [among[name] for name in season.names]
    return macros("bracket.html").knockouts(found, teams, style)
