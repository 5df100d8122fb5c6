"""Finding a table's header, and the role of each column from what it is called and what it holds."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, combinations, product
from math import isnan

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import NUMBERS
from .cells import number, sample, tidy
from .dates import is_date
from .problems import Layout, quoted, some
from .results import Kind, is_score, score, tally
from .vocabulary import OUTCOMES, SIDES, is_blank, key, known, meanings, says

GOALS = NUMBERS["goals"]
MEASURES = ("shots", "shots_on_target", "xg")
_BY_NAME = (
    *("season", "competition", "country", "round", "time", "status", "notes", "neutral", "awarded", "knockout"),
    *("attendance", "venue", "capacity"),
)
ROLES = (
    *("date", *SIDES, "score", *GOALS, "match", *_BY_NAME),
    *(f"{side}_{measure}" for measure in MEASURES for side in SIDES),
    *NUMBERS["odds"],
)
FIXTURE = re.compile(r"\S\s+(?:vs?\.?|[-–—x]|\d+\s?[-–—:x]\s?\d+)\s+\S|\D \d+,? \D+ \d+$", re.IGNORECASE)
_TITLE_ROWS = 30  # rows above the header, at most
_PREVIEW = 8
_UNNAMED = "Column "


@dataclass(eq=False)
class Table:
    """The rows under a header, and the columns chosen for each role."""

    name: str
    cells: pd.DataFrame  # with distinct headers, indexed by place
    above: pd.DataFrame  # the rows before the header
    roles: dict[str, str] = field(default_factory=dict)
    file: str = ""  # the name of the file that it is in
    grid: bool = False
    guessed: list[str] = field(default_factory=list)  # the roles that were given by content alone
    _samples: dict[str, list[str]] = field(default_factory=dict)

    def __getitem__(self, role: str) -> pd.Series:
        return self.cells[self.roles[role]]

    def has(self, *roles: str) -> bool:
        return all(self.roles.get(role) for role in roles)

    @cached_property
    def _meanings(self) -> dict[str, dict[str, int]]:
        return {header: meanings(header) for header in self.cells}

    def ranked(self, role: str) -> dict[str, int]:
        """The columns whose header may mean `role`, surest first, with their ranks."""
        found = {header: roles[role] for header, roles in self._meanings.items() if role in roles}
        return dict(sorted(found.items(), key=lambda item: (item[1], item[0])))

    def named(self, role: str) -> list[str]:
        """Those of `ranked` that are still free."""
        return [header for header in self.ranked(role) if header not in self.roles.values()]

    def unknown(self) -> list[str]:
        """The free columns whose header means nothing."""
        return [header for header, roles in self._meanings.items() if not roles and header not in self.roles.values()]

    def sample(self, header: str) -> list[str]:
        if header not in self._samples:
            self._samples[header] = [text for text in sample(self.cells[header]) if not is_blank(text)]
        return self._samples[header]

    def holds(self, header: str, test: Callable[[str], object], share: float = 0.5) -> bool:
        """Whether more than a share of a column's filled cells pass a test."""
        counts = Counter(self.sample(header))
        return sum(count for text, count in counts.items() if test(text)) > share * counts.total()

    def take(self, role: str, headers: list[str], guessed: bool = False) -> None:
        """Give a role that is still open to the first of `headers`."""
        if headers and role not in self.roles:
            self.roles[role] = headers[0]
            self.guessed += [role] * guessed

    def take_pair(self, roles: tuple[str, ...], headers: list[str], guessed: bool = False) -> None:
        """Give a home and an away role to exactly two columns, in the order in which the teams stand."""
        if len(headers) == 2 and not any(map(self.has, roles)):
            place = self.cells.columns.get_loc
            mirrored = self.has(*SIDES) and place(self.roles["home"]) > place(self.roles["away"])
            for role, header in zip(roles, sorted(headers, key=place, reverse=mirrored), strict=True):
                self.take(role, [header], guessed)

    def layout(self) -> Layout:
        preview = self.cells.head(_PREVIEW).reset_index(drop=True)
        return Layout(self.name, self.file, preview, dict(self.roles), not self.grid and not self.has("team"))


def under_header(name: str, cells: pd.DataFrame, asked: Mapping[str, str]) -> Table:
    """Split a sheet at its header: the row that names most roles, or else the first full row if it is only words."""
    top = cells.head(_TITLE_ROWS).to_numpy().tolist()
    wanted = {key(header) for header in asked.values() if header and not header.isdecimal()}

    def named(row: list[str]) -> int:
        return len({text for text in row if key(text) in wanted or (len(key(text)) > 1 and meanings(text))})

    def plain_words(row: list[str]) -> bool:
        return not any(re.match(r"\d+$", text) or is_date(text) or is_score(text) for text in row if text not in "12")

    counts = [named(row) for row in top]
    at = counts.index(max(counts))
    if counts[at] < 2 or not (counts[at] > 2 or plain_words(top[at])):
        at = first_full_row(cells)
        recurs = set(filter(None, top[at])) & {text for row in top[at + 1 :] for text in row}
        if recurs or not plain_words(top[at]) or len(top[at]) == 1 or any(map(FIXTURE.search, top[at])):
            return Table(name, cells.set_axis(distinct([""] * cells.shape[1]), axis=1), cells[:0])
    first, header = at, top[at]
    for upper in range(max(at - 1, 0), min(at + 1, len(top) - 1)):
        if joined := _two_rows(top[upper], top[upper + 1]):
            first, at, header = upper, upper + 1, joined
    return Table(name, cells.iloc[at + 1 :].set_axis(distinct(header), axis=1), cells.iloc[:first])


def first_full_row(cells: pd.DataFrame) -> int:
    """The position of the first row that is too full to be a title."""
    filled = (cells.head(_TITLE_ROWS).to_numpy() != "").sum(1)
    return int(np.argmax(filled > 0.6 * filled.max()))


def _two_rows(upper: list[str], lower: list[str]) -> list[str] | None:
    """One header from "Home" and "Away" over "Team" and "Goals", or the other way up."""
    if re.search(r"\d", "".join(upper + lower)):
        return None
    groups = list(accumulate(upper, lambda group, text: text or group))
    pairs = [(f"{group} {text}", text or own) for group, own, text in zip(groups, upper, lower, strict=True)]
    sided = [bool(text) and any(role.startswith(SIDES) for role in meanings(both)) for both, text in pairs]
    if sum(use and bool(group and text) for use, group, text in zip(sided, groups, lower, strict=True)) < 2:
        return None
    return [both if use else text for (both, text), use in zip(pairs, sided, strict=True)]


def distinct(headers: list[str]) -> list[str]:
    names: list[str] = []
    for place, header in enumerate(headers, 1):
        base = name = tidy(re.sub(r"^Unnamed: \d+$", "", header)) or f"{_UNNAMED}{place}"
        copies = 1
        while name in names:
            name = f"{base} ({(copies := copies + 1)})"
        names.append(name)
    return names


def assign(table: Table, asked: Mapping[str, str], strict: bool) -> None:
    """Choose the columns. The user's choices come first; unless `strict`, one that this table lacks is passed over."""
    for role, header in asked.items():
        _take_asked(table, role, header, strict)
    dated = [header for header in table.named("date") if table.holds(header, is_date)]
    table.take("date", dated)
    _take_teams(table)
    if not table.has("date") and not all(map(table.named, ("year", "month", "day"))):
        table.take("date", [header for header in table.unknown() if table.holds(header, _is_written_date, 0.7)])
        table.take("date", [header for header, rank in table.ranked("date").items() if rank == 0])
    if table.has("team"):
        _take_own_side(table)
    elif not table.has("score"):
        _take_goals(table)
    for measure in MEASURES:
        for side in SIDES:
            table.take(f"{side}_{measure}", table.named(f"{side}_{measure}"))
        table.take_pair((f"home_{measure}", f"away_{measure}"), table.named(measure))
    table.take("round", [header for header in table.named("round") if table.holds(header, re.compile(r"\d").search)])
    for role in _BY_NAME:
        table.take(role, table.named(role))
    table.roles = {role: header for role, header in table.roles.items() if header}


def _take_asked(table: Table, role: str, header: str, strict: bool) -> None:
    if role not in ROLES:
        raise TouchlineError(f"there is no kind of column called {quoted(role)}. Choose from: {', '.join(ROLES)}.")
    headers = list(table.cells)
    found = [name for name in headers if name == header] or [name for name in headers if key(name) == key(header)]
    if not found and header.isdecimal() and 1 <= int(header) <= len(headers):
        found = [headers[int(header) - 1]]
    if header and not found and strict:
        raise TouchlineError(f"there is no column called {quoted(header)}. Choose from: {some(headers, 30)}.")
    table.take(role, found if header else [""])


def _is_written_date(text: str) -> bool:
    return is_date(text) and isnan(number(text)) and not is_score(text) and not FIXTURE.search(text)


def _is_figures(text: str) -> bool:
    return bool(re.search(r"\d", text)) and is_score(text)


def is_name(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text)) and not says(text, "to_play", "postponed") and not _is_figures(text)


def _take_teams(table: Table) -> None:
    def worded(headers: list[str]) -> list[str]:
        return [header for header in headers if table.holds(header, is_name)]

    def overlap(pair: tuple[str, str]) -> float:
        one, other = (set(table.cells[header].head(2000).tolist()) - {""} for header in pair)
        return len(one & other) / max(len(one | other), 1)

    options = [
        [table.roles[side]] if table.has(side) else worded(table.named(side)) or table.named(side) for side in SIDES
    ]
    if pairs := list(product(*options)):
        best = pairs[0] if len(pairs) == 1 else max(pairs, key=lambda pair: overlap(pair) > 0)
        table.roles |= dict(zip(SIDES, best, strict=True))
        return
    teams = [header for header in worded(table.named("team")) if not table.holds(header, side_of, 0.9)]
    sided = [header for header in table.named("side") if table.holds(header, side_of, 0.9)]
    if teams and (table.named("opponent") or (len(teams) == 1 and sided and table.named("match_id"))):
        for role, headers in {"team": teams, "opponent": table.named("opponent"), "side": sided}.items():
            table.take(role, headers)
        return
    table.take_pair(SIDES, teams)
    if any(options) or table.has("home"):
        return
    table.take("match", [h for h in table.named("match") + table.unknown() if table.holds(h, FIXTURE.search, 0.3)])
    if not table.has("match"):
        names = [header for header in worded(table.unknown()) if not table.holds(header, _is_written_date)][:20]
        alike = [pair for pair in combinations(names, 2) if 0.3 < overlap(pair) and not _same(table, *pair)]
        table.take_pair(SIDES, list(alike[0]) if len(alike) == 1 else names, guessed=True)


def _same(table: Table, one: str, other: str) -> bool:
    """No team plays itself, so columns that often agree, such as two of H, D and A, are not the teams."""
    return (table.cells[one] == table.cells[other]).mean() > 0.2


def side_of(text: str) -> str:
    """What a cell says of where a team played: "home", "away", "neutral" or nothing."""
    if key(text) in known("sides", "home") or says(text, "yes") and not says(text, "neutral"):  # noqa: RUF021
        return "home"
    if key(text) in known("sides", "away") or says(text, "no"):
        return "away"
    return "neutral" if says(text, "neutral") else ""


def tallies(table: Table, headers: list[str]) -> list[str]:
    """Those of the columns that could be goals. Row numbers could not."""
    whole = [header for header in headers if table.holds(header, lambda text: not isnan(tally(text)))]
    return [header for header in whole if len(table.cells) < 8 or not table.cells[header].is_unique]


def _take_goals(table: Table) -> None:
    for role in GOALS:
        table.take(role, table.named(role))
    sideless = tallies(table, table.named("goals") + [h for h in table.named("score") if "goals" not in meanings(h)])
    unnamed = tallies(table, [header for header in table.unknown() if header.startswith(_UNNAMED)])
    table.take_pair(GOALS, sideless if len(sideless) == 2 else sideless + unnamed, guessed=not sideless)
    if not any(map(table.has, GOALS)):
        bare = [tallies(table, table.named(f"{side}_number")) for side in SIDES]
        for role, headers in zip(GOALS, bare, strict=True):
            table.take(role, headers if all(bare) else [])
    if table.has(*GOALS) and table.sample(table.roles["home_goals"]):
        return
    _take_score(table)
    if not table.has("score") and "home" in table.guessed:
        table.take_pair(GOALS, tallies(table, table.unknown()), guessed=True)


def _take_score(table: Table) -> None:
    def readable(text: str) -> bool:
        return score(text)[2] != Kind.UNREADABLE

    def written_score(text: str) -> bool:
        return is_score(text) and isnan(number(text)) and not re.fullmatch(r"\d\d?:\d\d(:\d\d)?", text)

    named = table.named("score") + table.named("goals")
    table.take("score", [header for header in named if table.holds(header, readable)])
    if not table.has("match") or table.cells.shape[1] > 1:
        found = [h for h in table.unknown() if table.holds(h, written_score, 0) and table.holds(h, readable, 0.8)]
        table.take("score", found if len(found) == 1 else [], guessed=True)
    if not any(map(table.has, GOALS)):
        table.take("score", [header for header in named if table.sample(header)])


def _take_own_side(table: Table) -> None:
    """In a row for each team, `home` stands for that team and `away` for its opponent until the rows are paired."""
    table.take("home_goals", table.named("goals_for") + tallies(table, table.named("goals")))
    table.take("away_goals", table.named("goals_against"))
    if not table.has("home_goals"):
        _take_score(table)
    for measure in MEASURES:
        table.take(f"home_{measure}", table.named(measure))
    table.take("away_xg", table.named("xg_against"))


def odds_columns(table: Table) -> list[list[str]]:
    """Each source's home, draw and away columns, with the user's choice and then closing prices first."""
    chosen = [[table.roles[role] for role in NUMBERS["odds"]]] if table.has(*NUMBERS["odds"]) else []
    free = set(table.cells) - set(table.roles.values())
    home, draw, away = (
        {rank: header for header, rank in table.ranked(f"odds_{outcome}").items() if header in free}
        for outcome in OUTCOMES
    )
    return chosen + [[home[rank], draw[rank], away[rank]] for rank in home if rank in draw and rank in away]
