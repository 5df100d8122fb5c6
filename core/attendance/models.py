"""The list of crowd models, and how each is fitted."""

from collections.abc import Sequence
from typing import Protocol

import pandas as pd

from ..basics import Progress, quietly
from ..basics.text import find
from .by_team import ByTeam, Networks, linear
from .games import Games
from .pooled import PooledCrowds

MODELS = {
    "pooled": "Pooled model",
    "network": "Best network",
    "ensemble": "Best five networks",
    "linear": "Linear regression",
    "mean": "Team's mean crowd",
}
DEFAULT = "pooled"
NEURAL = {"network": 1, "ensemble": 5}  # how many of a team's best networks each one averages
QUICK = tuple(name for name in MODELS if name not in NEURAL)


class CrowdModel(Protocol):
    def forecast(self, games: pd.DataFrame) -> pd.DataFrame:
        """A `forecast` for rows of a table of games. The pooled model adds `low`, `high` and `capacity`."""
        ...


def named(names: Sequence[str]) -> list[str]:
    known = list(MODELS)
    return list(dict.fromkeys(known[find(name, known, "attendance model")] for name in names))


def fit(games: Games, model: str = DEFAULT, seed: int = 0) -> CrowdModel:
    """Fit a model to all the games that have a crowd."""
    [fitted] = fit_all(games.counted, named([model]), seed).values()
    return fitted


def fit_all(
    counted: pd.DataFrame, names: Sequence[str], seed: int, progress: Progress = quietly
) -> dict[str, CrowdModel]:
    """Fit several models to the same games. The neural ones share one search."""
    fitted: dict[str, CrowdModel] = {"pooled": PooledCrowds(counted), "mean": ByTeam(counted, {}, {})}
    if "linear" in names:
        fitted["linear"] = linear(counted)
    if NEURAL.keys() & names:
        networks = Networks.search(counted, seed, progress)
        fitted |= {name: networks.best(count) for name, count in NEURAL.items()}
    return {name: fitted[name] for name in names}


def forecasts(model: CrowdModel, games: pd.DataFrame) -> pd.DataFrame:
    """Rows of a table of games, with what the model expects of each."""
    return games[["date", "home", "away", "venue"]].join(model.forecast(games))
