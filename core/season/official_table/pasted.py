"""Reading a league table as it arrives when copied from a web page.

Sites differ in their headers, their languages and the order of their columns, and many paste one cell to a line. So
headers are ignored. A row is a name and the numbers after it, and a column is known by what it holds.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isnan

import numpy as np
import pandas as pd

from ...basics import Floats, TouchlineError
from ...clubs.index import TeamIndex
from ...reading.cells import number

MAX_CHARACTERS = 50_000
_MARKS = re.compile(r"\[[^\]\n]*\]|\([^)\n]*\)|[*†‡§¹²³\"|]")  # footnotes, and tags such as (C) or (-3)
_GOALS = re.compile(r"(?<!\S)(\d+)(?: ?: ?|-)(\d+)(?!\S)")  # for and against in one cell
_TWICE = re.compile(r"^(.{3,60}?) ?\1$")  # a crest's caption, and then the name
_CODE = re.compile(r"^[A-Z]{3}(?=[A-Z][a-z])|(?<=[a-z])[A-Z]{3}$")  # run into the name, as in LIVLiverpool
_NAME_CELLS = 3
_MOST = 0.6  # the share of rows in which a relation between columns must hold


@dataclass(frozen=True)
class PastedTable:
    """`rows` has a row for each team found: its name `as_pasted`, its `points` and, where the table gives them,
    `played`, `won`, `drawn`, `goals_for` and `goals_against`."""

    rows: pd.DataFrame  # indexed by our names
    strangers: list[str]  # rows whose names are none of ours


@dataclass(eq=False)
class _Row:
    cells: list[str] = field(default_factory=list)  # the words before the numbers: a name, a crest's caption, a code
    numbers: list[float] = field(default_factory=list)


def read_pasted_table(text: str, ours: pd.DataFrame) -> PastedTable:
    """Find the teams of `ours`, our table with its `played` and `points` indexed by name, in a pasted table."""
    if len(text) > MAX_CHARACTERS:
        raise TouchlineError(f"That is more than {MAX_CHARACTERS:,} characters. Copy only the table.")
    teams = list(ours.index)
    rows = _rows(text, teams)
    rows = [row for row in rows if row.cells and row.numbers]
    width = _usual_width([row for row in rows if _team_in(row, teams)] or rows)
    rows = [row for row in rows if len(row.numbers) >= width]  # which leaves out each team's next opponent
    named = _name_rows(rows, teams)
    if len(named) < max(2, len(teams) / 4):
        raise TouchlineError(
            "That does not look like this league's table. Copy its rows, with each team's name and its points."
        )
    numbers = _home_and_away_added(np.array([row.numbers[:width] for row in named.values()]))
    columns = _columns(numbers, ours.loc[list(named)])
    table = pd.DataFrame({name: numbers[:, column].astype(int) for name, column in columns.items()}, list(named))
    table["as_pasted"] = [row.cells[-1] for row in named.values()]
    others = [row for row in rows[1:] if row not in named.values() and not _team_in(row, teams)]  # past any header
    return PastedTable(table, [row.cells[-1] for row in others])


def _rows(text: str, teams: Sequence[str]) -> list[_Row]:
    text = re.sub("[−–]", "-", _MARKS.sub(" ", _without_own_brackets(text, teams)))
    lines = [re.split(r"[\t;,]| {2,}", _GOALS.sub(r"\1 \2", line)) for line in text.splitlines()]
    rows = [_Row()]
    for cell in (cell for line in lines for cell in line):
        for piece in _pieces(cell.split(), teams):
            if isinstance(piece, float):
                rows[-1].numbers.append(piece)
            elif rows[-1].numbers:
                rows.append(_Row([piece]))
            else:
                rows[-1].cells.append(piece)
    return _side_by_side(rows, teams)


def _without_own_brackets(text: str, teams: Sequence[str]) -> str:
    """Brackets that are part of a team's name, as in "Rovers (B)", are no footnote."""
    for team in teams:
        text = text.replace(team, team.replace("(", "（").replace(")", "）"))  # names fold these wide ones back
    return text


def _pieces(words: list[str], teams: Sequence[str]) -> list[str | float]:
    """A cell's names and numbers. A number straight after a name is part of it if that makes a team, as Schalke 04."""
    pieces: list[str | float] = []
    for word in words:
        name = pieces[-1] if pieces and isinstance(pieces[-1], str) else ""
        longer = f"{name} {word}"
        value = number(word.strip("±°º"))
        if name and (isnan(value) or TeamIndex(teams).same(longer)):
            pieces[-1] = longer
        elif re.search(r"\w", word):
            pieces.append(word if isnan(value) else value)
    return pieces


def _side_by_side(rows: list[_Row], teams: Sequence[str]) -> list[_Row]:
    """Some sites paste all of the names, and then all of the figures."""
    figures = max(rows, key=lambda row: len(row.numbers)).numbers
    if len(figures) < 3 * len(teams) or sum(len(row.numbers) for row in rows) > 2 * len(figures) or len(teams) < 5:
        return rows
    names = list(_name_rows([_Row([cell]) for row in rows for cell in row.cells], teams))
    if len(names) < len(teams) or len(figures) % len(teams):
        raise TouchlineError("The names came apart from their figures, and do not line up. Try another site's table.")
    width = len(figures) // len(teams)
    return [_Row([name], figures[place * width : (place + 1) * width]) for place, name in enumerate(names)]


def _names(row: _Row) -> list[str]:
    """The cells that may be a row's name, the nearest to its figures first."""
    return [_TWICE.sub(r"\1", _CODE.sub("", cell)) for cell in reversed(row.cells[-_NAME_CELLS:])]


def _team_in(row: _Row, teams: Sequence[str]) -> str | None:
    return next((team for name in _names(row) if (team := TeamIndex(teams).same(name))), None)


def _name_rows(rows: list[_Row], teams: Sequence[str]) -> dict[str, _Row]:
    """Each team's first row, in the order pasted. The teams left over go to the rows left over that are most alike."""
    named = {team: row for row in reversed(rows) if (team := _team_in(row, teams))}
    left_over = {name: row for row in rows if not _team_in(row, teams) for name in _names(row)}
    for team, name in TeamIndex(left_over).pair_off(team for team in teams if team not in named).items():
        if left_over[name] not in named.values():
            named[team] = left_over[name]
    return dict(sorted(named.items(), key=lambda item: rows.index(item[1])))


def _usual_width(rows: list[_Row]) -> int:
    """How many figures a row has. They run on into the next row's place, and on some sites its previous place."""
    widths = Counter(len(row.numbers) for row in rows)
    usual = max(widths, key=lambda width: width * widths[width], default=0)
    numbers = np.array([row.numbers for row in rows if len(row.numbers) == usual])
    last_two = range(max(usual - 2, 1), usual)
    places = [column for column in last_two if (np.diff(numbers[:, column]) == 1).sum() >= (len(numbers) - 1) / 2]
    return min(places, default=usual) if len(numbers) > 2 else min(widths, default=0)


def _home_and_away_added(numbers: Floats) -> Floats:
    """Some tables follow the matches played with W, D, L, F and A at home, and then again away."""
    if numbers.shape[1] < 12:
        return numbers
    played, both = numbers[:, :1], numbers[:, 1:6] + numbers[:, 6:11]
    adds_up = (both[:, :3].sum(axis=1, keepdims=True) == played).mean() > _MOST
    return np.hstack([played, both, numbers[:, 11:]]) if adds_up else numbers


def _columns(numbers: Floats, ours: pd.DataFrame) -> dict[str, int]:
    """Which column holds each figure."""
    whole = [column for column in range(numbers.shape[1]) if (numbers[:, column] % 1 == 0).all()]
    if not whole:
        raise TouchlineError("No column of that table holds points.")
    found = _record(numbers, whole)
    evenest = min(whole, key=lambda column: np.ptp(numbers[:, column]))
    if not found and len(whole) > 1 and np.ptp(numbers[:, evenest]) <= max(2, numbers[:, evenest].max() / 4):
        found = {"played": evenest}
    spare = [column for column in whole if column not in found.values()] or whole
    played = numbers[:, found["played"]] if found else ours["played"]
    likely_points = (ours["points"] * played / ours["played"].clip(lower=1)).to_numpy()

    def unlike_points(column: int) -> tuple[bool, float]:
        """Points fall down the table, but for a split or a second group, and are near our own."""
        rises = (np.diff(numbers[:, column]) > 0).sum()
        return bool(rises > len(numbers) // 4), abs(numbers[:, column] - likely_points).mean()

    found["points"] = min(reversed(spare), key=unlike_points)
    if "won" in found:
        drawn, lost = found["drawn"], found["lost"]
        from_draws = numbers[:, found["points"]] - 3 * numbers[:, found["won"]]
        if (numbers[:, lost] == from_draws).sum() > (numbers[:, drawn] == from_draws).sum():  # America's W, L, T
            found |= {"drawn": lost, "lost": drawn}
        if {lost + 1, lost + 2} <= set(spare) - {found["points"]}:
            found |= {"goals_for": lost + 1, "goals_against": lost + 2}
    return found


def _record(numbers: Floats, whole: list[int]) -> dict[str, int]:
    """The matches played, and three columns side by side that add up to them: overall, if home has its own."""
    records = [
        {"played": played, "won": won, "drawn": won + 1, "lost": won + 2}
        for played in whole
        for won in range(played + 1, numbers.shape[1] - 2)
        if (numbers[:, won : won + 3].sum(axis=1) == numbers[:, played]).mean() > _MOST
    ]
    return max(records, key=lambda record: numbers[:, record["played"]].sum(), default={})
