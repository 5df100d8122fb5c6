"""Touchline's dashboard: navigation and the data chooser."""

import gc
from datetime import timedelta
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from threadpoolctl import threadpool_limits

from core import TouchlineError
from core.reading.problems import Question
from pages.ui.adjustments import follow_link
from pages.ui.history import offer_way_back
from pages.ui.owner import RememberOwner, announce
from pages.ui.pasting import add_pasted
from pages.ui.questions import put_problem
from pages.ui.session import current_analysis
from pages.ui.sidebar import choose_cut_off_and_model
from pages.ui.source import check_season, choose_league
from pages.ui.style import add_style
from pages.ui.text import plain

# A page's file name is its address.
MENUS = {
    "Season": {
        "projection": "Projected table",
        "week": "This week",
        "what_if": "What if",
        "race": "The race",
        "suspended": "Suspended season",
    },
    "Matches": {
        "fixtures": "Fixtures",
        "match": "Match",
        "in_play": "In play",
        "attendance": "Attendance",
    },
    "Teams": {
        "team": "Team",
        "strengths": "Team strengths",
    },
    "My league": {
        "results": "Results",
        "my_league": "Manage leagues",
        "rules": "League rules",
        "your_data": "Your data",
        "publish": "Publish",
    },
    "Models": {
        "comparison": "Model comparison",
        "networks": "Neural networks",
    },
}
PAGES = {name: title for menu in MENUS.values() for name, title in menu.items()}
MENDING = [PAGES[name] for name in ("results", "my_league", "rules", "your_data")]  # these open despite a question


def choose_page() -> st.Page:
    folder = Path(__file__).with_name("pages")
    menus = {
        heading: [st.Page(folder / f"{name}.py", title=title) for name, title in menu.items()]
        for heading, menu in MENUS.items()
    }
    return st.navigation(menus, position="top")


def choose_data(page: str) -> None:
    """In a box of its own: if a spinner or a note moved the page down a place, what is being typed there would go."""
    st.session_state["page"] = page
    with st.container():
        analysis = choose_league()
        with st.sidebar:
            st.session_state["analysis"] = choose_cut_off_and_model(analysis)
        add_pasted()
        check_season(current_analysis(), stops=page not in MENDING)
        follow_link()


@st.fragment(run_every=timedelta(days=1))
def run_again_on_reconnecting() -> None:
    """Streamlit reruns a page that has a timer as soon as its connection is back.

    Without one, the first click after a restart would go to a visit that has no callbacks yet, and be lost.
    """


def main() -> None:
    st.set_page_config(page_title="Touchline", page_icon="⚽", layout="wide")
    page = choose_page()
    add_style()
    with st.container(key="timer"):
        run_again_on_reconnecting()
    try:
        choose_data(page.title)
        page.run()
    except Question as question:  # about the events, line-ups or ratings, which are read when a page needs them
        st.header("One question about your file", anchor=False)
        put_problem(question)
    except TouchlineError as error:
        st.error(plain(error))
        offer_way_back()


threadpool_limits(1, "blas")  # our matrices are small, and idle threads spin on the cores that the browser needs
gc.freeze()  # Streamlit collects garbage after every click, and need not search all that has been imported
app = st.App(main, lifespan=announce, middleware=[Middleware(RememberOwner)])
