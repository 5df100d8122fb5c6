"""League tables as HTML, because a data grid can neither draw ranges nor shade cells cheaply. All text is escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from core.season import Bounds, Projection
from core.types import Floats
from pages.charts.season import zone_colour
from pages.charts.theme import BLUE, SKY

from .text import ordinal, percent

_STYLE = """<style>
.league {overflow-x: auto; container-type: inline-size}
.league table {width: 100%; border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums}
.league th, .league td {padding: .2rem .5rem; text-align: center; border-bottom: 1px solid #8883; white-space: nowrap}
.league thead th {font-size: .78rem; font-weight: 600; white-space: normal; vertical-align: bottom; line-height: 1.2}
.league th:not([title=""]) {text-decoration: underline dotted #888; text-underline-offset: 3px; cursor: help}
.league .team {text-align: left; font-weight: 600; max-width: 15rem; overflow: hidden; text-overflow: ellipsis}
.league .shaded {width: 5.6rem}
.league .faint {opacity: .6}
.league small {display: inline-block; font-size: .75rem; opacity: .75; text-indent: .3rem; text-align: left; width: 0}
.league td.noted {text-align: right}
.league .noted small {width: 3rem}
.league tbody tr:hover, .league .picked {background: #8882}
.league .range {position: relative; width: 100%; min-width: 8.5rem; height: .8rem}
.league .range i {position: absolute; height: 100%; border-radius: 2px}
@container (max-width: 880px) {.league .roomy {display: none}}
@media (max-width: 700px) {
  .league .wide {display: none}
  .league th, .league td {padding: .2rem .2rem; font-size: .78rem}
  .league thead th {font-size: .68rem}
  .league .team {max-width: 6.2rem}
  .league .tight small {display: none}
  .league thead th.tight {font-size: .6rem; padding: .2rem .1rem}
  .league small, .league .noted small {font-size: .65rem; text-indent: .15rem; width: auto}
}
</style>"""


class Cell(NamedTuple):
    text: object = ""
    note: str = ""  # in small print
    colour: str = ""
    shade: float = 0.0  # from 0 to 1
    faint: bool = False
    drawing: str = ""  # markup made here, and never from a user's text


class Column(NamedTuple):
    label: str
    cells: Sequence[Cell]  # one for each team
    help: str = ""
    # Any of: "team"; "shaded"; "noted" for long notes; "tight" to drop the notes on a phone; "wide" to drop the
    # whole column on a phone, and "roomy" on a small laptop too.
    style: str = ""


def cells(values: Iterable[object]) -> list[Cell]:
    return [Cell(value) for value in values]


def league_html(columns: Sequence[Column], order: Iterable[int], picked: Iterable[int] = ()) -> str:
    """The rows `order` of the columns, with those `picked` highlighted."""
    picked = set(picked)
    head = "".join(f'<th class="{c.style}" title="{escape(c.help)}">{escape(c.label)}</th>' for c in columns)
    body = "".join(
        f'<tr class="{"picked" * (row in picked)}">{"".join(_cell(c.cells[row], c.style) for c in columns)}</tr>'
        for row in order
    )
    return f'{_STYLE}<div class="league"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def zone_columns(projection: Projection, bounds: Bounds, baseline: Projection | None = None) -> list[Column]:
    """The chance of each zone, with its change from a `baseline` in percentage points."""
    columns = []
    for zone, places in projection.season.zones.items():
        chances = projection.chance(zone)
        shown = _chances(
            chances, bounds.decided(places), zone_colour(zone), baseline.chance(zone) if baseline else chances
        )
        columns.append(Column(zone.name, shown, f"The chance of finishing {place_range(places)}.", "shaded"))
        if zone.kind == "play-off" and projection.season.play_offs:
            outside = (bounds.worst <= places.start) | (bounds.best > places.stop)
            decided = outside & np.isin(projection.promotion, (0, 1))
            shown = _chances(projection.promotion, decided, BLUE, (baseline or projection).promotion)
            columns.append(Column("Promoted", shown, "Automatically, or by winning the play-offs.", "shaded"))
    return columns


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


def _chances(chances: Floats, decided: Iterable[bool], colour: str, before: Floats) -> list[Cell]:
    return [
        Cell(percent(chance, proved), change(100 * (chance - was)), colour, chance, chance < 0.01)
        for chance, proved, was in zip(chances, decided, before, strict=True)
    ]


def _cell(cell: Cell, style: str) -> str:
    shade = f' style="background:{cell.colour}{round(cell.shade * 150):02x}"' if cell.colour else ""
    note = f"<small>{escape(cell.note)}</small>" if cell.note else ""
    return f'<td class="{style}{" faint" * bool(cell.faint)}"{shade}>{escape(str(cell.text))}{note}{cell.drawing}</td>'
