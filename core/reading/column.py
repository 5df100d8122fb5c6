"""Columns of text, kept as their distinct values so that each is parsed once however many rows hold it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, Self

import numpy as np
import pandas as pd

from ..types import Bools, Ints

_SAMPLE = 24  # cells that say what a column holds


@dataclass(frozen=True, eq=False)
class Column:
    """The last axis of `codes` runs over the rows. Every value is distinct, and some row has it."""

    codes: Ints
    values: list[str]

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        numbers: dict[str, int] = {}
        return cls(np.array([numbers.setdefault(text, len(numbers)) for text in texts], int), list(numbers))

    @classmethod
    def from_series(cls, values: pd.Series) -> Self:
        codes, distinct = pd.factorize(values.astype(str) if values.dtype == object else values, use_na_sentinel=False)
        return cls.coded(codes, distinct.astype(str).fillna("").tolist())

    @classmethod
    def blank(cls, rows: int) -> Self:
        return cls(np.zeros(rows, int), [""] if rows else [])

    @classmethod
    def coded(cls, codes: Ints, values: Sequence[str]) -> Self:
        """From values that may repeat or go unused."""
        used = np.flatnonzero(np.bincount(codes.ravel(), minlength=len(values)))
        kept = cls.of(values[index] for index in used.tolist())
        if len(kept.values) == len(values):
            return cls(codes, kept.values)
        renumbered = np.zeros(len(values), int)
        renumbered[used] = kept.codes
        return cls(renumbered.take(codes), kept.values)

    @classmethod
    def join(cls, columns: Sequence[Self], combine: Callable[..., Ints] = np.hstack) -> Self:
        """Columns end to end or, with `np.stack`, side by side."""
        values = cls.of(value for column in columns for value in column.values)
        own = np.split(values.codes, np.cumsum([len(column.values) for column in columns])[:-1])
        return cls(
            combine([codes.take(column.codes) for codes, column in zip(own, columns, strict=True)]), values.values
        )

    def __len__(self) -> int:
        return self.codes.shape[-1]

    def __getitem__(self, rows: Bools | Ints | slice) -> Self:
        codes = self.codes[..., rows]
        used = np.bincount(codes.ravel(), minlength=len(self.values)) > 0
        if used.all():
            return type(self)(codes, self.values)
        return type(self)((np.cumsum(used) - 1).take(codes), list(compress(self.values, used.tolist())))

    def text(self, row: int) -> str:
        return self.values[self.codes[row]]

    def texts(self, rows: Bools | Ints | slice = slice(None)) -> list[str]:
        return [self.values[code] for code in self.codes[rows].tolist()]

    @property
    def filled(self) -> Bools:
        return self.codes != self.values.index("") if "" in self.values else np.ones(self.codes.shape, bool)

    def map(self, parse: Callable[[str], Any], dtype: Any = float) -> np.ndarray:
        """`parse` of every cell. Where it returns a tuple, the first axis of the result runs over its items."""
        return np.array(list(map(parse, self.values)), dtype).T.take(self.codes, axis=-1)

    def reword(self, reword: Callable[[str], str]) -> Self:
        values = list(map(reword, self.values))
        return self if values == self.values else self.coded(self.codes, values)

    def replace(self, rows: Bools | Ints, text: str) -> Self:
        codes = self.codes.copy()
        codes[rows] = len(self.values)
        return self.coded(codes, [*self.values, text])

    def decides(self, other: Self) -> bool:
        """Whether each value here always comes with the same value of another column."""
        partner = np.zeros(len(self.values), int)
        partner[self.codes] = other.codes
        return bool((partner[self.codes] == other.codes).all())

    def sample(self) -> list[str]:
        """Filled cells from all over the column."""
        rows = np.flatnonzero(self.filled) if "" in self.values else range(len(self))
        return self.texts(np.array(rows[:: len(rows) // _SAMPLE + 1], int))


@dataclass(frozen=True, eq=False)
class Cells:
    """A sheet of trimmed text, without its empty rows and columns."""

    columns: list[Column]
    lines: Ints

    @classmethod
    def of(cls, columns: Sequence[Column], lines: Ints) -> Self:
        trimmed = [column for column in (column.reword(str.strip) for column in columns) if any(column.values)]
        cells = cls(trimmed, lines)
        if any("" not in column.values for column in trimmed):
            return cells
        return cells[np.any([np.zeros(len(lines), bool), *(column.filled for column in trimmed)], 0)]

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: Bools | Ints | slice) -> Self:
        return type(self)([column[rows] for column in self.columns], self.lines[rows])

    def rows(self, rows: Bools | Ints | slice) -> list[list[str]]:
        return [list(row) for row in zip(*(column.texts(rows) for column in self.columns), strict=True)]


def joined(columns: Sequence[Column], separator: str) -> Column:
    """Each row's cells as one text."""
    return Column.of(map(separator.join, zip(*(column.texts() for column in columns), strict=True)))


def members(keys: Ints) -> list[Ints]:
    """The rows of each distinct key, which is not negative."""
    order = np.argsort(keys.astype(np.min_scalar_type(keys.max(initial=0))), kind="stable")  # small integers sort fast
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []


def numbered(*keys: np.ndarray) -> Ints:
    """One number for each distinct combination of keys."""
    return np.unique(np.array(keys, float), axis=1, return_inverse=True)[1].ravel()


def occurrence(keys: Ints) -> Ints:
    """How many earlier rows have each row's key."""
    order = np.argsort(keys, kind="stable")
    return (np.arange(len(keys)) - np.searchsorted(keys[order], keys[order]))[np.argsort(order)]


def repeated(keys: Ints) -> Bools:
    """Whether each key comes more than once."""
    ordered = np.sort(keys, axis=None)
    again = ordered[1:][ordered[1:] == ordered[:-1]]
    if len(again) == 0:
        return np.zeros(keys.shape, bool)
    return again.take(np.searchsorted(again, keys), mode="clip") == keys
