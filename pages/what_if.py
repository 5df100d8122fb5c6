"""Set coming results and watch the table move, and see what one team's season hangs on."""

import numpy as np
import streamlit as st

from core import Analysis
from core.report import (
    Cell,
    Column,
    chance_columns,
    change,
    key_match_answer,
    most_telling,
    percent,
    points_answer,
    table_outcomes,
    teams_column,
    what_if_answer,
)
from core.season import Outcome, Outlook, quick_bounds
from pages.charts.season import points_lines
from pages.ui.rules import (
    analysis_with_rules,
    ask_schedule,
    pick_zone,
    show_rules,
    show_schedule,
)
from pages.ui.tables import chance, day, download, league_table, table
from pages.ui.text import plain
from pages.ui.what_if import chosen_scores, set_results
from pages.ui.widgets import answer, chart, heading, pick, section

KEY_MATCHES = 15


def results(analysis: Analysis, team: int) -> None:
    season, baseline = analysis.season, analysis.projection()
    scores = chosen_scores(analysis)
    now = analysis.projection(scores)
    bounds = quick_bounds(now.season) & analysis.known_bounds
    answer(plain(what_if_answer(now, baseline, bounds, team)))
    left, right = st.columns(2, gap="medium")
    with left:
        st.caption("Pick a winner or a draw. The home side is on the left.")
        set_results(season, team, scores)
    outcomes = most_telling(baseline, table_outcomes(season), 4)
    columns = [teams_column(season), *chance_columns(now, bounds, outcomes, baseline)]
    if season.has_table:
        gained = now.expected_points - baseline.expected_points
        points = [Cell(f"{mean:.1f}", change(gain, 1)) for mean, gain in zip(now.expected_points, gained, strict=True)]
        columns.insert(1, Column("Final points", points, "The mean of the simulated seasons.", "moving"))
    with right:
        league_table(columns, now.order, "what-if", [team])
        st.caption(
            "Every other match is played out with the same random numbers, so the arrows are your results alone."
        )


def key_matches(futures: Outlook, zone: Outcome, name: str) -> None:
    matches = futures.key_matches(zone).head(KEY_MATCHES)
    if matches.empty:
        st.info(f"No one match makes a clear difference to this for {plain(name)}. Try another zone or team.")
        return
    answer(plain(key_match_answer(futures.season, futures.team, zone, matches.iloc[0])))
    tip = "Among the simulated seasons in which the match ends this way."
    after = {"if_home_win": "If a home win", "if_draw": "If a draw", "if_away_win": "If an away win"}
    columns = {
        **({"date": day()} if matches.date.notna().any() else {}),
        "home": "Home",
        "away": "Away",
        **{name: chance(label, tip) for name, label in after.items()},
        "swing": chance("Swing", "The gap between a home win and an away win."),
    }
    table(matches, "key-matches", columns, adjusted=True)


def points_needed(futures: Outlook, zone: Outcome, name: str) -> None:
    by_points = futures.by_points()
    answer(plain(points_answer(by_points[zone.name], zone, name)))
    in_reach = [other for other in futures.season.targets if other == zone or by_points[other.name].max() >= 0.01]
    chart(points_lines(by_points, in_reach), "points-needed")
    download(lambda: by_points.map(percent).rename_axis("Final points").reset_index(), "points-needed", adjusted=True)


analysis = analysis_with_rules()
heading("What if")
ask_schedule(analysis.season)
baseline = analysis.projection()
season = baseline.season
show_schedule(season)
if not len(season.remaining):
    st.info("There are no fixtures left to set. To replay the run-in, stop the season earlier in the sidebar.")
else:
    names = list(season.names)
    in_doubt = int(np.argmax(baseline.uncertainty.max(0)))
    name = pick("Team", names, names[in_doubt], "team", width=320)
    team = names.index(name)
    asked = section("Set results", "Matches that matter", *(["Points needed"] if season.has_table else []))
    if asked == "Set results":
        results(analysis, team)
    else:
        zone = pick_zone(season, baseline.open_target(team), f"zone{team}")
        (key_matches if asked == "Matches that matter" else points_needed)(analysis.outlook(name), zone, name)
show_rules(season)
