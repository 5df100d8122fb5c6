"""The chances while a match is being played."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from core import Analysis, Matches
from core.basics.text import long_date
from core.in_play import clock
from core.in_play.events import RED
from core.in_play.live import MOST_GOALS, MOST_REDS, OUTCOMES, summary
from core.in_play.timeline import turning_point, typed_incidents
from core.report.text import Chance, percent
from core.snapshot import CutOff
from pages.charts.in_play import win_chart
from pages.charts.match import score_heatmap
from pages.ui.session import current_analysis
from pages.ui.side_files import EVENTS_HELP, explain_upload, has_events
from pages.ui.tables import chance, download, table
from pages.ui.text import plain
from pages.ui.widgets import (
    answer,
    chart,
    heading,
    notes,
    outcome_bar,
    pick_teams,
    pick_venue,
    section,
    whole_number,
    without_adjustments,
)

MOST_ADDED = 15  # minutes
ADDED = [str(minutes) for minutes in range(1, MOST_ADDED + 1)]
FIRST_HALF = [*map(str, range(46)), *(f"45+{added}" for added in ADDED)]
SECOND_HALF = [*map(str, range(46, 91)), *(f"90+{added}" for added in ADDED)]
MOMENTS = [*FIRST_HALF, "HT", *SECOND_HALF, "FT"]
NOT_SHOWN = "Not shown yet"


def pick_fixture(analysis: Analysis) -> Matches:
    home, away = pick_teams()
    return analysis.teams.fixture(home, away, pick_venue(home, away))


def outcome_names(home: str, away: str) -> tuple[str, str, str]:
    return f"a win for {plain(home)}", "a draw", f"a win for {plain(away)}"


def right_now(analysis: Analysis) -> None:
    fixture = pick_fixture(analysis)
    home, away = fixture.names(fixture.sides[:, 0])
    help = "45 and 90 come before added time. HT is half-time, and FT the final whistle."
    minute = st.select_slider("Minute", MOMENTS, "0", key="minute", bind="query-params", help=help)
    counts = {
        "Home goals": MOST_GOALS,
        "Away goals": MOST_GOALS,
        "Home red cards": MOST_REDS,
        "Away red cards": MOST_REDS,
    }
    with st.container(horizontal=True):
        ours, theirs, our_reds, their_reds = (
            whole_number(name, most, 0, name.lower().replace(" ", "_"), width=150) or 0 for name, most in counts.items()
        )
        added = st.selectbox(
            "Added time",
            [NOT_SHOWN, *ADDED],
            key="added",
            bind="query-params",
            width=150,
            help="The minutes on the fourth official's board at the end of the match. Until they are shown, we allow "
            "what was usual in leading leagues at the match's date: about 7 minutes today, and under 4 before 2021.",
        )
    live, when = analysis.live.follow(fixture), clock.parse(minute)
    if added != NOT_SHOWN:
        live = live.with_added_time(float(added))
    grid = live.at(when, (ours, theirs), (our_reds, their_reds))
    best = int(grid.outcomes.argmax())
    likeliest = outcome_names(home, away)[best]
    before = percent(analysis.model.outcomes(fixture)[0, best])
    over = minute == "FT"
    if over:
        answer(f"It ended {ours}–{theirs}. Before the match, the chance of {likeliest} was {before}.")
    else:
        begun = minute != "0" or any((ours, theirs, our_reds, their_reds))
        now = f"At {ours}–{theirs} {clock.phrase(when)}, the chance of {likeliest} is {percent(grid.outcomes[best])}."
        answer(f"{now} Before the match it was {before}." if begun else now)
    outcome_bar(grid.outcomes, home, away, proved=over)
    if not over:
        st.markdown("**The final score**")
        title = f"The chance of each final score, at {ours}–{theirs} {clock.phrase(when)}"
        chart(score_heatmap(grid, home, away), "live-scores", title)
    download(lambda: as_on_screen(summary(fixture, grid), pd.Series([over])), "live-chances", adjusted=True)


def typed_match(analysis: Analysis) -> None:
    fixture = pick_fixture(analysis)
    examples = {"Home goals": "23, 90+2", "Away goals": "58", "Home red cards": "", "Away red cards": "71"}
    typed = [
        column.text_input(
            f"{name}: minutes", example, 300, key=f"{name.lower().replace(' ', '_')}_at", bind="query-params"
        )
        for column, (name, example) in zip(st.columns(4), examples.items(), strict=True)
    ]
    home, away = fixture.names(fixture.sides[:, 0])
    story(analysis.live.typed_timeline(fixture, typed_incidents(typed[:2], typed[2:])), home, away, adjusted=True)


def real_match(analysis: Analysis) -> None:
    top = st.container()
    with st.expander("Your own events", expanded=not analysis.league.is_sample):
        explain_upload(EVENTS_HELP)
    whole = replace(analysis, cut_off=CutOff())
    with top:
        if not has_events(whole):
            return
    seasons = whole.live.seasons_with_events()[::-1]
    left, right = top.columns([1, 3])
    usual = seasons.index(analysis.snapshot.label) if analysis.snapshot.label in seasons else 0
    season = left.selectbox("Played in", seasons, usual, key="played_in", bind="query-params")
    real_matches = whole.live.real_matches(season)
    offered = {match_title(match): match for match in real_matches.itertuples()}
    title = right.selectbox("Match", list(offered), key="real_match", bind="query-params", help="Thrillers first.")
    match = offered[title]
    with top:
        if omitted := whole.live.results_without_events(season):
            st.caption(
                f"Not in this list: {omitted:,} of that season's {omitted + len(real_matches):,} results, "
                "for which the events lack some of the goals."
            )
        story(whole.live.real_timeline(match.Index), match.home, match.away, adjusted=False)
        without_adjustments("a real match")
        no_cards = "" if (whole.live.events.table.kind == RED).any() else " These events list no red cards."
        st.caption(f"The chances at kick-off use only the results from before that day.{no_cards}")
    notes(whole.live.events.notices)


def match_title(match: Any) -> str:
    day = f"match {match.Index + 1}" if pd.isna(match.date) else long_date(match.date)
    return f"{match.home} {match.score} {match.away}, {day}"


def story(path: pd.DataFrame, home: str, away: str, adjusted: bool) -> None:
    columns = dict(zip(OUTCOMES, outcome_names(home, away), strict=True))
    ending = f"{plain(home)} {path.score.iloc[-1]} {plain(away)}."
    if swing := turning_point(path):
        earlier, later = swing
        gained = max(columns, key=lambda column: later[column] - earlier[column])
        moment = clock.phrase(clock.parse(later.minute))
        ending += (
            f" The biggest swing came {moment}, when the chance of {columns[gained]} went from "
            f"{percent(earlier[gained])} to {percent(later[gained])}."
        )
    answer(ending)
    chart(win_chart(path, home, away), "win-probability", f"{home} v {away}, minute by minute", adjusted)
    chances = {"p_home": chance("Home win"), "p_draw": chance("Draw"), "p_away": chance("Away win")}
    moments = path[(path.event != "") | (path.index == 0)].replace({"event": {"": "Kick-off"}})
    shown = {"minute": "Minute", "score": "Score", "event": "What happened"} | chances
    table(moments, "win-probability", shown, adjusted)
    minutes = path.drop(columns="elapsed")
    download(lambda: as_on_screen(minutes, minutes.minute == "FT"), "every-minute", "Download every minute", adjusted)


def as_on_screen(rows: pd.DataFrame, over: pd.Series) -> pd.DataFrame:
    """With chances as percentages, which are certain only where the match is over."""
    chances = {name: rows[name].combine(over, Chance).map(percent) for name in rows if name.startswith("p_")}
    return rows.assign(**chances).round(2)


SECTIONS = {"Right now": right_now, "Type in a match": typed_match, "A real match": real_match}
heading("In play")
SECTIONS[section(*SECTIONS)](current_analysis())
