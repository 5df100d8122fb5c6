"""Which model would have forecast past matches best, and whether that is more than luck."""

import numpy as np
import streamlit as st

from core import Analysis
from core.basics.text import long_date
from core.evaluation.comparison import Comparison
from core.evaluation.metrics import calibration, confusion
from core.models import model_named, models
from core.report.provenance import market_source
from core.report.tables.export import to_digits
from pages.charts import comparison as charts
from pages.ui.session import current_analysis
from pages.ui.side_files import choose_network_options
from pages.ui.tables import chance, day, download, number, share, table
from pages.ui.text import plain
from pages.ui.training import on_request
from pages.ui.widgets import answer, chart, heading, notes, restart, section, without_adjustments

RPS = "Ranked probability score: how far the chances were from the result. Lower is better, and it is the best guide."
USUAL = ["dynamic", "dixon-coles", "ratio", "additive", "base-rates", "market"]
AFTER, SINCE = "This season, after the cut-off", "Every match since a date"
WEEKLY, ONCE = "Every week", "Once, at the start"

analysis = current_analysis()
full, known = analysis.snapshot.full.own, analysis.snapshot.known.own
heading("Model comparison", adjusted=False)
without_adjustments("this page, which tests models on past matches")
top = st.container()

has_odds = bool(np.isfinite(full.odds).any())
offered = {model.label: name for name, model in models().items() if has_odds or name != "market"}
usual = [label for label, name in offered.items() if name in USUAL]
restart("models", has_odds, usual)
names = [offered[label] for label in st.multiselect("Models", list(offered), usual, key="models", bind="query-params")]
left, middle, right = st.columns(3)
first_day = None
if usual_day := analysis.backtests.usual_first_day:
    periods = [SINCE, AFTER] if analysis.backtests.longer_test_is_better else [AFTER, SINCE]
    restart("period", periods, periods[0])
    restart("since", usual_day, usual_day)
    if left.selectbox("Test on", periods, key="period", bind="query-params") == SINCE:
        oldest, newest = known.day[known.played][[0, -1]].astype("datetime64[D]").tolist()
        first_day = middle.date_input("From", usual_day, oldest, newest, key="since", bind="query-params")
once = right.selectbox("Refit", [WEEKLY, ONCE], key="refit", bind="query-params") == ONCE
if any(analysis.with_model(name).backtests.reads_ratings for name in names):
    with st.expander("Inputs of the networks"):
        analysis = choose_network_options(analysis)
trial = analysis.backtests.trial(first_day)


def is_ready(entrant: Analysis) -> bool:
    model = model_named(entrant.model_name)
    if not model.neural:
        return True
    about = f"{model.label} joins the comparison once it is trained."
    return bool(on_request(entrant.backtests.backtest, first_day, once, label=f"Train {model.label}", about=about))


made = tuple(name for name in names if is_ready(analysis.with_model(name)))
if not made:
    if not names:
        st.info("Choose at least one model.")
    st.stop()
comparison = analysis.comparison(made, first_day, once)
scores = comparison.scores.sort_values("rps")
labels = {name: model_named(name).label for name in scores.model}

with top:
    answer(plain(comparison.verdict()))
    if heatmap := comparison.heatmap_verdict():
        st.markdown(plain(heatmap))
    start, end = (long_date(day) for day in comparison.tested.day[[0, -1]].astype("datetime64[D]").tolist())
    about = ["No results follow the cut-off, so the last fifth of the season is held out."] if trial.held_out else []
    about += [f"Tested from {start} to {end}."] if full.dated else []
    about += ["Each forecast uses only earlier results."]
    about += [market_source(analysis.reading)] if "market" in made else []
    st.caption(plain(" ".join(about)))
    notes(comparison.notices)

shown = section("Scores", "Over time", "Calibration", "Hits and misses", "Draws and routs", "Every forecast")
if shown == "Scores":
    chart(charts.gaps(scores), "model-gaps", "How far each model is behind the best", adjusted=False)
    st.caption("Each line is a 95% interval, paired match by match. Where it crosses zero, the gap could be luck.")
    columns = {
        "model": "Model",
        "rps": number("Forecast error (RPS)", 4, RPS),
        "log_loss": number("Surprise (log loss)", 3, "Punishes confident misses hardest. Lower is better."),
        "brier": number("Squared error (Brier)", 3, "The squared error of the three chances. Lower is better."),
        "accuracy": share("Right outcome"),
        "exact_scores": number("Exact scores", 0, "How often its likeliest score was the real one."),
        "score_log_loss": number("Heatmap (log loss)", 3, "The surprise at the exact score. Lower is better."),
    }
    table(scores.replace({"model": labels}), "model-scores", columns)
    download(lambda: to_digits(comparison.to_frame(), 4), "forecasts", "Download every forecast")
elif shown == "Over time":
    baseline = "market" if "market" in made else scores.model.iloc[-1]
    chart(charts.running_lead(comparison, baseline), "running-lead", "Each model's lead over time", adjusted=False)
    st.caption("A line rises while that model is forecasting better than the flat one.")
elif shown == "Calibration":
    bands = {label: calibration(*comparison.of(name)) for name, label in labels.items()}
    styles = {label: charts.model_style(name, labels) for name, label in labels.items()}
    chart(charts.calibration_curves(bands, styles), "calibration", "Did the chances come true?", adjusted=False)
    st.caption("Things given a 30% chance should happen 30% of the time. Small points rest on few forecasts.")
else:
    able = [label for name, label in labels.items() if shown != "Draws and routs" or model_named(name).scores]
    if not able:
        st.info("Add a model that forecasts scores, such as Dynamic.")
        st.stop()
    name = offered[st.selectbox("Model to look at", able, key="focus", bind="query-params")]
    if shown == "Hits and misses":
        picks = charts.confusion_heatmap(confusion(*comparison.of(name)))
        chart(picks, "confusion", f"{labels[name]}: hits and misses", adjusted=False)
        st.caption("A draw is seldom the single likeliest outcome, so good models seldom pick one.")
    elif shown == "Draws and routs":
        st.markdown(comparison.surprises(name))
        margins = charts.observed_and_expected(comparison.margins(name), "Home side's margin, or more at the ends")
        chart(margins, "margins", f"{labels[name]}: the margins expected and seen", adjusted=False)
        scorelines = charts.observed_and_expected(comparison.scorelines(name), "Score")
        chart(scorelines, "scorelines", f"{labels[name]}: the scores expected and seen", adjusted=False)
    else:
        columns = ({"date": day()} if full.dated else {}) | {"home": "Home", "away": "Away", "score": "Score"}
        columns |= {
            "likeliest_score": "Predicted",
            "p_home": chance("Home win"),
            "p_draw": chance("Draw"),
            "p_away": chance("Away win"),
        }
        table(Comparison(comparison.tested, {name: comparison.forecasts[name]}).to_frame(), "model-forecasts", columns)
