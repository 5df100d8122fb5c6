"""The steps from sources to `Matches`."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import pandas as pd

from ..basics import TouchlineError
from ..basics.text import find
from ..basics.vocabulary import SIDES
from ..clubs.index import TeamIndex
from ..matches import COLUMNS, Bye, Matches
from .answers import Answers
from .cells import typed
from .columns.headings import keep_matches
from .columns.parsing import EXTRA, to_rows
from .columns.roles import ROLES, assign, missing
from .columns.shapes import face_opponents, from_grid, pair_rows, split_fixtures
from .columns.stages import find_ties
from .columns.table import HeadedTable
from .files import File, Source, opened
from .formats.sheets import Worksheet, sheets_of
from .limits import check_bytes, check_size, one_at_a_time
from .merge import doubts
from .merge import repairs as checks
from .merge import seasons as history
from .merge.doubts import lost_results
from .merge.repeats import drop_repeats
from .merge.teams import near_names, unify
from .problems import Doubt, Layout, Log, Question, SeveralSheets, UnknownColumns, quoted, some


@dataclass(frozen=True, eq=False)
class Reading:
    """The matches, and how they were arrived at."""

    matches: Matches
    layouts: tuple[Layout, ...]
    log: Log
    with_history: Matches | None = None  # the matches beside others that only the models learn from
    is_lenient: bool = False  # whether doubts of the new kinds go beside the table, and do not stand in its way

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """What the user should answer before anything is forecast. While the columns are in doubt, the rest wait."""
        stopping = [doubt for doubt in self.log.doubts if doubt not in self.doubts_beside]
        return tuple([doubt for doubt in stopping if doubt.layout] or stopping)

    @property
    def doubts_beside(self) -> tuple[Doubt, ...]:
        """What should be asked beside the table, which is shown meanwhile."""
        return tuple(doubt for doubt in self.log.doubts if doubt.is_new and self.is_lenient)

    def lost_results(self, other_teams: Collection[str]) -> list[Doubt]:
        """The lines set aside that look like results, to one who also knows these teams. A round names each once."""
        return list(lost_results(self.log.headings, {*self.matches.teams, *other_teams}, self.log))

    def with_doubts(self, doubts: Sequence[Doubt]) -> Self:
        return replace(self, log=replace(self.log, doubts=[*self.log.doubts, *doubts])) if doubts else self

    @cached_property
    def near_names(self) -> list[tuple[str, str]]:
        return near_names(self.matches)


def read(*sources: Source, **choices: Any) -> Matches:
    """Read paths, bytes, open files, pasted text or frames as one history. The `choices` are fields of `Answers`."""
    return examine(*sources, **choices).matches


@one_at_a_time()
def examine(*sources: Source, answers: Answers | None = None, notices: Sequence[str] = (), **choices: Any) -> Reading:
    """The same, with the account of every table and row, and the doubts. `notices` go before the reader's own."""
    if not sources:
        raise TouchlineError("There is nothing to read.")
    files = [opened(source) for source in sources]
    log, parts, layouts = Log((answers or Answers()) | Answers.of(**choices)), [], []
    with about("The files" if len(files) > 1 else files[0].name, files[0]):
        check_bytes(sum(len(file.content) for file in files))
    for file in files:
        own = log.answers | file.answers
        for name, sheet in chosen_sheets(file, own, _holds_matches, alone=len(files) == 1).items():
            if sheet.notice:
                log.say(f"{name} {sheet.notice}")
            with about(name, file):
                cells = sheet.cells.set_axis(sheet.cells.index + log.open(name, sheet.unit))
                rows, layout = _read_table(_understand(name, cells, own, strict=len(files) == 1), file, own, log)
                parts.append(rows)
                check_size(sum(map(len, parts)), 1)
            layouts.append(layout)
    rows = _one_history(_joined(parts), log)
    byes = _byes(rows, log)
    return Reading(Matches.from_frame(_finished(rows), [*notices, *log.notices()]).with_byes(byes), tuple(layouts), log)


@contextmanager
def about(name: str, file: File) -> Iterator[None]:
    """Tell a question which file it is about, and put the name of what is being read before any other error."""
    try:
        yield
    except Question as question:
        question.file = file
        raise
    except TouchlineError as error:
        raise TouchlineError(f"{name}: {error}") from None


def chosen_sheets(
    file: File, answers: Answers, is_wanted: Callable[[Worksheet, Answers], bool], alone: bool = True
) -> dict[str, Worksheet]:
    """The sheets that were asked for, or else the only one that is wanted, by the names that messages use.

    Unless a workbook is `alone`, a sheet that it lacks may be another workbook's.
    """
    with about(file.name, file):
        sheets = sheets_of(file.content, answers.encoding)
        if len(sheets) == 1:
            return {file.name: sheets[0]}
        titles, asked = [sheet.title for sheet in sheets], [title.casefold() for title in answers.sheet]
        chosen = [sheet for sheet in sheets if sheet.title.casefold() in asked]
        if not chosen and (alone or file.answers.sheet):
            chosen = [sheets[find(title, titles, "sheet")] for title in answers.sheet]
        if not chosen and len(chosen := [sheet for sheet in sheets if is_wanted(sheet, answers)]) > 1:
            titles = [sheet.title for sheet in chosen]
            question = SeveralSheets(
                f"{file.name} has {len(titles)} sheets that could be read. Choose from: {', '.join(titles)}."
            )
            question.sheets = tuple(titles)
            raise question
    return {
        f"{file.name} [{sheet.title}]": sheet for sheet in chosen or [max(sheets, key=lambda sheet: len(sheet.cells))]
    }


def _holds_matches(sheet: Worksheet, answers: Answers) -> bool:
    try:
        return not missing(_understand(sheet.title, sheet.cells, answers, strict=False))
    except TouchlineError:
        return False


def _understand(name: str, cells: pd.DataFrame, answers: Answers, strict: bool) -> HeadedTable:
    """The table, with a column for each team and for the score if they can be found."""
    if not any(header for _, header in answers.columns) and (grid := from_grid(name, cells)):
        return grid
    table = HeadedTable.under_header(name, cells, (header for _, header in answers.columns))
    table.take_asked(answers.columns, ROLES, strict)
    assign(table)
    if table.has("team", "match_id") and not table.has("opponent"):
        face_opponents(table)
    elif table.has("match") and not table.has(*SIDES):
        split_fixtures(table)
    return table


def _read_table(table: HeadedTable, file: File, answers: Answers, log: Log) -> tuple[pd.DataFrame, Layout]:
    roles = ROLES if table.cells.index.is_unique else ()  # a grid has several matches on a line
    try:
        if unknown := missing(table):
            headers = some([quoted(header) for header in table.cells.columns])
            raise UnknownColumns(f"{table.name}: no column was recognised as {unknown}. It has {headers}.")
        if table.guessed:
            guesses = [f"{quoted(table.roles[role])} as {role.replace('_', ' ')}" for role in table.guessed]
            log.say(f"{table.name}: some columns were recognised only by what they hold: {', '.join(guesses)}.")
        keep_matches(table, log)
        rows = to_rows(table, answers, log)
    except Question as question:
        question.layout = table.layout(file, roles)
        raise
    layout = table.layout(file, roles)
    if len(rows) and table.has("team"):
        rows = pair_rows(rows, table, answers.skip_bad_lines, log)
    elif len(rows):
        doubts.about_teams(rows, layout, "home" in table.guessed or table.has("match"), log)
    if table.has("season", "date"):
        doubts.about_seasons(rows, layout, log)
    return rows, layout


def _joined(parts: list[pd.DataFrame]) -> pd.DataFrame:
    if len(parts) == 1:
        return parts[0]
    rows = pd.concat(parts, ignore_index=True)
    filled = rows.fillna(dict.fromkeys(rows.columns[rows.dtypes == "O"], ""))
    return filled.copy()  # in one block again: pandas warns of a frame that has one for each of a hundred columns


def _one_history(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    rows = checks.drop_undecided(rows, log)
    if len(rows) == 0:
        raise TouchlineError("None of the lines can be read.")
    unify(rows, log)
    history.name_competitions(rows, log)
    checks.correct_years(rows, log)
    history.name_seasons(rows, log)
    checks.clear_goalless_run(rows, log)
    if "stage" in rows:
        find_ties(rows)
    rows = drop_repeats(rows, log)
    checks.find_play_offs(rows, log)
    doubts.about_names(rows, log)
    doubts.about_names_in_cups(rows, log)
    checks.report_gaps(rows, log)
    return rows


def _byes(rows: pd.DataFrame, log: Log) -> list[Bye]:
    """The byes in knockout rounds. In a league a bye is only a week's rest, and is set aside."""
    if not log.byes:
        return []
    ties = rows[rows["knockout"]].reindex(columns=["place", "competition", "season", "stage"], fill_value="")
    labels = {place: own for place, *own in ties.to_numpy().tolist()}
    log.note([bye.place for bye in log.byes if bye.beside not in labels], "set aside, as it is a bye")
    merged = dict(log.answers.merge)
    index = TeamIndex(history.teams_in(rows), merged)
    named = [(merged.get(bye.team, bye.team), labels[bye.beside]) for bye in log.byes if bye.beside in labels]
    return list(dict.fromkeys(Bye(index.same(name) or name, *own) for name, own in named))


def _finished(rows: pd.DataFrame) -> dict[str, Any]:
    """The columns of `Matches`, and the file's others under names that it does not take for its own."""
    taken, columns = COLUMNS | {"capacity"}, {}
    for name in rows.columns:
        if name in taken:
            columns[name] = rows[name].to_numpy()
        elif (header := name.removeprefix(EXTRA)) != name:
            columns[f"other {header}" if header in taken else header] = typed(rows[name].to_numpy())
    return columns
