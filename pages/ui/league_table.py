"""The columns that the projected tables share."""

from collections.abc import Iterable

import numpy as np

from core.season import Bounds, Projection, decided
from core.types import Floats
from pages.charts.season import zone_colour
from pages.charts.theme import SKY

from .html_table import Cell, Column
from .text import ordinal, percent


def zone_columns(projection: Projection, bounds: Bounds, baseline: Projection | None = None) -> list[Column]:
    """The chance of each zone, with its change from a `baseline` in percentage points."""
    columns = []
    for zone, places in projection.season.zones.items():
        chances = projection.chance(zone)
        shown = _chances(
            chances, bounds.decided(places), zone_colour(zone), baseline.chance(zone) if baseline else chances
        )
        columns.append(Column(zone.name, shown, f"The chance of finishing {place_range(places)}.", "shaded"))
    for target in projection.season.targets:
        if target.parts:
            is_decided, before = decided(projection.season, target, bounds), (baseline or projection).chance(target)
            shown = _chances(projection.chance(target), is_decided, zone_colour(target), before)
            columns.append(Column(target.name, shown, "By a place in the table, or through the knockouts.", "shaded"))
    return columns


def place_chances(projection: Projection, bounds: Bounds) -> dict[str, list[str]]:
    """Each team's chance of each place, as the heatmap gives them."""
    return {
        ordinal(place + 1): list(map(percent, chances, bounds.decided(range(place, place + 1))))
        for place, chances in enumerate(projection.positions.T)
    }


def range_cells(low: Floats, middle: Floats, high: Floats) -> list[Cell]:
    """A bar from `low` to `high` with a mark at `middle`, all on one scale."""
    left, mark, right = 96 * (np.array([low, middle, high]) - low.min()) / max(high.max() - low.min(), 1) + 2
    return [
        Cell(
            drawing=f'<div class="range"><i style="left:{start:.1f}%;width:{end - start:.1f}%;background:{SKY}99"></i>'
            f'<i style="left:calc({at:.1f}% - 1.5px);width:3px;background:currentColor"></i></div>'
        )
        for start, at, end in zip(left, mark, right, strict=True)
    ]


def change(amount: float, digits: int = 0) -> str:
    """A rise or fall, or nothing where it rounds to none."""
    return f"{'▲' if amount > 0 else '▼'}{abs(amount):.{digits}f}" if round(amount, digits) else ""


def place_range(places: range) -> str:
    return "–".join(ordinal(place + 1) for place in sorted({places[0], places[-1]}))


def _chances(chances: Floats, is_decided: Iterable[bool], colour: str, before: Floats) -> list[Cell]:
    return [
        Cell(percent(chance, proved), change(100 * (chance - was)), colour, chance, chance < 0.01, value=chance)
        for chance, proved, was in zip(chances, is_decided, before, strict=True)
    ]
