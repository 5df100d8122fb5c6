"""Set coming results and watch the chances move, and see what one team's season hangs on."""

import numpy as np
import pandas as pd
import streamlit as st

from core.report.bracket import bracket_html
from core.report.chances import chances_by_points, chances_of, values_of, words_of
from core.report.provenance import as_things_stood
from core.report.season_text import key_match_answer, points_answer, results_set, what_if_answer, what_if_title
from core.report.tables.season_sheets import what_if_sheet
from core.season.answers.clinching import quick_bounds
from core.season.answers.outlook import Outlook
from core.season.engine.outcomes import Outcome
from pages.charts.season import points_lines
from pages.ui.pictures import picture_button, picture_frame
from pages.ui.rules import analysis_with_rules, ask_schedule, pick_zone, show_rules, show_schedule
from pages.ui.tables import chance, day, download, downloads, table, team, wide
from pages.ui.teams import short
from pages.ui.text import plain
from pages.ui.what_if import chosen_scores, set_results
from pages.ui.widgets import answer, chart, heading, pick_team, section

KEY_MATCHES = 15


def results(picked: int) -> None:
    target = baseline.open_target(picked)
    before, after = chances_of(baseline, target, proof)[picked], chances_of(now, target, bounds)[picked]
    say(what_if_answer(season, picked, target, before, after))
    left, right = st.columns([4, 5], gap="medium")
    with left:
        set_results(season, picked, scores)
    with right:
        sheet = what_if_sheet(now, baseline, bounds, picked)
        picture_frame("what-if").html(sheet.html([picked]))
        downloads(lambda: supposing(sheet.frame()), "what-if", what_if_title(season, scores))
        st.caption(
            "Every other match is played out with the same random numbers, so the arrows are your results alone."
        )
    if season.remaining.knockout.any():
        picture_frame("what-if-bracket").html(bracket_html(now, bounds))
        picture_button("what-if-bracket", what_if_title(season, scores))


def key_matches(futures: Outlook, zone: Outcome, name: str) -> None:
    matches = futures.key_matches(zone).head(KEY_MATCHES)
    if matches.empty:
        st.info(f"No one match makes a clear difference to this for {plain(name)}. Try another outcome or team.")
        return
    say(key_match_answer(season, futures.team, zone, matches.iloc[0]))
    tip = "Among the simulated seasons in which the match ends this way."
    after = {"if_home_win": "If a home win", "if_draw": "If a draw", "if_away_win": "If an away win"}
    columns = {
        **({"date": wide(day())} if matches.date.notna().any() else {}),
        "home": team("Home"),
        "away": team("Away"),
        **{column: chance(label, tip) for column, label in after.items()},
        "swing": wide(chance("Swing", "The gap between a home win and an away win.")),
    }
    table(matches, "key-matches", columns, adjusted=True, extend=supposing)


def points_needed(futures: Outlook, zone: Outcome, name: str) -> None:
    by_points = chances_by_points(futures, now, bounds)
    say(points_answer(futures, zone, chances_of(now, zone, bounds)[futures.team]))
    highest = values_of(by_points).max()
    in_reach = [other for other in season.targets if other == zone or highest[other.name] >= 0.01]
    supposed = f". {what_if_title(season, scores)}" if scores else ""
    chart(points_lines(by_points, in_reach), "points-needed", f"{name}: the chances on each final total{supposed}")
    saved = words_of(by_points).rename_axis("Final points").reset_index()
    download(lambda: supposing(saved), "points-needed", adjusted=True)


def supposing(saved: pd.DataFrame) -> pd.DataFrame:
    """A download, with a column that names any results that are set."""
    return saved.assign(**{"Results set": results_set(season, scores)}) if scores else saved


def say(sentence: str) -> None:
    answer(as_things_stood(analysis) + plain(sentence))


analysis = analysis_with_rules()
heading("What if")
ask_schedule(analysis.season)
baseline = analysis.projection()
season = baseline.season
show_schedule(season)
if season.finished:
    st.info("There are no fixtures left to set. To replay the run-in, stop the season earlier in the sidebar.")
elif not len(season.remaining):
    st.info("The next matches are not known yet, so there is nothing to set. Add them to the data once they are drawn.")
else:
    scores, proof = chosen_scores(), analysis.endings.proved_bounds()
    now = analysis.projection(scores)
    bounds = quick_bounds(now.season) & proof
    names = list(season.names)
    has_a_fixture = np.isin(np.arange(len(names)), season.fixtures)
    in_doubt = int(np.argmax(baseline.uncertainty.max(0) + has_a_fixture))
    name = pick_team("Team", names, names[in_doubt], "team", width=320)
    picked = names.index(name)
    has_points_to_win = season.has_table and not season.league_finished
    asked = section("Set results", "Matches that matter", *(["Points needed"] if has_points_to_win else []))
    if asked == "Set results":
        results(picked)
    else:
        zone = pick_zone(season, baseline.open_target(picked), f"zone{picked}")
        if scores:
            st.caption(f":orange-badge[What if] With the results that you set: {plain(results_set(season, scores))}.")
        draw = key_matches if asked == "Matches that matter" else points_needed
        draw(analysis.endings.outlook(name, scores), zone, short(name))
show_rules(season)
