"""The opening page: how the season may end, in whatever format, and the table as it stands."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from core.report.chances import bracket_in_words
from core.report.headlines import hindsight, projection_answer
from core.report.provenance import as_things_stood
from core.report.tables.html_table import Column
from core.report.tables.league_table import place_chances
from core.report.tables.places import places_html
from core.report.tables.sections import SECTIONS, section_caption, section_html, section_sheet, sections_of
from core.season.answers.clinching import Bounds
from pages.ui.adjustments import say_what_changed
from pages.ui.pictures import picture_button, picture_frame
from pages.ui.rules import analysis_with_rules, ask_schedule, show_rules, show_schedule
from pages.ui.tables import downloads
from pages.ui.text import plain
from pages.ui.welcome import welcome
from pages.ui.widgets import answer, heading, section


def choose_section(offered: list[str]) -> str:
    """A visitor who is on the first section stays on the first, when other data put another one there."""
    first_before = st.session_state.get("first_section", offered[0])
    if st.session_state.get("show") == first_before != offered[0]:
        st.session_state["show"] = offered[0]
    st.session_state["first_section"] = offered[0]
    return section(*offered)


def saved_table() -> pd.DataFrame:
    """With whatever has been proved by the time that it is downloaded, and with the figures of the heatmap."""
    bounds = analysis.endings.known_bounds
    if shown == "Bracket":
        return bracket_in_words(projection, bounds).rename(columns=str.capitalize)
    table = section_sheet(analysis, shown, bounds, later)
    if shown in ("Projection", "Groups"):
        table = table._replace(columns=[*table.columns, Column("Places", [], saved=place_chances(projection, bounds))])
    return table.frame()


def forecast() -> Callable[[Bounds], None]:
    """Keep room for the section, and return what draws it and the headline."""
    name, title = SECTIONS[shown]
    middle = picture_frame(name).empty()
    if caption := section_caption(season, shown):
        st.caption(caption)
    elif later:
        st.markdown(f"**What really happened:** {plain(hindsight(projection, later))}")
    elif season.finished:
        st.info("To see how it looked along the way, stop the season earlier in the sidebar.")
    downloads(saved_table, name, title)

    def draw(bounds: Bounds) -> None:
        with top.container():
            answer(as_things_stood(analysis) + plain(projection_answer(projection, bounds)))
        middle.html(section_html(analysis, shown, bounds, later))

    return draw


def finishing_places() -> Callable[[Bounds], object]:
    """Keep room for the heatmap, and return what draws it."""
    st.subheader("Where each team finishes", anchor=False)
    real = later.standings["position"].to_numpy() if later and later.league_finished else None
    box = "" if real is None else " A box marks where the team really finished."
    st.caption(f"The chance of each place, in per cent, from {projection.simulations:,} simulated seasons.{box}")
    room = picture_frame("finishing-places").empty()
    picture_button("finishing-places", "The chance of each place, in per cent")
    return lambda bounds: room.html(places_html(projection, bounds, real))


analysis = analysis_with_rules()
welcome()
heading("Projected table")
ask_schedule(analysis.season)
projection, later, bounds = analysis.projection(), analysis.tables.in_the_end, analysis.endings.known_bounds
season = projection.season

top, changes = st.empty(), st.container()
show_schedule(season)
shown = choose_section(sections_of(season))
drawings: list[Callable[[Bounds], object]] = [forecast()]
drawings[0](bounds)
show_rules(season)
if shown == "Projection":
    drawings.append(finishing_places())
    drawings[1](bounds)
for notice in analysis.model.notices:
    st.caption(plain(notice))

# The proof can take seconds, so it runs once the page is drawn, and only then may turn ">99%" into "100%".
if (proof := analysis.endings.proved_bounds()) is not bounds:
    for draw in drawings:
        draw(proof)
with changes:
    say_what_changed(analysis)
