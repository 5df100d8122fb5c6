"""Text with separators to a grid of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, zip_longest

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ..errors import TouchlineError
from .limits import MAX_LINE, check_size

_SEPARATORS = "\t;,|"
_SAMPLE = 200  # lines that decide the separator


def grid(rows: Sequence[Sequence[str]]) -> pd.DataFrame:
    """Rows of any length as trimmed text, with numbered columns. The index counts lines from 1."""
    check_size(len(rows), max(map(len, rows), default=0))
    return _frame(_table(rows), np.arange(len(rows)) + 1)


def split(text: str) -> pd.DataFrame:
    """Split text at its separator, into the form that `grid` gives."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.rstrip("\n") + "\n"
    lines = text.count("\n")
    check_size(lines, 1)
    sample = [line[:MAX_LINE] for line in islice(io.StringIO(text[: _SAMPLE * MAX_LINE // 20]), _SAMPLE)]
    (agreeing, width), separator = max(((_width(sample, mark), mark) for mark in _SEPARATORS), key=lambda pair: pair[0])
    if not agreeing:
        separator, width = "\t", 1
    if f'{separator} "' in text:
        text = text.replace(f'{separator} "', f'{separator}"')
    check_size(lines, width)
    table = _parse(text, separator, width)
    heights = np.ones(len(table), int) if len(table) == lines else _heights(table, separator, width)
    return _frame(table, np.cumsum(heights) - heights + 1)


def unwrap(cells: pd.DataFrame) -> pd.DataFrame:
    """Split again where a spreadsheet has put each whole line into one cell, or spaces line the columns up."""
    if cells.shape[1] != 1:
        return cells
    lines = cells[0].reindex(range(1, cells.index[-1] + 1), fill_value="")
    text = "\n".join(lines.str.replace(r'^"(.*)"$', r"\1", regex=True).str.replace('""', '"').tolist())
    again = split(text)
    if again.shape[1] == 1 and lines.str.count(r"\S {2,}").median() > 1:
        return split(re.sub(" {2,}", "\t", text))
    return again


def _width(sample: list[str], separator: str) -> tuple[int, int]:
    """How many lines the separator splits, and the commonest number of cells in them."""
    widths = Counter(len(next(csv.reader([line], delimiter=separator), [])) for line in sample)
    split_lines = sum(count for width, count in widths.items() if width > 1)
    if split_lines * 3 < widths[1]:  # a stray comma in plain text
        return 0, 1
    return split_lines, max(widths, key=lambda width: (width > 1, widths[width]))


def _parse(text: str, separator: str, width: int) -> pa.Table:
    """Arrow reads the rows of the usual width, and hands back the others: titles, footers and ragged rows."""
    ragged: dict[int, str] = {}

    def keep(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    raw, names = text.encode(errors="replace"), [str(column) for column in range(width)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(raw),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(raw) + 1),
        pyarrow.csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=keep
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False),
    )
    if not ragged:
        return table
    rows = [next(csv.reader([row[:MAX_LINE]], delimiter=separator), []) for row in ragged.values()]
    check_size(len(table) + len(rows), max(map(len, rows)))
    regular = np.delete(np.arange(len(table) + len(rows)), list(ragged))
    both = pa.concat_tables([table, _table(rows)], promote_options="default")
    return both.take(np.argsort(np.concatenate([regular, list(ragged)])))


def _heights(table: pa.Table, separator: str, width: int) -> np.ndarray:
    """The lines that each row takes up. A cell that holds whole rows has a quotation mark left open."""

    def count(mark: str) -> np.ndarray:
        return sum(pc.count_substring(column, mark).fill_null(0).to_numpy() for column in table.columns)

    heights = count("\n") + 1
    swallowed = (heights > 1) & (count(separator) >= width - 1)
    if swallowed.any():
        raise TouchlineError(
            f"line {heights[: swallowed.argmax()].sum() + 1} opens a quotation mark and never closes it."
        )
    return heights


def _table(rows: Sequence[Sequence[str]]) -> pa.Table:
    columns = zip_longest(*rows, fillvalue="")
    return pa.table({str(number): pa.array(column, pa.large_string()) for number, column in enumerate(columns)})


def _frame(table: pa.Table, lines: np.ndarray) -> pd.DataFrame:
    """Trim every cell, and drop the empty rows and columns."""
    columns = [pc.utf8_trim_whitespace(column.fill_null("")) for column in table.columns]
    filled = [pc.binary_length(column).to_numpy() > 0 for column in columns]
    kept = [pd.array(column, "str") for column, used in zip(columns, filled, strict=True) if used.any()]
    if not kept:
        return pd.DataFrame()
    cells, rows = pd.DataFrame(dict(enumerate(kept)), lines, copy=False), np.any(filled, 0)
    return cells if rows.all() else cells[rows]
