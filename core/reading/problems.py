"""What the reader has to ask, and its record of what it changed or set aside."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..basics import Ints, TouchlineError
from .answers import Answers
from .files import File

LINES_PER_FILE = 1 << 32  # a row's "place" is its table's number times this, plus its line
PART = ": "  # between a column's header and the name of a part that was split from it
_SHOWN = 12  # runs of lines named in one notice
_FAULTS_SHOWN = 3
_QUOTED = 60


class Awaited(NamedTuple):
    """A fixture with a team still to be decided. It is no match yet, but it shows the format."""

    competition: str
    stage: str
    home: str
    away: str


class ByeRow(NamedTuple):
    team: str
    place: int
    beside: int  # the place of a match of the same round, or -1


@dataclass(frozen=True, eq=False)
class Layout:
    """How one table was understood."""

    name: str
    file: File
    preview: Mapping[str, list[str]]  # the first cells under each header
    columns: Mapping[str, str]  # role to header
    roles: tuple[str, ...]  # those that can be chosen by hand; none for a grid

    def choices(self, chosen: Mapping[str, str]) -> Answers:
        """The answer that gives each role a header or "". What was split from a cell is split again."""
        # Where a file has a row for each team, the home and away roles are worked out from its own.
        derived = ("home", "away", "home_goals", "away_goals") if chosen.get("team") else ()
        own = {role: header for role, header in chosen.items() if not header.endswith(PART + role)}
        return Answers.of(columns={role: header for role, header in own.items() if role not in derived})


@dataclass(frozen=True, eq=False)
class Doubt:
    """Something that was read as written and looks wrong. Nothing should be forecast until it is answered."""

    subject: str  # what `Answers.settled` knows it by
    message: str
    remedies: Mapping[str, Answers]  # by what the user would say
    layout: Layout | None = None  # where other columns are the remedy
    is_new: bool = False  # of a kind that leagues saved at version 1 were never asked


class Question(TouchlineError):
    """A file cannot be read until the user has given an answer about it."""

    file: File
    layout: Layout | None = None


class BadLines(Question):
    """Some lines cannot be read. The rest can, if the user agrees to go on without them."""


class AmbiguousDates(Question):
    """Every date of a file could be day-first or month-first."""


class SeveralSheets(Question):
    """More than one sheet of a workbook holds matches."""

    sheets: tuple[str, ...]


class UnknownColumns(Question):
    """A column that is needed cannot be found. `layout` holds the best guess."""


def quoted(text: str) -> str:
    """A user's text, fit for one line of a message."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:_QUOTED])
    return f'"{printable}{"..." if len(text) > _QUOTED else ""}"'


def some(items: Sequence[str], limit: int = _SHOWN) -> str:
    return ", ".join(items[:limit]) + (f" and {len(items) - limit:,} more" if len(items) > limit else "")


@dataclass
class Log:
    """The notices of one reading, and the rows that they are about."""

    answers: Answers
    files: list[tuple[str, str]] = field(default_factory=list)  # each table's name, and what it calls a row
    entries: list[tuple[Ints, str]] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    awaited: list[Awaited] = field(default_factory=list)
    byes: list[ByeRow] = field(default_factory=list)
    headings: dict[int, str] = field(default_factory=dict)  # the lines that were taken for titles or notes, by place

    def open(self, name: str, unit: str) -> int:
        """Register a table, and return the place of its line 0."""
        self.files.append((name, unit))
        return (len(self.files) - 1) * LINES_PER_FILE

    def say(self, notice: str) -> None:
        self.entries.append((np.zeros(0, int), notice))

    def note(self, places: Collection[int], what: str) -> None:
        """Record what was done with some rows, if there are any."""
        if len(places):
            self.entries.append((np.unique(np.asarray(places, int)), what))

    def doubt(self, doubt: Doubt) -> None:
        if not self.answers.settles(doubt.subject):
            self.doubts.append(doubt)
            self.say(doubt.message)

    def reject(self, faults: Sequence[tuple[int, str]], agreed: bool) -> None:
        """Stop at some places, each with its fault, or set them aside if the user has `agreed` to that."""
        if faults and not agreed:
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
        files, lines = np.divmod(np.unique(np.asarray(places)), LINES_PER_FILE)
        parts = []
        for file in np.unique(files):
            (name, unit), own = self.files[file], lines[files == file]
            starts = np.diff(own, prepend=-2) != 1
            runs = [f"{a}-{b}" if b > a else f"{a}" for a, b in zip(own[starts], own[np.roll(starts, -1)], strict=True)]
            text = f"{unit}s {some(runs)}" if len(own) > 1 else f"{unit} {own[0]}"
            parts.append(f"{name}, {text}" if named or len(self.files) > 1 else text.capitalize())
        return "; ".join(parts)

    def notices(self) -> list[str]:
        return [f"{self.where(places)}: {what}." if len(places) else what for places, what in self.entries]

    def rows(self) -> pd.DataFrame:
        """Every row that a notice is about: `file`, `line` and `what`."""
        listed = sorted((place, what) for places, what in self.entries for place in places.tolist())
        rows = [(self.files[place // LINES_PER_FILE][0], place % LINES_PER_FILE, what) for place, what in listed]
        return pd.DataFrame(rows, columns=["file", "line", "what"])
