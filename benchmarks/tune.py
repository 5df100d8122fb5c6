"""Refit the dynamic model's constants on the seasons before 2016/17, and its xG constants on 2016/17."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise

import numpy as np

import core
from core.evaluation.backtest import Trial, since
from core.models.dixon_coles import DixonColes
from core.models.dynamic import GOALS_ONLY, Constants, walk_dynamic
from core.odds import fair_chances
from core.types import Floats

from .common import arguments

XG = ["xg_weight", "xg_power", "shots_beside_xg"]
SHOTS = ["shots_weight", "on_target_weight", "shots_power", "chances_for_pace", "goals_beside_chances"]
SHOTS += ["finishing_sd", "style_sd", "finishing_days"]
ODDS = [name for name in asdict(Constants()) if "odds" in name or "reputation" in name]
GOALS = [name for name in asdict(Constants()) if name not in XG + SHOTS + ODDS]
LEVELS = {
    ("goals",): GOALS,
    ("goals", "shots", "xg"): GOALS + SHOTS + XG,
    core.models.EVIDENCE: GOALS + SHOTS + XG + ODDS,
}

MARKET_SHARE = 0.4  # of the target: the market's chances are nearly unbiased, and far less noisy than results
MARGIN_WEIGHT, TOTAL_WEIGHT = 0.12, 0.06  # goals speak too, with errors scaled to about the size of the outcome's
CAUTION = 0.1  # the cost of moving a constant by a factor of e, which holds those that the data hardly fix


@dataclass(frozen=True)
class Case:
    trial: Trial
    evidence: tuple[str, ...]
    market_share: float = MARKET_SHARE

    def errors(self, constants: Constants) -> Floats:
        tested = self.trial.tested
        stops, starts = np.unique(self.trial.stops, return_index=True)
        fits = walk_dynamic(self.trial.matches, stops.tolist(), core.Options(self.evidence), constants)
        weeks = zip(fits, pairwise([*starts, len(tested)]), strict=True)
        rates = np.hstack([fit.rates(tested.sides[:, a:b], tested.neutral[a:b]) for fit, (a, b) in weeks])
        seen = np.eye(3)[tested.outcome]
        target = seen + self.market_share * np.nan_to_num(fair_chances(tested.odds) - seen)
        outcome = (DixonColes(constants.rho).grid(*rates).outcomes - target).cumsum(1)[:, :2] / np.sqrt(2)
        home, away = rates - tested.goals
        return np.concatenate([outcome.ravel(), MARGIN_WEIGHT * (home - away), TOTAL_WEIGHT * (home + away)])


def tune(start: Constants, names: Sequence[str], cases: Sequence[Case], steps: int) -> Constants:
    """Gauss-Newton steps on the logarithms of the named constants."""

    def at(point: Floats) -> Constants:
        return replace(start, **{name: getattr(start, name) * np.exp(x) for name, x in zip(names, point, strict=True)})

    point, nudge = np.zeros(len(names)), 1e-4
    for _ in range(steps):
        gradient, hessian, loss = CAUTION * point, CAUTION * np.eye(len(names)), 0.0
        for case in cases:
            errors = case.errors(at(point))
            slopes = np.zeros((len(names), len(errors)))
            for index in np.flatnonzero(np.isin(names, LEVELS[case.evidence])):
                slopes[index] = (case.errors(at(point + nudge * np.eye(len(names))[index])) - errors) / nudge
            gradient, hessian, loss = gradient + slopes @ errors, hessian + slopes @ slopes.T, loss + errors @ errors
        print(f"loss {loss:.3f}", flush=True)
        point = point - np.linalg.solve(hessian, gradient).clip(-0.7, 0.7)
    return at(point)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--steps", type=int, default=3)
    chosen = parser.parse_args()
    leagues = [core.read(path) for path in sorted((chosen.shared / "data/leagues").glob("*.csv"))]
    older = core.read(chosen.shared / "data/premier-league-1993-2024.csv")

    def trial(matches: core.Matches, first: str, end: str) -> Trial:
        return since(matches[matches.date < np.datetime64(end)], first)

    cases = [Case(trial(league, "2010-07-01", "2016-07-01"), level) for league in leagues for level in LEVELS]
    cases.append(Case(trial(older, "1993-07-01", "2010-07-01"), ("goals",)))
    constants = tune(Constants(), GOALS + SHOTS + ODDS, cases, chosen.steps)
    cases = [Case(trial(league, "2016-07-01", "2017-07-01"), level) for league in leagues for level in list(LEVELS)[1:]]
    show("With shots, xG or odds", tune(constants, XG, cases, chosen.steps), list(asdict(constants)))

    # Imitating the market would reward reacting to news that goals cannot show, so these answer to results alone.
    longest = [older, *(league for league in leagues if "Arsenal" not in league.teams)]
    cases = [Case(trial(league, "1993-07-01", "2016-07-01"), ("goals",), market_share=0) for league in longest]
    show("With goals only", tune(GOALS_ONLY, GOALS, cases, chosen.steps), GOALS)


def show(title: str, constants: Constants, names: Sequence[str]) -> None:
    print(title, *(f"{name} = {getattr(constants, name):.3g}" for name in names), sep="\n")


if __name__ == "__main__":
    main()
