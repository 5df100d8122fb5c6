"""The steps from sources to `Matches`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import Matches
from ..names import find
from . import checks, history
from .cells import typed
from .columns import GOALS, Table, assign, distinct, first_full_row, tallies, under_header
from .dates import ORDERS
from .limits import check_bytes, check_size
from .problems import BadLines, Layout, Log, SeveralSheets, UnknownColumns, quoted, some
from .results import is_score
from .rows import to_rows
from .shapes import face_opponents, from_grid, pair_rows, split_fixtures
from .sources import File, Sheet, Source, about, opened, sheets_of
from .teams import near_names, unify
from .vocabulary import SIDES, says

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
    """Read as `read` does, and keep the account of every table and row. Its own notices follow the given ones."""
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
                cells = chosen.cells.set_axis(chosen.cells.index + log.open(name, chosen.unit))
                if chosen.encoding in _GUESSED:
                    log.say(
                        f"{name} is read as {_GUESSED[chosen.encoding]} text. If names look wrong, save it as UTF-8."
                    )
                table = _understand(name, file.name, cells, asked, strict=len(files) == 1)
                parts.append(_rows(table, date_order, log))
                check_size(sum(map(len, parts)), 1)
            layouts.append(table.layout())
    rows = _one_history(parts, merge or {}, log)
    public = rows[[name for name in rows if not name.startswith("_")]]
    return Reading(Matches.from_frame(public, [*notices, *log.notices()]), tuple(layouts), log)


def read(
    *sources: Source,
    columns: Mapping[str, str | int] | None = None,
    sheet: str | Sequence[str] = (),
    date_order: str | None = None,
    merge: Mapping[str, str] | None = None,
    skip_bad_lines: bool = False,
) -> Matches:
    """Read paths, bytes, open files, pasted text or frames as one history. `notices` says what was changed.

    `columns` maps roles to headers or to column numbers from 1, as in {"home": "Hosts", "score": 4}. `sheet` names the
    sheets of a workbook. `date_order` is "day-first" or "month-first", for files that cannot settle it. `merge` maps a
    team's name to the name that it should have. `skip_bad_lines` sets unreadable rows aside instead of refusing them.
    """
    return examine(
        *sources, columns=columns, sheet=sheet, date_order=date_order, merge=merge, skip_bad_lines=skip_bad_lines
    ).matches


def read_table(source: Source) -> pd.DataFrame:
    """Any other table, under the same decoding and limits. Columns of numbers are numbers, and empty cells missing."""
    file = opened(source)
    if isinstance(file.content, pd.DataFrame):
        return file.content
    cells = max(sheets_of(file), key=lambda sheet: sheet.cells.size).cells
    at = first_full_row(cells)
    table = cells.iloc[at + 1 :].set_axis(distinct(cells.iloc[at].tolist()), axis=1).reset_index(drop=True)
    return pd.DataFrame({header: typed(table[header]) for header in table})


def _choose_sheets(file: File, wanted: Sequence[str], asked: Mapping[str, str]) -> dict[str, Sheet]:
    """The sheets that were asked for, or else the only one that holds matches, by the names that messages use."""
    sheets = sheets_of(file)
    if len(sheets) == 1:
        return {file.name: sheets[0]}
    titles = [sheet.title for sheet in sheets]
    chosen = [sheet for sheet in sheets if sheet.title in wanted] or [sheets[find(w, titles, "sheet")] for w in wanted]
    if not chosen:
        chosen = [sheet for sheet in sheets if _holds_matches(sheet, asked)]
        if len(chosen) > 1:
            raise SeveralSheets(file.name, [sheet.title for sheet in chosen])
    chosen = chosen or [max(sheets, key=lambda sheet: sheet.cells.size)]
    return {f"{file.name} [{sheet.title}]": sheet for sheet in chosen}


def _holds_matches(sheet: Sheet, asked: Mapping[str, str]) -> bool:
    try:
        _understand(sheet.title, "", sheet.cells, asked, strict=False)
    except TouchlineError:
        return False
    return True


def _understand(name: str, file: str, cells: pd.DataFrame, asked: Mapping[str, str], strict: bool) -> Table:
    """The table with a column for each team and, unless it is a list of fixtures, for the score."""
    if not asked and (grid := from_grid(name, cells)):
        return grid
    table = under_header(name, cells, asked)
    table.file = file
    if table.cells.empty:
        raise TouchlineError("there are no matches under its header.")
    assign(table, asked, strict)
    if table.has("team"):
        face_opponents(table)
    elif table.has("match") and not table.has(*SIDES):
        split_fixtures(table)
    if not table.has(*SIDES):
        if sum(says(header, "standings") for header in table.cells) >= 4:
            raise TouchlineError("it is a league table, not a list of results. Each row should be one match.")
        missing = " and ".join(side for side in SIDES if not table.has(side) and not table.named(side))
        raise _unknown(table, f"the {missing or 'home and away'} team")
    if not table.has("score") and not table.has(*GOALS) and "score" not in asked:
        spare = table.unknown() + [table.roles[role] for role in ("home_shots", "away_shots") if table.has(role)]
        goals = tallies(table, spare)
        scores = [header for header in spare if table.holds(header, lambda text: is_score(text) and "-" in text)]
        if any(map(table.has, GOALS)) or (not table.has("attendance") and (len(goals) > 1 or scores)):
            raise _unknown(table, "the score, or each side's goals")
    return table


def _unknown(table: Table, what: str) -> UnknownColumns:
    headers = some([quoted(header) for header in table.cells])
    return UnknownColumns(f"{table.name}: no column was recognised as {what}. It has {headers}.", table.layout())


def _rows(table: Table, date_order: str | None, log: Log) -> pd.DataFrame:
    if table.guessed:
        guesses = [f"{quoted(table.roles[role])} as {role.replace('_', ' ')}" for role in table.guessed]
        log.say(f"{table.name}: some columns were recognised only by what they hold: {', '.join(guesses)}.")
    try:
        rows = to_rows(table, date_order, log)
    except BadLines as problem:
        problem.layout = table.layout()
        raise
    return pair_rows(rows, table, log) if table.has("team") and len(rows) else rows


def _one_history(parts: list[pd.DataFrame], merge: Mapping[str, str], log: Log) -> pd.DataFrame:
    rows = pd.concat(parts, ignore_index=True)
    if rows.empty:
        raise TouchlineError("None of the lines can be read.")
    for name in ("season", "competition"):
        rows[name] = rows[name].fillna("") if name in rows else ""
    rows = unify(rows, merge, log)
    history.name_competitions(rows, log)
    checks.correct_years(rows, log)
    history.name_seasons(rows, log)
    rows = checks.drop_duplicates(rows, log)
    checks.clear_placeholders(rows, log)
    rows = checks.drop_stale_fixtures(rows, log)
    checks.report_oddities(rows, log)
    return rows
