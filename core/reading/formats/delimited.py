"""Text to cells: split at a separator or at runs of spaces, or else left as typed lines."""

import csv
import io
import re
from collections import Counter
from itertools import repeat
from statistics import median

import numpy as np
import pandas as pd

from ...basics import TouchlineError
from ..cells import trimmed
from ..limits import check_size
from .typed import is_typed

_SEPARATORS = "\t;,|"
_SAMPLE_LINES, _SAMPLE_LETTERS = 60, 40_000  # what decides the separator


def split(text: str) -> pd.DataFrame:
    """The cells of a text, by the line on which each row starts."""
    text = (re.sub("\r\n?", "\n", text) if "\r" in text else text).replace("\0", "")
    text = text.rstrip(f"\n {_SEPARATORS}")  # a spreadsheet may save a million empty rows
    check_size(text.count("\n") + 1, 1)
    sample = [line.strip(" ") for line in text[:_SAMPLE_LETTERS].split("\n") if line.strip()][:_SAMPLE_LINES] or [""]
    shapes = {mark: _shape(sample, mark) for mark in _SEPARATORS}
    # No text has tabs by chance, whereas notes between the matches may have more commas than the matches have tabs.
    separator = "\t" if shapes["\t"][1] > 2 else max(shapes, key=shapes.__getitem__)
    split_lines, width = shapes[separator]
    if not text or is_typed(sample, width if separator == "," or not split_lines else 0):
        return trimmed([[line] for line in f"\n{text}".split("\n")])
    if not split_lines and median(len(re.findall(r"\S  ", line)) for line in sample) > 1:
        text, separator = re.sub(r"(?<=\S) {2,}", "\t", text), "\t"
    return _parse(text, separator, width)


def _shape(sample: list[str], separator: str) -> tuple[int, int]:
    """How many lines the separator splits, and the commonest number of cells in them."""
    widths = Counter(
        len(next(csv.reader([line], delimiter=separator))) if '"' in line else line.count(separator) + 1
        for line in sample
    )
    split_lines = widths.total() - widths[1]
    if split_lines * 3 <= widths[1]:  # at most a stray comma in plain text
        return 0, 1
    return split_lines, max(widths, key=lambda width: (width > 1, widths[width]))


def _parse(text: str, separator: str, usual_width: int) -> pd.DataFrame:
    """Titles and ragged rows are read by making every row as wide as the widest."""
    opens_a_cell = rf'"(?:(?<![^{separator}\n]")|(?<=[{separator}] "))'
    unquoted = re.sub(rf'{opens_a_cell}[^"]*(?:""[^"]*)*"', "", text)
    rows = unquoted.split("\n")
    width = max(map(str.count, rows, repeat(separator))) + 1
    check_size(len(rows), width)
    try:
        grid = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=separator,
            header=None,
            names=range(width),
            dtype=object,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
        ).to_numpy()
    except pd.errors.ParserError:
        line = text.count("\n", 0, text.rfind('"')) + 1
        raise TouchlineError(f"line {line} opens a quotation mark and never closes it.") from None
    lines = np.arange(len(grid)) + 1
    if len(grid) <= text.count("\n"):  # some cells have line breaks
        breaks = np.array(["".join(row).count("\n") for row in grid])
        lines += np.cumsum(breaks) - breaks
        for line, row in zip(lines[breaks > 0].tolist(), grid[breaks > 0], strict=True):
            if any("\n" in cell and cell.count(separator) >= usual_width - 1 for cell in row):
                raise TouchlineError(f"line {line} opens a quotation mark that swallows the rows after it.")
    return trimmed(grid, lines)
