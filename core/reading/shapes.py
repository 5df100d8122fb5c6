"""Tables that are not one match a row in separate columns: grids, whole matches in a cell, and a row for each team."""

import re

import numpy as np
import pandas as pd

from ..names import fold
from ..types import Bools
from .cells import per_value, reworded, tidy
from .columns import GOALS, MEASURES, Table, is_name, side_of
from .dates import is_date
from .problems import PART, Log, quoted, some
from .results import Kind, score
from .vocabulary import SIDES

_GRID_TEAMS = range(3, 101)
_GRID_TITLE_ROWS = 10
_LEADING_DATE = re.compile(
    r"(?:[^\W\d]{2,9}[.,]? )?(?:\d{1,4}[-/.]\d\d?[-/.]\d{0,4}|\d\d?\w{0,2}\.? [^\W\d]{3,9}\.?,? \d{4}|\w{3,9} \d\d?,? \d{4})"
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


def from_grid(name: str, cells: pd.DataFrame) -> Table | None:
    """The results in a grid with home teams down the side, or None. Across the top they may be abbreviated."""
    if cells.shape[1] <= _GRID_TEAMS.start or len(cells) > _GRID_TEAMS.stop + _GRID_TITLE_ROWS:
        return None
    rows = cells.to_numpy()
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
                matches = pd.DataFrame(found, cells.index[below[host]], dtype="str")
                around = cells.iloc[[*range(top), *below[size:]]]
                return Table(name, matches, around, {role: role for role in found}, grid=True)
    return None


def _visitors(teams: np.ndarray, headers: np.ndarray) -> np.ndarray:
    """The team of each column: by name where all are spelt out, and otherwise in the order of the rows."""
    rows = {fold(team): row for row, team in enumerate(teams)}
    if all(fold(header) in rows for header in headers):
        return np.array([rows[fold(header)] for header in headers])
    return np.arange(len(headers)) % len(teams)


def _grid_results(body: np.ndarray, visitors: np.ndarray) -> Bools:
    """The cells that report a match. None do unless the cells are a grid's: scores, and none on the diagonal."""
    diagonal = np.arange(len(body))[:, None] == visitors
    cells = pd.Series(body.ravel()).replace("a", "")  # Wikipedia's link to a derby that is still to come
    home, away, kind = per_value(cells, score).T.reshape(3, *body.shape)
    scored = kind <= Kind.AWARDED
    reported = ~diagonal & ~np.isin(kind, (Kind.TO_PLAY, Kind.CALLED_OFF))
    if ((home > 0) & (away > 0)).any():  # a spreadsheet would have spoilt these too, so any dates are of fixtures
        reported &= kind != Kind.DATE
    mostly_readable = (kind[reported] == Kind.UNREADABLE).sum() * 4 <= reported.sum()
    return reported & (mostly_readable and scored.any(0).sum() > 1 and not scored[diagonal].any())


def split_fixtures(table: Table) -> None:
    """Add columns for the teams, and for a date and score if it has them, from "Rovers 2-1 United" or "Rovers v United"."""
    parts = per_value(table["match"], _fixture, object).T
    for role, values in zip(("date", *SIDES, "score"), parts, strict=True):
        if role in SIDES or (any(values) and not table.has(role) and not (role == "score" and table.has(*GOALS))):
            table.roles[role] = f"{table.roles['match']}{PART}{role}"
            table.cells = table.cells.assign(**{table.roles[role]: pd.array(values, "str")})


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
    match = table.cells[table.named("match_id")[0]].to_numpy()
    for own, other in (SIDES, GOALS):
        if table.has(own) and not table.has(other):
            group = table[own].groupby(match)
            table.roles[other] = f"{table.roles[own]} of the opponent"
            table.cells = table.cells.assign(
                **{table.roles[other]: group.shift().fillna(group.shift(-1)).fillna("").array}
            )


def pair_rows(rows: pd.DataFrame, table: Table, log: Log) -> pd.DataFrame:
    """One row a match from a row for each team. A match that only one of its teams lists is kept."""
    side = reworded(table["side"], side_of)[rows["_place"]].to_numpy() if table.has("side") else np.full(len(rows), "")
    rows = rows.assign(away=_own_spellings(rows, log))
    neutral = ~np.isin(side, SIDES)
    log.note(rows["_place"][side == ""], "nothing says who was at home, so the venue counts as neutral")
    turned = np.where(neutral, rows["home"] > rows["away"], side == "away")
    for measure in ("", "_goals", *(f"_{measure}" for measure in MEASURES)):
        if f"home{measure}" in rows:
            own, other = rows[f"home{measure}"], rows.get(f"away{measure}", np.nan)
            rows[f"home{measure}"], rows[f"away{measure}"] = own.mask(turned, other), own.where(turned, other)
    rows["neutral"] = neutral | rows.get("neutral", False)
    keys = [rows["date"], *(reworded(rows[name], fold) for name in SIDES)]
    rows = rows.sort_values(list(GOALS))
    match = rows.groupby(
        [*keys, rows.groupby([*keys, pd.Series(turned)], dropna=False).cumcount()], dropna=False
    ).ngroup()
    differ = (rows.groupby(match)[list(GOALS)].transform("nunique") > 1).any(axis=1)
    log.reject(pd.Series("the two rows of this match give different scores", rows["_place"][differ]))
    home_first = np.argsort(turned[rows.index], kind="stable")
    return (
        rows.iloc[home_first][~differ.iloc[home_first]].groupby(match).first().sort_values("_place", ignore_index=True)
    )


def _own_spellings(rows: pd.DataFrame, log: Log) -> pd.Series:
    """The opponents under the names that they have in their own rows, where the same day's rows prove them."""
    listed = rows[["date", *SIDES, *GOALS]].dropna()
    strangers = listed[~listed["away"].isin(rows["home"].unique())].drop_duplicates(["date", "home"])
    mirrored = strangers.merge(listed, left_on=["date", "home", *GOALS], right_on=["date", "away", *GOALS[::-1]])
    found = mirrored.groupby("away_x")["home_y"].unique()
    names = {alias: teams[0] for alias, teams in found.items() if len(teams) == 1}
    if names:
        pairs = [f"{quoted(alias)} is {quoted(team)}" for alias, team in names.items()]
        log.say(f"The two rows of a match spell some teams differently: {some(pairs)}.")
    return reworded(rows["away"], lambda name: names.get(name, name))
