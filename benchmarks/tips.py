"""The points that the tips and the likeliest scores earn in a prediction game, on five leagues from July 2016."""

import numpy as np

import core
from core.basics import Floats, Ints
from core.evaluation.backtest import since
from core.models import DEFAULT
from core.tips import Scheme

from .common import arguments, report
from .scores import LEVELS, TESTED_FROM

SEASON = 380  # matches


def earned(tips: Ints, goals: Floats, scheme: Scheme) -> Floats:
    lead, real_lead = tips[0] - tips[1], goals[0] - goals[1]
    right = [(tips == goals).all(0), (lead == real_lead) & (lead != 0), np.sign(lead) == np.sign(real_lead)]
    return np.select(right, [scheme.score, scheme.margin, scheme.outcome])


def main() -> None:
    folder, scheme = arguments(__doc__).parse_args().shared / "data/leagues", Scheme()
    trials = [since(core.read(path), TESTED_FROM) for path in sorted(folder.glob("*.csv"))]
    rows = []
    for level, evidence in LEVELS.items():
        points = []
        for trial in trials:
            for week, model in trial.weeks(DEFAULT, core.Options(evidence)):
                assert isinstance(model, core.ScoreModel)
                results = trial.tested[week]
                grids = model.grids(results)
                picks = scheme.tip(grids)[0], np.array(grids.likeliest()[:2])[..., 0]
                points.append([earned(goals, results.goals, scheme) for goals in picks])
        tips, likeliest = SEASON * np.hstack(points).mean(1)
        rows.append({"evidence": level, "tips": tips, "likeliest": likeliest, "ratio": tips / likeliest})
    report(f"Points in {SEASON} matches, at {scheme}", rows)


if __name__ == "__main__":
    main()
