"""The sidebar's choice of competition, season, cut-off and model. All of it lives in the URL."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import streamlit as st

from core import Analysis, Matches, Options
from core.league.value import SUSPENDED_ON, SUSPENDED_SEASON
from core.models import DEFAULT, EVIDENCE, models
from core.report.provenance import EVIDENCE_NAMES

from .choices import in_address
from .widgets import restart, whole_number

_ALL = "All competitions"


def choose_cut_off_and_model(analysis: Analysis) -> Analysis:
    analysis = analysis.at(competition=_choose_competition(analysis))
    analysis = analysis.at(season=_choose_season(analysis))
    whole_season = analysis.snapshot.current
    if whole_season.dated:
        date_place = st.container()
        first = _choose_count(analysis, whole_season)
        with date_place:
            until = _choose_day(analysis, whole_season, disabled=first is not None)
        analysis = analysis.at(until=until) if first is None else analysis.at(first=first)
    else:
        analysis = analysis.at(first=_choose_count(analysis, whole_season))
    return _choose_model(analysis)


def _restart(key: str, within: Analysis, default: object) -> None:
    league = within.league
    typed = league.entries if key in ("until", "first") else ()  # or the old cut-off would hide a new result
    restart(key, (league.files, league.on_top, league.newer_results, league.answers, typed, within.cut_off), default)


def _choose_competition(analysis: Analysis) -> str | None:
    competitions = analysis.data.edited.matches.competitions
    names, default = [_ALL, *filter(None, competitions)], analysis.data.usual_competition or _ALL
    _restart("competition", analysis, default)
    if len(competitions) < 2:
        return None
    chosen = st.selectbox("Competition", names, names.index(default), **in_address("competition"))
    return None if chosen == _ALL else chosen


def _choose_season(analysis: Analysis) -> str:
    seasons = analysis.data.seasons[::-1]
    default = SUSPENDED_SEASON if analysis.league.is_sample else analysis.snapshot.label
    _restart("season", analysis, default)
    if len(seasons) == 1:
        return default
    return st.selectbox("Season", seasons, seasons.index(default), **in_address("season"))


def _choose_day(analysis: Analysis, season: Matches, disabled: bool) -> date:
    days: list[date] = season.day.astype("datetime64[D]").tolist()
    default = eve = days[0] - timedelta(1)
    if analysis.league.is_sample and analysis.cut_off.season == SUSPENDED_SEASON:
        default = SUSPENDED_ON
    elif season.took_place.any():
        default = days[np.flatnonzero(season.took_place)[-1]]
    _restart("until", analysis, default)
    help = "Stop the season on any day. Later results are hidden from the forecasts, and then used to check them."
    return st.date_input("As of", default, eve, days[-1], help=help, disabled=disabled, **in_address("until"))


def _choose_count(analysis: Analysis, season: Matches) -> int | None:
    _restart("first", analysis, None)
    label = "Or after this many matches" if season.dated else "Stop after this many matches"
    help = "Only the season's first results are known: by date and then home team or, without dates, by row."
    return whole_number(label, int(season.played.sum()), None, "first", help=help, placeholder="All")


def _choose_model(analysis: Analysis) -> Analysis:
    offered = {model.label: model for model in models().values() if model.scores}
    summaries = "\n\n".join(f"**{model.label}.** {model.summary}" for model in offered.values())
    name = offered[st.selectbox("Model", list(offered), help=summaries, **in_address("model"))].name
    kinds = analysis.data.evidence
    off = []
    if name == DEFAULT and len(kinds) > 1:
        st.caption("It learns from:")
        off = [kind for kind in kinds if not st.checkbox(EVIDENCE_NAMES[kind], True, **in_address(kind))]
    with st.expander("More settings"):
        help = "For models other than Dynamic: how soon an old result counts half. 0 counts all results alike."
        half_life = whole_number(
            "Half-life in days", 100_000, None, "half_life", 30, help=help, placeholder="Automatic"
        )
        seed = whole_number("Random seed", 2**31 - 1, 0, "seed", help="The same seed gives the same simulated seasons.")
    evidence = tuple(kind for kind in EVIDENCE if kind not in off)
    return replace(analysis, model_name=name, options=Options(evidence, half_life, seed or 0))
