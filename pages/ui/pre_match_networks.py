"""The networks' page, before a match."""

import streamlit as st

from core import Analysis
from core.evaluation.comparison import Comparison
from core.evaluation.metrics import confusion
from core.models import model_named

from ..charts.comparison import confusion_heatmap, gaps, model_style
from .side_files import choose_network_options
from .tables import chance, number, share, table
from .text import plain
from .training import detail, on_request, show_learning
from .widgets import answer, chart, notes, pick_teams, pick_venue

ABOUT = (
    "Can a neural network forecast a match better than the sidebar's model? Four networks and a logistic regression "
    "learn from the results up to the cut-off, with last season's record and the squads' ratings, and are tested on "
    "the matches after it. Training takes up to a minute or so."
)


def before_a_match(analysis: Analysis) -> None:
    top = st.container()
    with st.expander("Ratings and draws"):
        analysis = choose_network_options(analysis)
    trial = analysis.backtests.trial(None)
    tested = "the last fifth of the season" if trial.held_out else "the season's matches after the cut-off"
    with top:
        contest = on_request(analysis.backtests.contest, label="Train and test", about=ABOUT)
        if contest:
            answer(plain(contest.comparison.verdict()))
            st.caption(" ".join([f"Tested on {tested}.", *contest.networks["logistic"].notices]))
            notes(contest.comparison.notices)
            _show(analysis)


def _show(analysis: Analysis) -> None:
    networks, comparison = analysis.backtests.contest().networks, analysis.backtests.contest().comparison
    labels = {name: model_named(name).label for name in comparison.forecasts}
    shown = detail("Scores", "Pick two teams", "Hits and misses", "Learning")
    if shown == "Scores":
        _scores(comparison, labels)
    elif shown == "Pick two teams":
        teams = pick_teams()
        forecasts = analysis.backtests.contest_forecasts(analysis.teams.fixture(*teams, pick_venue(*teams)))
        columns = {
            "model": "Model",
            "p_home": chance("Home win"),
            "p_draw": chance("Draw"),
            "p_away": chance("Away win"),
        }
        table(forecasts.replace({"model": labels}), "network-forecasts", columns)
    elif shown == "Hits and misses":
        offered = {label: name for name, label in labels.items()}
        name = offered[st.selectbox("Model to look at", list(offered), key="network", bind="query-params")]
        chart(confusion_heatmap(confusion(*comparison.of(name))), "network-confusion")
    else:
        curves = {labels[name]: network.curve for name, network in networks.items() if network.curve is not None}
        show_learning(curves, {label: model_style(name, labels) for name, label in labels.items()})


def _scores(comparison: Comparison, labels: dict[str, str]) -> None:
    draws = [confusion(*comparison.of(name))[:, 1].sum() for name in comparison.scores.model]
    scores = comparison.scores.assign(draws_picked=draws).sort_values("rps")
    chart(gaps(scores), "network-gaps")
    st.caption("Each line is a 95% interval. Where it crosses zero, the gap could be luck.")
    columns = {
        "model": "Model",
        "accuracy": share("Right outcome"),
        "rps": number("Forecast error (RPS)", 4, "Lower is better."),
        "log_loss": number("Log loss", 3, "Lower is better."),
        "draws_picked": number("Draws picked", 0, "Turn on Chase draws, below, to see what more would cost."),
    }
    table(scores.replace({"model": labels}), "network-scores", columns)
