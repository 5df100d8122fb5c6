"""The cost of reading beside `pandas.read_csv`, how it grows with the rows, and how soon a limit refuses."""

import importlib.util
import io
import sys
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from core import TouchlineError, read
from core.league.value import PREMIER_LEAGUE
from core.matches import MAX_TEAMS
from core.reading import limits

from .common import arguments, report, side_by_side

TEAMS, YEARS = 20, 27  # five such leagues pass 50,000 rows


def leagues(rows: int) -> pd.DataFrame:
    """Double round-robins in weekly rounds, in as many leagues as it takes, with made-up goals, shots and odds."""
    rng = np.random.default_rng(0)
    league, year, week, match = np.unravel_index(np.arange(rows), (rows, YEARS, 2 * (TEAMS - 1), TEAMS // 2))
    one, other = np.where(match == 0, TEAMS - 1, (week + match) % (TEAMS - 1)), (week - match) % (TEAMS - 1)
    sides = np.where(week < TEAMS - 1, [one, other], [other, one]) + league * TEAMS
    odds = (0.95 / rng.dirichlet([9, 6, 7], rows).clip(0.02, 0.9)).round(2).T
    return pd.DataFrame(
        {
            "Div": [f"League {number}" for number in league],
            "Date": np.datetime64("1995-08-12") + (364 * year + 7 * week + match % 3) * np.timedelta64(1, "D"),
            "HomeTeam": [f"Team {number}" for number in sides[0]],
            "AwayTeam": [f"Team {number}" for number in sides[1]],
            **dict(zip(("FTHG", "FTAG", "HS", "AS"), rng.poisson([1.5, 1.2, 14, 11], (rows, 4)).T, strict=True)),
            **dict(zip(("B365H", "B365D", "B365A"), odds, strict=True)),
        }
    )


def results_only(rows: int) -> bytes:
    return leagues(rows).iloc[:, :6].to_csv(index=False).encode()


def with_evidence(rows: int) -> bytes:
    """Day-first dates, shots and odds, as football-data.co.uk has them."""
    return leagues(rows).to_csv(index=False, date_format="%d/%m/%Y").encode()


def beside_pandas(name: str, raw: bytes, rounds: int = 15) -> dict[str, object]:
    rows = len(read(raw))
    ours, theirs = side_by_side(lambda: read(raw), lambda: pd.read_csv(io.BytesIO(raw)), rounds=rounds)
    return {"file": name, "rows": rows, "read ms": ours * 1e3, "read_csv ms": theirs * 1e3, "ratio": ours / theirs}


def peak_megabytes(raw: bytes) -> float:
    """The most that Python and NumPy hold at once while reading, and the most that Arrow has held so far."""
    tracemalloc.start()
    read(raw)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (peak + pa.default_memory_pool().max_memory()) / 1e6


def beside_checkout(checkout: Path, paths: list[Path]) -> list[dict[str, object]]:
    """Our time beside that of another copy of the project."""
    spec = importlib.util.spec_from_file_location("other", checkout / "core/__init__.py")
    assert spec and spec.loader
    other = sys.modules["other"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(other)

    def compared(path: Path) -> dict[str, object]:
        ours, theirs = side_by_side(lambda: read(path), lambda: other.read(path), rounds=31)
        return {"file": path.name, "read ms": ours * 1e3, "theirs ms": theirs * 1e3, "ratio": ours / theirs}

    return [compared(path) for path in paths]


def past_the_limits() -> dict[str, bytes]:
    header, row = b"Home,Away,Score,League\n", b"Rovers,Town,1-0,"
    return {
        "bytes": b"x" * (limits.MAX_BYTES + 1),
        "rows": header + (row + b"A\n") * (limits.MAX_ROWS + 1),
        "columns": header + row + b"A," * limits.MAX_COLUMNS + b"\n",
        "cells": header + (row + b"A," * 40 + b"\n") * (limits.MAX_CELLS // 40),
        "teams": header + b"".join(b"H%d,A%d,1-0,A\n" % (n, n) for n in range(25 * MAX_TEAMS)),
        "competitions": header + b"".join(row + b"L%d\n" % n for n in range(25 * limits.MAX_COMPETITIONS)),
    }


def refusal(limit: str, raw: bytes) -> dict[str, object]:
    start = time.process_time()
    try:
        message = str(read(raw))
    except TouchlineError as error:
        message = str(error)
    return {"limit": limit, "seconds": time.process_time() - start, "message": message[:80]}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--beside", type=Path, help="another checkout, whose time for one season is compared")
    chosen = parser.parse_args()
    shared = chosen.shared
    growth = [  # first, and smallest first, since Arrow's peak cannot be reset
        {"peak MB": peak_megabytes(raw)} | beside_pandas("with shots and odds", raw, 3)
        for raw in map(with_evidence, (50_000, 150_000, 500_000))
    ]
    files = {
        "internationals": (shared / "data/internationals.csv").read_bytes(),
        "results only": results_only(50_000),
        "with shots and odds": with_evidence(50_000),
        "the bundled sample": PREMIER_LEAGUE.read_bytes(),
    }
    report("Reading beside pandas.read_csv", [beside_pandas(name, raw) for name, raw in files.items()])
    report("Growth", growth)
    report("Refusals", [refusal(limit, raw) for limit, raw in past_the_limits().items()])
    if chosen.beside:
        report("One season", beside_checkout(chosen.beside, sorted(shared.glob("data/seasons/*.csv"))))


if __name__ == "__main__":
    main()
