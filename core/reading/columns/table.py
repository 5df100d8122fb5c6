"""The rows under a sheet's header, and the column that has each role."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Self

import numpy as np
import pandas as pd

from ...basics import TouchlineError
from ...basics.vocabulary import SIDES, is_blank, key
from ..cells import tidy
from ..dates import is_date
from ..files import File
from ..formats.typed import FIXTURE
from ..limits import MAX_NAME
from ..problems import Layout, quoted, some
from .headers import meanings
from .results import is_score

UNNAMED = "Column "
_TITLE_ROWS = 30  # rows above the header, at most
_PREVIEW = 8
_SAMPLE = 24  # cells that say what a column holds

Meanings = Callable[[str], dict[str, int]]


@dataclass(eq=False)
class HeadedTable:
    """Text under distinct headers, indexed by place, and the header chosen for each role."""

    name: str
    cells: pd.DataFrame
    titles: pd.DataFrame  # the rows around it
    meanings: Meanings = meanings
    roles: dict[str, str] = field(default_factory=dict)  # "" where the user says that there is no such column
    guessed: list[str] = field(default_factory=list)  # the roles that were given by content alone

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, role: str) -> np.ndarray:
        """The role's cells, or blanks if it has no column."""
        return self.cells[self.roles[role]].to_numpy() if self.has(role) else np.full(len(self), "", object)

    def present(self, *roles: str) -> dict[str, np.ndarray]:
        """The cells of those of the roles that have a column."""
        return {role: self[role] for role in roles if self.has(role)}

    def has(self, *roles: str) -> bool:
        return all(self.roles.get(role) for role in roles)

    @property
    def places(self) -> np.ndarray:
        return self.cells.index.to_numpy()

    @cached_property
    def headers(self) -> dict[str, dict[str, int]]:
        """What each of the file's own headers may mean."""
        return {header: self.meanings(header) for header in self.cells.columns.tolist()}

    def ranked(self, role: str) -> list[str]:
        """The columns whose header may mean `role`, surest first."""
        ranks = {header: roles[role] for header, roles in self.headers.items() if role in roles}
        return sorted(ranks, key=ranks.__getitem__)

    def named(self, role: str) -> list[str]:
        """Those of `ranked` that are still free."""
        return [header for header in self.ranked(role) if header not in self.roles.values()]

    def free(self) -> list[str]:
        return [header for header in self.headers if header not in self.roles.values()]

    def unknown(self) -> list[str]:
        """The free columns whose header means nothing."""
        return [header for header in self.free() if not self.headers[header]]

    def holding(self, headers: Iterable[str], test: Callable[[str], object], share: float = 0.5) -> list[str]:
        """Those of the columns in which more than a share of the filled cells pass a test, judged by a sample."""

        def holds(header: str) -> bool:
            filled = list(filter(None, self.cells[header].tolist()))
            sample = Counter(text for text in filled[:: len(filled) // _SAMPLE + 1] if not is_blank(text))
            return sum(count for text, count in sample.items() if test(text)) > share * sample.total()

        return list(filter(holds, headers))

    def take(self, role: str, headers: list[str], guessed: bool = False) -> None:
        """Give a role that is still open to the first of `headers`."""
        if headers and role not in self.roles:
            self.roles[role] = headers[0]
            self.guessed += [role] if guessed else []

    def take_pair(self, roles: tuple[str, ...], headers: list[str], guessed: bool = False) -> None:
        """Give a home and an away role to exactly two columns, in the order in which the teams stand."""
        if len(headers) == 2 and not any(map(self.has, roles)):
            place = self.cells.columns.get_loc
            mirrored = self.has(*SIDES) and place(self.roles["home"]) > place(self.roles["away"])
            for role, header in zip(roles, sorted(headers, key=place, reverse=mirrored), strict=True):
                self.take(role, [header], guessed)

    def take_asked(self, asked: Iterable[tuple[str, str]], roles: tuple[str, ...], strict: bool) -> None:
        """Follow the user's choices. Unless `strict`, one that this table lacks is passed over."""
        headers = list(self.headers)
        for role, header in asked:
            if role not in roles:
                raise TouchlineError(
                    f"there is no kind of column called {quoted(role)}. Choose from: {', '.join(roles)}."
                )
            found = [header] if header in headers else [name for name in headers if key(name) == key(header)]
            found = found or [name for place, name in enumerate(headers, 1) if str(place) == header]
            if header and not found and strict:
                raise TouchlineError(f"there is no column called {quoted(header)}. Choose from: {some(headers, 30)}.")
            self.take(role, found if header else [""])

    def add(self, role: str, header: str, texts: np.ndarray) -> None:
        """Fill a role with a column that was worked out from the others."""
        self.roles[role], self.cells[header] = header, pd.Series(texts, self.cells.index, object)

    def layout(self, file: File, roles: tuple[str, ...]) -> Layout:
        preview = dict(zip(self.cells.columns, self.cells.to_numpy()[:_PREVIEW].T.tolist(), strict=True))
        return Layout(self.name, file, preview, {role: header for role, header in self.roles.items() if header}, roles)

    @classmethod
    def under_header(cls, name: str, cells: pd.DataFrame, asked: Iterable[str], meanings: Meanings = meanings) -> Self:
        """Split a sheet at its header, which may be missing or take two rows."""
        header, start, end = _find_header(cells.to_numpy()[:_TITLE_ROWS].tolist(), asked, meanings)
        if end == len(cells):
            raise TouchlineError("there are no rows under its header, so no matches.")
        return cls(name, cells.iloc[end:].set_axis(_distinct(header), axis=1), cells.iloc[:start], meanings)


def _find_header(top: list[list[str]], asked: Iterable[str], meanings: Meanings) -> tuple[list[str], int, int]:
    """The header and its range of rows: the row that names most roles, or else the first full row if it is words."""
    wanted = {key(header) for header in asked if header and not header.isdecimal()}
    texts = {text for text in set().union(*top) if 0 < len(text) <= MAX_NAME and not text.isdecimal()}
    names = {text for text in texts if (wanted and key(text) in wanted) or (len(text) > 1 and meanings(text))}
    counts = [len(names.intersection(row)) for row in top]
    at = counts.index(max(counts))
    if counts[at] < 2 or not (counts[at] > 2 or _is_worded(top[at])):
        filled = [sum(map(bool, row)) for row in top]
        at = next(place for place, cells in enumerate(filled) if cells > 0.6 * max(filled))  # too full for a title
        recurs = set(filter(None, top[at])) & {text for row in top[at + 1 :] for text in row}
        if recurs or not _is_worded(top[at]) or len(top[at]) == 1 or any(map(FIXTURE.search, top[at])):
            return [""] * len(top[0]), 0, 0
    for upper in range(max(at - 1, 0), min(at + 1, len(top) - 1)):
        if header := _from_two_rows(top[upper], top[upper + 1]):
            return header, upper, upper + 2
    return top[at], at, at + 1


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


def _distinct(headers: list[str]) -> pd.Index:
    names: list[str] = []
    for place, header in enumerate(headers, 1):
        base = name = tidy(re.sub(r"^Unnamed: \d+$", "", header)) or f"{UNNAMED}{place}"
        copies = 1
        while name in names:
            name = f"{base} ({(copies := copies + 1)})"
        names.append(name)
    return pd.Index(names, object)
