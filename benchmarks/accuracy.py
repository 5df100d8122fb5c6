"""Score the dynamic model beside penaltyblog, FiveThirtyEight and the market, on five leagues from July 2016."""

import numpy as np
import pandas as pd

import core
from core.evaluation.backtest import forecast, since
from core.evaluation.comparison import Comparison
from core.evaluation.metrics import rps
from core.models import models

from .common import arguments, report

KEY, CHANCES = ["date", "home", "away"], ["p_home", "p_draw", "p_away"]
EVIDENCE = {"goals": ("goals",), "goals, shots, xG": ("goals", "shots", "xg"), "all": core.models.EVIDENCE}


def forecasts(leagues: list[core.Matches], model: str, options: core.Options) -> pd.DataFrame:
    trials = [since(league, "2016-07-01") for league in leagues]
    made = [Comparison(trial.tested, {model: forecast(trial, model, options)}).to_frame() for trial in trials]
    return pd.concat(made).set_index(KEY)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--field", action="store_true", help="score the other models too")
    chosen = parser.parse_args()
    leagues = [core.read(path) for path in sorted((chosen.shared / "data/leagues").glob("*.csv"))]
    field = {f"dynamic: {name}": forecasts(leagues, "dynamic", core.Options(kinds)) for name, kinds in EVIDENCE.items()}
    others = [name for name, model in models().items() if model.scores and name != "dynamic"] + ["base-rates"]
    field |= {name: forecasts(leagues, name, core.Options()) for name in [*others * chosen.field, "market"]}
    for peer in ("penaltyblog", "fivethirtyeight"):
        field[peer] = pd.read_csv(chosen.shared / f"data/peers/{peer}.csv", parse_dates=["date"]).set_index(KEY)

    matches = field["market"]
    outcome = 1 - np.sign(matches.home_goals - matches.away_goals).astype(int)
    scores = pd.DataFrame(
        {
            name: rps(made[CHANCES].reindex(matches.index).to_numpy(), outcome.to_numpy())
            for name, made in field.items()
        },
        matches.index,
    )
    later = scores.index.get_level_values("date") >= "2017-07-01"
    for title, rows in (("From 2016/17", scores), ("From 2017/18, after the xG constants' season", scores[later])):
        for common in (rows.drop(columns="fivethirtyeight").dropna(), rows.dropna()):
            mean = common.mean()
            closed = 100 * (mean.penaltyblog - mean) / (mean.penaltyblog - mean.market)
            report(
                f"{title}: {len(common)} matches",
                pd.DataFrame({"rps": mean, "gap closed %": closed}).reset_index(names="model"),
            )


if __name__ == "__main__":
    main()
