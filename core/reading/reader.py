"""The steps from sources to `Matches`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import Matches
from ..names import find
from . import checks, history
from .cells import typed
from .column import Cells
from .dates import ORDERS
from .limits import check_bytes, check_size
from .parsing import to_rows
from .problems import BadLines, Layout, Log, SeveralSheets, UnknownColumns, quoted, some
from .roles import GOALS, assign, is_written_score, tallies
from .rows import Rows
from .shapes import face_opponents, from_grid, pair_rows, split_fixtures
from .sources import File, Sheet, Source, about, opened, sheets_of
from .table import UNNAMED, Table, fill_down, first_full_row, keep_matches, under_header
from .teams import near_names, unify
from .vocabulary import SIDES, says

_STANDINGS = 4  # headers such as P, W and Pts that make a league table
_GUESSED = {"cp1252": "Western European", "cp932": "Japanese", "cp949": "Korean"}


@dataclass(frozen=True, eq=False)
class Reading:
    """The matches, and how they were arrived at."""

    matches: Matches
    layouts: tuple[Layout, ...]
    log: Log

    @cached_property
    def near_names(self) -> list[tuple[str, str]]:
        return near_names(self.matches)

    @cached_property
    def newest(self) -> date | None:
        """The date of the newest result."""
        return np.fmax.reduce(self.matches.date[self.matches.played], initial=np.datetime64("NaT", "D")).item()


def examine(
    *sources: Source,
    columns: Mapping[str, str | int] | None = None,
    sheet: str | Sequence[str] = (),
    date_order: str | None = None,
    merge: Mapping[str, str] | None = None,
    skip_bad_lines: bool = False,
    notices: Sequence[str] = (),
) -> Reading:
    """Read the sources as one history, and keep the account of every table and row.

    `columns` maps roles to headers or to column numbers from 1, as in {"home": "Hosts", "score": 4}. `sheet` names the
    sheets of a workbook. `date_order` is "day-first" or "month-first", for files that cannot settle it. `merge` maps a
    team's name to the name that it should have. `skip_bad_lines` sets unreadable rows aside instead of refusing them.
    `notices` go before the reader's own.
    """
    if not sources:
        raise TouchlineError("There is nothing to read.")
    if date_order not in (None, *ORDERS):
        raise TouchlineError(f"The date order must be one of: {', '.join(ORDERS)}.")
    files, log, parts, layouts = [opened(source) for source in sources], Log(skip_bad_lines), [], []
    with about("The files" if len(files) > 1 else files[0].name):
        check_bytes(sum(len(file.content) for file in files))
    for file in files:
        asked = {role: str(header) for role, header in {**(columns or {}), **file.columns}.items()}
        for name, chosen in _choose_sheets(file, [sheet] if isinstance(sheet, str) else sheet, asked).items():
            with about(name):
                if chosen.encoding in _GUESSED:
                    log.say(
                        f"{name} is read as {_GUESSED[chosen.encoding]} text. If names look wrong, save it as UTF-8."
                    )
                cells = Cells(chosen.cells.columns, chosen.cells.lines + log.open(name, chosen.unit))
                table = _understand(name, file, cells, asked, strict=len(files) == 1)
                parts.append(_rows(table, file, date_order, log))
                check_size(sum(map(len, parts)), 1)
            layouts.append(table.layout(file.name))
    rows = _one_history(Rows.join(parts), merge or {}, log)
    return Reading(Matches.from_frame(rows.to_frame(), [*notices, *log.notices()]), tuple(layouts), log)


def read(*sources: Source, **choices: Any) -> Matches:
    """Read paths, bytes, open files, pasted text or frames as one history. `examine` lists the `choices`."""
    return examine(*sources, **choices).matches


def read_table(source: Source) -> pd.DataFrame:
    """Any other table, under the same decoding and limits. Columns of numbers are numbers, and empty cells missing."""
    file = opened(source)
    if isinstance(file.content, pd.DataFrame):
        return file.content
    cells = _largest(sheets_of(file)).cells
    at = first_full_row(cells)
    table = Table.under(file.name, cells, cells.rows(slice(at, at + 1))[0], at, at + 1)
    return pd.DataFrame({header: typed(column) for header, column in table.columns.items()})


def _largest(sheets: list[Sheet]) -> Sheet:
    return max(sheets, key=lambda sheet: len(sheet.cells))


def _choose_sheets(file: File, wanted: Sequence[str], asked: Mapping[str, str]) -> dict[str, Sheet]:
    """The sheets that were asked for, or else the only one that holds matches, by the names that messages use."""
    sheets = sheets_of(file)
    if len(sheets) == 1:
        return {file.name: sheets[0]}
    titles = [sheet.title for sheet in sheets]
    chosen = [sheet for sheet in sheets if sheet.title in wanted] or [sheets[find(w, titles, "sheet")] for w in wanted]
    if not chosen:
        chosen = [sheet for sheet in sheets if _holds_matches(sheet, file, asked)]
        if len(chosen) > 1:
            raise SeveralSheets(file.name, [sheet.title for sheet in chosen])
    chosen = chosen or [_largest(sheets)]
    return {f"{file.name} [{sheet.title}]": sheet for sheet in chosen}


def _holds_matches(sheet: Sheet, file: File, asked: Mapping[str, str]) -> bool:
    try:
        _understand(sheet.title, file, sheet.cells, asked, strict=False)
    except TouchlineError:
        return False
    return True


def _understand(name: str, file: File, cells: Cells, asked: Mapping[str, str], strict: bool) -> Table:
    """The table with a column for each team and, unless it is a list of fixtures, for the score."""
    if not asked and (grid := from_grid(name, cells)):
        return grid
    table = under_header(name, cells, asked.values())
    if len(table) == 0:
        raise TouchlineError("there are no matches under its header.")
    assign(table, asked, strict)
    if table.has("team"):
        face_opponents(table)
    elif table.has("match") and not table.has(*SIDES):
        split_fixtures(table)
    if missing := _missing(table, "score" in asked):
        headers = some([quoted(header) for header in table.columns])
        raise UnknownColumns(
            f"{name}: no column was recognised as {missing}. It has {headers}.", table.layout(file.name)
        )
    return table


def _missing(table: Table, scoreless: bool) -> str:
    """What the user must point out. Numbers under unknown headers may be goals, or corners: they are not guessed."""
    if not table.has(*SIDES):
        if sum(says(header, "standings") for header in table.columns) >= _STANDINGS:
            raise TouchlineError("it is a league table, not a list of results. Each row should be one match.")
        sides = [side for side in SIDES if not table.has(side) and not table.named(side)]
        return f"the {' and '.join(sides or SIDES)} team"
    if "home" in table.guessed and not table.roles["home"].startswith(UNNAMED):  # they may be "Winner" and "Loser"
        return "the home and away team"
    if table.has("score") or table.has(*GOALS):
        return ""
    if "home" in table.guessed and not table.has("date") and set(table["home"].values).isdisjoint(table["away"].values):
        return "the home and away team"
    spare = table.unknown() + [table.roles[role] for role in ("home_shots", "away_shots") if table.has(role)]
    likely = len(tallies(table, spare)) > 1 or table.holding(spare, is_written_score)
    if any(map(table.has, GOALS)) or (likely and not scoreless and not table.has("attendance")):
        return "the score, or each side's goals"
    return ""


def _rows(table: Table, file: File, date_order: str | None, log: Log) -> Rows:
    if table.guessed:
        guesses = [f"{quoted(table.roles[role])} as {role.replace('_', ' ')}" for role in table.guessed]
        log.say(f"{table.name}: some columns were recognised only by what they hold: {', '.join(guesses)}.")
    fill_down(table, log)
    keep_matches(table, log)
    try:
        rows = to_rows(table, date_order, log)
    except BadLines as problem:
        problem.layout = table.layout(file.name)
        raise
    return pair_rows(rows, table, log) if table.has("team") and len(rows) else rows


def _one_history(rows: Rows, merge: Mapping[str, str], log: Log) -> Rows:
    if len(rows) == 0:
        raise TouchlineError("None of the lines can be read.")
    unify(rows, merge, log)
    cup = history.name_competitions(rows, log)
    checks.correct_years(rows, cup, log)
    history.name_seasons(rows, cup, log)
    checks.clear_placeholders(rows, log)
    rows = checks.drop_repeats(rows, log)
    checks.find_play_offs(rows, cup, log)
    checks.report_gaps(rows, log)
    return rows
