"""The chances while a match is being played."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from core import Matches, fit
from core.in_play import clock
from core.in_play.events import RED
from core.in_play.live import MOST_GOALS, MOST_REDS, Constants, Live, follow, summary
from core.in_play.timeline import timeline, turning_point, typed_incidents
from core.models import pairing
from core.scores import written
from core.snapshot import before, seasons_of
from pages.charts.in_play import win_chart
from pages.charts.match import score_heatmap
from pages.ui.side_files import choose_events
from pages.ui.text import long_date, percent, plain
from pages.ui.view import View, current_view
from pages.ui.widgets import answer, chance, chart, download, heading, notes, outcome_bar, pick_teams, section, table

MOMENTS = [*map(str, range(46)), "HT", *map(str, range(46, 91)), *(f"90+{added}" for added in range(1, 11))]
NOT_SHOWN = "Not shown yet"


def pick_fixture(view: View) -> Matches:
    home, away = pick_teams()
    return pairing(view.snapshot.known, home, away, st.toggle("Neutral venue", key="neutral", bind="query-params"))


def outcome_names(home: str, away: str) -> tuple[str, str, str]:
    return f"a win for {plain(home)}", "a draw", f"a win for {plain(away)}"


def right_now(view: View) -> None:
    fixture = pick_fixture(view)
    home, away = fixture.names(fixture.sides[:, 0])
    minute = st.select_slider(
        "Minute", MOMENTS, "0", key="minute", bind="query-params", help="45 and 90 come before added time."
    )
    counts = {
        "Home goals": MOST_GOALS,
        "Away goals": MOST_GOALS,
        "Home red cards": MOST_REDS,
        "Away red cards": MOST_REDS,
    }
    with st.container(horizontal=True):
        ours, theirs, our_reds, their_reds = (
            st.number_input(name, 0, most, key=name.lower().replace(" ", "_"), bind="query-params", width=150)
            for name, most in counts.items()
        )
        added = st.selectbox(
            "Added time",
            [NOT_SHOWN, *map(str, range(1, 16))],
            key="added",
            bind="query-params",
            width=150,
            help="The minutes on the fourth official's board at the end of the match.",
        )
    constants = Constants() if added == NOT_SHOWN else replace(Constants(), second_added=float(added))
    grid = follow(view.model, fixture, constants).at(clock.parse(minute), (ours, theirs), (our_reds, their_reds))
    best = int(grid.outcomes.argmax())
    when = {"0": "kick-off", "HT": "half-time"}.get(minute, f"{minute} minutes")
    likeliest = outcome_names(home, away)[best]
    sentence = f"At {ours}–{theirs} at {when}, the chance of {likeliest} is {percent(grid.outcomes[best])}."
    if minute != "0" or any((ours, theirs, our_reds, their_reds)):
        sentence += f" Before the match it was {percent(view.model.outcomes(fixture)[0, best])}."
    answer(sentence)
    outcome_bar(grid.outcomes, home, away)
    st.markdown("**The final score**")
    chart(score_heatmap(grid, home, away), "live-scores")
    download(lambda: summary(fixture, grid), "live-chances")


def typed_match(view: View) -> None:
    fixture = pick_fixture(view)
    examples = {"Home goals": "23, 90+2", "Away goals": "58", "Home red cards": "", "Away red cards": "71"}
    typed = [
        column.text_input(
            f"{name}: minutes", example, 300, key=f"{name.lower().replace(' ', '_')}_at", bind="query-params"
        )
        for column, (name, example) in zip(st.columns(4), examples.items(), strict=True)
    ]
    story(follow(view.model, fixture), fixture, typed_incidents(typed[:2], typed[2:]))


def real_match(view: View) -> None:
    top = st.container()
    with st.expander("Your own events", expanded=not view.dataset.sample):
        key, events = choose_events(view)
    if events is None:
        top.info("Upload the goals and cards of these matches below, or pick the sample league in the sidebar.")
        return
    matches = events.matches
    seasons = seasons_of(matches)[::-1]
    left, right = top.columns([1, 3])
    usual = seasons.index(view.snapshot.label) if view.snapshot.label in seasons else 0
    season = left.selectbox("Played in", seasons, usual, key="played_in", bind="query-params")
    titles = view.cached((key, season), lambda: match_titles(matches, season))
    title = right.selectbox("Match", list(titles), key="real_match", bind="query-params", help="Thrillers first.")
    index = titles[title]

    def kick_off() -> Live:
        history, row = events.history, events.rows[index]
        first = np.searchsorted(history.day, history.day[row]) if history.dated else row
        return follow(fit(before(history, first), view.model_name, view.options), history[row : row + 1])

    with top:
        story(
            view.cached((key, index), kick_off), matches[index : index + 1], events.table[events.table.match == index]
        )
        no_cards = "" if (events.table.kind == RED).any() else " These events list no red cards."
        st.caption(f"The chances at kick-off use only the results from before that day.{no_cards}")
    notes(events.notices)


def match_titles(matches: Matches, season: str) -> dict[str, int]:
    """The season's matches, those in which both sides scored most first, and then the closest."""
    rows = np.flatnonzero(matches.season == matches.seasons.index(season))
    goals = matches.goals[:, rows]
    rows = rows[np.lexsort((abs(goals[0] - goals[1]), -goals.min(0)))]
    days = [
        long_date(day) if day else f"match {row + 1}"
        for row, day in zip(rows, matches.date[rows].tolist(), strict=True)
    ]
    parts = zip(
        rows.tolist(), *matches.names(matches.sides[:, rows]), written(matches.goals[:, rows]), days, strict=True
    )
    return {f"{home} {score} {away}, {day}": row for row, home, away, score, day in parts}


def story(live: Live, fixture: Matches, incidents: pd.DataFrame) -> None:
    home, away = fixture.names(fixture.sides[:, 0])
    path = timeline(live, incidents)
    columns = dict(zip(("p_home", "p_draw", "p_away"), outcome_names(home, away), strict=True))
    ending = f"{plain(home)} {path.score.iloc[-1]} {plain(away)}."
    if swing := turning_point(path):
        earlier, later = swing
        gained = max(columns, key=lambda column: later[column] - earlier[column])
        ending += (
            f" The biggest swing came in minute {later.minute}, when the chance of {columns[gained]} went from "
            f"{percent(earlier[gained])} to {percent(later[gained])}."
        )
    answer(ending)
    chart(win_chart(path, home, away), "win-probability")
    chances = {"p_home": chance("Home win"), "p_draw": chance("Draw"), "p_away": chance("Away win")}
    moments = path[(path.event != "") | (path.index == 0)].replace({"event": {"": "Kick-off"}})
    shown = {"minute": "Minute", "score": "Score", "event": "What happened"} | chances
    table(path.drop(columns="elapsed"), "win-probability", shown, shown=moments)


SECTIONS = {"Right now": right_now, "Type in a match": typed_match, "A real match": real_match}
heading("In play")
SECTIONS[section(*SECTIONS)](current_view())
