"""Forecasting crowds that a model has not seen, and scoring the forecasts."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..types import Bools, Progress, quietly
from .games import MIN_CROWDS, Games
from .models import QUICK, fit_all, forecasts, named

FOLDS = 5


def backtest(
    games: Games,
    models: Sequence[str] = QUICK,
    since: date | None = None,
    seed: int = 0,
    progress: Progress = quietly,
) -> pd.DataFrame:
    """One row for each model and held-out game. Every fit, and every choice in it, sees only the other games' crowds.

    With `since`, the games from that day on are forecast from those before it. Without, each home team's games are
    dealt at random into five folds, and each fold is forecast from the rest.
    """
    counted, names = games.counted, named(models)
    folds = [_from(counted, since)] if since else _random_folds(counted, seed)
    tables = []
    for done, held_out in enumerate(folds):

        def fitting(share: float, done: int = done) -> None:
            progress((done + share) / len(folds))

        fitting(0)
        hidden, crowd = counted[held_out].drop(columns="crowd"), counted.crowd[held_out]
        for name, model in fit_all(counted[~held_out], names, seed, fitting).items():
            tables.append(forecasts(model, hidden).assign(model=name, crowd=crowd))
    tested = pd.concat(tables).sort_index(kind="stable").reset_index(drop=True)
    return tested.assign(miss=100 * (tested.forecast / tested.crowd - 1))


def errors_by_team(tested: pd.DataFrame) -> pd.DataFrame:
    """The mean absolute percentage error, with a row for each home team and a column for each model."""
    return tested.miss.abs().groupby([tested.home, tested.model]).mean().unstack()[tested.model.unique()]


def errors(tested: pd.DataFrame) -> pd.DataFrame:
    """Each model's `mape`, the mean over the home teams, and the per cent of crowds `in_range`, where it gives one."""
    low, high = tested.reindex(columns=["low", "high"]).round().T.to_numpy()
    inside = (100 * tested.crowd.between(low, high)).where(~np.isnan(low)).groupby(tested.model, sort=False)
    table = pd.DataFrame({"mape": errors_by_team(tested).mean(), "games": inside.size(), "in_range": inside.mean()})
    return table.reset_index(names="model")


def last_fifth(games: Games) -> date:
    """The day from which the latest fifth of the crowds came."""
    dates = games.counted.date.dropna()
    return dates.iloc[len(dates) * 4 // 5].date()


def _random_folds(counted: pd.DataFrame, seed: int) -> list[Bools]:
    order = np.lexsort((np.random.default_rng(seed).random(len(counted)), pd.factorize(counted.home)[0]))
    return [np.argsort(order) % FOLDS == fold for fold in range(FOLDS)]


def _from(counted: pd.DataFrame, since: date) -> Bools:
    if counted.date.isna().all():
        raise TouchlineError("These games have no dates, so they can only be split at random.")
    later = counted.day.to_numpy() >= np.datetime64(since, "D").astype(int)
    if not later.any():
        raise TouchlineError(f"No game from {since} on has a crowd. The last is on {counted.date.max():%Y-%m-%d}.")
    if (earlier := (~later).sum()) < MIN_CROWDS // 2:
        raise TouchlineError(f"Only {earlier} games before {since} have a crowd, which is too few to learn from.")
    return later
