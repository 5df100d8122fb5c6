"""The cost of reading beside `pandas.read_csv`, and how it grows with the rows."""

import io
import tracemalloc

import numpy as np
import pandas as pd
import pyarrow as pa

from core import read
from core.samples import PREMIER_LEAGUE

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
            "Date": np.datetime64("1995-08-12") + 364 * year + 7 * week + match % 3,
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


def beside_pandas(name: str, raw: bytes, rounds: int = 31) -> dict[str, object]:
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


def main() -> None:
    shared = arguments(__doc__).parse_args().shared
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


if __name__ == "__main__":
    main()
