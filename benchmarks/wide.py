"""Time the models on files of hundreds of teams, beside a checkout of another version."""

import subprocess
import sys
from pathlib import Path

import numpy as np

from .common import arguments, report

FIT = "core.fit(matches)"
USUAL = ["dynamic", "dixon-coles", "ratio", "additive", "base-rates"]  # what Model comparison opens with
COMPARE = f"trial = {{}}; [forecast(trial, model) for model in {USUAL}]"
JOBS = {
    "fit dynamic, internationals": ("data/internationals.csv", FIT),
    "fit dynamic, many leagues": ("data/many-leagues.csv", FIT),
    "fit dynamic, a hundred divisions": ("inputs/misread/hundred-divisions.csv", FIT),
    "compare, internationals": ("data/internationals.csv", COMPARE.format("after_cut_off(core.snapshot(matches))")),
    "compare, internationals since a date": ("data/internationals.csv", COMPARE.format("since(matches, '2026-01-01')")),
}
# Each side runs in a process of its own, since both packages are called `core`.
TIMER = """
import sys, time, core, scipy.sparse.csgraph
from core.evaluation.backtest import after_cut_off, forecast, since
matches = core.read(sys.argv[1])
start = time.process_time()
{job}
print(time.process_time() - start)
"""


def seconds(checkout: Path, file: Path, job: str) -> float:
    command = [sys.executable, "-B", "-c", TIMER.format(job=job), file.resolve()]
    return float(subprocess.check_output(command, cwd=checkout))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("other", type=Path, help="the checkout to compare with")
    parser.add_argument("--rounds", type=int, default=3)
    chosen = parser.parse_args()
    checkouts = (Path(__file__).parents[1], chosen.other)
    rows = []
    for what, (file, job) in JOBS.items():
        times = [[seconds(one, chosen.shared / file, job) for one in checkouts] for _ in range(chosen.rounds)]
        ours, theirs = np.median(times, axis=0)
        rows.append({"what": what, "CPU s": ours, "the other's": theirs, "times faster": theirs / ours})
    report("Wide files", rows)


if __name__ == "__main__":
    main()
