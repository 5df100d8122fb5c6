"""The season's page, and what every page has. The site's page for a competition adds to this one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ...analysis import Analysis
from ...basics.text import long_date
from ...season.answers.records import PARTS
from .. import briefing
from ..bracket import bracket_html
from ..headlines import projection_answer
from ..markup import render
from ..provenance import as_things_stood, credit, method, out_of_date, when
from ..style import static
from ..tables.html_table import Sheet
from ..tables.sections import SECTIONS, section_caption, section_sheet, sections_of
from .pairs import match_picker

_OWN = Path(__file__).parent
_BRIEFING = (
    briefing.who_moved,
    briefing.what_was_settled,
    briefing.next_round,
    briefing.what_can_be_settled,
    briefing.points_likely_needed,
)


class Status(NamedTuple):
    """What a reader must know of any figure, at the head of every page."""

    when: str
    out_of_date: list[str]
    adjustments: str

    @classmethod
    def of(cls, analysis: Analysis) -> Status:
        newest = None if analysis.snapshot.until else analysis.snapshot.newest
        dated = f"{when(analysis)}, the latest on {long_date(newest)}" if newest else when(analysis)
        return cls(dated, out_of_date(analysis), analysis.fitting.adjustments_note)


def published_page(analysis: Analysis, title: str | None = None) -> str:
    """It holds nothing from after the cut-off, and nothing that it does not show."""
    return whole_page("season.html", **season_page(analysis), title=title or analysis.title, slugs={})


def whole_page(template: str, url: str = "", more_styles: str = "", built: str = "", **values: Any) -> str:
    styles, scripts = (static(kind) + static(kind, _OWN) for kind in ("*.css", "*.js"))
    around = {"styles": styles + more_styles, "scripts": scripts, "logo": static("logo.svg")}
    return render(template, url=url, built=built, **around, **values)


def season_page(analysis: Analysis, draw: Callable[[Sheet], str] = Sheet.html) -> dict[str, Any]:
    """The values of season.html, but for its title."""
    projection, bounds, season = analysis.projection(), analysis.endings.proved_bounds(), analysis.season

    def section(name: str) -> tuple[str, str, str]:
        drawn = bracket_html(projection, bounds) if name == "Bracket" else draw(section_sheet(analysis, name, bounds))
        return SECTIONS[name][1], drawn, section_caption(season, name)

    parts = [part for make in _BRIEFING if not (part := make(analysis)).is_empty]
    return {
        "status": Status.of(analysis),
        "answer": headline(analysis),
        "sections": [section(name) for name in sections_of(season) if name.lower() not in PARTS],
        "week_answer": briefing.briefing_answer(analysis),
        "week": [(part.title, draw(part.sheet) if part.sheet else "", part.caption, part.news) for part in parts],
        "picker": match_picker(analysis),
        "small_print": [*season.notices, *season.format_notices, season.describe_rules(), *sources(analysis)],
    }


def headline(analysis: Analysis) -> str:
    return as_things_stood(analysis) + projection_answer(analysis.projection(), analysis.endings.proved_bounds())


def sources(analysis: Analysis) -> list[str]:
    """Where the chances come from, and then the results."""
    simulated = f"The chances come from {analysis.projection().simulations:,} simulated seasons."
    return [f"{simulated} {method(analysis)}", credit(analysis)]
