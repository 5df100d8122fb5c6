"""The page's sections. Every word that may be the user's is escaped here, or by the code that draws the tables."""

from html import escape
from pathlib import Path
from string import Template

from ...analysis import Analysis
from ...season.answers.records import PARTS
from .. import briefing
from ..headlines import projection_answer
from ..provenance import as_things_stood, credit, method, when
from ..style import static
from ..tables.sections import SECTIONS, section_caption, section_html, sections_of
from .pairs import match_picker

_OWN = Path(__file__).parent
_BRIEFING = (
    briefing.who_moved,
    briefing.what_was_settled,
    briefing.next_round,
    briefing.what_can_be_settled,
    briefing.points_likely_needed,
)


def published_page(analysis: Analysis, title: str | None = None) -> str:
    """It holds nothing from after the cut-off, and nothing that it does not show."""
    projection, bounds = analysis.projection(), analysis.endings.proved_bounds()
    season = projection.season
    cautions = [analysis.tables.stale.note if analysis.tables.stale else "", analysis.fitting.adjustments_note]
    simulated = f"The chances come from {projection.simulations:,} simulated seasons."
    small_print = [*season.notices, *season.format_notices, season.describe_rules()]
    return Template(static("page.html", _OWN)).substitute(
        title=escape(title or analysis.title),
        when=escape(when(analysis)),
        cautions=_paragraphs(cautions, "caution"),
        answer=escape(as_things_stood(analysis) + projection_answer(projection, bounds)),
        season="".join(_section(analysis, name) for name in sections_of(season) if name.lower() not in PARTS),
        week_answer=escape(briefing.briefing_answer(analysis)),
        week="".join(_part(part(analysis)) for part in _BRIEFING),
        match=match_picker(analysis),
        small_print=_paragraphs([*small_print, f"{simulated} {method(analysis)}", credit(analysis)]),
        logo=static("logo.svg"),
        styles=static("*.css") + static("*.css", _OWN),
        scripts=static("*.js") + static("*.js", _OWN),
    )


def _section(analysis: Analysis, name: str) -> str:
    drawn = section_html(analysis, name, analysis.endings.proved_bounds())
    return _titled(SECTIONS[name][1], drawn, section_caption(analysis.season, name))


def _part(part: briefing.Part) -> str:
    if part.is_empty:
        return ""
    news = "".join(f"<li><b>{escape(label)}:</b> {escape(sentence)}</li>" for label, sentence in part.news)
    return _titled(part.title, part.sheet.html() if part.sheet else f"<ul>{news}</ul>", part.caption)


def _titled(title: str, markup: str, caption: str) -> str:
    return f"<h3>{escape(title)}</h3>{markup}{_paragraphs([caption])}"


def _paragraphs(texts: list[str], style: str = "small") -> str:
    return "".join(f'<p class="{style}">{escape(text)}</p>' for text in texts if text)
