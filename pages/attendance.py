"""How many will come, how far such forecasts miss, and what draws a crowd."""

from datetime import date, timedelta

import pandas as pd
import streamlit as st

from core.analysis.crowds import CrowdAccuracy
from core.attendance.by_team import MIN_GAMES
from core.attendance.evaluation import last_fifth
from core.attendance.explain import chosen_networks, importance, strongest
from core.attendance.models import DEFAULT, MODELS, QUICK
from core.neural.extra import NEURAL_MISSING, has_neural
from core.report.crowd_text import biggest_crowd_answer, crowd_accuracy_answer, crowd_answer
from pages.charts import attendance as charts
from pages.ui.crowd_columns import EFFECTS, FORECAST, MAPE, MISSES, NETWORKS, SET_ASIDE
from pages.ui.crowds import CrowdDisplay, ask_for_crowds, choose_settings
from pages.ui.session import current_analysis
from pages.ui.tables import number
from pages.ui.text import plain
from pages.ui.training import on_request
from pages.ui.widgets import answer, pick_team, section, titled

AT_RANDOM, BY_DATE = "At random", "By date"
NEXT_GAMES = 8
LISTED = 15

analysis = current_analysis().crowds.with_crowds()
display = CrowdDisplay(analysis)
dated = analysis.data.known.dated
top = titled("Attendance", display.title)
with st.expander("Holidays, weather and other inputs"):
    settings = choose_settings(analysis)
games = analysis.crowds.games(settings)
counted = games.counted
with top:
    display.caption(len(counted))
if display.simulated:
    ask_for_crowds(current_analysis())


def show_coming() -> None:
    coming = analysis.crowds.coming(settings)
    soon = coming.head(NEXT_GAMES)
    answer(plain(biggest_crowd_answer(soon)))
    display.chart(charts.coming(soon), "coming-crowds", "The crowds to expect")
    display.table(coming, "crowd-forecasts", FORECAST)


def show_pairing() -> None:
    sentence = st.container()
    hosts = sorted(counted.home.unique())
    last = counted.iloc[-1]
    left, middle, right = st.columns(3)
    with left:
        home = pick_team("Home team", hosts, last.home, "host")
    with middle:
        away = pick_team("Away team", games.teams, last.away, "visitor")
    when = None
    if dated:
        next_week = counted.date.max().date() + timedelta(days=7)
        limits = counted.date.min().date(), date(next_week.year + 2, 12, 31)
        when = right.date_input("Date", next_week, *limits, key="on", bind="query-params")
    game = analysis.crowds.of_one_game(settings, DEFAULT, home, away, when)
    with sentence:
        answer(plain(crowd_answer(game.iloc[0])))
    display.chart(charts.among_home_games(counted[counted.home == home], game), "one-crowd", f"The crowds of {home}")
    display.table(game, "crowd-forecast", FORECAST)


def choose_first_day() -> date | None:
    """The day from which games are held back, or None to hold them back at random."""
    split = st.radio(
        "Hold games back",
        [AT_RANDOM, BY_DATE] if dated else [AT_RANDOM],
        horizontal=True,
        key="split",
        bind="query-params",
        help="At random, each fifth of the games is forecast from the rest. By date is harder and more like real "
        "use: the later games are forecast from the earlier ones.",
    )
    if split == AT_RANDOM:
        return None
    limits = counted.date.min().date(), counted.date.max().date()
    return st.date_input("From", last_fifth(games), *limits, key="from", bind="query-params", width=160)


def accuracy_with_networks(since: date | None) -> CrowdAccuracy | None:
    if not has_neural():
        st.caption(NEURAL_MISSING)
        return None
    about = "Testing the neural networks takes a minute or more."
    question = analysis.crowds.accuracy
    return on_request(question, settings, tuple(MODELS), since, label="Test the networks too", about=about)


def show_accuracy() -> None:
    sentence = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        since = choose_first_day()
    tested, by_model, by_team = accuracy_with_networks(since) or analysis.crowds.accuracy(settings, QUICK, since)
    scores = by_model.set_index("model")
    with sentence:
        answer(crowd_accuracy_answer(scores))
        st.caption(f"The likely range, meant to hold 80% of crowds, held {scores.in_range[DEFAULT]:.0f}%.")
    display.chart(
        charts.bars(scores.mape.sort_values().rename(MODELS), "Average miss"),
        "crowd-errors",
        "How far each model missed the crowd",
    )

    st.subheader("Average miss by team, in per cent", anchor=False, help=MAPE)
    columns = {name: number(MODELS[name], 1) for name in by_team}
    display.table(by_team.reset_index(), "crowd-errors", {"home": "Home team", **columns})
    show_misses(tested)


def show_misses(tested: pd.DataFrame) -> None:
    names = {MODELS[name]: name for name in tested.model.unique()}
    chosen = st.selectbox("Model to look at", names, key="look", bind="query-params")
    own = tested[tested.model == names[chosen]]
    display.chart(charts.against_actual(own), "forecast-and-real", "Forecast and real crowds")
    st.subheader("The largest misses", anchor=False)
    largest = own.sort_values("miss", key=abs, ascending=False).head(LISTED)
    display.table(largest, "largest-misses", MISSES)


def show_effects() -> None:
    effects = analysis.crowds.effects(settings)
    if effects.empty:
        st.info("These games are all alike, so there is nothing to compare.")
        return
    largest = strongest(effects, LISTED)
    answer(f"What moves a crowd most: {plain(largest.index[0])}, at {largest.iloc[0]:+.0f}%.")
    display.chart(
        charts.bars(largest.sort_values(ascending=False), "Effect on the crowd", signed=True),
        "effects",
        "What moves the crowd",
    )
    st.caption("Each is set against an average game, with the other inputs unchanged and room in the ground.")
    display.table(effects, "crowd-effects", EFFECTS)


def show_networks() -> None:
    sentence = st.container()
    st.markdown("Park and Park's method tries 40 small neural networks for each home team, and keeps the best.")
    if not has_neural():
        st.caption(NEURAL_MISSING)
        return
    about = "Training takes half a minute or more."
    networks = on_request(analysis.crowds.networks, settings, label="Train the networks", about=about)
    if networks is None:
        return
    if not networks.ranked:
        st.info(f"A team needs {MIN_GAMES} home crowds to have a network, and none has that many.")
        return
    shares = importance(networks)
    team = st.selectbox("Team", shares.columns, None, key="network", bind="query-params", placeholder="All teams")
    mean = shares.mean(axis=1)
    with sentence:
        answer(f"The input that the networks lean on most: {plain(mean.idxmax())}.")
    shown = shares[team] if team else mean
    display.chart(
        charts.bars(shown.sort_values(ascending=False), "Share of the network's weights"),
        "importance",
        "What the network relies on",
    )
    st.caption("By Gedeon's method. An input with many values, such as the visitor, collects weight from each one.")
    display.table(chosen_networks(networks), "chosen-networks", NETWORKS)


def show_set_aside() -> None:
    answer(f"The models do not learn from {len(games.set_aside):,} of the games.")
    display.table(games.set_aside, "set-aside", SET_ASIDE)


sections = {
    "Coming games": show_coming,
    "Pick a game": show_pairing,
    "Accuracy": show_accuracy,
    "What draws a crowd": show_effects,
    "Networks": show_networks,
    "Set aside": show_set_aside,
}
if games.coming.empty:
    del sections["Coming games"]
if games.set_aside.empty:
    del sections["Set aside"]
sections[section(*sections)]()
