"""The opening page: the projected final table."""

import streamlit as st

from core.season import Bounds, Projection, Season
from pages.charts.season import position_heatmap
from pages.ui.league_table import Cell, Column, cells, league_html, place_range, range_cells, zone_columns
from pages.ui.rules import (
    analysis_with_rules,
    show_rules,
    show_schedule,
)
from pages.ui.season_text import hindsight, projection_answer
from pages.ui.text import ordinal, plain
from pages.ui.widgets import answer, chart, download, heading, on_a_phone

ZONES_WITH_ROOM = 3  # beside more than these, the bars of the ranges do not fit


def columns(projection: Projection, bounds: Bounds, later: Season | None) -> list[Column]:
    season, now = projection.season, projection.season.standings
    low, high = projection.points_quantile(0.1), projection.points_quantile(0.9)
    points = [Cell(total, f"({-off:+})" if off else "") for total, off in zip(now.points, now.deducted, strict=True)]
    shown = [
        Column("Place" if season.finished else "Now", cells(now.position), "The place in the table as it stands."),
        Column("Team", cells(season.names), style="team"),
        Column("Played", cells(now.played), style="wide"),
        Column("Points", points, "Points so far. Any deduction, in brackets, has been taken off."),
    ]
    zones = zone_columns(projection, bounds)
    if season.finished:
        goals = Column("Goal difference", cells(f"{goals:+}" for goals in now.goal_difference))
        return [*shown, goals, *zones]
    ranges = [Cell(f"{mean:.0f}", f"{a}–{b}") for mean, a, b in zip(projection.expected_points, low, high, strict=True)]
    reach = [place_range(range(best - 1, worst)) for best, worst in zip(bounds.best, bounds.worst, strict=True)]
    shown += [
        Column(
            "Final points", ranges, "The mean of the simulated seasons, and the range that holds 80% of them.", "noted"
        ),
        Column("Likely range", range_cells(low, projection.expected_points, high), "Eight seasons in ten.", "roomy"),
        *zones,
        Column("Can finish", cells(reach), "No set of results can put the team outside these places.", "wide"),
    ]
    if later:
        real = [Cell(ordinal(row.position), f"{row.points} pts") for row in later.standings.itertuples()]
        shown.append(
            Column("Really" if later.finished else "Latest", real, "With every result in the data.", "noted wide")
        )
    return [column for column in shown if column.style != "roomy" or len(zones) <= ZONES_WITH_ROOM]


def draw(bounds: Bounds) -> None:
    with top.container():
        answer(projection_answer(projection, bounds))
    middle.html(league_html(columns(projection, bounds, later), projection.order))


analysis = analysis_with_rules()
heading("Projected table")
projection = analysis.projection()
season = projection.season
later = analysis.in_the_end
bounds = analysis.known_bounds

top = st.empty()
show_schedule(season)
middle = st.empty()
draw(bounds)
if later:
    st.markdown(hindsight(projection, later))
elif season.finished:
    st.info("To see how it looked along the way, stop the season earlier in the sidebar.")
download(lambda: projection.summary(later), "projected-table")
show_rules(season)

st.subheader("Where each team finishes", anchor=False)
real = later.standings["position"].to_numpy() if later and later.finished else None
st.caption(
    f"The chance of each place, in per cent, from {projection.simulations:,} simulated seasons."
    + " A box marks where the team really finished." * (real is not None)
)
chart(position_heatmap(projection, real, on_a_phone()), "finishing-places")
for notice in analysis.model.notices:
    st.caption(plain(notice))

# The proof can take seconds, so it runs once the page is drawn, and only then may turn ">99%" into "100%".
if (proof := analysis.proved_bounds()) is not bounds:
    draw(proof)
