"""Forecasting crowds that a model has not seen, and scoring the forecasts."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import pandas as pd

from ..basics import Bools, Progress, TouchlineError, part_of, quietly
from .games import MIN_CROWDS, Games
from .models import QUICK, fit_all, forecasts, named

FOLDS = 5
MAX_IN_FOLDS = 20_000  # games: each is learnt from four times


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
    counted = games.counted
    names = named(models)
    folds = [_held_out_since(counted, since)] if since else _random_folds(counted, seed)
    tables = []
    for done, held_out in enumerate(folds):
        fold_progress = part_of(progress, done, len(folds))
        fold_progress(0)
        training_set, test_set = counted[~held_out], counted[held_out]
        for name, model in fit_all(training_set, names, seed, fold_progress).items():
            table = forecasts(model, test_set.drop(columns="crowd"))
            tables.append(table.assign(model=name, crowd=test_set.crowd))
    tested = pd.concat(tables).sort_index(kind="stable", ignore_index=True)
    return tested.assign(miss=100 * (tested.forecast / tested.crowd - 1))


def errors_by_team(tested: pd.DataFrame) -> pd.DataFrame:
    """The mean absolute percentage error, with a row for each home team and a column for each model."""
    mape = tested.miss.abs().groupby([tested.home, tested.model]).mean()
    return mape.unstack()[tested.model.unique()]


def errors(tested: pd.DataFrame) -> pd.DataFrame:
    """Each model's `mape`, the mean over the home teams, and the per cent of crowds `in_range`, where it gives one."""
    ranges = tested.reindex(columns=["low", "high"]).round()
    in_range = 100 * tested.crowd.between(ranges.low, ranges.high)
    by_model = in_range.where(ranges.low.notna()).groupby(tested.model, sort=False)
    table = pd.DataFrame({"mape": errors_by_team(tested).mean(), "games": by_model.size(), "in_range": by_model.mean()})
    return table.reset_index(names="model")


def last_fifth(games: Games) -> date:
    """The day from which the latest fifth of the crowds came."""
    dates = games.counted.date.dropna()
    return dates.iloc[len(dates) * 4 // 5].date()


def _random_folds(counted: pd.DataFrame, seed: int) -> list[Bools]:
    """Shuffle each home team's games, and deal them out like cards."""
    if len(counted) > MAX_IN_FOLDS:
        raise TouchlineError(
            f"A test at random takes up to {MAX_IN_FOLDS:,} games, and there are {len(counted):,}. "
            "Hold games back by date instead (--since), or choose one competition."
        )
    team, _ = pd.factorize(counted.home)
    shuffle = np.random.default_rng(seed).random(len(counted))
    dealing_order = np.lexsort((shuffle, team))
    fold_of_game = np.argsort(dealing_order) % FOLDS
    return [fold_of_game == fold for fold in range(FOLDS)]


def _held_out_since(counted: pd.DataFrame, since: date) -> Bools:
    if counted.date.isna().all():
        raise TouchlineError("These games have no dates, so they can only be split at random.")
    later = counted.day.to_numpy() >= np.datetime64(since, "D").astype(int)
    if not later.any():
        raise TouchlineError(f"No game from {since} on has a crowd. The last is on {counted.date.max():%Y-%m-%d}.")
    if (earlier := (~later).sum()) < MIN_CROWDS // 2:
        raise TouchlineError(f"Only {earlier} games before {since} have a crowd, which is too few to learn from.")
    return later
