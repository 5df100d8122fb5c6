"""The networks' page, during a match."""

from dataclasses import replace

import streamlit as st

from core import Analysis
from core.basics.text import long_date
from core.evaluation.metrics import calibration, confusion
from core.in_play.results import LABELS, Results
from core.in_play.steps import MINUTES
from core.neural.extra import has_neural
from core.snapshot import CutOff

from ..charts.comparison import calibration_curves, confusion_heatmap
from ..charts.in_play import in_play_style, step_lines
from .side_files import EVENTS_HELP, LINEUPS_HELP, choose_ratings, explain_upload, has_events
from .tables import download, number, share, table
from .text import plain
from .training import detail, on_request, show_learning
from .widgets import answer, chart, notes

ABOUT = (
    "Can a neural network call a match better than a simple formula? Two networks, an LSTM and a CNN, learn from "
    "earlier matches to forecast the result every 15 minutes. They are then tested on later ones, beside the live "
    "model of the In play page and a rule of thumb. Training takes up to a minute or so."
)
MEASURES = {
    "Right result": ("accuracy", "Right result picked", ".0%"),
    "RPS": ("rps", "Error (RPS); lower is better", ".3f"),
    "Calibration error": ("calibration_error", "Calibration error; lower is better", ".3f"),
}
SCORES = {
    "model": "Model",
    "accuracy": share("Right result"),
    "rps": number("RPS", 4, "Ranked probability score: how far the chances were from the result. Lower is better."),
    "log_loss": number("Log loss", 3, "Punishes confident misses hardest. Lower is better."),
    "calibration_error": number("Calibration error", 3, "The usual gap between a chance and how often it came true."),
}


def during_a_match(analysis: Analysis) -> None:
    top = st.container()
    with st.expander("Your own events, line-ups and ratings", expanded=not analysis.league.is_sample):
        explain_upload(EVENTS_HELP)
        explain_upload(LINEUPS_HELP)
        analysis = choose_ratings(replace(analysis, cut_off=CutOff()))
    with top:
        if not has_events(analysis):
            return
    notes(analysis.live.events.notices)
    if analysis.live.lineups:
        notes(analysis.live.lineups.notices)
    with top:
        results = on_request(analysis.live.results, None, has_neural(), label="Train and test", about=ABOUT)
        if results:
            _show(analysis, results)


def _show(analysis: Analysis, results: Results) -> None:
    answer(plain(results.verdict()))
    since = f" from {long_date(results.tested.date[0].item())} on" if results.tested.dated else ""
    st.caption(
        f"Learnt from {results.learnt_from:,} matches and tested on the {len(results.tested):,}{since}. "
        "Every match with events is used, whatever the sidebar's season and date. "
        "Minute 45 is half-time, and minute 90 comes before added time."
    )
    shown = detail("Minute by minute", "Calibration", "Hits and misses", "Learning", "Other sizes")
    if shown == "Minute by minute":
        measure = st.radio("Measure", list(MEASURES), horizontal=True, key="measure", bind="query-params")
        chart(step_lines(results.by_step, *MEASURES[measure]), "in-play-by-minute")
        table(results.overall.replace({"model": LABELS}), "in-play-scores", SCORES)
        download(results.by_step.round(4), "in-play-by-minute", "Download the scores by minute")
    elif shown == "Calibration":
        minute = _pick_minute()
        bands = {LABELS[model]: calibration(*results.at(model, minute)) for model in results.chances}
        chart(calibration_curves(bands, _styles(results)), "in-play-calibration")
        st.caption("Things given a 30% chance should happen 30% of the time. Small points rest on few forecasts.")
    elif shown == "Hits and misses":
        _misses(results)
    elif shown == "Learning":
        show_learning({LABELS[model]: curve for model, curve in results.curves.items()}, _styles(results))
    else:
        _search(analysis)


def _styles(results: Results) -> dict[str, dict[str, str]]:
    return {LABELS[model]: in_play_style(model) for model in results.chances}


def _pick_minute() -> int:
    return int(
        st.select_slider("At minute", [str(minute) for minute in MINUTES], "45", key="step", bind="query-params")
    )


def _misses(results: Results) -> None:
    offered = {LABELS[model]: model for model in results.chances}
    left, right = st.columns([1, 2])
    model = offered[left.selectbox("Model to look at", list(offered), key="network", bind="query-params")]
    with right:
        minute = _pick_minute()
    chart(confusion_heatmap(confusion(*results.at(model, minute))), "in-play-confusion")
    st.markdown("**Goals and cards per match, where it missed and where it was right**")
    columns = {
        f"{what}_{group}": number(f"{name}, {group}", 2)
        for what, name in {"goals": "Goals", "yellows": "Yellows", "reds": "Reds"}.items()
        for group in ("missed", "right")
    }
    misses = results.misses(model, minute)
    table(misses, "in-play-misses", {"line": "By"} | columns)
    if len(misses) == 1:
        st.caption("Upload line-ups to split these by goalkeeper, defence, midfield and attack.")


def _search(analysis: Analysis) -> None:
    about = "Would a larger or smaller network do better? This trains nine of them, and takes a few minutes."
    found = on_request(analysis.live.sizes, None, label="Try other sizes", about=about)
    if found is not None:
        columns = {"model": "Model", "layers": "Layers", "units": "Units or filters", "dropout": number("Dropout", 1)}
        columns |= {"kernel": "Kernel", "best_epoch": "Best pass"}
        columns |= {"validation_log_loss": number("Log loss", 4, "On the held-back training matches. Lower is better.")}
        table(found.replace({"model": LABELS}), "in-play-search", columns)
