"""The weekly briefing: what the last round changed, and what hangs on the next."""

import streamlit as st

from core.report.briefing import (
    Part,
    briefing_answer,
    next_round,
    points_likely_needed,
    what_can_be_settled,
    what_was_settled,
    who_moved,
)
from core.report.provenance import as_things_stood
from pages.ui.pictures import picture_frame
from pages.ui.rules import analysis_with_rules, show_schedule
from pages.ui.tables import downloads
from pages.ui.text import plain
from pages.ui.widgets import answer, heading


def draw(part: Part, name: str = "") -> None:
    """A part with a table needs the `name` under which it is saved."""
    if part.is_empty:
        return
    st.subheader(plain(part.title), anchor=False)
    if part.sheet:
        picture_frame(name).html(part.sheet.html())
        downloads(part.sheet.frame, name, part.title)
    else:
        st.markdown("\n".join(f"- **{plain(label)}:** {plain(sentence)}" for label, sentence in part.news))
    if part.caption:
        st.caption(part.caption)


analysis = analysis_with_rules()
heading("This week")
show_schedule(analysis.season)
answer(plain(as_things_stood(analysis) + briefing_answer(analysis)))
draw(who_moved(analysis), "movers")
settled = st.container()
draw(next_round(analysis), "next-round")
to_be_settled = st.container()
draw(points_likely_needed(analysis))

# These search through results and prove last week's table, which can take seconds, so they run once the rest is drawn.
with to_be_settled:
    draw(what_can_be_settled(analysis))
with settled:
    draw(what_was_settled(analysis))
