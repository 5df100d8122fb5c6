"""Score the dynamic model's heatmap on five leagues from July 2016, beside other laws at the same goal rates."""

from dataclasses import astuple, fields
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import core
from core.basics import Floats, Ints
from core.evaluation.backtest import since
from core.models import DEFAULT, EVIDENCE
from core.models.close_scores import CloseScores
from core.models.dixon_coles import DixonColes
from core.models.dynamic import FilterConstants
from core.models.laws import Poisson

from .common import arguments, report

TUNED_FROM, TESTED_FROM = "2011-01-01", "2016-07-01"
LEVELS = {"all": EVIDENCE, "goals": ("goals",)}


def walk_forward(leagues: list[core.Matches], first: str, evidence: tuple[str, ...]) -> tuple[Ints, Floats, Floats]:
    """The goals and the forecast rates, each (2, n), and the narrowing of the law that each forecast had."""
    goals, rates, narrowing = [], [], []
    for league in leagues:
        trial = since(league, first)
        tested = trial.tested
        goals.append(tested.goals.astype(int))
        for week, model in trial.weeks(DEFAULT, core.Options(evidence)):
            assert isinstance(model, core.ScoreModel)
            rates.append(model.rates(tested.sides[:, week], tested.neutral[week]))
            narrowing += [model.law.shape] * (week.stop - week.start)
    return np.hstack(goals), np.hstack(rates), np.array(narrowing)


def errors(law: Poisson, goals: Ints, rates: Floats) -> dict[str, Floats]:
    """Each match's log loss, and its chances less what happened, in points."""
    grids = law.grid(*rates)
    home, away = goals
    return {
        "log loss": -np.log(grids.chances_of(goals)),
        "both score": 100 * (grids.both_score - (goals.min(0) > 0)),
        "over 2.5": 100 * (grids.over(2.5).win - (home + away > 2.5)),
        "draw": 100 * (grids.outcomes[:, 1] - (home == away)),
        "0-0": 100 * (grids.chance(0, 0) - (home + away == 0)),
    }


def score(leagues: list[core.Matches]) -> None:
    for level, evidence in LEVELS.items():
        goals, rates, narrowing = walk_forward(leagues, TESTED_FROM, evidence)
        own = [
            errors(CloseScores(shape), goals[:, narrowing == shape], rates[:, narrowing == shape])
            for shape in np.unique(narrowing)
        ]
        by_law = {
            "dynamic's": {name: np.hstack([part[name] for part in own]) for name in own[0]},
            "Dixon-Coles": errors(DixonColes(FilterConstants().rho), goals, rates),
            "Poisson": errors(Poisson(), goals, rates),
        }
        rows = [{"law": law} | {name: each.mean() for name, each in found.items()} for law, found in by_law.items()]
        luck = {name: each.std() / len(each) ** 0.5 for name, each in by_law["dynamic's"].items()}
        report(f"Evidence: {level}. {len(narrowing):,} matches", [*rows, {"law": "standard error"} | luck])


def best_constants(goals: Ints, rates: Floats) -> Floats:
    def log_loss(constants: Floats) -> float:
        return errors(CloseScores(*constants), goals, rates)["log loss"].mean()

    return minimize(log_loss, astuple(CloseScores()), bounds=[(0, 1)] * 3).x


def refit(leagues: list[core.Matches]) -> None:
    earlier = [league[league.date < np.datetime64(TESTED_FROM)] for league in leagues]
    names = [field.name for field in fields(CloseScores)]
    rows = []
    for level, evidence in LEVELS.items():
        goals, rates, _ = walk_forward(earlier, TUNED_FROM, evidence)
        rows.append({"evidence": level} | dict(zip(names, best_constants(goals, rates), strict=True)))
    report("The law's constants, before July 2016", rows)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--refit", action="store_true", help="refit the law on earlier matches, and score nothing")
    chosen = parser.parse_args()
    leagues = [core.read(path) for path in sorted(Path(chosen.shared, "data/leagues").glob("*.csv"))]
    if chosen.refit:
        refit(leagues)
    else:
        score(leagues)


if __name__ == "__main__":
    main()
