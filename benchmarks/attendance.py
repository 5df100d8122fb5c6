"""The crowd models' errors beside Park and Park's, and their speed."""

import warnings
from datetime import date
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

import core
from core.attendance import Period, Settings, backtest, errors, fit, prepare
from core.attendance.by_team import teams_of
from core.attendance.models import MODELS, QUICK
from core.attendance.networks import FOLDS, GRID, PLAN, search

from .common import arguments, report, side_by_side

PAPER = {"5-fold": {"linear": 29.7, "network": 20.9, "ensemble": 20.0}}
PAPER |= {"September": {"linear": 32.9, "network": 28.2, "ensemble": 29.7}}
KOREA = Settings("KR")
PAPERS_CALENDAR = Settings("KR", (Period("MERS", date(2015, 6, 1), date(2015, 7, 10)),))
WEATHER = Settings("KR", columns=("temp_max_c", "humidity_pct", "precip_mm"))


def accuracy(folder: Path) -> None:
    kbo = core.read(folder / "kbo-2015.csv")
    for title, settings in (("holidays", KOREA), ("the epidemic", PAPERS_CALENDAR)):
        for split, since in (("5-fold", None), ("September", date(2015, 9, 1))):
            scores = errors(backtest(prepare(kbo, settings), list(MODELS), since))
            report(f"Korean baseball 2015, {split}, {title}", scores.assign(paper=scores.model.map(PAPER[split])))
    for name, since, title, settings in (
        ("kbo-2016-2017", date(2017, 1, 1), "holidays", KOREA),
        ("kbo-2016-2017", date(2017, 1, 1), "weather", WEATHER),
        ("football-2015-2019", date(2018, 7, 1), "no options", Settings()),
    ):
        games = prepare(core.read(folder / f"{name}.csv"), settings)
        report(f"{name} from {since}, {title}", errors(backtest(games, QUICK, since)))


def growth(folder: Path) -> None:
    """The pooled model learns from and forecasts every game, as leagues are added and as seasons are."""
    football = core.read(folder / "football-2015-2019.csv")
    parts = {f"{count} of 5 leagues": football[football.competition < count] for count in (1, 2, 5)}
    parts |= {f"{count} of 4 seasons": football[football.season < count] for count in (1, 2)}
    parts |= {"1 league, 2 seasons": football[(football.competition == 0) & (football.season < 2)]}

    def job(matches: core.Matches) -> object:
        games = prepare(matches)
        return fit(games).forecast(games.table)

    seconds = side_by_side(*(lambda part=part: job(part) for part in parts.values()), rounds=3)
    rows = [
        {"data": name, "games": len(part), "seconds": taken, "ms a game": 1000 * taken / len(part)}
        for (name, part), taken in zip(parts.items(), seconds, strict=True)
    ]
    report("The pooled model's cost", sorted(rows, key=lambda row: row["games"]))


def grid(folder: Path) -> None:
    """Scikit-learn fits every shape to one fold of each of two teams: the same rows, optimiser, rate and steps."""
    games = prepare(core.read(folder / "kbo-2015.csv"), KOREA)
    training_sets = [team.training_set() for team in teams_of(games.counted).values()]
    sample = [(shape, x, y) for shape in GRID for x, y in training_sets[:2]]
    warnings.simplefilter("ignore", ConvergenceWarning)

    def loop() -> None:
        for shape, x, y in sample:
            learn = np.arange(len(y)) % FOLDS > 0
            steps = {"max_iter": PLAN.epochs, "n_iter_no_change": PLAN.epochs, "learning_rate_init": PLAN.rate}
            network = MLPRegressor(hidden_layer_sizes=shape.widths, alpha=shape.l1, random_state=0, **steps)
            network.fit(x[learn], y[learn]).predict(x[~learn])

    [first] = side_by_side(lambda: search(training_sets), rounds=1)
    ours, theirs = side_by_side(lambda: search(training_sets), loop, rounds=3)
    fits = len(training_sets) * len(GRID) * (FOLDS + 1)
    runs = {"MLPRegressor": (len(sample), theirs), "Ours": (fits, ours), "Ours, with compiling": (fits, first)}
    rows = [
        {"what": name, "fits": count, "seconds": taken, "ms a fit": 1000 * taken / count}
        | {"times faster": theirs / len(sample) / (taken / count)}
        for name, (count, taken) in runs.items()
    ]
    report("The grid of networks", rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (grid, growth, accuracy)}
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    chosen = parser.parse_args()
    for name in chosen.only:
        parts[name](chosen.shared / "data/attendance")
