"""The pre-match networks on the Premier League of 2023/24 without Luton, trained on 2004/05-2022/23."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

import core
from core.evaluation import metrics
from core.evaluation.backtest import Trial, forecast, weekly
from core.pre_match import NETWORKS
from core.pre_match.squads.ratings import read_ratings

from .common import arguments, report

# Accuracy and log loss in the Korean study, on the 328 of these matches that had then been played.
PUBLISHED = {"lstm": (0.530, 0.983), "rnn": (0.537, 0.983), "bilstm": (0.527, 0.981), "dense": (0.564, 1.002)}


def premier_league(shared: Path) -> tuple[Trial, core.Options]:
    matches = core.read(shared / "data/premier-league-1993-2024.csv")
    matches = matches[matches.season >= matches.seasons.index("2004/05")]
    tested = (matches.season == matches.seasons.index("2023/24")) & (matches.names(matches.sides) != "Luton").all(0)
    return weekly(matches, tested), core.Options(ratings=read_ratings(shared / "data/player-ratings.csv"))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    chosen = parser.parse_args()
    trial, options = premier_league(chosen.shared)
    outcome, rows = trial.tested.outcome, []

    def record(model: str, inputs: str, chances: object) -> None:
        scores = {
            score.__name__: score(chances, outcome).mean()
            for score in (metrics.accuracy, metrics.log_loss, metrics.rps)
        }
        rows.append({"model": model, "inputs": inputs, **scores, "draws_picked": (chances.argmax(1) == 1).sum()})

    for name in NETWORKS:
        for seed in range(chosen.seeds):
            seeded = replace(options, seed=seed)
            record(name, "weekly", forecast(trial, name, seeded).chances)
            record(name, "frozen", forecast(trial.single_split(), name, seeded).chances)
        record(name, "weekly, balanced, seed 0", forecast(trial, name, replace(options, balance=True)).chances)
    record("dynamic", "weekly", forecast(trial, "dynamic").chances)
    record("dynamic", "frozen", forecast(trial.single_split(), "dynamic").chances)
    groups = pd.DataFrame(rows).groupby(["inputs", "model"], sort=False)
    table = (
        groups.mean().assign(worst_log_loss=groups.log_loss.max()).reset_index().sort_values("inputs", kind="stable")
    )
    published = pd.DataFrame(PUBLISHED, ["published_accuracy", "published_log_loss"]).T
    report(f"{len(outcome)} matches, mean of {chosen.seeds} seeds", table.join(published, on="model"))


if __name__ == "__main__":
    main()
