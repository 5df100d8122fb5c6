"""What the reader has to ask, and its record of what it changed or set aside."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..types import Ints

LINES_PER_FILE = 1 << 32  # a row's "place" is its file's number times this, plus its line
PART = ": "  # between a column's header and the name of a part that was split from it
_SHOWN = 12  # runs of lines named in one notice
_FAULTS_SHOWN = 3
_QUOTED = 60


@dataclass(frozen=True, eq=False)
class Layout:
    """How one table was understood."""

    name: str
    file: str
    preview: Mapping[str, list[str]]  # the first cells under each header
    columns: Mapping[str, str]  # role to header
    adjustable: bool  # whether it has a match a row, so that its roles can be chosen by hand

    def choices(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """The `columns` to read with, from a header or "" for every role. What was split from a cell is split again."""
        return {role: header for role, header in chosen.items() if not header.endswith(PART + role)}


class BadLines(TouchlineError):
    """Some lines cannot be read. The rest can, if the user agrees to go on without them."""

    layout: Layout | None = None


class AmbiguousDates(TouchlineError):
    """Every date of a file could be day-first or month-first."""


class SeveralSheets(TouchlineError):
    """More than one sheet of a workbook holds matches."""

    def __init__(self, file: str, sheets: Sequence[str]) -> None:
        super().__init__(f"{file} has matches on {len(sheets)} sheets. Choose from: {', '.join(sheets)}.")
        self.sheets = tuple(sheets)


class UnknownColumns(TouchlineError):
    """The teams or the score cannot be found. `layout` holds the best guess."""

    def __init__(self, message: str, layout: Layout) -> None:
        super().__init__(message)
        self.layout = layout


def quoted(text: str) -> str:
    """A user's text, fit for one line of a message."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:_QUOTED])
    return f'"{printable}{"..." if len(text) > _QUOTED else ""}"'


def some(items: Sequence[str], limit: int = _SHOWN) -> str:
    return ", ".join(items[:limit]) + (f" and {len(items) - limit:,} more" if len(items) > limit else "")


@dataclass
class Log:
    """The notices of one reading, and the rows that they are about."""

    skip_bad_lines: bool = False
    files: list[tuple[str, str]] = field(default_factory=list)  # each table's name, and what it calls a row
    entries: list[tuple[Ints, str]] = field(default_factory=list)

    def open(self, name: str, unit: str) -> int:
        """Register a table, and return the place of its line 0."""
        self.files.append((name, unit))
        return (len(self.files) - 1) * LINES_PER_FILE

    def say(self, notice: str) -> None:
        self.entries.append((np.zeros(0, int), notice))

    def note(self, places: Iterable[int], what: str) -> None:
        """Record what was done with some rows, if there are any."""
        rows = np.unique(np.asarray(places, int))
        if len(rows):
            self.entries.append((rows, what))

    def reject(self, faults: Sequence[tuple[int, str]]) -> None:
        """Stop at some places, each with its fault, or set them aside if the user has agreed to that."""
        if faults and not self.skip_bad_lines:
            first = sorted(faults)[:_FAULTS_SHOWN]
            listed = " ".join(f"{self.where([place], named=place == first[0][0])}: {why}." for place, why in first)
            more = len(faults) - len(first)
            raise BadLines(listed + (f" {more:,} more cannot be read either." if more else ""))
        by_fault: dict[str, list[int]] = {}
        for place, why in sorted(faults):
            alike = why if why in by_fault or len(by_fault) < _SHOWN else "it cannot be read"
            by_fault.setdefault(alike, []).append(place)
        for why, places in by_fault.items():
            self.note(places, f"set aside, as {why}")

    def line(self, place: int) -> str:
        """Such as "line 3", for a message that already names the file."""
        return f"{self.files[place // LINES_PER_FILE][1]} {place % LINES_PER_FILE}"

    def where(self, places: Iterable[int], named: bool = False) -> str:
        """Such as "Lines 3, 7-9", or "results.csv, line 3"."""
        files, lines = np.divmod(np.asarray(places), LINES_PER_FILE)
        parts = []
        for file in np.unique(files):
            (name, unit), own = self.files[file], lines[files == file]
            starts = np.diff(own, prepend=-2) != 1
            runs = [f"{a}-{b}" if b > a else f"{a}" for a, b in zip(own[starts], own[np.roll(starts, -1)], strict=True)]
            text = f"{unit}{'s' * (len(own) > 1)} {some(runs)}"
            parts.append(f"{name}, {text}" if named or len(self.files) > 1 else text.capitalize())
        return "; ".join(parts)

    def notices(self) -> list[str]:
        return [f"{self.where(places)}: {what}." if len(places) else what for places, what in self.entries]

    def rows(self) -> pd.DataFrame:
        """Every row that a notice is about: `file`, `line` and `what`."""
        listed = sorted((place, what) for places, what in self.entries for place in places.tolist())
        rows = [(self.files[place // LINES_PER_FILE][0], place % LINES_PER_FILE, what) for place, what in listed]
        return pd.DataFrame(rows, columns=["file", "line", "what"])
