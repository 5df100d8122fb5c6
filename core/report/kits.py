"""Each team's short name, and a colour that shows on a light page and on a dark one."""

import colorsys
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import dist
from typing import NamedTuple

from ..clubs.badges import badges
from .colours import DASHES, GREY, PALETTE

_PAGE_COLOURS = ("#ffffff", "#000000")
_DARKEST, _LIGHTEST = 0.38, 0.62
_ALIKE = 50  # the distance in red, green and blue within which two lines are hard to tell apart


class Kit(NamedTuple):
    name: str  # may be the user's text
    colour: str  # for lines and points
    own_colours: tuple[str, ...] = ()  # the club's, where we know them


Kits = Mapping[str, Kit]


def kits(teams: Iterable[str]) -> Kits:
    """Give all the teams of one season, since a club is known by its company."""
    return _kits(tuple(sorted(teams)))


def line_styles(shown: Iterable[str], among: Kits) -> dict[str, dict[str, str]]:
    """Each team's colour, dashed where earlier ones on show look the same."""
    styles: dict[str, dict[str, str]] = {}
    for team in shown:
        colour = among[team].colour
        alike = sum(dist(_rgb(colour), _rgb(other["color"])) < _ALIKE for other in styles.values())
        styles[team] = {"color": colour, "dash": DASHES[alike % len(DASHES)]}
    return styles


@lru_cache(maxsize=16)
def _kits(teams: tuple[str, ...]) -> Kits:
    return {
        team: Kit(badge.short_name, _visible(badge.colours) or PALETTE[place % len(PALETTE)], badge.colours)
        for place, (team, badge) in enumerate(badges(teams).items())
    }


def _visible(colours: tuple[str, ...]) -> str:
    hues = [colour for colour in colours if colour not in _PAGE_COLOURS]
    if not hues:
        return GREY if colours else ""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in _rgb(hues[0])))
    parts = colorsys.hls_to_rgb(hue, min(max(lightness, _DARKEST), _LIGHTEST), saturation)
    return "#" + bytes(round(255 * part) for part in parts).hex()


def _rgb(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))
