"""The opening page: the projected final table."""

import pandas as pd
import streamlit as st

from core.season import Bounds, Projection, Season
from pages.charts.season import position_heatmap
from pages.ui.html_table import Cell, Column, cells, table_frame, table_html
from pages.ui.league_table import place_chances, place_range, range_cells, zone_columns
from pages.ui.pictures import picture_frame
from pages.ui.rules import (
    analysis_with_rules,
    ask_schedule,
    show_rules,
    show_schedule,
)
from pages.ui.season_text import hindsight, projection_answer
from pages.ui.tables import downloads
from pages.ui.text import ordinal, plain
from pages.ui.widgets import answer, as_things_stood, chart, heading, on_a_phone

ZONES_WITH_ROOM = 3  # beside more than these, the bars of the ranges do not fit


def standing_columns(season: Season) -> list[Column]:
    now = season.standings
    points = [Cell(total, f"({-off:+})" if off else "") for total, off in zip(now.points, now.deducted, strict=True)]
    saved = {"Points": now.points} | ({"Deducted": now.deducted} if now.deducted.any() else {})
    return [
        Column(
            "Place" if season.league_finished else "Now", cells(now.position), "The place in the table as it stands."
        ),
        Column("Team", cells(season.names), style="team"),
        Column("Played", cells(now.played), style="wide"),
        Column("Points", points, "Points so far. Any deduction, in brackets, has been taken off.", saved=saved),
    ]


def points_columns(projection: Projection, with_bars: bool) -> list[Column]:
    low, middle, high = projection.points_quantile(0.1), projection.expected_points, projection.points_quantile(0.9)
    ranges = [Cell(f"{mean:.0f}", f"{least}–{most}") for least, mean, most in zip(low, middle, high, strict=True)]
    saved = {"Final points": middle.round().astype(int), "Likely from": low, "Likely to": high}
    tip = "The mean of the simulated seasons, and the range that holds 80% of them."
    points = Column("Final points", ranges, tip, "noted", saved)
    bars = Column("Likely range", range_cells(low, middle, high), "Eight seasons in ten.", "roomy", saved={})
    return [points, bars] if with_bars else [points]


def hindsight_column(later: Season) -> Column:
    label, real = "Really" if later.league_finished else "Latest", later.standings
    shown = [Cell(ordinal(row.position), f"{row.points} pts") for row in real.itertuples()]
    saved = {f"{label}: place": real.position, f"{label}: points": real.points}
    return Column(label, shown, "With every result in the data.", "noted wide", saved)


def columns(projection: Projection, bounds: Bounds, later: Season | None) -> list[Column]:
    season, zones = projection.season, zone_columns(projection, bounds)
    if not season.has_table:
        return [Column("Team", cells(season.names), style="team"), *zones]
    if season.league_finished:
        difference = season.standings.goal_difference
        signed = cells(f"{goals:+}" for goals in difference)
        return [
            *standing_columns(season),
            Column("Goal difference", signed, saved={"Goal difference": difference}),
            *zones,
        ]
    reach = [place_range(range(best - 1, worst)) for best, worst in zip(bounds.best, bounds.worst, strict=True)]
    return [
        *standing_columns(season),
        *points_columns(projection, with_bars=len(zones) <= ZONES_WITH_ROOM),
        *zones,
        Column("Can finish", cells(reach), "No set of results can put the team outside these places.", "wide"),
        *([hindsight_column(later)] if later else []),
    ]


def saved_table() -> pd.DataFrame:
    """The table and the heatmap, with whatever has been proved by the time that they are downloaded."""
    bounds = analysis.known_bounds
    places = Column("Places", [], saved=place_chances(projection, bounds))
    return table_frame([*columns(projection, bounds, later), places], projection.order)


def draw(bounds: Bounds) -> None:
    with top.container():
        answer(as_things_stood(analysis) + projection_answer(projection, bounds))
    middle.html(table_html(columns(projection, bounds, later), projection.order))


analysis = analysis_with_rules()
heading("Projected table")
ask_schedule(analysis.season)
projection = analysis.projection()
season = projection.season
later = analysis.in_the_end
bounds = analysis.known_bounds

top = st.empty()
show_schedule(season)
middle = picture_frame("projected-table").empty()
draw(bounds)
if later:
    st.markdown(hindsight(projection, later))
elif season.finished:
    st.info("To see how it looked along the way, stop the season earlier in the sidebar.")
downloads(saved_table, "projected-table")
show_rules(season)

if season.has_league:
    st.subheader("Where each team finishes", anchor=False)
    real = later.standings["position"].to_numpy() if later and later.league_finished else None
    box = "" if real is None else " A box marks where the team really finished."
    st.caption(f"The chance of each place, in per cent, from {projection.simulations:,} simulated seasons.{box}")
    heatmap = position_heatmap(projection, real, on_a_phone())
    chart(heatmap, "finishing-places", "The chance of each place, in per cent")
for notice in analysis.model.notices:
    st.caption(plain(notice))

# The proof can take seconds, so it runs once the page is drawn, and only then may turn ">99%" into "100%".
if (proof := analysis.proved_bounds()) is not bounds:
    draw(proof)
