"""Refit the dynamic model's constants on the seasons before 2016/17, and its xG constants on 2016/17."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise

import numpy as np

import core
from core.basics import Floats
from core.evaluation.backtest import Trial, since
from core.in_play.constants import Constants
from core.models.close_scores import CloseScores
from core.models.dynamic import WITHOUT_FORM, walk_dynamic
from core.scores import fair_chances

from .common import arguments, report

XG = ["xg_weight", "xg_power", "shots_beside_xg"]
SHOTS = ["shots_weight", "on_target_weight", "shots_power", "chances_for_pace", "goals_beside_chances"]
SHOTS += ["finishing_sd", "style_sd", "finishing_days"]
ODDS = [name for name in asdict(Constants()) if "odds" in name or "reputation" in name or name == "rho"]
# One league cannot show these.
ACROSS = [name for name in asdict(Constants()) if name.startswith(("relegation", "mover", "division", "ground"))]
GOALS = [name for name in asdict(Constants()) if name not in [*XG, *SHOTS, *ODDS, *ACROSS, "narrowing"]]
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
        outcome = (CloseScores(constants.narrowing).grid(*rates).outcomes - target).cumsum(1)[:, :2] / np.sqrt(2)
        home, away = rates - tested.goals
        return np.concatenate([outcome.ravel(), MARGIN_WEIGHT * (home - away), TOTAL_WEIGHT * (home + away)])


def moved(start: Constants, names: Sequence[str], logs: Floats) -> Constants:
    return replace(start, **{name: getattr(start, name) * np.exp(x) for name, x in zip(names, logs, strict=True)})


def linearised(case: Case, constants: Constants, names: Sequence[str]) -> Floats:
    """The Gauss-Newton matrix in the logarithms of the named constants, with the gradient as its last column."""
    errors, nudge = case.errors(constants), 1e-4
    slopes = np.zeros((len(names), len(errors)))
    for index in np.flatnonzero(np.isin(names, LEVELS[case.evidence])):
        slopes[index] = (case.errors(moved(constants, [names[index]], [nudge])) - errors) / nudge
    return slopes @ np.vstack([slopes, errors]).T


def step(system: Floats, logs: Floats, caution: float) -> Floats:
    return logs - np.linalg.solve(system[:, :-1] + caution * np.eye(len(logs)), system[:, -1] + caution * logs)


def tune(start: Constants, names: Sequence[str], cases: Sequence[Case], steps: int) -> Constants:
    logs = np.zeros(len(names))
    for _ in range(steps):
        logs = step(sum(linearised(case, moved(start, names, logs), names) for case in cases), logs, CAUTION)
    return moved(start, names, logs)


def cross_validate(start: Constants, names: Sequence[str], cases: Sequence[Case]) -> Iterator[dict[str, object]]:
    """Each case's loss under constants refitted to the others, summed, from bold refits to none."""
    systems = [linearised(case, start, names) for case in cases]
    for caution in (0.03, 0.1, 0.3, 1, 3, 10, 1e6):
        refits = (moved(start, names, step(sum(systems) - own, np.zeros(len(names)), caution)) for own in systems)
        losses = [(case.errors(refit) ** 2).sum() for case, refit in zip(cases, refits, strict=True)]
        yield {"caution": caution, "held-out loss": f"{sum(losses):.2f}"}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--steps", type=int, default=2)
    chosen = parser.parse_args()
    leagues = [core.read(path) for path in sorted((chosen.shared / "data/leagues").glob("*.csv"))]
    older = core.read(chosen.shared / "data/premier-league-1993-2024.csv")

    def trial(matches: core.Matches, first: str, end: str) -> Trial:
        return since(matches[matches.date < np.datetime64(end)], first)

    cases = [Case(trial(league, "2010-07-01", "2016-07-01"), level) for league in leagues for level in LEVELS]
    cases.append(Case(trial(older, "1993-07-01", "2010-07-01"), ("goals",)))
    constants = tune(Constants(), GOALS + SHOTS + ODDS, cases, chosen.steps)
    cases = [Case(trial(league, "2016-07-01", "2017-07-01"), level) for league in leagues for level in list(LEVELS)[1:]]
    refitted = asdict(tune(constants, XG, cases, chosen.steps))
    rows = [{"constant": name, "shipped": now, "refitted": refitted[name]} for name, now in asdict(Constants()).items()]
    report("With shots, xG or odds", rows)

    # Imitating the market would reward reacting to news that goals cannot show, so these answer to results alone.
    folds = [trial(league, "2010-07-01", "2016-07-01") for league in leagues if "Arsenal" not in league.teams]
    folds += [trial(older, f"{a}-07-01", f"{b}-07-01") for a, b in pairwise([1993, 1999, 2005, 2011, 2016])]
    cases = [Case(fold, ("goals",), market_share=0) for fold in folds]
    report("With goals only: does refitting help?", list(cross_validate(WITHOUT_FORM, GOALS, cases)))


if __name__ == "__main__":
    main()
