"""The weekly briefing, part by part. Its words are plain text, and may hold the user's."""

from collections.abc import Sequence
from typing import NamedTuple

from ..analysis import Analysis
from ..season.briefing.news import Namer, settled_news, worth_telling
from .kits import kits
from .tables.html_table import Column, Sheet
from .week_parts import mover_columns, next_round_columns, points_news, scenario_news, week_answer

_MOVERS, _SCENARIOS, _MATCHES = 8, 8, 24  # the most of each that are shown


class Part(NamedTuple):
    """A table or a list. With neither, it has nothing to say and is left out."""

    title: str
    sheet: Sheet | None = None
    news: Sequence[tuple[str, str]] = ()  # a label and a sentence
    caption: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.sheet or self.news)


def briefing_answer(analysis: Analysis) -> str:
    if not analysis.week.last_week:
        return "No round has moved the chances yet."
    bounds = analysis.endings.proved_bounds()
    return week_answer(analysis.projection(), analysis.movers(), bounds, kits(analysis.season.names))


def who_moved(analysis: Analysis) -> Part:
    season, last, movers = analysis.season, analysis.rounds.last, analysis.movers().head(_MOVERS)
    if not last or movers.empty:
        return Part("Who moved")
    columns = mover_columns(analysis.projection(), movers, analysis.endings.proved_bounds(), kits(season.names))
    return Part(f"Who moved ({last.label})", _in_order(columns))


def what_was_settled(analysis: Analysis) -> Part:
    news = settled_news(analysis.season, analysis.clinched(), _short_names(analysis))
    return Part("What the last round settled", news=list(news.items()))


def next_round(analysis: Analysis) -> Part:
    coming, matches, among = analysis.rounds.next, analysis.next_round(), kits(analysis.season.names)
    if matches.empty:
        return Part("What comes next")
    if coming:
        return Part(f"What comes next ({coming.label})", _in_order(next_round_columns(matches, among)))
    sheet = _in_order(next_round_columns(matches.head(_MATCHES), among))
    return Part("The matches left that matter most", sheet, caption="The data do not say which matches come next.")


def what_can_be_settled(analysis: Analysis) -> Part:
    news = [
        (one.outcome.name, scenario_news(one, _short_names(analysis)))
        for one in worth_telling(analysis.projection(), analysis.scenarios())[:_SCENARIOS]
    ]
    caption = "On points alone, so goal difference may settle more."
    return Part("What the next round can settle", news=news, caption=caption)


def points_likely_needed(analysis: Analysis) -> Part:
    return Part("The points likely to be needed", news=list(points_news(analysis.points_needed()).items()))


def _in_order(columns: Sequence[Column]) -> Sheet:
    return Sheet(columns, {"": range(len(columns[0].cells))})


def _short_names(analysis: Analysis) -> Namer:
    among = kits(analysis.season.names)
    return lambda team: among[team].name
