"""Touchline's dashboard: navigation and the data chooser."""

import gc
from pathlib import Path

import streamlit as st

from core import TouchlineError
from core.reading import Question
from pages.ui.adjustments import follow_link
from pages.ui.questions import ask
from pages.ui.sidebar import choose_cut_off_and_model
from pages.ui.source import choose_league
from pages.ui.tables import add_table_style
from pages.ui.text import plain

PAGES = {
    "projection": "Projected table",
    "suspended": "Suspended season",
    "what_if": "What if",
    "race": "The race",
    "match": "Match",
    "in_play": "In play",
    "strengths": "Team strengths",
    "comparison": "Model comparison",
    "networks": "Neural networks",
    "attendance": "Attendance",
    "rules": "League rules",
    "your_data": "Your data",
}


def main() -> None:
    st.set_page_config(page_title="Touchline", page_icon="⚽", layout="wide")
    paths = {name: Path(__file__).with_name("pages") / f"{name}.py" for name in PAGES}
    page = st.navigation([st.Page(path, title=PAGES[name]) for name, path in paths.items()], position="top")
    add_table_style()
    try:
        analysis = choose_league()
        with st.sidebar:
            st.session_state["analysis"] = choose_cut_off_and_model(analysis)
        follow_link()
        page.run()
    except Question as question:  # about the events, line-ups or ratings, which are read when a page needs them
        ask(question)
    except TouchlineError as error:
        st.error(plain(error))


gc.freeze()  # Streamlit collects garbage after every click, and need not search all that has been imported
app = st.App(main)
