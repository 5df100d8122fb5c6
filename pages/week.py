"""The weekly briefing: what the last round changed, and what hangs on the next."""

from collections.abc import Iterable

import streamlit as st

from core import Analysis, scenario_in_words, settled_news, worth_telling
from core.report import mover_columns, next_round_columns, percent, points_news, week_answer
from pages.ui.rules import analysis_with_rules, show_schedule
from pages.ui.tables import league_table
from pages.ui.teams import current_kits, short
from pages.ui.text import plain
from pages.ui.widgets import answer, as_things_stood, heading

MOVERS, SCENARIOS, MATCHES = 8, 8, 24  # the most of each that are shown


def bullets(title: str, news: Iterable[tuple[str, str]], caption: str = "") -> None:
    lines = [f"- **{plain(label)}:** {plain(sentence)}" for label, sentence in news]
    if lines:
        st.subheader(title, anchor=False)
        st.markdown("\n".join(lines))
        if caption:
            st.caption(caption)


def last_round(analysis: Analysis) -> None:
    season, last = analysis.season, analysis.rounds.last
    if not last or not analysis.last_week:
        answer("No round has moved the chances yet.")
        return
    movers, bounds, among = analysis.movers(), analysis.known_bounds, current_kits()
    answer(as_things_stood(analysis) + plain(week_answer(season, movers, bounds, among)))
    if len(movers):
        st.subheader(f"Who moved: {plain(last.label)}", anchor=False)
        columns = mover_columns(season, movers.head(MOVERS), bounds, among)
        league_table(columns, range(len(columns[0].cells)), "movers", title=f"Who moved: {last.label}")


def next_round(analysis: Analysis) -> None:
    coming, matches = analysis.rounds.next, analysis.next_round()
    if matches.empty:
        return
    title = f"Next: {coming.label}" if coming else "The matches left that matter most"
    st.subheader(plain(title), anchor=False)
    if not coming:
        st.caption("The data do not say which matches come next. Add a fixture list to see a round at a time.")
    matches = matches if coming else matches.head(MATCHES)
    league_table(next_round_columns(matches, current_kits()), range(len(matches)), "next-round", title=title)


def to_be_settled(analysis: Analysis) -> None:
    news = [
        (one.outcome.name, f"{scenario_in_words(one, short)} Chance: {percent(one.chance)}.")
        for one in worth_telling(analysis.projection(), analysis.scenarios())[:SCENARIOS]
    ]
    caption = "On points alone, so goal difference may settle more. The chance counts other ways to it too."
    bullets("What the next round can settle", news, caption)


analysis = analysis_with_rules()
heading("This week")
show_schedule(analysis.season)
last_round(analysis)
settled = st.container()
next_round(analysis)
coming = st.container()
bullets("The points likely to be needed", points_news(analysis.points_needed()).items())

# The proofs can take seconds, so they run once the rest is drawn.
with coming:
    to_be_settled(analysis)
with settled:
    bullets("What it settled", settled_news(analysis.season, analysis.clinched(), short).items())
