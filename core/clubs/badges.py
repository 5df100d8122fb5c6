"""How to show a team: its short name and its own colours, where data/aliases.toml knows them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from .aliases import clubs_of

# One shade stands for all the clubs of a colour, so a chart can tell that two of them clash by comparing them.
SHADES = {
    "black": "#000000",
    "blue": "#1555c0",
    "brown": "#6b4430",
    "claret": "#8a1538",
    "gold": "#f2a900",
    "green": "#00874a",
    "navy": "#14285a",
    "orange": "#f36c21",
    "pink": "#ee8fb5",
    "purple": "#5f2d91",
    "red": "#d71920",
    "sky blue": "#6cabdd",
    "white": "#ffffff",
    "yellow": "#f7d117",
}
_FEWEST_KNOWN = 0.8  # the share of known teams below which they may be namesakes, as in a league of towns or pubs


@dataclass(frozen=True)
class Badge:
    short_name: str
    colours: tuple[str, ...] = ()  # as "#rrggbb": the main one, and a second where that is white or black


def badges(teams: Sequence[str]) -> dict[str, Badge]:
    """A badge for each team of one competition. Give all of its teams, since a club is known by its company."""
    own_names = {team: Badge(team) for team in teams}
    clubs = clubs_of(teams)
    if len(clubs) < _FEWEST_KNOWN * len(teams):
        return own_names
    uses = Counter(club.short_name for club in clubs.values())
    return own_names | {
        team: Badge(min(team, club.short_name, key=len), tuple(SHADES[colour] for colour in club.colours))
        for team, club in clubs.items()
        if uses[club.short_name] == 1
    }
