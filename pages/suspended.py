"""If no more matches are played, who finishes where?"""

import numpy as np
import pandas as pd
import streamlit as st

from core import Analysis
from core.report.colours import zone_colour
from core.report.season_text import settlement_answer, zone_verdict
from core.report.tables.html_table import Cell, Column, cells
from core.report.tables.league_table import change, left_column, teams_column
from core.season import Season
from core.season.answers.settlement import METHODS, share_in
from pages.charts.season import method_lines
from pages.ui.rules import analysis_with_rules, ask_schedule, show_rules, show_schedule
from pages.ui.tables import league_table, number, share, table, team
from pages.ui.text import plain
from pages.ui.widgets import answer, chart, heading, section, without_adjustments


def side_by_side(season: Season, positions: dict[str, np.ndarray]) -> None:
    now, order = positions["table"], np.argsort(positions["table"], kind="stable")
    shares = {
        zone: np.array([share_in(places, span) for places in positions.values()]) for zone, span in season.zones.items()
    }
    in_doubt = np.flatnonzero(np.any([np.ptp(held, axis=0) > 0 for held in shares.values()], axis=0))
    # Where zones overlap, the narrowest gives its colour.
    widest_first = sorted(season.zones.items(), key=lambda item: -len(item[1]))
    colours = {place + 1: zone_colour(zone) for zone, span in widest_first for place in span}
    columns = [
        teams_column(season),
        Column("Played", cells(season.standings.played), style="wide"),
        left_column(season),
        Column("Points", cells(season.standings.points), style="wide"),
    ]
    for name, places in positions.items():
        shown = [
            Cell(f"{place}{'=' * int((places == place).sum() > 1)}", change(was - place), colours.get(place, ""), 0.5)
            for place, was in zip(places, now, strict=True)
        ]
        columns.append(Column(METHODS[name].label, shown, METHODS[name].summary, "shaded moving narrow"))
    league_table(columns, order, "settlements", in_doubt)
    st.caption("Arrows show places gained or lost against the table as it stands. Grey rows have a zone at stake.")
    verdicts = (f"- **{plain(zone.name)}:** {plain(zone_verdict(season, held))}" for zone, held in shares.items())
    st.markdown("\n".join(verdicts))
    labelled = {METHODS[name].label: places for name, places in positions.items()}
    chart(method_lines(season, labelled, in_doubt), "settlement-lines", "Each team’s place under each method")


def one_method(settled: dict[str, pd.DataFrame]) -> None:
    name = st.selectbox("Method", list(settled), 1, lambda name: METHODS[name].label, key="method", bind="query-params")
    st.caption(METHODS[name].summary)
    value = {} if name == "table" else {"value": number(METHODS[name].label, 1 if name == "expected" else 3)}
    columns = {"position": "Place", "team": team(), "played": "Played", "points": "Points", **value}
    table(
        settled[name].sort_values("position", kind="stable"),
        f"final-table-{name}",
        columns,
        adjusted=name == "expected",
    )


def record(analysis: Analysis) -> None:
    season = analysis.season
    if not 0 < season.share_played < 1:
        st.info("Stop the season part of the way through to see how each method has done from that point.")
        return
    scores, count, borrowed = analysis.endings.track_record()
    source = f"{count} {'Premier League seasons' if borrowed else 'other seasons of this league'}"
    scores = scores.assign(method=[METHODS[name].label for name in scores.method])
    st.markdown(
        f"In {source}, stopped after {season.share_played:.0%} of their matches, **{plain(scores.method.iloc[0])}** "
        f"came closest to the real final table: {scores.places_out.iloc[0]:.2f} places out for each team."
    )
    columns = {
        "method": "Method",
        "places_out": number("Places out", 2, "The mean gap between a team's settled place and its real final one."),
        "champion_right": share("Right team first"),
        "relegated_right": share("Right teams at the foot", "In the relegation places, or else the lowest zone."),
    }
    table(scores, "track-record", columns)
    without_adjustments("these past seasons")
    st.caption("So few seasons cannot separate methods that are close, and the best forecast need not be the fairest.")


analysis = analysis_with_rules()
heading("Suspended season")
ask_schedule(analysis.season)
if not analysis.season.has_league:
    st.info("Only a league in one table can be settled, and this competition has groups or is a cup.")
    st.stop()
season, settled = analysis.season, analysis.endings.settlements()
positions = {name: final["position"].to_numpy() for name, final in settled.items()}

if not season.matches.played.any():
    st.info("No match has been played yet, so there is nothing to settle. Choose a later point in the sidebar.")
else:
    answer(plain(settlement_answer(season, positions)))
    if season.league_finished:
        over = "This season was finished" if season.finished else "The table is final, with later rounds still to play"
        st.info(f"{over}. To suspend it, stop it earlier in the sidebar.")
    show_schedule(season)
    match section("Side by side", "Final table", "Track record"):
        case "Side by side":
            side_by_side(season, positions)
        case "Final table":
            one_method(settled)
        case _:
            record(analysis)
show_rules(season)
