"""The opening page: how the season may end, in whatever format, and the table as it stands."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from core.report import (
    Column,
    Sheet,
    bracket_html,
    hindsight,
    part_sheet,
    place_chances,
    plain_sheet,
    projected_sheet,
    projection_answer,
    rounds_on_show,
    rounds_sheet,
)
from core.season import PARTS, Bounds, Season
from pages.charts.season import position_heatmap
from pages.ui.pictures import picture_frame
from pages.ui.rules import analysis_with_rules, ask_schedule, show_rules, show_schedule
from pages.ui.tables import downloads
from pages.ui.text import plain
from pages.ui.widgets import answer, as_things_stood, chart, heading, on_a_phone, section

# Each section's file name, and the title of its picture.
SECTIONS = {
    "Projection": ("projected-table", "The projected table"),
    "Groups": ("groups", "The groups, and the chance of going through"),
    "Rounds": ("rounds", "The chance of reaching each round"),
    "Bracket": ("bracket", "The bracket"),
    "Table": ("table", "The table"),
    "Home": ("home-table", "The table of home results"),
    "Away": ("away-table", "The table of away results"),
    "Last five": ("last-five", "The table of each team’s last five results"),
}
LONGEST_WITHOUT_PARTS = 5  # matches for each team


def sections_of(season: Season) -> list[str]:
    """The one that best answers "who will win?" comes first."""
    knockouts = (["Rounds"] if rounds_on_show(season) else []) + (["Bracket"] if season.rounds else [])
    if season.finished or season.league_finished:
        knockouts.reverse()
    if not season.has_table:
        return knockouts
    title = season.prize("title")
    is_in_knockouts = season.league_finished and (not season.finished or bool(title and title.parts))
    projected = ["Projection" if season.has_league else "Groups"]
    forecasts = projected + knockouts if season.has_league and not is_in_knockouts else knockouts + projected
    has_parts = season.has_league or season.standings["played"].max() > LONGEST_WITHOUT_PARTS
    return [*forecasts, "Table", *(part.capitalize() for part in PARTS if has_parts)]


def sheet(bounds: Bounds) -> Sheet:
    match shown:
        case "Projection" | "Groups":
            return projected_sheet(projection, bounds, analysis.form, analysis.places_gained, later)
        case "Rounds":
            return rounds_sheet(projection, bounds, later)
        case "Table":
            return plain_sheet(season, analysis.form, analysis.places_gained)
        case _:
            return part_sheet(season, analysis.part_table(shown.lower()), analysis.form if shown == "Last five" else ())


def saved_table() -> pd.DataFrame:
    """With whatever has been proved by the time that it is downloaded, and with the figures of the heatmap."""
    bounds = analysis.known_bounds
    if shown == "Bracket":
        return projection.bracket().round(4).rename(columns=str.capitalize)
    table = sheet(bounds)
    if shown in ("Projection", "Groups"):
        table = table._replace(columns=[*table.columns, Column("Places", [], saved=place_chances(projection, bounds))])
    return table.frame()


def forecast() -> Callable[[Bounds], None]:
    """Keep room for the section, and return what draws it and the headline."""
    name, title = SECTIONS[shown]
    middle = picture_frame(name).empty()
    if shown == "Bracket" and not season.finished:
        st.caption("Each slot has its likeliest teams, with the chance of being in that very slot.")
    if shown.lower() in PARTS:
        st.caption("By points, goal difference and goals in these matches alone. Nothing is deducted or halved.")
    elif later:
        st.markdown(f"**What really happened:** {plain(hindsight(projection, later))}")
    elif season.finished:
        st.info("To see how it looked along the way, stop the season earlier in the sidebar.")
    downloads(saved_table, name, title)

    def draw(bounds: Bounds) -> None:
        with top.container():
            answer(as_things_stood(analysis) + plain(projection_answer(projection, bounds)))
        middle.html(bracket_html(projection, bounds) if shown == "Bracket" else sheet(bounds).html())

    return draw


def finishing_places() -> None:
    st.subheader("Where each team finishes", anchor=False)
    real = later.standings["position"].to_numpy() if later and later.league_finished else None
    box = "" if real is None else " A box marks where the team really finished."
    st.caption(f"The chance of each place, in per cent, from {projection.simulations:,} simulated seasons.{box}")
    heatmap = position_heatmap(projection, real, on_a_phone())
    chart(heatmap, "finishing-places", "The chance of each place, in per cent")


analysis = analysis_with_rules()
heading("Projected table")
ask_schedule(analysis.season)
projection, later, bounds = analysis.projection(), analysis.in_the_end, analysis.known_bounds
season = projection.season

top = st.empty()
show_schedule(season)
shown = section(*sections_of(season))
draw = forecast()
draw(bounds)
show_rules(season)
if shown == "Projection":
    finishing_places()
for notice in analysis.model.notices:
    st.caption(plain(notice))

# The proof can take seconds, so it runs once the page is drawn, and only then may turn ">99%" into "100%".
if (proof := analysis.proved_bounds()) is not bounds:
    draw(proof)
