"""How often the 80% ranges of final points hold the truth in the first weeks of made-up amateur leagues."""

import argparse

import numpy as np
import pandas as pd

import core
from core.season import Season, project
from tests.leagues import simulated

from .common import report
from .projection import RULES, coverage

SIMULATIONS = 1_000
# Goals a side, the spread of strength, and the home advantage, the last two in log goals.
AMATEUR = {"Sunday": (2.4, 0.35, 0.15), "Futsal": (4, 0.3, 0.1), "Handball": (27, 0.08, 0.05)}


def amateur(kind: str, seed: int, apart: bool = False) -> pd.DataFrame:
    """6 to 10 teams that meet twice. Unless they are `apart`, a team's attack and defence are one strength."""
    goals, spread, home = AMATEUR[kind]
    teams, rng = 6 + seed % 5, np.random.default_rng(seed)
    frame = simulated(teams)
    sides = np.array([frame.home.str[1:].astype(int), frame.away.str[1:].astype(int)])
    attack, defence = rng.normal(0, spread, (2, teams))
    edge = attack[sides] - (defence if apart else attack)[sides[::-1]]
    rates = goals * np.exp(edge + np.array([[home], [-home]]) / 2)
    frame[["home_goals", "away_goals"]] = rng.poisson(rates).T
    frame.attrs = {"rates": rates.tolist()}
    return frame


def measure(frame: pd.DataFrame, rounds: int) -> dict[str, float]:
    matches = core.Matches.from_frame(frame)
    final = Season.of(core.snapshot(matches), RULES).standings.points.to_numpy()
    stopped = core.snapshot(matches, until=frame.date.unique()[rounds - 1].date())
    model = core.fit(stopped.known)
    projection = project(Season.of(stopped, RULES), model, SIMULATIONS)
    inside = (projection.points_quantile(0.1) <= final) & (final <= projection.points_quantile(0.9))
    return {
        "80% range holds": coverage(projection, final).mean(),
        "with its ends": inside.mean(),
        "error in points": abs(projection.expected_points - final).mean(),
        "goals over true": model.rates(matches.sides, matches.neutral).mean() / np.mean(frame.attrs["rates"]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--leagues", type=int, default=400, help="of each kind")
    parser.add_argument("--first-seed", type=int, default=0, help="the constants were chosen on seeds from 10,000")
    parser.add_argument("--rounds", type=int, nargs="+", default=[1, 3])
    chosen = parser.parse_args()
    rows = [
        {"strengths": "two" if apart else "one", "league": kind, "rounds": rounds, **measure(frame, rounds)}
        for apart in (False, True)
        for kind in AMATEUR
        for seed in range(chosen.first_seed, chosen.first_seed + chosen.leagues)
        for frame in [amateur(kind, seed, apart)]
        for rounds in chosen.rounds
    ]
    means = pd.DataFrame(rows).groupby(["strengths", "league", "rounds"], sort=False, as_index=False).mean()
    report(f"{chosen.leagues} leagues of each kind", means)


if __name__ == "__main__":
    main()
