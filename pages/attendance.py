"""How many will come, how far such forecasts miss, and what draws a crowd."""

from datetime import date

import pandas as pd
import streamlit as st

from core.attendance import DEFAULT, MODELS, backtest, errors, errors_by_team, explain, forecasts, prepare
from core.attendance.by_team import MIN_GAMES, Networks
from core.attendance.evaluation import last_fifth
from core.attendance.models import NEURAL, QUICK
from core.attendance.pooled import Pooled
from core.extras import NEURAL_MISSING, has_neural
from pages.charts import attendance as charts
from pages.ui.crowds import choose_crowds, choose_settings
from pages.ui.text import long_date, plain
from pages.ui.view import current_view
from pages.ui.widgets import answer, day, number, progress, section

RANGE = "Eight crowds in ten should fall between the low and the high figure."
MAPE = (
    "Mean absolute percentage error: the miss as a share of the real crowd, averaged for each home team, then overall."
)
AT_RANDOM, BY_DATE = "At random", "By date"
CHARTED = 8


def people(label: str, help: str | None = None) -> object:
    return st.column_config.NumberColumn(label, format="%,.0f", help=help)


GAME = {"date": day(), "home": "Home", "away": "Away"}
FORECAST = GAME | {"forecast": people("Forecast"), "low": people("Low", RANGE), "high": people("High", RANGE)}
FORECAST |= {"capacity": people("Capacity", "As given, or else estimated from the largest crowds.")}
REAL = {"crowd": people("Real crowd")}

view = current_view()
seed = view.options.seed
st.header("Attendance", anchor=False)
top = st.container()
with st.expander("Your own games, holidays, weather and other inputs"):
    crowds = choose_crowds(view)
    settings = choose_settings(crowds)
games = crowds.cached(settings, lambda: prepare(crowds.known, settings))
counted = games.counted
model = crowds.cached((settings, "pooled"), lambda: Pooled(counted))
dated = crowds.known.dated
source = f"Data: {plain(crowds.name)}, {len(counted):,} crowds. Model: {MODELS[DEFAULT]}. Seed: {seed}."
top.caption(source + " **Every club and crowd here is made up**, as the loaded data has no crowds." * crowds.simulated)


def about(game: pd.Series) -> str:
    low, crowd, high = (f"{float(f'{value:.3g}'):,.0f}" for value in game[["low", "forecast", "high"]])
    when = f" on {long_date(game.date)}" if pd.notna(game.date) else ""
    return f"{plain(game.home)} v {plain(game.away)}{when} should draw about {crowd}, and probably {low} to {high}."


def show_coming() -> None:
    with st.spinner("Learning from the crowds so far"):
        coming = crowds.cached((settings, "coming"), lambda: forecasts(model, games.fixtures))
    coming = coming.assign(crowd=crowds.full.attendance[coming.index])
    later = coming[coming.index > counted.index[-1]]
    soon = (later if len(later) else coming)[:CHARTED]
    answer(f"The biggest of the next games: {about(soon.loc[soon.forecast.idxmax()])}")
    crowds.chart(charts.coming(soon), "coming-crowds")
    crowds.table(coming.round({"low": 0, "forecast": 0, "high": 0, "capacity": 0}), "crowd-forecasts", FORECAST | REAL)


def show_pairing() -> None:
    sentence = st.container()
    hosts, last = sorted(counted.home.unique()), counted.iloc[-1]
    left, middle, right = st.columns(3)
    home = left.selectbox("Home team", hosts, hosts.index(last.home), key="host", bind="query-params")
    away = middle.selectbox("Away team", games.teams, games.teams.index(last.away), key="visitor", bind="query-params")
    when = None
    if dated:
        usual = (counted.date.max() + pd.Timedelta(days=7)).date()
        limits = counted.date.min().date(), date(usual.year + 2, 12, 31)
        when = right.date_input("Date", usual, *limits, key="on", bind="query-params")
    with st.spinner("Learning from the crowds so far"):
        game = crowds.cached((settings, home, away, when), lambda: forecasts(model, games.pairing(home, away, when)))
    with sentence:
        answer(about(game.iloc[0]))
    crowds.chart(charts.among_home_games(counted[counted.home == home], game), "one-crowd")
    crowds.table(game, "crowd-forecast", FORECAST)


def wants_networks(label: str) -> bool:
    if not has_neural():
        st.caption(NEURAL_MISSING)
        return False
    return st.toggle(label, key=label, persist_state="session")


def held_out(names: tuple[str, ...], since: date | None) -> pd.DataFrame:
    with progress("Training 40 networks for each team" if names != QUICK else "Testing the models") as told:
        return crowds.cached((settings, names, since, seed), lambda: backtest(games, names, since, seed, told))


def show_accuracy() -> None:
    sentence = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        split = st.radio(
            "Hold games back",
            [AT_RANDOM, BY_DATE][: 1 + dated],
            horizontal=True,
            key="split",
            bind="query-params",
            help="At random, each fifth of the games is forecast from the rest. By date is harder and more like real "
            "use: the later games are forecast from the earlier ones.",
        )
        since = None
        if split == BY_DATE:
            limits = counted.date.min().date(), counted.date.max().date()
            since = st.date_input("From", last_fifth(games), *limits, key="from", bind="query-params", width=160)
        neural = wants_networks("Test the networks too (a minute or more)")
    tested = pd.concat(
        [held_out(QUICK, since), *([held_out(tuple(NEURAL), since)] if neural else [])], ignore_index=True
    )
    scores, by_team = crowds.cached((settings, since, seed, neural), lambda: (errors(tested), errors_by_team(tested)))
    mape, ours = scores.set_index("model").mape, scores.iloc[0]
    with sentence:
        answer(
            f"On {ours.games:,} games that it had not seen, the forecast missed by {ours.mape:.0f}% on average. "
            f"Each team's mean crowd missed by {mape['mean']:.0f}%."
        )
        st.caption(f"The likely range, meant to hold 80% of crowds, held {ours.in_range:.0f}%.")
    crowds.chart(charts.bars(mape.sort_values().rename(MODELS), "Average miss"), "crowd-errors")
    st.subheader("Average miss by team, in per cent", anchor=False, help=MAPE)
    columns = {"home": "Home team"} | {name: number(MODELS[name], 1) for name in by_team}
    crowds.table(by_team.reset_index(), "crowd-errors", columns)
    names = {MODELS[name]: name for name in mape.index}
    one = tested[tested.model == names[st.selectbox("Model to look at", names, key="look", bind="query-params")]]
    crowds.chart(charts.against_actual(one), "forecast-and-real")
    st.subheader("The largest misses", anchor=False)
    columns = GAME | {"forecast": people("Forecast")} | REAL
    columns |= {"miss": st.column_config.NumberColumn("Miss", format="%+.0f%%")}
    crowds.table(one.loc[one.miss.abs().nlargest(15).index], "largest-misses", columns)


def show_effects() -> None:
    with st.spinner("Learning from the crowds so far"):
        effects = crowds.cached((settings, "effects"), lambda: explain.effects(model))
    if effects.empty:
        st.info("These games are all alike, so there is nothing to compare.")
        return
    named = effects.set_index(effects.input.where(effects.value == "Yes", effects.input + ": " + effects.value)).effect
    strongest = named.iloc[named.abs().argsort().to_numpy()[::-1][:15]]
    answer(f"What moves a crowd most: {plain(strongest.index[0])}, at {strongest.iloc[0]:+.0f}%.")
    crowds.chart(charts.bars(strongest.sort_values(ascending=False), "Effect on the crowd", signed=True), "effects")
    st.caption("Each is set against an average game, with the other inputs unchanged and room in the ground.")
    columns = {"input": "Input", "value": "Value", "effect": st.column_config.NumberColumn("Effect", format="%+.1f%%")}
    crowds.table(effects, "crowd-effects", columns | {"games": people("Games")})


def show_networks() -> None:
    sentence = st.container()
    st.markdown("Park and Park's method tries 40 small neural networks for each home team, and keeps the best.")
    if not wants_networks("Train the networks (half a minute or more)"):
        return
    with progress("Training 40 networks for each team") as told:
        told(0)
        networks = crowds.cached((settings, "networks", seed), lambda: Networks.search(counted, seed, told))
    if not networks.ranked:
        st.info(f"A team needs {MIN_GAMES} home crowds to have a network, and none has that many.")
        return
    shares = explain.importance(networks)
    team = st.selectbox("Team", shares.columns, None, key="network", bind="query-params", placeholder="All teams")
    mean = shares.mean(axis=1).sort_values(ascending=False)
    with sentence:
        answer(f"The input that the networks lean on most: {plain(mean.index[0])}.")
    shown = shares[team].sort_values(ascending=False) if team else mean
    crowds.chart(charts.bars(shown, "Share of the network's weights"), "importance")
    st.caption("By Gedeon's method. An input with many values, such as the visitor, collects weight from each one.")
    columns = {"team": "Team", "games": "Games", "layers": "Units in each layer", "l1": number("L1 penalty", 4)}
    columns |= {
        "rmse": number(
            "Typical error, %", 1, "The root mean square error of log crowd, in the five folds that chose it."
        )
    }
    crowds.table(explain.chosen(networks), "chosen-networks", columns)


def show_set_aside() -> None:
    answer(f"The models do not learn from {len(games.set_aside):,} of the games.")
    crowds.table(games.set_aside, "set-aside", GAME | {"crowd": people("Crowd given"), "reason": "Why"})


sections = {"Coming games": show_coming} if not games.table.played.all() else {}
sections |= {"Pick a game": show_pairing, "Accuracy": show_accuracy, "What draws a crowd": show_effects}
sections |= {"Networks": show_networks} | ({"Set aside": show_set_aside} if len(games.set_aside) else {})
sections[section(*sections)]()
