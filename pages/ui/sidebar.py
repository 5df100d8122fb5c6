"""The sidebar's choice of season, cut-off and model."""

from datetime import date

import numpy as np
import streamlit as st

from core import Matches, Options, snapshot
from core.models import EVIDENCE, models
from core.samples import SUSPENDED_ON, SUSPENDED_SEASON
from core.snapshot import in_competition, seasons_of

from .cache import cached
from .view import Dataset, View


def choose_view(dataset: Dataset) -> View:
    competition = None
    matches = in_competition(dataset.matches, competition)
    seasons = seasons_of(matches)[::-1]
    season = st.selectbox(
        "Season", seasons, seasons.index(SUSPENDED_SEASON) if dataset.sample else 0, key="season", bind="query-params"
    )
    until = _choose_day(matches, season, dataset)
    name = st.selectbox("Model", [n for n, m in models().items() if m.scores], key="model", bind="query-params")
    stopped_at = (competition, season, until)
    stopped = cached((dataset.key, stopped_at), lambda: snapshot(matches, season=season, until=until))
    return View(dataset, competition, stopped, stopped_at, name, Options(evidence=EVIDENCE))


def _choose_day(matches: Matches, season: str, dataset: Dataset) -> date | None:
    if not matches.dated:
        return None
    last = np.nanmax(matches.date[matches.season == matches.seasons.index(season)]).item()
    default = SUSPENDED_ON if dataset.sample and season == SUSPENDED_SEASON else last
    return st.date_input("As of", default, key="until", bind="query-params")
