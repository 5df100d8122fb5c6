"""The rows under a sheet's header, and which of them are matches."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Self

import numpy as np

from ..errors import TouchlineError
from ..types import Ints
from .cells import tidy
from .column import Cells, Column
from .dates import is_date
from .limits import MAX_NAME
from .problems import PART, Layout, Log
from .results import is_score
from .seasons import season_in
from .vocabulary import SIDES, is_blank, key, meanings, says

FIXTURE = re.compile(r"\S\s+(?:vs?\.?|[-–—x]|\d+\s?[-–—:x]\s?\d+)\s+\S|\D \d+,? \D{1,60} \d+$", re.IGNORECASE)
UNNAMED = "Column "
_TITLE_ROWS = 30  # rows above the header, at most
_PREVIEW = 8
_HEADING = "it is a title, heading or note and not a match"


@dataclass(eq=False)
class Table:
    """Columns by their distinct headers, and the header chosen for each role."""

    name: str
    columns: dict[str, Column]
    places: Ints
    around: Cells  # titles and notes
    roles: dict[str, str] = field(default_factory=dict)  # "" where the user says that there is no such column
    guessed: list[str] = field(default_factory=list)  # the roles that were given by content alone
    grid: bool = False

    def __post_init__(self) -> None:
        self._meanings = {header: meanings(header) for header in self.columns}

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, role: str) -> Column:
        return self.columns[self.roles[role]]

    def optional(self, role: str) -> Column:
        return self[role] if self.has(role) else Column.blank(len(self))

    def has(self, *roles: str) -> bool:
        return all(self.roles.get(role) for role in roles)

    @property
    def title(self) -> str:
        return " ".join(text for column in self.around.columns for text in column.values)

    def ranked(self, role: str) -> dict[str, int]:
        """The columns whose header may mean `role`, surest first, with their ranks."""
        found = sorted((roles[role], header) for header, roles in self._meanings.items() if role in roles)
        return {header: rank for rank, header in found}

    def named(self, role: str) -> list[str]:
        """Those of `ranked` that are still free."""
        return [header for header in self.ranked(role) if header not in self.roles.values()]

    def free(self) -> list[str]:
        return [header for header in self.columns if header not in self.roles.values()]

    def unknown(self) -> list[str]:
        """The free columns whose header means nothing."""
        return [header for header in self.free() if not self._meanings.get(header)]

    def holding(self, headers: Iterable[str], test: Callable[[str], object], share: float = 0.5) -> list[str]:
        """Those of the columns in which more than a share of the filled cells pass a test."""

        def holds(header: str) -> bool:
            counts = Counter(self.columns[header].sample())
            passed = [(bool(test(text)), count) for text, count in counts.items() if not is_blank(text)]
            return sum(count for passes, count in passed if passes) > share * sum(count for _, count in passed)

        return list(filter(holds, headers))

    def take(self, role: str, headers: list[str], guessed: bool = False) -> None:
        """Give a role that is still open to the first of `headers`."""
        if headers and role not in self.roles:
            self.roles[role] = headers[0]
            self.guessed += [role] * guessed

    def take_pair(self, roles: tuple[str, ...], headers: list[str], guessed: bool = False) -> None:
        """Give a home and an away role to exactly two columns, in the order in which the teams stand."""
        if len(headers) == 2 and not any(map(self.has, roles)):
            place = list(self.columns).index
            mirrored = self.has(*SIDES) and place(self.roles["home"]) > place(self.roles["away"])
            for role, header in zip(roles, sorted(headers, key=place, reverse=mirrored), strict=True):
                self.take(role, [header], guessed)

    def add(self, role: str, header: str, column: Column) -> None:
        """Fill a role with a column that was worked out from the others."""
        self.roles[role], self.columns[header] = header, column

    def layout(self, file: str) -> Layout:
        preview = {header: column.texts(slice(_PREVIEW)) for header, column in self.columns.items()}
        roles = {role: header for role, header in self.roles.items() if header}
        return Layout(self.name, file, preview, roles, adjustable=not self.grid and not self.has("team"))

    @classmethod
    def under(cls, name: str, cells: Cells, header: list[str], titles: int, first_row: int) -> Self:
        body = cells[first_row:]
        return cls(name, dict(zip(_distinct(header), body.columns, strict=True)), body.lines, cells[:titles])


def under_header(name: str, cells: Cells, asked: Iterable[str]) -> Table:
    """Split a sheet at its header: the row that names most roles, or else the first full row if it is only words."""
    top, wanted = cells.rows(slice(_TITLE_ROWS)), {key(header) for header in asked if header and not header.isdecimal()}
    names = {
        text for row in top for text in row if key(text) in wanted or (1 < len(text) <= MAX_NAME and meanings(text))
    }
    counts = [len(names.intersection(row)) for row in top]
    at = counts.index(max(counts))
    if counts[at] < 2 or not (counts[at] > 2 or _is_worded(top[at])):
        at = first_full_row(cells)
        recurs = set(filter(None, top[at])) & {text for row in top[at + 1 :] for text in row}
        if recurs or not _is_worded(top[at]) or len(top[at]) == 1 or any(map(FIXTURE.search, top[at])):
            return Table.under(name, cells, [""] * len(cells.columns), 0, 0)
    for upper in range(max(at - 1, 0), min(at + 1, len(top) - 1)):
        if header := _from_two_rows(top[upper], top[upper + 1]):
            return Table.under(name, cells, header, upper, upper + 2)
    return Table.under(name, cells, top[at], at, at + 1)


def first_full_row(cells: Cells) -> int:
    """The position of the first row that is too full to be a title."""
    filled = np.array([sum(map(bool, row)) for row in cells.rows(slice(_TITLE_ROWS))])
    return int(np.argmax(filled > 0.6 * filled.max()))


def _is_worded(row: list[str]) -> bool:
    """Whether a row has no number, date or score, but for the 1 and 2 that may head odds."""
    return not any(text.isdecimal() or is_date(text) or is_score(text) for text in row if text not in ("1", "2"))


def _from_two_rows(upper: list[str], lower: list[str]) -> list[str] | None:
    """One header from "Home" and "Away" over "Team" and "Goals", or the other way up."""
    if re.search(r"\d", "".join(upper + lower)):
        return None
    groups: Iterable[str] = accumulate(upper, lambda group, text: str(text or group))
    both = [f"{group} {text}" if key(group) and key(text) else "" for group, text in zip(groups, lower, strict=True)]
    sided = [text if any(role.startswith(SIDES) for role in meanings(text)) else "" for text in both]
    if sum(map(bool, sided)) < 2:
        return None
    return [text or below or above for text, below, above in zip(sided, lower, upper, strict=True)]


def _distinct(headers: list[str]) -> list[str]:
    names: list[str] = []
    for place, header in enumerate(headers, 1):
        base = name = tidy(re.sub(r"^Unnamed: \d+$", "", header)) or f"{UNNAMED}{place}"
        copies = 1
        while name in names:
            name = f"{base} ({(copies := copies + 1)})"
        names.append(name)
    return names


def _as_written(header: str) -> str:
    return re.sub(r" \(\d+\)$", "", header)


def fill_down(table: Table, log: Log) -> None:
    """Where a date, round or season is written once above its matches, or in a merged cell, give it to each."""
    for role in filter(table.has, ("date", "round", "season", "competition")):
        column = table[role]
        written = np.flatnonzero(column.filled if "" in column.values else [])
        if 0 < len(written) < 0.7 * len(column) and np.diff(column.codes[written]).all():
            above = np.maximum.accumulate(np.where(column.filled, np.arange(len(column)), 0))
            table.columns[table.roles[role]] = column[above]
            log.say(f"{table.name}: rows with no {role} take the one above them.")


def keep_matches(table: Table, log: Log) -> None:
    """Set aside titles, repeated headers, headings, byes and totals."""
    headers = set(map(_as_written, table.columns))
    teams = Column.join([table[side] for side in SIDES], np.stack)
    odd = teams.map(lambda name: not name or name in headers or says(name, "no_team", "total"), bool)
    doubtful = np.flatnonzero(odd.any(0) | np.equal(*teams.codes))
    reasons = {row: _why_no_match(table, row, headers, log) for row in doubtful.tolist()}
    for reason in dict.fromkeys([_HEADING, *filter(None, reasons.values())]):
        places = table.places[[row for row, why in reasons.items() if why == reason]]
        log.note([*places, *(table.around.lines if reason == _HEADING else [])], f"set aside, as {reason}")
    _use_headings(table, [row for row, why in reasons.items() if why == _HEADING], teams, log)
    if dropped := [row for row, why in reasons.items() if why]:
        kept = np.delete(np.arange(len(table)), dropped)
        table.columns, table.places = {name: cells[kept] for name, cells in table.columns.items()}, table.places[kept]
    if len(table) == 0:
        raise TouchlineError("there are no matches under its header.")


def _use_headings(table: Table, rows: list[int], teams: Column, log: Log) -> None:
    """Headings between the matches give their date or season, or their division if no team is under two of them."""
    if not rows:
        return
    body = Cells(list(table.columns.values()), table.places)
    texts = [max(row, key=len) for row in table.around.rows(slice(None)) + body.rows(np.array(rows))]
    starts = np.array([0] * len(table.around) + rows)
    kinds = [
        "season" if "/" in season_in(text) and not is_date(text) else "date" if is_date(text) else "" for text in texts
    ]
    for role in ("date", "season", "competition"):
        own = np.flatnonzero([kind == role or (role == "competition" and not kind) for kind in kinds])
        above = np.searchsorted(starts[own], np.arange(len(table)), "right")
        column = Column.coded(above, ["", *(season_in(texts[i]) if role == "season" else texts[i] for i in own)])
        matches = np.delete(np.arange(len(table)), rows)
        under = column[matches]
        if (
            role not in table.roles
            and len(under.values) > 1
            and (role != "competition" or _divides(under, teams[matches]))
        ):
            table.add(role, f"Headings{PART}{role}", column)
            log.say(f"{table.name}: each match takes its {role} from the heading above it.")


def _divides(headings: Column, teams: Column) -> bool:
    named = teams.map(lambda name: bool(name) and not meanings(name) and not says(name, "no_team"), bool)
    return Column(teams.codes[named], teams.values).decides(
        Column(np.tile(headings.codes, (2, 1))[named], headings.values)
    )


def _why_no_match(table: Table, row: int, headers: set[str], log: Log) -> str:
    cells = {header: column.text(row) for header, column in table.columns.items()}
    own = {role: cells[header] for role, header in table.roles.items() if header}
    names = {own[side] for side in SIDES}
    if names <= headers:
        if any(
            text in cells and text not in (table.roles[role], _as_written(table.roles[role]))
            for role, text in own.items()
        ):
            where = log.line(table.places[row])
            raise TouchlineError(f"{where} starts a table with other columns. Give each table a file of its own.")
        return "it repeats the header"
    damaged = all(re.search(r"\d", text) for text in (own.get("date", ""), own.get("score", own.get("home_goals", ""))))
    summed = ("" in names or len(names) == 1) and any(says(text, "total") for text in cells.values())
    if len(set(cells.values()) - {""}) == 1 or summed or (names == {""} and not damaged):
        return _HEADING
    return "it is a bye or has a team still to be decided" if any(says(name, "no_team") for name in names) else ""
