"""Okabe and Ito's colours, which colour-blind readers can tell apart, and what each stands for."""

from ..season import Zone
from ..season.engine.outcomes import Outcome

BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW, GREY = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#B8A800",
    "#8C8C8C",
)
PALETTE = (BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW)
OUTCOME_COLOURS = (BLUE, GREY, ORANGE)  # home win, draw, away win
DASHES = ("solid", "dash", "dot", "dashdot")
_ZONE_COLOURS = {
    "title": GREEN,
    "europe": SKY,
    "promotion": BLUE,
    "play-off": PINK,
    "relegation play-off": ORANGE,
    "relegation": RED,
    "other": SKY,
    "round": SKY,
}


def zone_colour(zone: Zone | Outcome) -> str:
    return _ZONE_COLOURS[zone.kind]


def shaded(colour: str, shade: float) -> str:
    """A colour with the opacity of a shade from 0 to 1. Text stays legible on the deepest."""
    return f"{colour}{round(shade * 150):02x}"
