"""Time each feature through Python and the command line on four sizes of input, and see how its cost grows."""

import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import core
from core.evaluation.backtest import after_cut_off, forecast, since
from core.in_play.live import follow
from core.markets import forecast_table
from core.models import models, pairing
from core.season import Season, project, settle
from core.teams import profile

from .common import arguments, report, side_by_side
from .inputs import write_inputs


def features(path: Path) -> dict[str, tuple[Callable[[], object], list[str]]]:
    """Each feature's own work, given the matches and the fit, and the arguments of its whole command."""
    stopped = core.snapshot(core.read(path))
    model = core.fit(stopped.known)
    home, away = stopped.known.names(stopped.known.sides[:, -1])
    pair, teams = pairing(stopped.known, home, away), ["--home", home, "--away", away]
    return {
        "matches": (partial(core.read, path), []),
        "strengths": (lambda: profile(core.fit(stopped.known), stopped.current.present), []),
        "table": (lambda: Season.of(stopped).table(), []),
        "predict": (lambda: forecast_table(model, Season.of(stopped).remaining + pair), []),
        "project": (lambda: project(Season.of(stopped), model), []),
        "settle": (lambda: settle(Season.of(stopped), "row-sum", lambda: None), ["--method", "row-sum"]),
        "backtest": (lambda: forecast(after_cut_off(stopped), "dynamic"), []),
        "live": (lambda: follow(model, pair).at(60, (1, 0)), [*teams, "--minute", "60", "--score", "1-0"]),
    }


def timings(path: Path) -> dict[str, str]:
    cells = {}
    for command, (job, options) in features(path).items():
        line = [sys.executable, "-m", "core", command, path, *options, "--csv"]
        try:
            inside, outside = side_by_side(job, partial(subprocess.run, line, capture_output=True), rounds=3)
            cells[command] = f"{inside:.3f} / {outside:.2f}"
        except core.TouchlineError:
            cells[command] = "-"
    return cells


def peak(job: Callable[[], object]) -> int:
    tracemalloc.start()
    job()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def growth(path: Path) -> list[dict[str, object]]:
    """Thirty seasons against their last three."""
    frame = pd.read_csv(path)
    large, small = core.read(frame), core.read(frame[frame.season >= np.sort(frame.season.unique())[-3]])
    jobs = {f"fit {name}": partial(core.fit, model=name) for name, model in models().items() if model.scores}
    jobs["backtest dynamic"] = lambda matches: forecast(since(matches, "1900-01-01"), "dynamic")
    jobs["project"] = lambda matches: project(Season.of(core.snapshot(matches)), core.fit(matches))
    rows = []
    for name, job in jobs.items():
        more, fewer = partial(job, large), partial(job, small)
        slow, quick = side_by_side(more, fewer, rounds=5)
        rows.append(
            {"what": name, "matches": len(large) / len(small), "time": slow / quick, "memory": peak(more) / peak(fewer)}
        )
    return rows


def main() -> None:
    shared = arguments(__doc__).parse_args().shared
    with tempfile.TemporaryDirectory() as folder:
        inputs = write_inputs(shared, Path(folder))
        table = pd.DataFrame({name: timings(path) for name, path in inputs.items()})
        report("Seconds in Python / on the command line", table.reset_index(names="feature"))
        (start_up,) = side_by_side(partial(subprocess.run, [sys.executable, "-c", "import pandas"]))
        print(f"Starting Python and importing pandas takes {start_up:.2f}")
        report("Ten times the matches, as multiples", growth(inputs["thirty seasons"]))


if __name__ == "__main__":
    main()
