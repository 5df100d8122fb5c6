"""Score the dynamic model across leagues: on European cups, with the division below as history, and on nations."""

from pathlib import Path

import numpy as np
import pandas as pd

import core
from core.basics import Bools, Floats
from core.evaluation.backtest import forecast, since, weekly
from core.evaluation.metrics import rps
from core.reading import with_history

from .accuracy import CHANCES, KEY
from .common import arguments, report

# The second group's lower divisions are missing from 2021/22 to 2023/24.
COUNTRIES = {"England and Germany": ("en", "de"), "Austria, France, Italy and Spain": ("at", "fr", "it", "es")}


def errors(matches: core.Matches, tested: Bools) -> Floats:
    trial = weekly(matches, tested)
    return rps(forecast(trial, "dynamic").chances, trial.tested.outcome)


def european_cups(data: Path) -> dict[str, object]:
    matches = core.read(data / "many-leagues.csv")
    peer = pd.read_csv(data / "peers/fivethirtyeight-european-cups.csv", parse_dates=["date"])
    chances = matches.to_frame()[KEY].merge(peer, how="left")[CHANCES].to_numpy()
    tested = np.isfinite(chances[:, 0])
    theirs = rps(chances[tested], matches.outcome[tested])
    return {"matches": tested.sum(), "dynamic": errors(matches, tested).mean(), "FiveThirtyEight": theirs.mean()}


def autumn_errors(matches: core.Matches) -> pd.DataFrame:
    """The top division's matches in August to October, from its second season on."""
    own = matches.own
    month = pd.DatetimeIndex(matches.date).month
    tested = month.isin([8, 9, 10]) & (matches.season > own.season.min())
    games = weekly(matches, tested).tested
    is_promoted = [
        not np.isin(sides, own[own.season == season - 1].present).all()
        for sides, season in zip(games.sides.T, games.season, strict=True)
    ]
    return pd.DataFrame({"rps": errors(matches, tested), "promoted": is_promoted})


def alone_and_with_it(data: Path, country: str) -> pd.DataFrame:
    top, below = (core.read(*sorted(data.glob(f"openfootball/*/{country}.{tier}.json"))) for tier in (1, 2))
    return autumn_errors(top).assign(with_it=autumn_errors(with_history(top, below)).rps)


def division_below(data: Path) -> list[dict[str, object]]:
    groups = {}
    for name, countries in COUNTRIES.items():
        rows = pd.concat([alone_and_with_it(data, country) for country in countries])
        groups |= {name: rows, f"{name}: promoted clubs": rows[rows.promoted]}
    return [
        {
            "top divisions": name,
            "matches": len(rows),
            "alone": rows.rps.mean(),
            "with it": rows.with_it.mean(),
            "standard error of the gap": (rows.with_it - rows.rps).sem(),
        }
        for name, rows in groups.items()
    ]


def national_teams(data: Path) -> dict[str, object]:
    trial = since(core.read(data / "internationals.csv"), "2014-01-01")
    return {"matches": len(trial.rows), "dynamic": rps(forecast(trial, "dynamic").chances, trial.tested.outcome).mean()}


def main() -> None:
    data = arguments(__doc__).parse_args().shared / "data"
    report("European cups from July 2018, RPS", [european_cups(data)])
    report("The division below as history, RPS in August to October", division_below(data))
    report("National teams from 2014, RPS", [national_teams(data)])


if __name__ == "__main__":
    main()
