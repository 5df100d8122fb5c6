"""Speed and memory of the season simulation, beside NumPy drawing only the goals."""

import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import core
from core.season import Season, project, prove_bounds, rules_for

from .common import arguments, report, side_by_side
from .world_cups import on_the_eve

SEASONS = 10_000
WORLD_CUP_MATCHES = 104


def world_cup(shared: Path) -> None:
    analysis = on_the_eve(shared, "2026-06-10")
    season, model = analysis.season, analysis.model
    rates = np.resize(model.rates(season.remaining.sides, season.remaining.neutral).T, (WORLD_CUP_MATCHES, 2))
    draw = partial(np.random.default_rng(0).poisson, rates, (SEASONS, *rates.shape))
    ours, numpy = side_by_side(partial(project, season, model, SEASONS), draw)
    row = {"ms": ours * 1e3, "Generator.poisson ms": numpy * 1e3, "ratio": ours / numpy}
    report(f"{SEASONS:,} World Cups of 48", pd.DataFrame([row]))


def main() -> None:
    shared = arguments(__doc__).parse_args().shared
    matches = core.read(shared / "data/leagues/spain.csv")
    stopped = core.snapshot(matches, season="2018/19", first=190)
    model, rng, rows = core.fit(stopped.known), np.random.default_rng(0), []
    for rules in ("spain", "england"):
        season = Season.of(stopped, rules_for(stopped, rules))
        rates = model.rates(season.remaining.sides, season.remaining.neutral)
        ours, numpy = side_by_side(
            partial(project, season, model, SEASONS), partial(rng.poisson, rates, (SEASONS, 2, 190))
        )
        rows.append({"rules": rules, "ms": ours * 1e3, "Generator.poisson ms": numpy * 1e3, "ratio": ours / numpy})
    report(f"{SEASONS:,} seasons of 190 fixtures", rows)

    world_cup(shared)

    rows = []
    for seasons in (SEASONS, 100 * SEASONS):
        tracemalloc.start()
        project(Season.of(stopped), model, seasons)
        rows.append({"seasons": seasons, "peak MB": tracemalloc.get_traced_memory()[1] / 1e6})
        tracemalloc.stop()
    report("Memory", rows)

    rows = []
    for first in (95, 190, 285, 340):
        season = Season.of(core.snapshot(matches, season="2018/19", first=first))
        (seconds,) = side_by_side(partial(prove_bounds, season), rounds=1)
        rows.append({"played": first, "seconds": seconds, "all proved": prove_bounds(season).exact})
    report("Best and worst possible places of 20 teams", rows)


if __name__ == "__main__":
    main()
