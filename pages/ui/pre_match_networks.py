"""The networks' page, before a match."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from core.evaluation import metrics
from core.evaluation.backtest import after_cut_off
from core.evaluation.comparison import Comparison
from core.models import Forecaster, model_named, pairing
from core.pre_match import Contest, PreMatch, contest

from ..charts.comparison import confusion_heatmap, gaps, model_style
from .side_files import choose_network_options
from .text import plain
from .training import detail, on_request, show_learning
from .view import View
from .widgets import answer, chance, chart, notes, number, pick_teams, progress, table

ABOUT = (
    "Can a neural network forecast a match better than the sidebar's model? Four networks and a logistic regression "
    "learn from the results up to the cut-off, with last season's record and the squads' ratings, and are tested on "
    "the matches after it. Training takes up to a minute or so."
)


def before_a_match(view: View) -> None:
    top = st.container()
    with st.expander("Ratings and draws"):
        settings, options = choose_network_options(view)
    trial = view.cached(("trial", None), lambda: after_cut_off(view.snapshot))
    key = (view.dataset.key, view.stopped_at, view.model_name, view.options, "networks", settings)

    def train() -> Contest:
        with progress("Training the networks") as told:
            told(0)
            return contest(trial, view.model_name, options, told)

    with top:
        if trained := on_request("Train and test", key, train, ABOUT):
            answer(plain(trained.comparison.verdict()))
            tested = "the last fifth of the season" if trial.held_out else "the season's matches after the cut-off"
            st.caption(" ".join([f"Tested on {tested}.", *trained.networks["logistic"].notices]))
            notes(trained.comparison.notices)
            _show(view, trained.networks, trained.comparison)


def _show(view: View, networks: Mapping[str, PreMatch], comparison: Comparison) -> None:
    labels = {name: model_named(name).label for name in comparison.forecasts}
    shown = detail("Scores", "Pick two teams", "Hits and misses", "Learning")
    if shown == "Scores":
        draws = [metrics.confusion(*comparison.of(name))[:, 1].sum() for name in comparison.scores.model]
        scores = comparison.scores.assign(draws_picked=draws).sort_values("rps")
        chart(gaps(scores), "network-gaps")
        st.caption("Each line is a 95% interval. Where it crosses zero, the gap could be luck.")
        columns = {"model": "Model", "accuracy": chance("Right outcome")}
        columns |= {"rps": number("RPS", 4, "Lower is better."), "log_loss": number("Log loss", 3, "Lower is better.")}
        columns |= {
            "draws_picked": number("Draws picked", 0, "Turn on Chase draws, below, to see what more would cost.")
        }
        table(scores, "network-scores", columns, shown=scores.replace({"model": labels}))
    elif shown == "Pick two teams":
        known = view.snapshot.known
        fixture = pairing(known, *pick_teams())
        models: dict[str, Forecaster] = {name: network.knowing(known) for name, network in networks.items()}
        models[view.model_name] = view.model
        rows = [[labels[name], *model.outcomes(fixture)[0]] for name, model in models.items()]
        columns = {
            "model": "Model",
            "p_home": chance("Home win"),
            "p_draw": chance("Draw"),
            "p_away": chance("Away win"),
        }
        table(pd.DataFrame(rows, columns=list(columns)), "network-forecasts", columns)
    elif shown == "Hits and misses":
        offered = {label: name for name, label in labels.items()}
        name = offered[st.selectbox("Model to look at", list(offered), key="network", bind="query-params")]
        chart(confusion_heatmap(metrics.confusion(*comparison.of(name))), "network-confusion")
    else:
        curves = {labels[name]: network.curve for name, network in networks.items() if network.curve is not None}
        show_learning(curves, {label: model_style(name) for name, label in labels.items()})
