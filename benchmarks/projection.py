"""How close the projected final points come, and how often the 80% ranges hold them, on 49 complete seasons."""

from pathlib import Path

import numpy as np
import pandas as pd

import core
from core.models import DEFAULT, EVIDENCE
from core.season import Projection, Rules, Season, project
from core.snapshot import seasons_of

from .common import arguments, report

CUTS = (0.25, 0.5, 0.75)
SIMULATIONS = 4_000
RULES = Rules(meetings=2)


def coverage(projection: Projection, final: np.ndarray) -> np.ndarray:
    """The chance that each total lies in the central 80%, when its rank among equal simulated totals is random."""
    rows, total = np.arange(len(final)), final - projection.point_range.start
    high = projection.totals.cumsum(1)[rows, total]
    low = high - projection.totals[rows, total]
    return (np.minimum(high, 0.9) - np.maximum(low, 0.1)).clip(0) / (high - low).clip(1e-12)


def measure(matches: core.Matches, label: str, cut: float, model: str, evidence: tuple[str, ...]) -> pd.Series:
    final = Season.of(core.snapshot(matches, season=label), RULES)
    day = final.matches.date[int(cut * len(final.matches))]  # a cut never falls in the middle of a day
    stopped = core.snapshot(matches, season=label, until=day.item())
    projection = project(Season.of(stopped, RULES), core.fit(stopped.known, model, core.Options(evidence)), SIMULATIONS)
    points, now = final.standings.points.to_numpy(), projection.season.standings
    return pd.DataFrame(
        {
            "points per game": abs(now.points / now.played * final.standings.played - points),
            "error": abs(projection.expected_points - points),
            "80% range holds": coverage(projection, points),
        }
    ).mean()


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--model", default=DEFAULT)
    parser.add_argument("--alone", action="store_true", help="skip the runs with history, which take longer")
    chosen = parser.parse_args()
    rows = []
    for path in sorted(Path(chosen.shared, "data/leagues").glob("*.csv")):
        matches = core.read(path)
        for index, label in enumerate(seasons_of(matches)):
            if not Season.of(core.snapshot(matches, season=label), RULES).finished:
                continue
            sources = {"each season alone": matches[matches.season == index]}
            for history, known in (sources if chosen.alone else sources | {"with history": matches}).items():
                for name, evidence in (("goals", ("goals",)), ("all", EVIDENCE)):
                    for cut in CUTS:
                        scores = measure(known, label, cut, chosen.model, evidence)
                        rows.append({"history": history, "evidence": name, "cut": cut, **scores})
    means = pd.DataFrame(rows).groupby(["history", "evidence", "cut"], sort=False, as_index=False).mean()
    report(f"Mean error in final points, {len(rows) // len(means)} seasons, {chosen.model}", means)


if __name__ == "__main__":
    main()
