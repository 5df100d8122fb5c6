"""The sidebar's choice of competition, season, cut-off and model. All of it lives in the URL."""

from collections.abc import Hashable
from datetime import date, timedelta

import numpy as np
import streamlit as st

from core import Matches, Options, Snapshot, snapshot
from core.models import DEFAULT, EVIDENCE, models
from core.models.dynamic import found
from core.samples import SUSPENDED_ON, SUSPENDED_SEASON
from core.snapshot import in_competition, seasons_of, usual_competition

from .cache import cached
from .view import EVIDENCE_NAMES, Dataset, View

_ALL = "All competitions"


def choose_view(dataset: Dataset) -> View:
    competition = _choose_competition(dataset)
    scope = (dataset.key, competition)
    matches = cached((scope, "matches"), lambda: in_competition(dataset.matches, competition))
    season = _choose_season(matches, scope, dataset.sample)
    whole = cached((scope, season), lambda: snapshot(matches, season=season)).current
    until = first = None
    if whole.dated:
        until = _choose_day(whole, (scope, season), dataset.sample and season == SUSPENDED_SEASON)
    else:
        first = _choose_count(whole, (scope, season))
    stopped_at = (competition, season, until, first)
    stopped = cached((scope, stopped_at), lambda: snapshot(matches, season=season, until=until, first=first))
    return View(dataset, competition, stopped, stopped_at, *_choose_model(stopped, (scope, stopped_at)))


def _restart(key: str, scope: Hashable, default: object) -> None:
    """Put a widget back to its default when the thing that it chooses within changes. A link's choice stands."""
    if st.session_state.setdefault(f"{key}-scope", scope) != scope:
        st.session_state.update({f"{key}-scope": scope, key: default})


def _choose_competition(dataset: Dataset) -> str | None:
    names = [_ALL, *filter(None, dataset.matches.competitions)]
    default = cached((dataset.key, "competition"), lambda: usual_competition(dataset.matches)) or _ALL
    _restart("competition", dataset.key, default)
    if len(dataset.matches.competitions) < 2:
        return None
    chosen = st.selectbox("Competition", names, names.index(default), key="competition", bind="query-params")
    return None if chosen == _ALL else chosen


def _choose_season(matches: Matches, scope: Hashable, sample: bool) -> str:
    seasons, latest = cached((scope, "seasons"), lambda: (seasons_of(matches)[::-1], snapshot(matches).label))
    default = SUSPENDED_SEASON if sample else latest
    _restart("season", scope, default)
    if len(seasons) == 1:
        return default
    return st.selectbox("Season", seasons, seasons.index(default), key="season", bind="query-params")


def _choose_day(season: Matches, scope: Hashable, suspended: bool) -> date:
    days: list[date] = season.day.astype("datetime64[D]").tolist()
    eve = days[0] - timedelta(1)
    default = SUSPENDED_ON if suspended else days[np.flatnonzero(season.played)[-1]] if season.played.any() else eve
    _restart("until", scope, default)
    help = "Stop the season on any day. Later results are hidden from the forecasts, and then used to check them."
    return st.date_input("As of", default, eve, days[-1], key="until", help=help, bind="query-params")


def _choose_count(season: Matches, scope: Hashable) -> int:
    played = int(season.played.sum())
    _restart("first", scope, played)
    help = "These matches have no dates, so the season is stopped after this many rows with results."
    return st.number_input("Matches played", 0, played, played, key="first", help=help, bind="query-params")


def _choose_model(stopped: Snapshot, scope: Hashable) -> tuple[str, Options]:
    offered = {model.label: model for model in models().values() if model.scores}
    summaries = "\n\n".join(f"**{model.label}.** {model.summary}" for model in offered.values())
    name = offered[st.selectbox("Model", list(offered), key="model", help=summaries, bind="query-params")].name
    kinds = cached((scope, "evidence"), lambda: found(stopped.known))
    off = []
    if name == DEFAULT and len(kinds) > 1:
        st.caption("It learns from:")
        off = [kind for kind in kinds if not st.checkbox(EVIDENCE_NAMES[kind], True, key=kind, bind="query-params")]
    with st.expander("More settings"):
        half_life = st.number_input(
            "Half-life in days",
            0,
            value=None,
            step=30,
            key="half_life",
            help="For models other than Dynamic: how soon an old result counts half. 0 counts all results alike.",
            placeholder="Automatic",
            bind="query-params",
        )
        help = "The same seed gives the same simulated seasons."
        seed = st.number_input("Random seed", 0, 2**31 - 1, key="seed", help=help, bind="query-params")
    return name, Options(tuple(kind for kind in EVIDENCE if kind not in off), half_life, seed)
