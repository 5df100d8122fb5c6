"""One club: its strength, its chances, its form, and what it still has to do."""

import streamlit as st

from core import Analysis
from core.report.provenance import as_things_stood
from core.report.team_parts import chance_tiles, figures, luck_and_run_in, team_answer, tiles
from pages.charts.strengths import over_time
from pages.ui.rules import analysis_with_rules, show_schedule
from pages.ui.tables import chance, day, number, table, team, words
from pages.ui.teams import short
from pages.ui.text import plain
from pages.ui.widgets import answer, chart, heading, pick_team, without_adjustments

WHO = {"opponent": team("Against"), "venue": words("Venue")}
EVEN = "The fewest final points that give at least an even chance."


def opponents(analysis: Analysis, name: str) -> None:
    left = analysis.teams.opponents_left(name)
    if left.empty:
        return
    st.subheader("Still to play", anchor=False)
    dated = {"date": day()} if left.date.notna().any() else {}
    chances = {"p_win": chance("Win"), "p_draw": chance("Draw"), "p_loss": chance("Lose")}
    table(left, "opponents-left", dated | WHO | chances, adjusted=True)
    if left.inferred.any():
        st.caption("Those without a date are not in the fixture list, but the format requires them.")


def points_needed(analysis: Analysis, name: str) -> None:
    needed = analysis.week.points_needed_by(name)
    if needed.empty:
        return
    st.subheader("The final points that they need", anchor=False)
    goals = [f"Avoid {row.outcome.lower()}" if row.to_avoid else row.outcome for row in needed.itertuples()]
    columns = {"goal": "Goal", "even": number("For an even chance", 0, EVEN), "safe": number("For 95%")}
    table(needed.assign(goal=goals), "points-needed", columns, adjusted=True)
    if needed.safe.isna().any():
        st.caption("A blank means that no total which they are likely to reach is enough.")


def form(analysis: Analysis, name: str) -> None:
    results = analysis.teams.latest_results(name)
    if len(results):
        st.subheader("Latest results", anchor=False)
        dated = {"date": day()} if results.date.notna().any() else {}
        table(results, "form", dated | WHO | {"result": "Result", "own_score": "Score"})


analysis = analysis_with_rules()
heading("Team")
show_schedule(analysis.season)
projection, bounds = analysis.projection(), analysis.endings.proved_bounds()
names = list(projection.season.names)
name = pick_team("Team", names, names[projection.order[0]], "team", width=320, label_visibility="collapsed")
answer(as_things_stood(analysis) + plain(team_answer(projection, bounds, name, short(name))))
st.html(tiles(chance_tiles(projection, bounds, name)))
st.html(tiles([*figures(projection, analysis.strengths(), name), *luck_and_run_in(analysis, name)]))

left, right = st.columns(2, gap="medium")
with left:
    opponents(analysis, name)
with right:
    points_needed(analysis, name)
    form(analysis, name)

history = analysis.teams.strength_history()
if history[name].count() > 1:
    st.subheader("Strength over time", anchor=False)
    chart(over_time(history, [name]), "strength-over-time", f"{name}: strength over time", adjusted=False)
    without_adjustments("these past weeks")
