"""A site's time beside `publish`, and ten leagues beside one. Each is a command in a process of its own."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from .common import arguments, report, side_by_side

SEASONS = ("2016/17", "2017/18", "2018/19")  # the last is stopped, and the others are its history
COUNTRIES = ("england", "spain", "italy", "france")  # each has 20 teams


def peak_megabytes(*command: object) -> float:
    """Run a command, and give the most memory that it held. Linux counts that in kilobytes."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, "-m", "core", *map(str, command)], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_maxrss / 1000


def league(shared: Path, folder: Path, number: int, played: int) -> Path:
    """A real league of 20 teams, with so many results of its last season."""
    frame = pd.read_csv(shared / f"data/leagues/{COUNTRIES[number % len(COUNTRIES)]}.csv")
    frame = frame[frame.season.isin(SEASONS)].sort_values("date", kind="stable")
    frame.loc[frame.index[frame.season == SEASONS[-1]][played:], ["home_goals", "away_goals"]] = None
    frame.to_csv(path := folder / f"league {number}.csv", index=False)
    return path


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, rows = Path(scratch), []

        def site(*leagues: Path) -> float:
            return peak_megabytes("site", *leagues, "--out", folder / f"site of {len(leagues)}")

        for played in (30, 190, 370):
            one = league(chosen.shared, folder, 0, played)
            publish = partial(peak_megabytes, "publish", one, "--out", folder / "page.html")
            page, whole = side_by_side(publish, partial(site, one), rounds=chosen.rounds)
            rows.append({"results": played, "publish": page, "site": whole, "ratio": whole / page, "at most": 3})
        report("Seconds for a league of 20 teams", rows)

        ten = [league(chosen.shared, folder, number, 190) for number in range(10)]
        seconds = side_by_side(partial(site, ten[0]), partial(site, *ten), rounds=chosen.rounds)
        measures = {"seconds": (*seconds, 11), "megabytes": (site(ten[0]), site(*ten), 2)}
        rows = [
            {"measure": name, "one": single, "ten": all_ten, "ratio": all_ten / single, "at most": most}
            for name, (single, all_ten, most) in measures.items()
        ]
        report("Ten leagues beside one", rows)


if __name__ == "__main__":
    main()
