"""Text with separators to cells."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from ..errors import TouchlineError
from ..types import Ints
from .column import Cells, Column
from .limits import MAX_LINE, MAX_ROWS, check_size

_SEPARATORS = "\t;,|"
_SAMPLE_LINES, _SAMPLE_BYTES = 60, 40_000  # what decides the separator
_WORTH_THREADS = 500_000  # bytes


def from_rows(rows: Sequence[Sequence[str]], first_line: int = 1) -> Cells:
    """Cells from rows of any length."""
    return Cells.of(_columns(rows), np.arange(len(rows)) + first_line)


def split(text: bytes) -> Cells:
    """Split UTF-8 at its separator."""
    sample = [line.decode(errors="replace") for line in text[:_SAMPLE_BYTES].splitlines()[:_SAMPLE_LINES]]
    (_, width), separator = max(((_width(sample, mark), mark) for mark in _SEPARATORS), key=lambda pair: pair[0])
    if len(text) > MAX_ROWS and np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")) >= MAX_ROWS:
        text = text.rstrip(f"\r\n{separator}".encode())  # a spreadsheet may save a million empty rows
        check_size(text.count(b"\n") + 1, width)
    if any(f"{separator} " in line for line in sample[:2]):  # Arrow sees no quotation mark after a space
        text = text.replace(f'{separator} "'.encode(), f'{separator}"'.encode())
    columns = _parse(text if text.endswith(b"\n") else text + b"\n", separator, width)
    rows = len(columns[0])
    return Cells.of(columns, _lines(columns, separator, width) if b'"' in text else np.arange(1, rows + 1))


def unwrap(cells: Cells) -> Cells:
    """Split again where a spreadsheet has put each whole line into one cell, or spaces line the columns up."""
    if len(cells.columns) != 1:
        return cells
    lines = np.full(cells.lines[-1], "", object)
    lines[cells.lines - 1] = cells.columns[0].texts()
    text = "\n".join(lines)
    again = split(text.encode())
    if (
        len(again.columns) == 1
        and np.median([len(re.findall(r"\S  ", line)) for line in cells.columns[0].sample()]) > 1
    ):
        return split(re.sub(" {2,}", "\t", text).encode())
    return again


def _width(sample: list[str], separator: str) -> tuple[int, int]:
    """How many lines the separator splits, and the commonest number of cells in them."""
    widths = Counter(
        len(next(csv.reader([line], delimiter=separator))) if '"' in line else line.count(separator) + 1
        for line in sample
        if line
    )
    split_lines = widths.total() - widths[1]
    if split_lines * 3 <= widths[1]:  # at most a stray comma in plain text
        return 0, 1
    return split_lines, max(widths, key=lambda width: (width > 1, widths[width]))


def _parse(text: bytes, separator: str, width: int) -> list[Column]:
    """Arrow reads the rows of the usual width, and hands back the others: titles, footers and ragged rows."""
    ragged: dict[int, str] = {}

    def keep(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    check_size(1, width)
    names = [str(column) for column in range(width)]
    as_text = dict.fromkeys(names, pa.dictionary(pa.int32(), pa.string()))

    def read(blocks: int, **parsing: Any) -> pa.Table:
        return pyarrow.csv.read_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=blocks > 1, block_size=len(text) // blocks + 1),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False, **parsing),
            pyarrow.csv.ConvertOptions(column_types=as_text, check_utf8=False),
        )

    try:
        table = read(4 if len(text) > _WORTH_THREADS else 1, newlines_in_values=b'"' in text)
    except pa.ArrowInvalid:  # Arrow can number the ragged rows only on one thread
        table = read(1, invalid_row_handler=keep)
    check_size(len(table) + len(ragged), width)
    columns = [_from_arrow(column.combine_chunks()) for column in table.columns]
    if not ragged:
        return columns
    others = _columns([next(csv.reader([row[:MAX_LINE]], delimiter=separator), []) for row in ragged.values()])
    check_size(len(table) + len(ragged), len(others))
    regular = np.delete(np.arange(len(table) + len(ragged)), list(ragged))
    order = np.argsort(np.concatenate([regular, list(ragged)]), kind="stable")
    return [
        Column.join([usual or Column.blank(len(table)), other or Column.blank(len(ragged))])[order]
        for usual, other in zip_longest(columns, others)
    ]


def _from_arrow(array: pa.DictionaryArray) -> Column:
    return Column(array.indices.to_numpy().astype(int), array.dictionary.to_numpy(zero_copy_only=False).tolist())


def _lines(columns: list[Column], separator: str, width: int) -> Ints:
    """The line on which each row starts. A cell that holds whole rows has a quotation mark left open."""
    breaks, separators = np.zeros((2, len(columns[0])), int)
    for column in columns:
        if "\n" in "".join(column.values):
            breaks += column.map(lambda text: text.count("\n"), int)
            separators += column.map(lambda text: text.count(separator) * ("\n" in text), int)
    lines = np.cumsum(breaks + 1) - breaks
    if (swallowed := (breaks > 0) & (separators >= width - 1)).any():
        raise TouchlineError(f"line {lines[swallowed.argmax()]} opens a quotation mark and never closes it.")
    return lines


def _columns(rows: Sequence[Sequence[str]]) -> list[Column]:
    check_size(len(rows), max(map(len, rows), default=0))
    return [Column.of(texts) for texts in zip_longest(*rows, fillvalue="")]
