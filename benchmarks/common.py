"""What every benchmark needs."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("shared", type=Path, help="the folder of reference data")
    return parser


def side_by_side(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """The median seconds of each job. They take turns, so that a busy machine slows them alike."""
    times = np.zeros((rounds, len(jobs)))
    for turn, index in np.ndindex(times.shape):
        start = time.perf_counter()
        jobs[index]()
        times[turn, index] = time.perf_counter() - start
    return np.median(times, 0).tolist()


def report(title: str, rows: list[dict[str, object]] | pd.DataFrame) -> None:
    print(f"\n{title}\n{pd.DataFrame(rows).to_string(index=False, float_format='{:.5g}'.format)}", flush=True)
