"""The files that go with results, such as events and ratings, read with the same vocabulary and questions."""

from functools import partial
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from ..basics import Bools, Floats, Ints, TouchlineError
from ..basics.text import counted
from ..basics.vocabulary import is_blank, key, known, lists
from .answers import Answers
from .cells import number, per_value, tidy
from .columns.headers import meanings
from .columns.table import HeadedTable
from .dates import NO_YEAR, read_dates
from .files import File, Source, opened
from .formats.sheets import Worksheet, sheets_of
from .limits import one_at_a_time
from .problems import BadLines, UnknownColumns, quoted, some
from .reader import about, chosen_sheets

_NEEDED = {
    "events": ("minute", "side", "event"),
    "lineups": ("side", "player"),
    "ratings": ("club", "rating"),
    "constants": ("constant", "value"),
}
_OF_RESULTS = ("match_id", "date", "home", "away", "season")  # roles whose headers are the same as in results
_NAMING_TEAMS = ("home", "away", "side", "club")
KINDS = {"results": "results", "events": "events", "lineups": "line-ups", "ratings": "ratings"}

_kinds_found: WeakKeyDictionary[File, str] = WeakKeyDictionary()  # an upload is asked about several times


def kind_of(file: File) -> str:
    """Which of `KINDS` a file is, by its headers. Results are the default, and their reader says what is wrong."""
    if file.answers.kind:
        return file.answers.kind
    if isinstance(file.content, pd.DataFrame):  # which cannot be a key
        return _find_kind(file)
    return _kinds_found.get(file) or _kinds_found.setdefault(file, _find_kind(file))


@one_at_a_time()
def _find_kind(file: File) -> str:
    try:
        sheets = sheets_of(file.content, file.answers.encoding)
    except TouchlineError:
        return "results"
    kinds = (kind for kind in ("events", "ratings", "lineups") if all(_is_a(kind, sheet) for sheet in sheets))
    return next(kinds, "results")


def _is_a(kind: str, sheet: Worksheet) -> bool:
    """A list of results may name a side or a player too, but then it has a score."""
    try:
        table = _understand(kind, "", sheet, Answers())
    except TouchlineError:  # such as a cover sheet, which has nothing under its heading
        return False
    scored = any(role in meanings(header) for header in table.cells for role in ("home_goals", "goals_for"))
    return table.has(*_NEEDED[kind]) and (kind == "events" or not scored)


def _understand(kind: str, name: str, sheet: Worksheet, answers: Answers) -> HeadedTable:
    table = HeadedTable.under_header(name, sheet.cells, dict(answers.columns).values(), partial(_meanings, kind))
    table.take_asked(answers.columns, lists(kind), strict=True)
    for role in lists(kind):
        table.take(role, table.named(role))
    return table


class Columns:
    """A side file's columns by their roles, which the vocabulary lists under its `kind`."""

    @one_at_a_time()
    def __init__(self, source: Source, kind: str) -> None:
        self.file, self.kind, self.what = opened(source), kind, KINDS.get(kind, kind)
        sheets = chosen_sheets(self.file, self.file.answers, lambda sheet, _: _is_a(kind, sheet))
        name, sheet = next(iter(sheets.items()))
        self._unit = sheet.unit
        with about(name, self.file):
            self._table = _understand(kind, name, sheet, self.file.answers)
        self.require(*_NEEDED[kind])
        self.skipped = np.zeros(len(self._table), bool)  # the bad lines, if the user has agreed to go on without them

    def __contains__(self, role: str) -> bool:
        return self._table.has(role)

    @property
    def notices(self) -> tuple[str, ...]:
        """What to tell the user of the bad lines, once every column has been read."""
        if not self.skipped.any():
            return ()
        lines = self._table.places[self.skipped]
        left_out = f"{counted(len(lines), self._unit)} of the {self.what} file that cannot be read"
        return (f"Left out: {left_out} ({some([*map(str, lines)])}).",)

    def require(self, *roles: str, cause: str = "") -> None:
        if missing := [role for role in roles if role not in self]:
            cause = cause or f"has no column called {' or '.join(missing)}"
            question = UnknownColumns(
                f"The {self.what} file {cause}. Its columns are: {some(list(self._table.cells))}."
            )
            question.file, question.layout = self.file, self._table.layout(self.file, lists(self.kind))
            raise question

    def text(self, role: str) -> pd.Series:
        """Empty for a blank cell or a missing column. A team that the answers merge has its new name."""
        texts = pd.Series(per_value(self._table[role], tidy, object), dtype=str)
        merges = dict(self.file.answers.merge)
        return texts.replace(merges) if merges and role in _NAMING_TEAMS else texts

    def numbers(self, role: str) -> Floats:
        """NaN for a blank."""
        numbers = per_value(self._table[role], number)
        self.refuse(np.isnan(numbers) & ~per_value(self._table[role], is_blank, bool), role, "is not a number")
        return numbers

    def days(self, role: str) -> Ints:
        """Days since 1970."""
        with about(self.file.name, self.file):
            cells = self._table[role]
            dates = read_dates(cells, cells, self.file.answers.date_order, f"The {self.what} file")[0]
        self.refuse(~(dates > np.datetime64(f"{NO_YEAR}-12-31")), role, "is not a date like 2020-03-13")
        return dates.astype(int)

    def codes(self, role: str, section: str, *names: str) -> Ints:
        """The position in `names` of the vocabulary's list that has each cell, or -1."""
        words = {word: code for code, name in enumerate(names) for word in known(section, name)}
        return per_value(self._table[role], lambda cell: words.get(key(cell), -1), int)

    def refuse(self, wrong: Bools, role: str, cause: str) -> None:
        if self.kind in KINDS and self.file.answers.skip_bad_lines:
            self.skipped |= wrong
        elif wrong.any():
            row = wrong.argmax()
            where = f"{self._unit.capitalize()} {self._table.places[row]} of the {self.what} file"
            message = f"{where}: the {role} {quoted(self._table[role][row])} {cause}."
            with about(self.file.name, self.file):
                raise BadLines(message) if self.kind in KINDS else TouchlineError(message)


def _meanings(kind: str, header: str) -> dict[str, int]:
    shared = {
        role: rank + 100 for role, rank in meanings(header).items() if role in _OF_RESULTS and role in lists(kind)
    }
    return shared | {role: words[key(header)] for role in lists(kind) if key(header) in (words := known(kind, role))}
