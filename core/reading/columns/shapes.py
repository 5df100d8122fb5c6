"""Tables that are not one match a row in separate columns: grids, whole matches in a cell, and a row for each team."""

import numpy as np
import pandas as pd

from ...basics import Bools, Ints
from ...basics.text import fold
from ...basics.vocabulary import SIDES
from ..cells import per_row, per_value, reworded
from ..formats.typed import TypedLine, read_lines
from ..merge.repeats import pooled
from ..problems import PART, Log, quoted, some
from .headers import meanings
from .results import BECAME_DATE, UNREADABLE, from_score, is_score
from .roles import GOALS, MEASURES, is_name, side_of
from .table import HeadedTable

_GRID_TEAMS = range(3, 101)
_GRID_TITLE_ROWS = 10


def from_grid(name: str, cells: pd.DataFrame) -> HeadedTable | None:
    """The results in a grid with home teams down the side, or None. Across the top they may be abbreviated."""
    if len(cells.columns) <= _GRID_TEAMS.start or len(cells) > _GRID_TEAMS.stop + _GRID_TITLE_ROWS:
        return None
    rows = cells.to_numpy()
    if {role for header in rows[0] for role in meanings(header)} >= set(SIDES):
        return None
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
                matches = pd.DataFrame(found, cells.index[below[host]], dtype=object)
                return HeadedTable(
                    name, matches, cells.iloc[[*range(top), *below[size:]]], roles={role: role for role in found}
                )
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
    cells = np.where(body == "a", "", body).ravel()  # Wikipedia's link to a derby that is still to come
    found = {name: field.reshape(body.shape) for name, field in per_row({"cell": cells}, from_score).items()}
    scored = per_value(cells, is_score, bool).reshape(body.shape)
    to_play = np.isnan(found["home_goals"]) & (found["note"] == "") & (found["fault"] == "")
    reported = ~(diagonal | to_play | found["called_off"])
    # A spreadsheet would have spoilt a score like 2-1 too, so any dates beside one are of fixtures.
    if ((found["home_goals"] > 0) & (found["away_goals"] > 0)).any():
        reported &= found["fault"] != BECAME_DATE.fault
    mostly_readable = (found["fault"][reported] == UNREADABLE.fault).sum() * 4 <= reported.sum()
    return reported & (mostly_readable and scored.any(0).sum() > 1 and not scored[diagonal].any())


def split_fixtures(table: HeadedTable) -> None:
    """Add columns for the teams, and any date and score, from "Rovers 2-1 United" or "Rovers v United"."""
    lines = read_lines(pd.unique(table["match"]))
    for role, texts in zip(TypedLine._fields, per_value(table["match"], lines.__getitem__, object), strict=True):
        taken = table.has(role) or (role == "score" and table.has(*GOALS))
        if role in SIDES or (texts.any() and not taken):
            table.add(role, f"{table.roles['match']}{PART}{role}", texts)


def face_opponents(table: HeadedTable) -> None:
    """In a row for each team with no column for its opponent, the match's other row gives that."""
    rows = pd.Series(range(len(table))).groupby(table["match_id"])
    other = rows.shift(1).fillna(rows.shift(-1)).fillna(rows.obj).to_numpy(int)
    for own, opposite in (SIDES, GOALS):
        if table.has(own) and not table.has(opposite):
            table.add(opposite, f"{table.roles[own]}{PART}{opposite}", table[own][other])


def pair_rows(rows: pd.DataFrame, table: HeadedTable, skip_bad_lines: bool, log: Log) -> pd.DataFrame:
    """One row a match from a row for each team. A match that only one of its teams lists is kept."""
    side = per_value(table["side"], side_of, object)[np.isin(table.places, rows["place"])]
    _use_own_spellings(rows, log)
    log.note(rows["place"][side == ""], "nothing says who was at home, so the venue counts as neutral")
    rows["neutral"] |= ~np.isin(side, SIDES)
    turned = np.where(np.isin(side, SIDES), side == "away", reworded(rows["home"], fold) > reworded(rows["away"], fold))
    rows["shoot_out"] = rows["shoot_out"].mask(turned, 1 - rows["shoot_out"])
    for suffix in ("", "_goals", "_goals_aet", *(f"_{name}" for name in MEASURES if f"home_{name}" in rows)):
        own, other = rows[f"home{suffix}"], rows.get(f"away{suffix}", pd.Series(np.nan, rows.index))
        rows[f"home{suffix}"], rows[f"away{suffix}"] = own.mask(turned, other), other.mask(turned, own)
    meetings = pd.DataFrame({"date": rows["date"], "turned": turned} | {s: reworded(rows[s], fold) for s in SIDES})
    meetings = meetings.loc[rows.sort_values(list(GOALS)).index]  # so that two meetings on one day pair off rightly
    meetings["nth"] = meetings.groupby(["date", *SIDES, "turned"], dropna=False).cumcount()
    match = meetings.groupby(["date", *SIDES, "nth"], dropna=False).ngroup().sort_index()
    disputed = (rows.groupby(match)[list(GOALS)].transform("nunique") > 1).any(axis=1)
    why = "the two rows of this match give different scores"
    log.reject([(place, why) for place in rows["place"][disputed]], skip_bad_lines)
    hosts_first = meetings["turned"][~disputed].sort_values(kind="stable").index
    return pooled(rows[~disputed], match[hosts_first])


def _use_own_spellings(rows: pd.DataFrame, log: Log) -> None:
    """Give opponents the names that they have in their own rows, where the same day's rows prove them."""
    results = rows[["date", *SIDES, *GOALS]].dropna()
    mirrored = results.set_axis(["date", "team", "home", *GOALS[::-1]], axis=1)
    proofs = results[~results["away"].isin(rows["home"])].merge(mirrored.drop_duplicates(["date", "home"]))
    proved = {alias: teams[0] for alias, teams in proofs.groupby("away")["team"].unique().items() if len(teams) == 1}
    if proved:
        pairs = [f"{quoted(alias)} is {quoted(team)}" for alias, team in proved.items()]
        log.say(f"The two rows of a match spell some teams differently: {some(pairs)}.")
        rows["away"] = reworded(rows["away"], lambda name: proved.get(name, name))
