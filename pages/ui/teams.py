"""The teams of the season on show, as the pages name and colour them."""

from core.report.kits import Kits, kits

from .session import current_analysis


def current_kits() -> Kits:
    season = current_analysis().snapshot.current
    return kits(season.names(season.present))


def short(team: str) -> str:
    """The name to show. It may be the user's text."""
    kit = current_kits().get(team)
    return kit.name if kit else team
