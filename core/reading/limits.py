"""How much the reader takes. Every international since 1872 is 50,000 rows and 4 MB."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from ..basics import TouchlineError

MAX_BYTES = 100_000_000  # of all files together, and of a workbook once unpacked
MAX_ROWS = 1_000_000
MAX_COLUMNS = 500
MAX_CELLS = 30_000_000
MAX_COMPETITIONS = 2_000
MAX_NAME = 100  # characters of a team's name

_READING = RLock()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Reading can take ten times a file's size in memory, so threads take turns at it."""
    with _READING:
        yield


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise TouchlineError(f"there is more than {MAX_BYTES // 10**6} MB of data, which is the limit.")


def check_competitions(number: int) -> None:
    if number > MAX_COMPETITIONS:
        raise TouchlineError(f"There are {number:,} competitions, and the limit is {MAX_COMPETITIONS:,}.")


def check_size(rows: int, columns: int) -> None:
    sizes = {"rows": (rows, MAX_ROWS), "columns": (columns, MAX_COLUMNS), "cells": (rows * columns, MAX_CELLS)}
    for what, (size, limit) in sizes.items():
        if size > limit:
            raise TouchlineError(f"there are {size:,} {what}, and the limit is {limit:,}.")
