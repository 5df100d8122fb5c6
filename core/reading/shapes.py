"""Tables that are not one match a row in separate columns: grids, whole matches in a cell, and a row for each team."""

import re

import numpy as np

from ..names import fold
from ..types import Bools, Ints
from .cells import tidy
from .column import Cells, Column, numbered, occurrence
from .dates import is_date
from .problems import PART, Log, quoted, some
from .results import Kind, score
from .roles import GOALS, MEASURES, is_name, side_of
from .rows import Rows
from .table import Table
from .vocabulary import SIDES

_GRID_TEAMS = range(3, 101)
_GRID_TITLE_ROWS = 10
_LEADING_DATE = re.compile(
    r"(?:[^\W\d]{2,9}[.,]? )?"  # the weekday
    r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{0,4}|\d\d?\w{0,2}\.? [^\W\d]{3,9}\.?,? \d{4}|\w{3,9} \d\d?,? \d{4})"
)
_SCORE = r"\d{1,3} ?[-–—:x] ?\d{1,3}(?: ?\([^()]*\))?|[PAV] ?[-–] ?[PAV]|[HA] ?- ?W|[Ww]/[Oo]"
_VERSUS = r"vs?\.?|VS?|[-–—x]"
_FIXTURES = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<home>.+?) (?:{_VERSUS}) (?P<away>\D.*?):? (?P<score>{_SCORE})",
        rf"(?P<home>.+) (?P<score>{_SCORE}) (?P<away>.+)",
        r"(?P<home>.+?) (?P<score>\d\d?)(?:,| vs?| [-–])? (?P<away>\D.*) (?P<conceded>\d\d?)",
        rf"(?P<home>.+?) (?:{_VERSUS}) (?P<away>.+)",
    )
]


def from_grid(name: str, cells: Cells) -> Table | None:
    """The results in a grid with home teams down the side, or None. Across the top they may be abbreviated."""
    if len(cells.columns) <= _GRID_TEAMS.start or len(cells) > _GRID_TEAMS.stop + _GRID_TITLE_ROWS:
        return None
    rows = np.array(cells.rows(slice(None)), object)
    for top, side in np.ndindex(min(_GRID_TITLE_ROWS, len(rows)), 2):
        below = top + 1 + np.flatnonzero(rows[top + 1 :, side] != "")
        across = side + 1 + np.flatnonzero(rows[top, side + 1 :] != "")
        for size in sorted({len(across), len(across) // 2, len(below)} & set(_GRID_TEAMS), reverse=True):
            columns = across[: len(across) // size * size]  # four meetings a season make two grids side by side
            teams, body = rows[below[:size], side], rows[np.ix_(below[:size], columns)]
            if len(set(teams)) < size or not body.size or sum(map(is_name, teams)) < size - 1:
                continue
            visitors = _visitors(teams, rows[top, columns])
            if (reported := _grid_results(body, visitors)).any():
                host, column = np.nonzero(reported)
                found = {"home": teams[host], "away": teams[visitors[column]], "score": body[reported]}
                matches = {role: Column.of(texts) for role, texts in found.items()}
                around = cells[np.array([*range(top), *below[size:]], int)]
                return Table(name, matches, cells.lines[below[host]], around, {role: role for role in found}, grid=True)
    return None


def _visitors(teams: np.ndarray, headers: np.ndarray) -> Ints:
    """The team of each column: by name where all are spelt out, and otherwise in the order of the rows."""
    rows = {fold(team): row for row, team in enumerate(teams)}
    if all(fold(header) in rows for header in headers):
        return np.array([rows[fold(header)] for header in headers])
    return np.arange(len(headers)) % len(teams)


def _grid_results(body: np.ndarray, visitors: np.ndarray) -> Bools:
    """The cells that report a match. None do unless the cells are a grid's: scores, and none on the diagonal."""
    diagonal = np.arange(len(body))[:, None] == visitors
    cells = Column.of(
        "" if text == "a" else text for text in body.ravel()
    )  # Wikipedia's link to a derby that is still to come
    home, away, kind = cells.map(score).reshape(3, *body.shape)
    scored = kind <= Kind.AWARDED
    reported = ~diagonal & ~np.isin(kind, (Kind.TO_PLAY, Kind.CALLED_OFF))
    if ((home > 0) & (away > 0)).any():  # a spreadsheet would have spoilt these too, so any dates are of fixtures
        reported &= kind != Kind.DATE
    mostly_readable = (kind[reported] == Kind.UNREADABLE).sum() * 4 <= reported.sum()
    return reported & (mostly_readable and scored.any(0).sum() > 1 and not scored[diagonal].any())


def split_fixtures(table: Table) -> None:
    """Add columns for the teams, and any date and score, from "Rovers 2-1 United" or "Rovers v United"."""
    match = table["match"]
    parts = zip(*map(_fixture, match.values), strict=True)
    for role, texts in zip(("date", *SIDES, "score"), parts, strict=True):
        if role in SIDES or (any(texts) and not table.has(role) and not (role == "score" and table.has(*GOALS))):
            table.add(role, f"{table.roles['match']}{PART}{role}", Column.coded(match.codes, texts))


def _fixture(text: str) -> tuple[str, str, str, str]:
    text = tidy(text)[:300]
    day = found[0] if (found := _LEADING_DATE.match(text)) and is_date(found[0]) else ""
    rest = re.sub(r"^[\s,:-]*(\d\d?[:.]\d\d )?", "", text[len(day) :])
    for pattern in _FIXTURES:
        if found := pattern.fullmatch(rest):
            parts = found.groupdict()
            result = "-".join(filter(None, [parts.get("score"), parts.get("conceded")]))
            return day, parts["home"], parts["away"], result
    return day or (text if is_date(text) else ""), "", "", ""


def face_opponents(table: Table) -> None:
    """Treat each row's team as the home side for now. Without an opponent column, the match's other row gives it."""
    table.roles["home"] = table.roles["team"]
    if table.has("opponent"):
        table.roles["away"] = table.roles["opponent"]
        return
    match = table.columns[table.named("match_id")[0]].codes
    other = np.arange(len(table))
    first, second = _couples(match, np.ones(len(match), bool))
    other[first], other[second] = second, first
    for own, opposite in (SIDES, GOALS):
        if table.has(own) and not table.has(opposite):
            table.add(opposite, f"{table.roles[own]} of the opponent", table[own][other])


def _couples(keys: Ints, preferred: Bools) -> tuple[Ints, Ints]:
    """Each two rows that share a key. The first of them is a preferred one, where there is one."""
    order = np.lexsort((~preferred, keys))
    same = keys[order][1:] == keys[order][:-1]
    return order[:-1][same], order[1:][same]


def pair_rows(rows: Rows, table: Table, log: Log) -> Rows:
    """One row a match from a row for each team. A match that only one of its teams lists is kept."""
    side = table.optional("side")[np.searchsorted(table.places, rows.place)].map(side_of, str)
    _use_own_spellings(rows, log)
    log.note(rows.place[side == ""], "nothing says who was at home, so the venue counts as neutral")
    rows.neutral |= ~np.isin(side, SIDES)
    turned = np.where(np.isin(side, SIDES), side == "away", np.greater(*rows.teams.map(fold, str)))
    rows.teams = Column(np.where(turned, rows.sides[::-1], rows.sides), rows.teams.values)
    rows.goals = np.where(turned, rows.goals[::-1], rows.goals)
    for measure in MEASURES:
        if f"home_{measure}" in rows.numbers:
            own, other = rows.numbers[f"home_{measure}"], rows.numbers.get(f"away_{measure}", np.nan)
            rows.numbers[f"home_{measure}"] = np.where(turned, other, own)
            rows.numbers[f"away_{measure}"] = np.where(turned, own, other)
    meeting = numbered(rows.days, *rows.teams.reword(fold).codes)
    by_score = np.lexsort(rows.goals)  # so that two meetings on one day, or with no dates, pair off rightly
    nth = occurrence((meeting * 2 + turned)[by_score])[np.argsort(by_score)]
    kept, spare = _couples(numbered(meeting, nth), ~turned)
    differ = abs(rows.goals[:, kept] - rows.goals[:, spare]).sum(0) > 0
    disputed = rows.place[[*kept[differ], *spare[differ]]]
    log.reject([(place, "the two rows of this match give different scores") for place in disputed])
    rows = rows.pooled(spare, kept)
    return rows[~np.isin(rows.place, disputed)]


def _use_own_spellings(rows: Rows, log: Log) -> None:
    """Give opponents the names that they have in their own rows, where the same day's rows prove them."""
    own, opponent = rows.sides
    results = list(zip(rows.days.tolist(), *rows.sides.tolist(), *rows.goals.tolist(), strict=True))
    met_by = {(day, met, scored, let_in): team for day, team, met, scored, let_in in results}
    proofs: dict[int, set[int]] = {}
    for row in np.flatnonzero(~np.isin(opponent, own) & rows.dated).tolist():
        day, team, stranger, scored, let_in = results[row]
        if (day, team, let_in, scored) in met_by:
            proofs.setdefault(stranger, set()).add(met_by[day, team, let_in, scored])
    names = rows.teams.values
    proved = {names[alias]: names[min(teams)] for alias, teams in proofs.items() if len(teams) == 1}
    if proved:
        pairs = [f"{quoted(alias)} is {quoted(team)}" for alias, team in proved.items()]
        log.say(f"The two rows of a match spell some teams differently: {some(pairs)}.")
        rows.teams = rows.teams.reword(lambda name: proved.get(name, name))
